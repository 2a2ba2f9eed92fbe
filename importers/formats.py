"""Tells which tool wrote each file, and hands it to that tool's reader."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..models.documents import Unreadable, as_mapping, place_in
from ..models.errors import Invalid
from ..models.parsing import parse_manifests
from ..models.text_formats import parse_items, read_bytes
from . import bifrost, ironic, knative, metal3, netbox, nova, openshift, ovirt, spreadsheet, tripleo
from .decoding import as_utf8, decode_import
from .inventory import Document, Inventory, Options
from .names import distinct_names, is_name
from .nodes import node_manifests
from .pages import note_missing_pages
from .records import Record
from .summary import RENAMED, SKIPPED, Summary
from .tables import Table, csv_table
from .workbooks import is_workbook, workbook_tables


class _Reader(NamedTuple):
    recognises: Callable[[Record], bool]
    """Whether a document is surely this tool's. One key that many tools use is not enough."""
    read: Callable[[Sequence[Record], Inventory], None]
    accepts: Callable[[Record], bool] | None = None
    """Whether it can be read as this tool's, when `--from` says that it is."""


_READERS = {
    "netbox": _Reader(netbox.recognises, netbox.read, netbox.accepts),
    "ironic": _Reader(ironic.recognises, ironic.read, ironic.accepts),
    "metal3": _Reader(metal3.recognises, metal3.read),
    "tripleo": _Reader(tripleo.recognises, tripleo.read),
    "bifrost": _Reader(bifrost.recognises, bifrost.read),
    "openshift": _Reader(openshift.recognises, openshift.read),
    "nova": _Reader(nova.recognises, nova.read, nova.accepts),
    "ovirt": _Reader(ovirt.recognises, ovirt.read),
    "knative": _Reader(knative.recognises, knative.read, knative.accepts),
}
FORMATS = (*_READERS, "csv")
# These are read first, because an aggregate looks for its hosts among their servers.
_SERVER_FORMATS = ("netbox", "ironic", "metal3", "tripleo", "bifrost", "openshift", "csv")
# TripleO's nodes have some of Ironic's keys, and Bifrost's inventory has no key of its own.
_GUESSING_ORDER = sorted(_READERS, key=lambda each: {"tripleo": -1, "bifrost": 1}.get(each, 0))


@dataclass
class Imported:
    items: list[Document] = field(repr=False)
    """Manifests, as the API takes them. They may hold passwords."""
    formats: list[str]
    summary: Summary

    @property
    def headline(self) -> str:
        counts = Counter(str(item["kind"]) for item in self.items)
        kinds = ", ".join(f"{kind} x {count:,}" for kind, count in counts.items())
        return f"Read as {' and '.join(self.formats)}: {kinds}. Nothing is stored until you apply."


def import_files(paths: Sequence[str], options: Options | None = None) -> Imported:
    """Reads files, or `-` for standard input, as parts of one inventory. Raises Invalid."""
    inventory = Inventory(options or Options())
    check_options(inventory.options)
    found: dict[str, list[Record | Table]] = {}
    for path in paths:
        name = "<stdin>" if path == "-" else path
        try:
            data = read_bytes(None if path == "-" else Path(path))
            for format, part in _parts(name, data, inventory):
                found.setdefault(format, []).append(part)
        except Unreadable as error:
            raise error.in_file(name) from None
    if len(rivals := [each for each in _SERVER_FORMATS if each in found]) > 1:
        raise Invalid(f"the files list servers from {' and '.join(rivals)}; import one at a time")
    formats = [each for each in dict.fromkeys((*_SERVER_FORMATS, *FORMATS)) if each in found]
    for pages in inventory.list_pages.values():
        note_missing_pages(pages, "list them with `kubectl get -o yaml`", inventory.summary)
    for format in formats:
        _read(format, found[format], inventory)
    return manifests_of(inventory, formats, ", ".join(paths))


def manifests_of(inventory: Inventory, formats: list[str], origin: str) -> Imported:
    """Turns what was read from `origin` into valid manifests. Raises Invalid if there are none."""
    items = node_manifests(inventory) + _definitions(inventory)
    if not items:
        skipped = Summary({k: v for k, v in inventory.summary.entries.items() if k == SKIPPED})
        lines = (f"{origin}: has nothing to import", *skipped.lines(10))
        raise Invalid("\n".join(lines))
    parse_manifests(items)
    return Imported(items, formats, inventory.summary)


def check_options(options: Options) -> None:
    names = (options.credential, options.cluster, options.policy_name)
    for option, name in zip(("credential", "cluster", "policy-name"), names, strict=True):
        if name is not None and not is_name(name):
            raise Invalid(f"--{option}: {name!r} is not a name: use letters, digits, '.', '_', '-'")
    if options.ca_file is not None and not options.ca_file.strip():
        raise Invalid("--ca-file: give the path of a PEM file on the workers")
    if options.ca_file and not options.verify_tls:
        raise Invalid("give --ca-file or --no-verify-tls, not both")


