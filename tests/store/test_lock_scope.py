"""A request waits only for the clusters that it concerns."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from sqlalchemy import text

from rackspread.control import dry_run
from rackspread.control.machines import moves, sets
from rackspread.control.manifests import delete
from rackspread.control.manifests.apply import apply
from rackspread.control.nodes import power
from rackspread.control.operations import cancel
from rackspread.control.placement import capacity, queries
from rackspread.models.access import ADMIN
from rackspread.models.capacity import CapacityQuestion, HeadroomQuestion
from rackspread.models.errors import Conflict, Unavailable
from rackspread.models.parsing import parse_manifests
from rackspread.models.requests import Drain, PowerMany, Scale
from rackspread.store import clusters, machine_sets, operations
from support.manifests import WHOLE, apart, machine_set, node
from support.waiting import wait_for

CREDENTIAL = {"kind": "Credential", "name": "lab", "username": "u", "password": "p"}


def server(name, cluster):
    bmc = {"address": f"https://{name}.invalid", "credential": "lab"}
    return {**node(name), "cluster": cluster, "bmc": bmc}


def applying(context, *items):
    return lambda tx: apply(context, tx, parse_manifests(items))


def commit(context, change):
    with context.database.write() as tx:
        return change(tx)


@pytest.fixture
def context(new_context):
    context = new_context()
    items = [CREDENTIAL, WHOLE, server("a1", "a"), server("b1", "b"), apart("of-a", cluster="a")]
    commit(context, applying(context, *items))
    return context


@contextmanager
def uncommitted(context, change):
    with context.database.write() as tx:
        context.database.allow_idle(tx, 120)
        change(tx)
        yield


def waits(context, change):
    """Whether the change has to wait for a lock. It is rolled back."""
    try:
        with context.database.write(commit=False) as tx:
            tx.run(text("SET LOCAL lock_timeout = '10ms'"))
            change(tx)
    except Unavailable as error:
        assert "lock timeout" in error.message  # noqa: PT017
        return True
    return False


def test_an_apply_or_a_delete_waits_only_for_its_own_clusters(context):
    def deleting(kind, name):
        return lambda tx: delete.delete(tx, kind, name)

    commit(context, applying(context, {**CREDENTIAL, "name": "unused"}))
    elsewhere = {
        "a set": applying(context, machine_set(cluster="b")),
        "a node": applying(context, server("b2", "b")),
        "a group": applying(context, apart(cluster="b")),
        "a credential": applying(context, {**CREDENTIAL, "password": "new"}),
        "an unchanged flavor": applying(context, WHOLE, machine_set(cluster="b")),
        "deleting a node": deleting("Node", "b1"),
        "deleting a credential": deleting("Credential", "unused"),
    }
    concerning_a = {
        "a set": applying(context, machine_set(cluster="a")),
        "a node that leaves": applying(context, server("a1", "b")),
        "a group that leaves": applying(context, apart("of-a", cluster="b")),
        "an edited flavor": applying(context, {**WHOLE, "resources": {"cpu": 2}}),
        "deleting a group": deleting("AffinityGroup", "of-a"),
    }

    with uncommitted(context, lambda tx: clusters.lock(tx, "a")):
        assert [name for name, change in elsewhere.items() if waits(context, change)] == []
        assert [name for name, change in concerning_a.items() if not waits(context, change)] == []


def test_applies_of_sets_run_together_but_keep_what_they_name_from_going(context):
    with uncommitted(context, applying(context, machine_set("db", cluster="a"))):
        assert not waits(context, applying(context, machine_set("web", cluster="b")))
        assert waits(context, lambda tx: delete.delete(tx, "Node", "b1"))


def test_a_set_that_is_created_in_two_clusters_at_once_is_refused_in_the_second(context):
    def is_waiting():
        with context.database.read() as tx:
            query = "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
            return tx.run(text(f"{query} AND datname = current_database()")).first()

    with ThreadPoolExecutor() as pool:
        with uncommitted(context, applying(context, machine_set(cluster="a"))):
            second = pool.submit(commit, context, applying(context, machine_set(cluster="b")))
            wait_for(is_waiting, "the second apply to wait")
        with pytest.raises(Conflict, match="cluster"):
            second.result()
    with context.database.read() as tx:
        assert machine_sets.get(tx, "db").cluster == "a"


def test_a_cancel_waits_only_for_the_clusters_of_its_operation_and_children(context):
    def started(*nodes):
        request = PowerMany(action="on", nodes=list(nodes))
        return [
            commit(context, lambda tx: power.power_many(tx, request)),
            commit(context, lambda tx: power.power_one(tx, nodes[0], request)),
            commit(context, lambda tx: moves.drain(tx, Drain(nodes=list(nodes)))),
        ]

    def placing(cluster):
        return commit(context, applying(context, machine_set(cluster, cluster=cluster))).operations

    def waiting(ids):
        return [waits(context, lambda tx, id=id: cancel.request(tx, id)) for id in ids]

    in_b, also_in_a = [*started("b1"), *placing("b")], [*started("a1", "b1"), *placing("a")]

    with uncommitted(context, lambda tx: clusters.lock(tx, "a")):
        assert waiting(in_b) == [False] * 4
        assert waiting(also_in_a) == [True] * 4
        commit(context, lambda tx: cancel.request(tx, in_b[0]))
    with context.database.read() as tx:
        assert [child.state for child in operations.children(tx, in_b[0])] == ["cancelled"]


def test_a_dry_run_needs_no_snapshot_of_another_cluster(context):
    commit(context, applying(context, machine_set(replicas=0, cluster="b")))
    changes = [
        lambda tx: sets.scale(tx, "db", Scale(replicas=1)),
        lambda tx: power.power_many(tx, PowerMany(action="on", nodes=["a1"])),
    ]
    shown = []

    def rehearse():
        shown.extend(dry_run.preview(context, ADMIN, change) for change in changes)

    with context.snapshots.of("a"):
        thread = threading.Thread(target=rehearse)
        thread.start()
        wait_for(lambda: len(shown) == 2, "the dry runs")
    thread.join()

    steps = [[(step.action, step.node) for step in each.steps] for each in shown]
    assert steps == [[("place", "b1")], [("on", "a1")]]


@pytest.mark.parametrize(
    ("name", "question"),
    [
        ("headroom", HeadroomQuestion(key="node", cluster="b")),
        ("capacity", CapacityQuestion(machine_set="db")),
    ],
)
def test_a_long_question_holds_up_no_dry_run_or_blast_radius(context, monkeypatch, name, question):
    commit(context, applying(context, machine_set(replicas=0, cluster="b")))
    answer = getattr(capacity, f"ask_{name}")
    begun, may_end = threading.Event(), threading.Event()

    def answer_late(*arguments):
        begun.set()
        assert may_end.wait(30), "the other requests waited for this one"
        return answer(*arguments)

    monkeypatch.setattr(capacity, f"ask_{name}", answer_late)
    with ThreadPoolExecutor(1) as pool:
        asking = pool.submit(getattr(capacity, name), context, question)
        wait_for(begun.is_set, "the question to begin")

        shown = dry_run.preview(context, ADMIN, lambda tx: sets.scale(tx, "db", Scale(replicas=1)))
        radius = queries.blast_radius(context, ["node=b1"])

        may_end.set()
        asking.result()
    assert ([step.node for step in shown.steps], len(radius.items)) == (["b1"], 1)
