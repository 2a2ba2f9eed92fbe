"""The Celery tasks. Each message only names an operation; the database says what to do."""

from collections.abc import Callable
from typing import Any

from celery import Celery, Task
from celery.exceptions import Reject

from ..config.logs import get_logger
from ..models.errors import Unavailable
from ..models.fields import is_storable
from ..models.operation_types import OPERATION_TYPES, OperationType
from ..models.operations import TASK_PREFIX
from ..store import operations
from . import intake, runner
from .app import WAKE_UP
from .engine.runtime import Runtime

log = get_logger(__name__)

LONGEST_ID = 200
PASS_ON_SECONDS = 1


def register(app: Celery, runtime: Runtime, base: "type[Task[Any, Any]]") -> None:
    for kind in OPERATION_TYPES.values():
        app.task(name=TASK_PREFIX + kind.name, base=base, bind=True, shared=False)(
            _task_for(runtime, kind)
        )


def _task_for(
    runtime: Runtime, kind: OperationType[Any, Any]
) -> Callable[..., dict[str, Any] | None]:
    def deliver(task: "Task[Any, Any]", /, *args: object, **kwargs: Any) -> dict[str, Any] | None:
        task_id = str(task.request.id)
        if len(task_id) > LONGEST_ID or not is_storable(task_id):
            raise Reject("the task id cannot be an operation's id", requeue=False)
        if runtime.stopping.is_set():
            raise Reject("the worker is stopping", requeue=True)
        ours = bool((task.request.headers or {}).get(WAKE_UP))
        try:
            with runtime.database.quota.enforced(kind.queue != "placement"):
                with runtime.database.read() as tx:
                    operation = operations.get(tx, task_id)
                if operation is None and not ours:
                    operation = intake.record(runtime.context, kind, task_id, args, kwargs)
                if operation and operation.finished_at is None:
                    operation = runner.run(runtime, operation)
        except Unavailable:
            _pass_on(runtime, task, args, kwargs, ours)
            operation = None
        except Exception as error:
            # A failed task is acknowledged, and its message may be the request's only record.
            log.exception("a delivery broke", task=task.name, operation=task_id)
            raise Reject(error, requeue=False) from error
        return (operation.result or {}) if operation and operation.state == "succeeded" else None

    return deliver


def _pass_on(
    runtime: Runtime,
    task: "Task[Any, Any]",
    args: tuple[object, ...],
    kwargs: dict[str, Any],
    ours: bool,
) -> None:
    """Give a message back to the broker, since we cannot reach the database and others may.

    The message goes back as a new one, because requeueing counts toward the delivery limit.
    """
    runtime.stopping.wait(PASS_ON_SECONDS)
    options = {"confirm_publish": True, "read_timeout": 10, "write_timeout": 10}
    try:
        with task.app.connection_for_write(transport_options=options) as connection:
            task.app.send_task(
                task.name,
                args,
                kwargs,
                task_id=task.request.id,
                headers={WAKE_UP: ours},
                connection=connection,
                retry=False,
            )
    except Exception as error:
        raise Reject(f"neither the database nor the broker answers: {error}", True) from error
