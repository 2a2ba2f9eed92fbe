"""Publishes a task's message."""

from collections.abc import Mapping, Sequence
from typing import Any

from celery import Celery
from celery.utils.saferepr import saferepr
from kombu import Producer

from ..models.operations import QUEUES, TASK_PREFIX
from .app import EXCHANGE, WAKE_UP, own_queue

SHOWN_CHARACTERS = 1024


def publish_wake_up(
    app: Celery,
    producer: Producer,
    kind: str,
    task_id: str,
    shown: Mapping[str, Any],
    lanes: Sequence[str] = (),
    worker: str | None = None,
) -> None:
    """Publish a message that is small whatever its operation holds, so that no broker refuses it.

    `shown` is only for Flower, which gets its beginning. The message also wakes other nodes'
    `lanes`. With no `worker`, it goes to the public queue.
    """
    text = saferepr(shown, SHOWN_CHARACTERS)[:SHOWN_CHARACTERS]
    headers = {WAKE_UP: True, "argsrepr": "()", "kwargsrepr": text}
    publish(app, producer, kind, task_id, lanes, {}, headers, worker)


def publish(
    app: Celery,
    producer: Producer,
    kind: str,
    task_id: str,
    args: Sequence[object],
    kwargs: dict[str, Any],
    headers: Mapping[str, object],
    worker: str | None = None,
) -> None:
    """Publish as `send_task` does, without the routing and declaring that it does each time.

    There is no `correlation_id`: nobody replies, and its 255 bytes are too few for some ids.
    """
    message: Any = app.amqp.as_task_v2(
        task_id, TASK_PREFIX + kind, tuple(args), kwargs, ignore_result=True
    )
    producer.publish(
        message.body,
        exchange=EXCHANGE.name,
        routing_key=own_queue(worker).name if worker else QUEUES.get(kind, "placement"),
        serializer="json",
        headers={**message.headers, **headers},
    )
