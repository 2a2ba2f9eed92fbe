"""A delayed task beside the rest of what looks at open operations."""

import time

import pytest

from rackspread.control import automation, dry_run
from rackspread.control.manifests.apply import apply
from rackspread.models.access import BROKER
from rackspread.models.operation_types import AUDIT, POWER
from rackspread.models.parsing import parse_manifests
from rackspread.store import operations
from rackspread.tasks import intake, runner
from rackspread.tasks.engine.runtime import Runtime
from support.manifests import node
from support.waiting import wait_for


def delay_audit(context, seconds):
    message = intake.Message(AUDIT, "later", (), {"name": "power"}, time.time() + seconds, None)
    return intake.record(context, message)


def test_delayed_audit_does_not_stand_in_for_the_scheduled_ones(context):
    delay_audit(context, 3600)
    with context.database.read() as tx:
        assert not operations.any_queued(tx, AUDIT, target="power")


def test_restored_delayed_task_waits_for_resume_and_then_for_its_time(context):
    runtime, delayed = Runtime(context), delay_audit(context, 3600)

    def wake():
        with context.database.write() as tx:
            operations.wake(tx, [delayed.id])
        return wait_for(lambda: (ran := runner.run(runtime, delayed)).attempts and ran, "a turn")

    def resume(tx):
        return automation.resume(tx, context.settings)

    with context.database.write() as tx:
        automation.pause_after_restore(tx)
    assert wake().waiting_for == "automation to be resumed"
    steps = dry_run.preview(context, BROKER, resume).steps
    assert [(step.action, step.note) for step in steps] == [("delayed", "power")]

    with context.database.write() as tx:
        resume(tx)
    assert wake().waiting_for == "the task's eta"


def test_resume_cancels_a_restored_delayed_task_that_may_have_run_already(context):
    delayed = delay_audit(context, 3600)
    with context.database.write() as tx:
        operations.change(tx, delayed, args={**delayed.args, "eta": tx.now - 1})
        automation.pause_after_restore(tx)
    with context.database.write() as tx:
        automation.resume(tx, context.settings)
        assert operations.get(tx, delayed.id).state == "cancelled"


@pytest.mark.parametrize(
    ("edit", "cancelled"),
    [
        ({"labels": {"rack": "r2"}}, []),
        ({"maintenance": True}, ["on", "reboot"]),
        ({"bmc": {"address": "https://b.invalid", "credential": "c"}}, ["on", "reboot", "off"]),
    ],
)
def test_delayed_power_gives_way_to_maintenance_and_to_another_bmc(context, edit, cancelled):
    credential = {"kind": "Credential", "name": "c", "username": "u", "password": "p"}
    server = {**node("a"), "bmc": {"address": "https://a.invalid", "credential": "c"}}
    actions = ["on", "reboot", "off"]
    with context.database.write() as tx:
        apply(context, tx, parse_manifests([credential, server]))
    for action in actions:
        kwargs = {"node": "a", "action": action}
        intake.record(context, intake.Message(POWER, action, (), kwargs, time.time() + 3600, None))

    with context.database.write() as tx:
        apply(context, tx, parse_manifests([{**server, **edit}]))
        ended = [each.id for each in operations.get_many(tx, actions) if each.state == "cancelled"]
    assert ended == cancelled
