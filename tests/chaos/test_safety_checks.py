"""Proof that each safety check can fail.

Each scene is first sound, and then spoiled in one respect at its `yield`. The scenes are written by
hand, since no short run can be relied on to contain, say, a fencing.
"""

from datetime import UTC, datetime

import pytest

from chaos import safety
from chaos.evidence import Asked, Evidence, Interference, Span
from rackspread.simulator.log import Request, Transition


class Scene(Evidence):
    """Evidence about nodes `a`, `b` and `c`, which come on at time 1."""

    def __init__(self):
        super().__init__(
            **{name: {} for name in ("accepted", "published", "power", "hosts")},
            agreements=[],
            **{name: [] for name in ("asked", "interference", "freezes", "operations", "events")},
            **{name: [] for name in ("machines", "nodes", "dead_letters", "reads", "writes")},
            labels={node: {"rack": "r1"} for node in "abc"},
            transitions=[Transition(1, node, "Off", "On") for node in "abc"],
        )

    def event(self, time, kind, operation=None, **data):
        event = {"type": f"rackspread.{kind}", "time": stamp(time), "operation": operation}
        self.events.append({**event, "data": data})
        self.events.sort(key=lambda each: each["time"])

    def operation(self, start, end, kind, target, state="succeeded", request=None, **body):
        id = str(len(self.operations))
        times = {"created_at": stamp(start), "finished_at": stamp(end)}
        self.operations.append({"id": id, "type": kind, "target": target, "state": state, **times})
        self.accepted[id] = request or kind
        self.asked.append(Asked(request or kind, body, [id], start, start))
        return id

    def machine(self, time, kind, name, node, operation=None):
        of = {"machine": name, "machine_set": name.partition("-")[0], "node": node}
        self.event(time, f"machine.{kind}", operation, **of)

    def run(self, time, name, node, adopted=False):
        self.machine(time, "placed", name, node, "placing")
        self.machine(time, "running", name, node, "placing" if adopted else "starting")

    def write(self, time, node, reset):
        self.writes.append(Request(time, node, "POST", "Reset", {"ResetType": reset}, 204))
        self.switch(time + 0.3, node, "On" if reset == "On" else "Off")

    def switch(self, time, node, power, by_hand=False):
        self.transitions.append(Transition(time, node, None, power))
        self.transitions.sort()
        if by_hand:
            self.interference.append(Interference("hand", node, Span(time, time)))

    def switch_off(self, time, node, **options):
        self.operation(time, time + 1, "power", node, action="off", **options)
        self.write(time + 0.1, node, "ForceOff")

    def maintain(self, start, end, node):
        self.event(start, "node.maintenance", node=node, maintenance=True)
        self.event(end, "node.maintenance", node=node, maintenance=False)

    def pause(self, start, end):
        self.event(start, "automation.paused")
        self.event(end, "automation.resumed")


def stamp(time):
    return datetime.fromtimestamp(time, UTC).isoformat(timespec="microseconds")


UNASKED = safety.every_stop_was_asked_for, "when no request to stop it stood"


def restore_off(scene):
    scene.switch_off(10, "a")
    scene.switch(20, "a", "On", by_hand=True)
    scene.event(30, "node.power.drifted", node="a", wanted="off", restoring=True)
    scene.write(31, "a", "ForceOff")


def audit_carries_out_a_failed_stop(scene):
    restore_off(scene)
    yield UNASKED
    scene.operations[0]["state"] = "failed"


def audit_stops_a_server_after_its_maintenance(scene):
    restore_off(scene)
    yield UNASKED
    scene.maintain(15, 25, "a")


def stop_arrives_after_its_cancel_with_no_worker_frozen(scene):
    scene.operation(10, 13, "power", "a", "cancelled", action="soft-off")
    scene.freezes.append(Span(10.5, 15))
    scene.write(15.1, "a", "GracefulShutdown")
    yield UNASKED
    scene.freezes.clear()


def machine_is_shut_down_for_no_reason(scene):
    scene.run(2, "db-0", "a")
    scene.operation(10, 11, "stop", "a")
    scene.write(10.1, "a", "GracefulShutdown")
    scene.operation(9, 12, "place", "db")
    yield UNASKED
    scene.operations.pop()


def start_sends_a_second_request_in_maintenance(scene):
    scene.operation(9, 12, "start", "a")
    scene.maintain(10, 20, "a")
    scene.write(10.1, "a", "On")
    yield safety.automation_keeps_out_of_maintenance_and_pauses, "while in maintenance"
    scene.write(10.5, "a", "On")


def racks_maintenance_ends_the_hold_on_one_node(scene):
    rack = {"selector": {"rack": "r1"}}
    scene.operation(11, 11, "maintenance", "", enabled=True, **rack)
    scene.operation(12, 12, "maintenance", "", enabled=False, **rack)
    scene.write(15, "a", "On")
    yield safety.automation_keeps_out_of_maintenance_and_pauses, "while in maintenance"
    scene.asked.insert(0, Asked("maintenance", {"nodes": ["a"], "enabled": True}, [], 10, 10))


def start_goes_on_in_a_pause(scene):
    scene.pause(10, 20)
    scene.operation(9, 21, "start", "a")
    scene.switch_off(12, "b")
    yield safety.automation_keeps_out_of_maintenance_and_pauses, "while paused"
    scene.write(15, "a", "On")


def fence(scene):
    scene.switch(10, "a", "Off", by_hand=True)
    scene.reads.append(Request(19, "a", "GET", "Systems/1", None, 200))
    scene.event(20, "node.fenced", node="a", machines=["healing-0"])