def _parts(name: str, data: bytes, inventory: Inventory) -> list[tuple[str, Record | Table]]:
    wanted, summary = inventory.options.format, inventory.summary
    if is_workbook(data):
        tables = workbook_tables(name, data, summary)
    else:
        if encoding := inventory.options.encoding:
            data = as_utf8(data, encoding)
        text = decode_import(name, data, summary)
        if wanted != "csv" and not _is_table(name, text):
            return list(_documents(name, text, inventory))
        tables = [csv_table(name, text, summary)]
    if wanted not in (None, "netbox", "csv"):
        raise Unreadable(f"is a table, and {wanted} is read from JSON or YAML")
    return [(wanted or ("netbox" if netbox.recognises_table(t) else "csv"), t) for t in tables]


def _is_table(name: str, text: str) -> bool:
    suffix = Path(name).suffix.lower()
    if suffix in (".csv", ".tsv", ".json", ".yaml", ".yml"):
        return suffix.endswith("sv")
    # JSON, or YAML: a key with nothing after it, which no row or title of a table is.
    # Bifrost's keys are host names, so it is known by their drivers.
    document = r"\A\s*[\[{]|^[ -]*[\w.]+:(\s*$| \|)|^kind: |^ +(?i:driver(_info)?): "
    return not re.search(document, text[: 2**16].replace("\r", "\n"), re.MULTILINE | re.ASCII)


def _documents(name: str, text: str, inventory: Inventory) -> Iterator[tuple[str, Record]]:
    wanted = inventory.options.format
    documents, lines = parse_items(text, must_be_json=name.lower().endswith(".json"))
    if not documents:
        raise Unreadable("has nothing to import")
    any_known = False
    for index, document in enumerate(documents):
        if lines:
            place = place_in(name, lines[index])
        else:
            place = place_in(name, item=index + 1 if len(documents) > 1 else None)
        for record in _members(Record(as_mapping(document), place), inventory):
            if format := _format_of(record, wanted):
                any_known = True
                yield format, record
            else:
                kind = record.text("kind")[:60] or "item"
                inventory.summary.add(SKIPPED, f"this {kind} is not one to import", record.place)
    if not any_known:
        raise _unknown([as_mapping(each) for each in documents], wanted)


def _guess(record: Record) -> str | None:
    return next((each for each in _GUESSING_ORDER if _READERS[each].recognises(record)), None)


def _format_of(record: Record, wanted: str | None) -> str | None:
    if wanted is None:
        return _guess(record)
    reader = _READERS[wanted]
    # Read as Ironic's, TripleO's nodes would lose their BMCs.
    if wanted == "ironic" and tripleo.recognises(record):
        return None
    return wanted if (reader.accepts or reader.recognises)(record) else None


def _unknown(documents: Sequence[Document], wanted: str | None) -> Unreadable:
    """Says why no document of a file was read, and what might read it."""
    if any({"kind", "name"} <= each.keys() for each in documents):
        return Unreadable("holds Rackspread's own manifests; give it to apply")
    cause = f"holds nothing that {wanted or ', '.join(_READERS)} would write"
    first = Record(documents[0], "")
    near = [name for name, each in _READERS.items() if each.accepts and each.accepts(first)]
    if isinstance(kind := documents[0].get("kind"), str):
        cause += f"; its kind is {kind[:60]!r}"
    if guess := _guess(first):
        cause += f"; it reads as {guess}"
    elif near and not wanted:
        cause += f"; if {near[0]} did write it, give --from {near[0]}"
    return Unreadable(cause)


def _members(record: Record, inventory: Inventory) -> list[Record]:
    """Unwraps a Kubernetes List, and gives each member the kind that the API leaves off."""
    kind = record.text("kind")
    if not kind.lower().endswith("list"):
        return [record]
    has_next = any(each.has_text("continue") for each in record.peek("metadata"))
    inventory.list_pages.setdefault(kind, {})[record.place] = has_next
    return [
        Record({"kind": kind[:-4], **each.fields}, f"{record.place}, item {number}")
        for number, each in enumerate(record.children("items"), 1)
    ]


def _read(format: str, parts: Sequence[Record | Table], inventory: Inventory) -> None:
    read_table = netbox.read_table if format == "netbox" else spreadsheet.read
    for part in parts:
        if isinstance(part, Table):
            read_table(part, inventory)
    if records := [part for part in parts if isinstance(part, Record)]:
        _READERS[format].read(records, inventory)


def _definitions(inventory: Inventory) -> list[Document]:
    """Returns the manifests other than nodes, without duplicates and with valid names."""
    by_kind: dict[object, list[Document]] = {}
    for item in {repr(each): each for each in inventory.definitions}.values():
        by_kind.setdefault(item["kind"], []).append(item)
    names: dict[tuple[object, object], str] = {}
    for kind, items in by_kind.items():
        written = [str(item["name"]) for item in items]
        if twice := [name for name, count in Counter(written).items() if count > 1]:
            raise Invalid(f"the files give {kind} {twice[0][:200]!r} twice, in different forms")
        for old, new in zip(written, distinct_names(written), strict=True):
            names[kind, old] = new
            if old != new:
                inventory.summary.add(RENAMED, f"{kind} {old!r} is now {new}")
    return [
        item
        | {"name": names[kind, item["name"]]}
        | ({"flavor": names["Flavor", item["flavor"]]} if "flavor" in item else {})
        for kind, items in by_kind.items()
        for item in items
    ]
