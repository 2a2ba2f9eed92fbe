"""A round plans only the pending sets that something could have helped.

Operations are run here by hand, by one worker or another, so that plans can be counted.
"""

import pytest

from rackspread.control.context import AppContext
from rackspread.control.machines import sets
from rackspread.control.manifests.apply import apply
from rackspread.control.operations import triggers
from rackspread.control.placement import order
from rackspread.models.parsing import parse_manifests
from rackspread.store import claims, machine_sets, operations
from rackspread.tasks import runner
from rackspread.tasks.engine.runtime import Runtime
from support.manifests import WHOLE, apart, machine_set, node, racks

HUGE = {"kind": "Flavor", "name": "huge", "resources": {"cpu": 128}}
STUCK = [
    *(machine_set(f"huge{n}", flavor="huge") for n in range(4)),
    *(machine_set(f"gang{n}", 50, all_or_nothing=True) for n in range(4)),
    *(machine_set(f"wide{n}", 3, affinity_groups=["apart"], all_or_nothing=True) for n in range(4)),
]


class Worker:
    def __init__(self, settings, planned):
        self.runtime, self._planned = Runtime(AppContext(settings)), planned

    def do(self, change):
        """Makes a change, and runs the cluster's operations. Returns the sets that were planned."""
        self._planned.clear()
        with self.runtime.database.write() as tx:
            change(tx)
        while due := self.read(operations.open_in, [operations.cluster_lane("default")]):
            runner.run(self.runtime, due[0])
        return set(self._planned)

    def apply(self, *items):
        return self.do(lambda tx: apply(self.runtime.context, tx, parse_manifests(items)))

    def release(self, name):
        return self.do(lambda tx: sets.release(tx, name, force=False))

    def read(self, query, *arguments):
        with self.runtime.database.read() as tx:
            return query(tx, *arguments)

    def nodes_of(self, name):
        return [claim.node for claim in self.read(claims.of_set, name)]


@pytest.fixture
def start_worker(new_context, monkeypatch):
    settings, planned, workers = new_context("sqlite").settings, [], []

    def counted(snapshot, name, decide=order.decide, **options):
        planned.append(name)
        return decide(snapshot, name, **options)

    def start():
        workers.append(Worker(settings, planned))
        return workers[-1]

    monkeypatch.setattr(order, "decide", counted)
    yield start
    for each in workers:
        each.runtime.drivers.close()
        each.runtime.database.close()


@pytest.fixture
def worker(start_worker):
    worker = start_worker()
    assert len(worker.apply(WHOLE, HUGE, apart(), *racks(2, 2), *STUCK)) == len(STUCK)
    return worker


def test_jobs_come_and_go_without_a_plan_for_the_sets_that_cannot_fit(worker):
    for name in ("one", "two"):
        assert worker.apply(machine_set(name)) == {name}
        assert worker.release(name) == {name}


def test_a_new_node_has_the_sets_planned_that_it_could_help(worker):
    assert worker.apply(node("r3-n1", rack="r3")) == {f"wide{n}" for n in range(4)}
    assert len(worker.nodes_of("wide0")) == 3


def test_a_worker_that_has_just_started_plans_every_pending_set(worker, start_worker):
    fresh = start_worker()
    assert len(fresh.apply(node("big", cpu=128))) == len(STUCK)
    assert fresh.nodes_of("huge0") == ["big"]


def test_a_worker_sees_what_changed_while_another_was_planning(worker, start_worker):
    other = start_worker()
    other.apply(node("big", cpu=128))
    worker.release("huge0")
    assert worker.nodes_of("huge1") == ["big"]


def test_a_set_that_has_lost_its_reason_is_given_one_again(worker):
    def clear(tx):
        machine_sets.change(tx, "huge0", reason=None)
        operations.add(tx, triggers.reconcile_request("default", force=True))

    assert worker.do(clear) == {"huge0"}
    assert worker.read(machine_sets.get, "huge0").reason
