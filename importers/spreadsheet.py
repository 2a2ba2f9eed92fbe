"""A plain table of servers: a name, a BMC address, and a label for every other column."""

import re

from . import addresses
from .columns import meanings
from .inventory import Inventory, Login, Server
from .names import snake_case
from .records import Record
from .summary import LEFT_OUT, NOTES
from .tables import Table

_NOTHING = re.compile(r"[-\u2013\u2014?]+|#?n/a|none|null|nan|tb[acd]|\\N", re.IGNORECASE)
_PROSE = frozenset({"note", "notes", "comment", "comments", "description", "remark", "remarks"})
_SUPPLIES = re.compile("(power_)?(feed|pdu)s?")
_UNAVAILABLE = re.compile(
    "in_?use|used|deployed|provisioned|allocated|assigned|reserved|(in_)?prod(uction)?|live"
    "|(in_)?maintenance|broken|failed|faulty|retired|decommission(ed|ing)"
)


def read(table: Table, inventory: Inventory) -> None:
    columns = meanings(table.headings)
    for count in ("cpu", "gpu"):  # These are as often a model's name as a number.
        if count in columns and any(
            re.search("[A-Za-z]", cell_text(row, columns[count])) for row in table.rows
        ):
            del columns[count]
    others = {snake_case(each): each for each in table.headings if each not in columns.values()}
    labels = {key: heading for key, heading in others.items() if key not in _PROSE}
    for key in sorted(others.keys() & _PROSE):
        inventory.summary.add(LEFT_OUT, "is free text, so is not a label", others[key])
    used = ", ".join(f"{meaning} from {heading!r}" for meaning, heading in columns.items())
    inventory.summary.add(NOTES, f"took {used}", table.name)
    for row in table.rows:
        server = _server(row, columns)
        server.labels = {
            key: label_of(key, cell_text(row, heading)) for key, heading in labels.items()
        }
        for key in ("status", "state"):
            if key in labels and _UNAVAILABLE.fullmatch(snake_case(row.text(key))):
                server.holds.append(f"its {key} is {row.text(key)}")
        inventory.servers.append(server)


def label_of(key: str, cell: str) -> str | list[str]:
    """Several feeds in one cell are redundant supplies."""
    return _parts(cell) if _SUPPLIES.fullmatch(key) else cell


def _server(row: Record, columns: dict[str, str]) -> Server:
    cells = {meaning: cell_text(row, heading) for meaning, heading in columns.items()}
    given = Record({columns[meaning]: cell for meaning, cell in cells.items()}, row.place)

    def number(meaning: str) -> int | None:
        return given.number(columns[meaning]) if meaning in columns else None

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
        traits=_parts(cells.get("traits", "")),
        macs=re.split(r"[,;|\s]+", cells.get("macs", "")),
        watts=number("watts"),
        login=Login(cells.get("username", ""), cells.get("password", "")),
    )
    if cells.get("protocol", "").lower() in ("ipmi", "ipmitool"):
        server.why_no_address = addresses.ONLY_IPMI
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


def _parts(cell: str) -> list[str]:
    return [part.strip() for part in re.split(r"[,;|+\n]", cell) if part.strip()]
