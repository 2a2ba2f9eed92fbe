"""Statements that bypass SQLAlchemy's execution behave as its own do."""

import psycopg
import pytest
from sqlalchemy import bindparam, func, select, text

from rackspread.models.errors import Unavailable
from rackspread.models.operation_data import PlaceArgs
from rackspread.models.operation_types import PLACE
from rackspread.store import metrics, operations
from rackspread.store.db import plan_cache
from rackspread.store.db.dialects import among
from rackspread.store.db.schema import counters
from rackspread.store.db.statements import Prepared
from rackspread.store.operations import Request

ODD_TEXT = ['say "x"', "back\\slash", "it's", "{a,b}", "NULL", "null", "", "%(id)s", "żó 🖥", "a\nb"]
ODD_DOCUMENTS = [{"nul": "\0"}, {"half": "\ud800"}, {"z": None, "a": [1.5, 2**53, True]}, {}]


@pytest.mark.parametrize("together", [True, False])
def test_rows_come_back_as_they_were_given_and_in_order(context, together):
    given = [
        Request(
            PLACE,
            target,
            PlaceArgs(machine_set=document),
            "c",
            id=f"{target} {number}",
            delay_seconds=number,
        )
        for target in ODD_TEXT
        for number, document in enumerate(ODD_DOCUMENTS)
    ]
    with context.database.write() as tx:
        for batch in [given] if together else [[each] for each in given]:
            operations.add(tx, *batch)

    with context.database.read() as tx:
        stored = operations.get_many(tx, (each.id for each in given))
        now = tx.now
    assert [(s.id, s.target, repr(s.args)) for s in stored] == [
        (g.id, g.target, repr(g.args.model_dump())) for g in given
    ]
    assert [round(s.due_at - s.created_at) for s in stored] == [g.delay_seconds for g in given]
    assert {(s.state, s.attempts, s.parent, s.step) for s in stored} == {("queued", 0, None, None)}
    assert all(s.held is False and 0 <= now - s.created_at < 600 for s in stored)


def test_among_matches_text_as_it_is(context):
    names = select(counters.c.name).where(among(counters.c.name))
    with context.database.write() as tx:
        for name in ODD_TEXT:
            tx.run(counters.insert(), name=name, value=0)
        for name in ODD_TEXT:
            assert tx.run_among(Prepared(names), [name]) == [(name,)]
        assert tx.run_among(names, []) == []


def test_an_upsert_adds_to_the_rows_that_are_there(context):
    for amounts in ({"a": 1}, {"a": 2, "b": 5}, {"b": 0.5}):
        with context.database.write() as tx:
            metrics.add(tx, {(name, "", ""): amount for name, amount in amounts.items()})

    with context.database.read() as tx:
        assert metrics.totals(tx) == {("a", "", ""): 3, ("b", "", ""): 5.5}


def test_a_lost_connection_is_an_outage_and_is_not_used_again(new_context):
    context = new_context()
    backend = Prepared(select(func.pg_backend_pid()))
    with context.database.read() as tx:
        lost = tx.run(backend).scalar_one()
    with psycopg.connect(context.settings.database) as other:
        other.execute("SELECT pg_terminate_backend(%s, 60000)", [lost])

    with pytest.raises(Unavailable), context.database.read() as tx:
        tx.run(backend)

    with context.database.read() as tx:
        assert tx.run(backend).scalar_one() != lost


@pytest.mark.parametrize("cause", ["age", "large batch"])
def test_a_plan_for_a_small_table_does_not_outlive_its_growth(new_context, monkeypatch, cause):
    database = new_context().database
    one = Prepared(select(counters.c.value).where(counters.c.name == bindparam("of")))
    many = Prepared(select(counters.c.value).where(among(counters.c.name)))
    scanned = text("SELECT pg_stat_get_xact_tuples_returned('counters'::regclass)")
    monkeypatch.setattr(plan_cache, "KEPT_SECONDS", 3600)
    with database.write() as tx:
        tx.run(text("ALTER TABLE counters SET (autovacuum_enabled = off)"))
        tx.run(text("ANALYZE counters"))
    with database.write() as tx:
        for _ in range(20):
            tx.run(one, of="1")
        tx.run(text("INSERT INTO counters SELECT n, n FROM generate_series(1, 20000) n"))
    if cause == "age":
        monkeypatch.setattr(plan_cache, "KEPT_SECONDS", 0)

    with database.write() as tx:
        if cause == "large batch":
            tx.run_among(many, map(str, range(plan_cache.LARGE_BATCH_ROWS + 1)))
        before = tx.run(scanned).scalar_one()
        assert tx.run(one, of="7").scalar_one() == 7
        assert tx.run(scanned).scalar_one() - before < 10
