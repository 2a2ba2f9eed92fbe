"""An apply of nodes is written in batches, and is still one change."""

import pytest

from rackspread.control.manifests import enrolment
from rackspread.control.manifests.apply import apply
from rackspread.models.parsing import parse_manifests
from rackspread.store import nodes
from support.manifests import node

CREDENTIAL = {"kind": "Credential", "name": "c", "username": "u", "password": "p"}


def fleet(**hosts):
    return [
        {**node(name), "bmc": {"address": f"https://{host}.invalid", "credential": "c"}}
        for name, host in hosts.items()
    ]


@pytest.mark.parametrize("rows", [1, 2])
def test_nodes_of_different_batches_can_trade_their_bmcs(context, monkeypatch, rows):
    monkeypatch.setattr(enrolment, "BATCH_ROWS", rows)
    after = {"new": "four", "a": "two", "b": "three", "c": "one", "d": "five", "e": "same"}

    for hosts in ({"a": "one", "b": "two", "c": "three", "d": "four", "e": "same"}, after):
        with context.database.write() as tx:
            applied = apply(context, tx, parse_manifests([*fleet(**hosts), CREDENTIAL]))

    assert [each.result for each in applied.items[:6]] == ["created", *["updated"] * 4, "unchanged"]
    with context.database.read() as tx:
        origins = {name: each.bmc_origin for name, each in nodes.get_many(tx, after).items()}
    assert origins == {name: f"{host}.invalid" for name, host in after.items()}
