"""Imports, with their results arranged for assertions."""

import json
from pathlib import Path

import pytest

from rackspread.importers.formats import import_files
from rackspread.importers.inventory import Options
from rackspread.models.errors import Invalid

SAMPLES = Path(__file__).parents[1] / "data" / "formats"


class Result:
    def __init__(self, imported):
        self.items = imported.items
        self.formats = imported.formats
        self.summary = "\n".join(imported.summary.lines())
        self.nodes = self.of("Node")

    def of(self, kind):
        return {item["name"]: item for item in self.items if item["kind"] == kind}

    def label(self, key):
        return [node.get("labels", {}).get(key) for node in self.nodes.values()]

    @property
    def addresses(self):
        return [node.get("bmc", {}).get("address") for node in self.nodes.values()]

    @property
    def in_maintenance(self):
        return [name for name, node in self.nodes.items() if node.get("maintenance")]


def imported(*paths, **options):
    """A path that is not absolute names a sample."""
    return Result(import_files([str(SAMPLES / path) for path in paths], Options(**options)))


def refusal(*paths, **options):
    with pytest.raises(Invalid) as caught:
        imported(*paths, **options)
    return caught.value.message


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


def saved(folder, content, name=None):
    """Text or bytes as a table, and anything else as JSON, unless `name` says otherwise."""
    if not isinstance(content, str | bytes):
        content, name = json.dumps(content), name or "f.json"
    path = folder / (name or "f.csv")
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path
