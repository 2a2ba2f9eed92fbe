"""The database itself refuses what the planner must never do."""

import pytest
from sqlalchemy.exc import IntegrityError

from rackspread.control.machines import transitions
from rackspread.control.manifests.apply import apply
from rackspread.models.parsing import parse_manifests
from rackspread.models.records import ClaimRecord
from rackspread.store import claim_writes, claims, machines
from support.manifests import WHOLE, machine_set, node


@pytest.fixture
def database(context):
    with context.database.write() as tx:
        apply(context, tx, parse_manifests([node("n"), WHOLE, machine_set()]))
        machines.add(tx, "default", {f"db-{number}": "db" for number in range(3)})
    return context.database


def claim(number, cpu=None):
    """Of the whole node, unless `cpu` is given."""
    return ClaimRecord(
        machine=f"db-{number}",
        node="n",
        machine_set="db",
        state="running",
        exclusive=cpu is None,
        resources={"cpu": cpu or 0},
        extra_specs={},
    )


def take(database, new):
    with database.write() as tx:
        claim_writes.add(tx, [new], {"n": {"cpu": 64}})


@pytest.mark.parametrize(("first", "second"), [(None, None), (None, 1), (0, None), (40, 25)])
def test_a_claim_that_does_not_fit_is_refused_until_the_other_is_freed(database, first, second):
    take(database, claim(0, first))

    with pytest.raises(IntegrityError):
        take(database, claim(1, second))

    with database.write() as tx:
        claim_writes.remove(tx, claims.on_node(tx, "n"))
    take(database, claim(1, second))
    with database.read() as tx:
        assert [each.machine for each in claims.on_node(tx, "n")] == ["db-1"]


def test_a_claim_cannot_take_an_edge_that_the_table_lacks(database):
    failed = claim(0).model_copy(update={"state": "failed"})
    with database.write() as tx, pytest.raises(AssertionError, match="from failed to running"):
        transitions.mark_running(tx, [failed])
