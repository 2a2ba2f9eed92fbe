"""A plain table of servers: a name, a BMC address, and a label for every other column."""

import re
import unicodedata
from dataclasses import replace

from ..models.errors import Invalid
from . import addresses
from .columns import host_headings, meanings
from .inventory import Inventory, Ipmi, Login, Server
from .label_cells import label_of, parts_of, unpack_labels
from .names import folded, snake_case
from .records import Record
from .roles import is_equipment, note_roles
from .summary import LEFT_OUT, NOTES, SKIPPED, Summary
from .tables import Table

_NOTHING = re.compile(r"[-\u2013\u2014?]+|#?n/a|none|null|nan|tb[acd]|\\N", re.IGNORECASE)
_PROSE = frozenset({"note", "notes", "comment", "comments", "description", "remark", "remarks"})
_ROLE_COLUMNS = ("role", "device_role", "type", "device_type", "category", "kind")
_PAIR_COLUMNS = ("label", "labels", "node_labels")
_SIZES_WITHOUT_UNIT = {"memory": "memory", "mem": "memory", "ram": "memory", "disk": "disk"}
# Such as `64`, `64 (HT)` or `2 x 32 cores`. `4090` is a model, and so is `2 x Xeon`.
_COUNT = re.compile(
    r"[~+]?[1-9][0-9]{0,2}([.,][0-9]+(e\+?[0-9]+)?)?( ?[x\u00d7*/] ?[0-9]{1,3})?"
    r" ?(v?cpus?|gpus?|cores?|threads?|ht)? ?(\(.*\))?",
    re.IGNORECASE,
)
_UNAVAILABLE = re.compile(
    "in_?use|used|deployed|provisioned|allocated|assigned|reserved|(in_)?prod(uction)?|live"
    "|(in_)?maintenance|broken|failed|faulty|retired|decommission(ed|ing)"
)


def read(table: Table, inventory: Inventory) -> None:
    summary = inventory.summary
    table = _without_equipment(table, inventory)
    models = [each for each in table.headings if _holds_models(table, each)]
    for heading in models:
        summary.add(NOTES, "holds model names and no counts, so is a label", heading)
    columns = meanings(each for each in table.headings if each not in models)
    others = {snake_case(each): each for each in table.headings if each not in columns.values()}
    packed = [
        others.pop(key)
        for key in _PAIR_COLUMNS
        if key in others and any("=" in row.text(others[key]) for row in table.rows)
    ]
    labels = {key: heading for key, heading in others.items() if key not in _PROSE}
    for key in sorted(others.keys() & _PROSE):
        summary.add(LEFT_OUT, "is free text, so is not a label", others[key])
    _note_sizes_without_unit(table, labels, summary)
    used = ", ".join(f"{meaning} from {heading!r}" for meaning, heading in columns.items())
    summary.add(NOTES, f"took {used}", table.name)
    hosts = _host_columns(table, columns, summary)
    for row in table.rows:
        server = _server(row, columns)
        server.hosts = [cell_text(row, heading) for heading in hosts]
        server.labels = {
            key: label_of(key, cell_text(row, heading)) for key, heading in labels.items()
        }
        for heading in (each for each in packed if cell_text(row, each)):
            unpack_labels(row, heading, server.labels)
        for key in ("status", "state"):
            if _UNAVAILABLE.fullmatch(snake_case(value := str(server.labels.get(key, "")))):
                server.holds.append(f"its {key} is {value}")
        inventory.servers.append(server)


def _without_equipment(table: Table, inventory: Inventory) -> Table:
    """Drops the rows whose role or type is a switch, a PDU or the like, and lists the roles."""
    by_key = {snake_case(each): each for each in table.headings}
    if not (headings := [by_key[key] for key in _ROLE_COLUMNS if key in by_key]):
        return table
    name = meanings(table.headings).get("name", "name")
    wanted = set(map(folded, inventory.options.roles))
    rows: list[Record] = []
    left: list[str] = []
    for row in table.rows:
        found = next((each for each in headings if is_equipment(row.text(each))), None)
        if found is None or folded(role := row.text(found)) in wanted:
            rows.append(row)
        else:
            reason = f"its {found.lower()} is {role}; to import that, give it as --role"
            inventory.summary.add(SKIPPED, reason, row.text(name) or row.place)
            left.append(role)
    if left or "role" in folded(headings[0]):
        note_roles((cell_text(row, headings[0]) for row in rows), left, inventory.summary)
    return replace(table, rows=rows)


def _host_columns(table: Table, columns: dict[str, str], summary: Summary) -> list[str]:
    headings = host_headings(table.headings, columns.get("name"))
    if headings and "bmc" not in columns and columns.keys() & {"username", "password"}:
        reason = "may be the BMC's, as the table has logins and no bmc column, so gives no host"
        summary.add(NOTES, reason, *headings)
        return []
    return headings


def _holds_models(table: Table, heading: str) -> bool:
    """Returns whether a CPU or GPU column names models. One count makes it a column of counts."""
    if not re.fullmatch("[cg]pus?", folded(heading)):
        return False
    cells = [unicodedata.normalize("NFKC", cell_text(row, heading)) for row in table.rows]
    return any(re.search("[A-Za-z]", each) for each in cells) and not any(
        map(_COUNT.fullmatch, cells)
    )


def _note_sizes_without_unit(table: Table, labels: dict[str, str], summary: Summary) -> None:
    for key, size in _SIZES_WITHOUT_UNIT.items():
        if key in labels and any(row.text(labels[key])[:1].isdigit() for row in table.rows):
            reason = f"has no unit in its heading, so is a label; for a resource, call it {size}_gb"
            summary.add(NOTES, reason, labels[key])


def _server(row: Record, columns: dict[str, str]) -> Server:
    cells = {meaning: cell_text(row, heading) for meaning, heading in columns.items()}
    given = Record({columns[meaning]: cell for meaning, cell in cells.items()}, row.place)

    def number(meaning: str) -> int | None:
        try:
            return given.number(columns[meaning]) if meaning in columns else None
        except Invalid as error:
            if meaning not in ("cpu", "gpu"):
                raise
            advice = f"call a column of model names {meaning}_model"
            raise Invalid(f"{error.message}; {advice}") from None

    memory_gb = number("memory_gb")
    server = Server(
        cells.get("name", ""),
        row.place,
        cluster=cells.get("cluster", ""),
        resources={
            "cpu": number("cpu"),
            "memory_mb": number("memory_mb") or (memory_gb and memory_gb * 1024),
            "disk_gb": number("disk_gb"),
            "gpu": number("gpu"),
        },
        traits=parts_of(cells.get("traits", "")),
        macs=re.split(r"[,;|\s]+", cells.get("macs", "")),
        watts=number("watts"),
        login=Login(cells.get("username", ""), cells.get("password", "")),
    )
    protocol = cells.get("protocol", "").lower()
    if re.search("ipmi|lanplus", protocol) and "redfish" not in protocol:
        server.has_only_ipmi(Ipmi(cells.get("bmc", "")))
    else:
        server.locate(cells.get("bmc", ""), addresses.from_text)
    if "bmc" not in columns:
        server.why_no_address = "no column is called bmc"
    for meaning, reason in (("in_use", "in use"), ("maintenance", "in maintenance")):
        if meaning in columns and given.flag(columns[meaning]):
            server.holds.append(reason)
    return server


def cell_text(row: Record, heading: str) -> str:
    """Empty for the ways in which people write that there is nothing."""
    text = row.text(heading)
    return "" if _NOTHING.fullmatch(text) else text