def host_is_fenced_while_on(scene):
    fence(scene)
    yield safety.only_dead_hosts_are_fenced, "though it was on"
    scene.write(19, "a", "On")


def host_is_fenced_while_silent(scene):
    fence(scene)
    yield safety.only_dead_hosts_are_fenced, "no fresh reading"
    scene.reads[0] = scene.reads[0]._replace(time=11)


def host_is_fenced_as_its_maintenance_ends(scene):
    fence(scene)
    yield safety.only_dead_hosts_are_fenced, "too soon after it"
    scene.maintain(5, 19.5, "a")


def host_is_fenced_in_a_pause(scene):
    fence(scene)
    yield safety.only_dead_hosts_are_fenced, "while paused"
    scene.pause(15, 25)


def host_is_fenced_without_opting_in(scene):
    fence(scene)
    yield safety.only_dead_hosts_are_fenced, "opted in"
    scene.events[0]["data"]["machines"] = ["db-0"]


OVER_BUDGET = safety.no_stop_exceeds_a_budget, "over the budget of quorum"


def run_quorum(scene):
    for number, node in enumerate("abc"):
        scene.run(2, f"quorum-{number}", node)


def two_stops_race_for_one_budget(scene):
    run_quorum(scene)
    scene.switch_off(10, "a")
    scene.switch_off(10.1, "b", force=True)
    yield OVER_BUDGET
    scene.asked[-1].body["force"] = False


def stop_ignores_a_machine_seen_off(scene):
    run_quorum(scene)
    scene.switch(5, "b", "Off", by_hand=True)
    scene.switch_off(10, "a")
    yield OVER_BUDGET
    scene.event(6, "node.power.changed", node="b", power="off")


def stop_ignores_a_silent_machine(scene):
    run_quorum(scene)
    scene.interference.append(Interference("unreachable", "b", Span(5, 15)))
    scene.switch_off(10, "a")
    yield OVER_BUDGET
    scene.event(6, "node.fault", node="b", code="bmc_unreachable")


def stop_ignores_a_machine_in_maintenance(scene):
    run_quorum(scene)
    scene.switch_off(10, "a")
    yield OVER_BUDGET
    scene.maintain(5, 15, "b")


SECOND_COPY = safety.no_second_copy_is_left_running, "db-0 was left running on a"


def move(scene, forced=False):
    scene.run(2, "db-0", "a")
    scene.run(10, "db-0", "b")
    scene.machine(12, "released", "db-0", "a")
    handover = scene.operation(9, 13, "handover", "db-0")
    scene.event(13, "operation.succeeded", id=handover, forced=forced)


def unforced_move_leaves_the_old_copy_on(scene):
    move(scene, forced=True)
    yield SECOND_COPY
    scene.events[-1]["data"]["forced"] = False


def second_copy_goes_unreported(scene):
    move(scene)
    scene.event(12, "node.fault", node="a", code="second_copy")
    yield SECOND_COPY
    scene.events = [each for each in scene.events if "code" not in each["data"]]


def move_never_gives_up_the_old_copy(scene):
    scene.run(2, "db-0", "a")
    yield SECOND_COPY
    scene.run(10, "db-0", "b")


def apply_shuts_an_adopted_server_down(scene):
    scene.run(2, "found-0", "a", adopted=True)
    scene.operation(10, 11, "stop", "a")
    request = scene.operation(9, 12, "place", "found", request="scale")
    yield safety.adopted_servers_outlive_an_unchanged_file, "adopted found-0 lost a"
    scene.accepted[request] = "apply"


@pytest.mark.parametrize(
    "story",
    [
        audit_carries_out_a_failed_stop,
        audit_stops_a_server_after_its_maintenance,
        stop_arrives_after_its_cancel_with_no_worker_frozen,
        machine_is_shut_down_for_no_reason,
        start_sends_a_second_request_in_maintenance,
        racks_maintenance_ends_the_hold_on_one_node,
        start_goes_on_in_a_pause,
        host_is_fenced_while_on,
        host_is_fenced_while_silent,
        host_is_fenced_as_its_maintenance_ends,
        host_is_fenced_in_a_pause,
        host_is_fenced_without_opting_in,
        two_stops_race_for_one_budget,
        stop_ignores_a_machine_seen_off,
        stop_ignores_a_silent_machine,
        stop_ignores_a_machine_in_maintenance,
        unforced_move_leaves_the_old_copy_on,
        second_copy_goes_unreported,
        move_never_gives_up_the_old_copy,
        apply_shuts_an_adopted_server_down,
    ],
)
def test_each_safety_check_notices_spoiled_evidence(story):
    steps = story(scene := Scene())
    check, complaint = next(steps)
    assert list(check(scene)) == []
    next(steps, None)
    assert any(complaint in each for each in check(scene))


@pytest.mark.parametrize("agreed_at", [9, 14], ids=["before", "during"])
def test_a_stop_just_after_a_freeze_may_be_from_any_worker(agreed_at):
    scene = Scene()
    scene.hosts["a"] = []
    scene.freezes.append(Span(10, 15))
    scene.write(15.1, "a", "GracefulShutdown")
    scene.agreements.append((12, {"node": "a", "point": "after_start"}))
    assert list(safety.no_host_is_stopped_before_its_hook_agrees(scene))

    scene.agreements.append((agreed_at, {"node": "a", "point": "before_stop"}))
    scene.agreements.sort(key=lambda each: each[0])

    assert not list(safety.no_host_is_stopped_before_its_hook_agrees(scene))
