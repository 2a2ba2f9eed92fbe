"""A selector finds the same nodes in both databases, at any size within its limit."""

import pytest

from rackspread.control.manifests.apply import apply
from rackspread.models.parsing import parse_manifests
from rackspread.store import nodes
from support.manifests import node

MANY_KEYS = {f"k{number}": "v" for number in range(2000)}
LABELS = {
    "a": {"rack": "r1", "feed": ["x", "y"]},
    "b": {"rack": "r10", "feed": "y", **MANY_KEYS},
    "c": {"rack": "1"},
}


@pytest.mark.parametrize(
    ("selector", "expected"),
    [
        ({"rack": "r1"}, ["a"]),
        ({"rack": "1"}, ["c"]),
        ({"feed": ["y", "z"]}, ["a", "b"]),
        ({"feed": "x", "rack": ["r1", "r10"]}, ["a"]),
        ({"rack": [f"r{number}" for number in range(2, 5000)]}, ["b"]),
        (MANY_KEYS, ["b"]),
        ({**MANY_KEYS, "rack": "r1"}, []),
    ],
)
def test_a_selector_matches_every_key_by_any_of_its_values(context, selector, expected):
    fleet = [{**node(name), "labels": labels} for name, labels in LABELS.items()]
    with context.database.write() as tx:
        apply(context, tx, parse_manifests(fleet))
        assert nodes.names(tx, selector) == expected
