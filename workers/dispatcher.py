"""The dispatcher: a Celery message for each operation that is due. Every worker runs one."""

import threading
from typing import Any

from celery import Celery
from kombu import Producer

from ..models.operations import QUEUES, TASK_PREFIX
from ..store import outbox
from ..store.db import notifications
from ..tasks.app import EXCHANGE, WAKE_UP
from ..tasks.engine.runtime import Runtime
from . import broker

BATCH = 200
LONGEST_SLEEP_SECONDS = 1


def dispatch(app: Celery, runtime: Runtime) -> None:
    """Until the worker stops, or the broker or the database goes away.

    Wake-ups are not confirmed: one that is lost is still due, and is sent again.
    """
    database = runtime.database
    woken = threading.Event()
    with (
        broker.connect(runtime.settings) as connection,
        database.notifications.watching(notifications.DUE, woken.set),
    ):
        broker.declare(connection.default_channel)
        producer = Producer(connection.default_channel)
        with database.write() as tx:
            outbox.send_all_again(tx)
        while not runtime.stopping.is_set():
            woken.clear()
            broker.notice_closing(connection)
            with database.read() as tx:
                seconds = outbox.seconds_until_due(tx)
            if seconds is None or seconds > 0:
                woken.wait(min(seconds or LONGEST_SLEEP_SECONDS, LONGEST_SLEEP_SECONDS))
                continue
            with database.write(durable=False) as tx:
                due = outbox.claim_due(tx, BATCH)
            for row in due:
                _publish(app, producer, row)
            if not due:
                # Another dispatcher has those rows locked.
                woken.wait(0.02)


def _publish(app: Celery, producer: Producer, row: Any) -> None:
    # Built as `send_task` builds it, without the routing and declaring that it does each time.
    message: Any = app.amqp.as_task_v2(
        row.id, TASK_PREFIX + row.type, (), row.args, ignore_result=True
    )
    producer.publish(
        message.body,
        exchange=EXCHANGE.name,
        routing_key=QUEUES.get(row.type, "placement"),
        serializer="json",
        headers={**message.headers, WAKE_UP: True},
        **message.properties,
    )
