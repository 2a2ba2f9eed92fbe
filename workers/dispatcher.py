"""The dispatcher: a Celery message for each operation that is due. Every worker runs one."""

import threading

from celery import Celery
from kombu import Producer

from ..store import outbox
from ..store.db import notifications
from ..tasks import messages
from ..tasks.engine.runtime import Runtime
from . import broker

BATCH = 200
LONGEST_SLEEP_SECONDS = 1


def dispatch(app: Celery, runtime: Runtime) -> None:
    """Publish wake-ups until the worker stops, or the broker or the database goes away.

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
                messages.publish_wake_up(app, producer, row.type, row.id, row.args)
            if not due:
                # Another dispatcher has those rows locked.
                woken.wait(0.02)
