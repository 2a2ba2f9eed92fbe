"""A delayed task beside the rest of what looks at open operations."""

import time

from rackspread.control import automation, dry_run
from rackspread.models.access import BROKER
from rackspread.models.operation_types import AUDIT
from rackspread.store import operations
from rackspread.tasks import intake, runner
from rackspread.tasks.engine.runtime import Runtime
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
