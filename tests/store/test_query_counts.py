"""What everyday work asks of PostgreSQL does not grow with the fleet.

Operations are run here by hand, so that no other thread's statements are counted.
"""

import pytest

from rackspread.control import availability, views
from rackspread.control.machines import moves, readiness
from rackspread.control.manifests.apply import apply
from rackspread.control.nodes import power
from rackspread.control.operations import cancel, triggers
from rackspread.models.operation_types import EVACUATE, HANDOVER, PLACE, START
from rackspread.models.parsing import parse_manifests
from rackspread.models.requests import Drain, Power
from rackspread.models.states import WaitReason
from rackspread.store import operations
from rackspread.tasks import runner
from rackspread.tasks.engine.runtime import Runtime
from support.counting import counting
from support.manifests import SLICE, WHOLE, machine_set, node, racks
from support.waiting import wait_for


@pytest.fixture
def runtime(new_context):
    runtime = Runtime(new_context())
    yield runtime
    runtime.drivers.close()


def do(runtime, change):
    """Make a change, and run its operations to success."""
    with runtime.database.write() as tx:
        change(tx)
    for each in tx.recorded:
        with runtime.database.read() as reading:
            operation = operations.get(reading, each)
        assert runner.run(runtime, operation).state == "succeeded"


def applying(runtime, *items):
    with counting() as count:
        do(runtime, lambda tx: apply(runtime.context, tx, parse_manifests(items)))
    return count


def test_enrolling_and_applying_again_take_a_few_statements_for_any_number_of_nodes(runtime):
    applying(runtime, node("first"))
    few, many = racks(5, 30), racks(50, 30, first=6)

    assert applying(runtime, *few).statements == applying(runtime, *many).statements <= 12
    assert applying(runtime, *few).statements == applying(runtime, *many).statements <= 7


def test_a_warm_placement_rereads_only_what_changed(runtime):
    applying(runtime, WHOLE, *racks(2, 5))
    applying(runtime, machine_set("first"))
    small = applying(runtime, machine_set("second"))
    applying(runtime, *racks(50, 30, first=3))
    applying(runtime, machine_set("third"))

    assert applying(runtime, machine_set("fourth")) == small
    assert small.statements <= 38
    assert small.rows_read <= 30
    assert applying(runtime, node("r3-n1", cpu=8), machine_set("fifth")).rows_read <= 56


def test_placing_many_machines_takes_no_more_statements_than_a_few(runtime):
    applying(runtime, SLICE, *racks(10, 20))
    applying(runtime, machine_set("first", 2, "slice"))

    few = applying(runtime, machine_set("few", 2, "slice"))
    many = applying(runtime, machine_set("many", 500, "slice"))

    assert many.statements == few.statements


@pytest.mark.parametrize("kind", ["Node", "MachineSet"])
def test_a_page_takes_a_few_statements_and_reads_only_its_own_rows(runtime, kind):
    applying(runtime, WHOLE, *racks(10, 20))
    with runtime.database.write() as tx:
        apply(runtime.context, tx, parse_manifests([machine_set(f"set-{n}") for n in range(200)]))

    with counting() as count, runtime.database.read() as tx:
        assert len(list(views.page(tx, kind, "", 50, {}))) == 50

    assert count.statements <= 5
    assert count.rows_read <= 55


def test_an_audit_that_finds_nothing_new_takes_no_statement_for_each_node(runtime, simulate):
    simulator = simulate(40)
    applying(runtime, *simulator.manifests())

    def survey(names):
        with counting() as count:
            do(runtime, lambda tx: triggers.survey(tx, names))
        return count.statements

    names = list(simulator.bmcs)
    survey(names)
    assert survey(names) == survey(names[:2]) <= 18


def test_a_power_action_stays_within_its_statements(runtime, simulate):
    simulator = simulate(1)
    (name,) = simulator.bmcs
    applying(runtime, *simulator.manifests())
    do(runtime, lambda tx: power.power_one(tx, name, Power(action="off")))

    with counting() as count:
        do(runtime, lambda tx: power.power_one(tx, name, Power(action="on")))

    assert simulator.bmcs[name].power == "On"
    assert count.statements <= 36


def open_operations(runtime, kind):
    with runtime.database.read() as tx:
        return [op.record for op in operations.open_of_kind(tx, kind)]


def run_together(runtime, kind):
    first, *rest = open_operations(runtime, kind)
    runner.run(runtime, first, [each.lane for each in rest])


def test_slow_starts_share_their_statements_and_take_none_while_they_wait(runtime, simulate):
    runtime.database.lease_seconds = 3600  # Nothing here renews a lease.
    simulator = simulate(50, power_delay_seconds=3600, tls=False)
    applying(runtime, WHOLE, *simulator.manifests())
    with runtime.database.write() as tx:
        apply(runtime.context, tx, parse_manifests([machine_set("db", 50)]))
    run_together(runtime, PLACE)

    with counting() as beginning:
        run_together(runtime, START)
    simulator.log.clear()
    with counting() as waiting:
        wait_for(lambda: all(simulator.log.requests(n)[1:] for n in simulator.bmcs), "two looks")
    with counting() as ending:
        for bmc in simulator.bmcs.values():
            bmc.power = "On"
        # It returns as soon as the last turn has given its lease up.
        runtime.renewer.give_up_all(grace_seconds=60)

    with runtime.database.read() as tx:
        assert availability.count_up(tx, ["db"]) == {"db": 50}
    assert waiting.statements == 0
    assert min(beginning.statements, ending.statements) >= 15
    assert beginning.statements + ending.statements <= 15 * 50


def budget_waiters_due_soon(runtime):
    _, *waiting = open_operations(runtime, HANDOVER)
    with runtime.database.read() as tx:
        return [each.id for each in waiting if each.due_at < tx.now + 60]


def test_a_drain_that_waits_for_its_budget_looks_again_with_one_move_of_many(new_context):
    def wait_and_look_again(count):
        runtime = Runtime(new_context())
        old, new = racks(1, count), racks(1, count, first=2)
        budget = {"max_unavailable": 1, "min_ready_seconds": 3600}
        applying(runtime, WHOLE, *old, machine_set("db", count, disruption=budget))
        applying(runtime, *new)
        with runtime.database.write() as tx:
            for number in range(count):
                readiness.report_ready(tx, f"db-{number}")
            moves.drain(tx, Drain(selector={"rack": "r1"}))
        run_together(runtime, EVACUATE)
        for handover in open_operations(runtime, HANDOVER):
            runner.run(runtime, handover)
        _, *waiting = open_operations(runtime, HANDOVER)
        assert [each.waiting_for for each in waiting] == [WaitReason.budget("db")] * (count - 1)
        assert budget_waiters_due_soon(runtime) == [waiting[0].id]

        with runtime.database.write() as tx:
            cancel.request(tx, waiting[0].id)
        assert budget_waiters_due_soon(runtime) == [waiting[1].id]
        with counting() as look:
            runner.run(runtime, waiting[1])
        runtime.drivers.close()
        return look.statements

    assert 10 <= wait_and_look_again(4) == wait_and_look_again(40) <= 24
