"""The Celery tasks. Each message only names an operation; the database says what to do."""

from collections.abc import Callable
from typing import Any, TypeGuard

from celery import Celery, Task
from celery.exceptions import Reject
from celery.utils.time import maybe_iso8601, maybe_make_aware
from kombu import Producer

from ..config.logs import get_logger
from ..models.errors import Unavailable
from ..models.operation_types import OPERATION_TYPES, OperationType
from ..models.operations import TASK_PREFIX
from ..store import operations
from . import intake, messages, runner
from .app import WAKE_UP
from .engine.runtime import Runtime
from .revocation import Revoker

log = get_logger(__name__)

PASS_ON_SECONDS = 1


def register(app: Celery, runtime: Runtime, revoker: Revoker, base: "type[Task[Any, Any]]") -> None:
    for kind in OPERATION_TYPES.values():
        app.task(name=TASK_PREFIX + kind.name, base=base, bind=True, shared=False)(
            _task_for(runtime, revoker, kind)
        )


def _task_for(
    runtime: Runtime, revoker: Revoker, kind: OperationType[Any, Any]
) -> Callable[..., dict[str, Any] | None]:
    def deliver(task: "Task[Any, Any]", /, *args: object, **kwargs: Any) -> dict[str, Any] | None:
        task_id = str(task.request.id)
        if not intake.is_usable_id(task_id):
            raise Reject("the task id cannot be an operation's id", requeue=False)
        if runtime.stopping.is_set():
            raise Reject("the worker is stopping", requeue=True)
        ours = bool((task.request.headers or {}).get(WAKE_UP))
        request: Any = task.request
        times = _seconds(request.eta), _seconds(request.expires)
        message = intake.Message(kind, task_id, args, kwargs, *times)
        try:
            with runtime.database.quota.enforced(kind.queue != "placement"):
                revoker.store(task_id)
                with runtime.database.read() as tx:
                    operation = operations.get(tx, task_id)
                if operation is None and not ours:
                    operation = intake.record(runtime.context, message)
                lanes = [each for each in args if ours and _is_node_lane(each)]
                # Ours may stand for other operations too, though its own has ended.
                if operation and (operation.finished_at is None or (ours and kind.lane != "own")):
                    operation = runner.run(runtime, operation, lanes)
        except Unavailable:
            _pass_on(runtime, task, message, ours)
            operation = None
        except Exception as error:
            # A failed task is acknowledged, and its message may be the request's only record.
            log.exception("a delivery broke", task=task.name, operation=task_id)
            raise Reject(error, requeue=False) from error
        return (operation.result or {}) if operation and operation.state == "succeeded" else None

    return deliver


def _is_node_lane(value: object) -> TypeGuard[str]:
    return isinstance(value, str) and value.startswith(operations.NODE_LANE)


def _seconds(moment: str | None) -> float | None:
    """Read a time in a message as Celery does: with no offset, it is in UTC."""
    parsed = maybe_iso8601(moment)
    return maybe_make_aware(parsed).timestamp() if parsed else None


def _pass_on(runtime: Runtime, task: "Task[Any, Any]", message: intake.Message, ours: bool) -> None:
    """Give a message back to the broker, since we cannot reach the database and others may.

    The message goes back as a new one, because requeueing counts toward the delivery limit.
    """
    runtime.stopping.wait(PASS_ON_SECONDS)
    options = {"confirm_publish": True, "read_timeout": 10, "write_timeout": 10}
    headers = {WAKE_UP: ours, "eta": task.request.eta, "expires": task.request.expires}
    kind, task_id, args, kwargs, *_ = message
    try:
        with task.app.connection_for_write(transport_options=options) as connection:
            producer = Producer(connection)
            messages.publish(task.app, producer, kind.name, task_id, args, kwargs, headers)
    except Exception as error:
        raise Reject(f"neither the database nor the broker answers: {error}", True) from error
