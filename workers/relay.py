"""The relay: events from the database to the topic exchange, in order, at least once.

Every worker runs one, and the one that holds the lease publishes.
"""

import math
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from amqp.exceptions import PreconditionFailed
from celery import Celery
from cloudevents.core.bindings.rabbitmq import to_structured_event
from cloudevents.core.v1.event import CloudEvent
from kombu import Producer

from ..config.logs import get_logger
from ..models.errors import Unavailable
from ..models.events import Event
from ..store import events, leases
from ..store.db import notifications
from ..store.lease_renewer import Lease, LeaseLost
from ..tasks.app import EVENTS
from ..tasks.engine.runtime import Runtime
from . import broker, task_events

log = get_logger(__name__)

LEASE = "relay"
BATCH = 500
POLL_SECONDS = 0.5
GATHER_SECONDS = 0.2
"""Between batches, so that a burst of events costs a few transactions and not one each."""


def relay(app: Celery, runtime: Runtime) -> None:
    """Publish events until the worker stops, or the broker or the database goes away."""
    with broker.connect(runtime.settings) as connection:
        broker.declare(connection.default_channel)
        publisher = _Publisher(app, connection, runtime.renewer.holder)
        while not runtime.stopping.is_set():
            broker.notice_closing(connection)
            with runtime.database.write() as tx:
                lease = runtime.renewer.acquire(tx, LEASE, math.inf)
            if lease is None:
                runtime.stopping.wait(POLL_SECONDS)
                continue
            with runtime.renewer.renewing(lease), suppress(LeaseLost):
                try:
                    _publish_all(runtime, lease, publisher)
                finally:
                    with suppress(Unavailable), lease.write() as tx:
                        leases.release(tx, [lease.grant])


def _publish_all(runtime: Runtime, lease: Lease, publisher: "_Publisher") -> None:
    database = runtime.database
    woken = threading.Event()
    with database.read() as tx:
        published = events.position(tx, events.PUBLISHED)
    with database.notifications.watching(notifications.EVENTS, woken.set):
        while not runtime.stopping.is_set():
            woken.clear()
            lease.guard()
            events.number_committed(database)
            with database.read() as tx:
                batch = events.following(tx, published, BATCH)
            publisher.publish(batch)
            if batch:
                published = batch[-1].sequence
                with lease.write() as tx:
                    events.advance(tx, events.PUBLISHED, published)
            if len(batch) < BATCH:
                runtime.stopping.wait(GATHER_SECONDS)
                woken.wait(POLL_SECONDS)


class _Publisher:
    """Sends a whole batch and then waits for its confirms: one at a time is 20 times slower."""

    def __init__(self, app: Celery, connection: Any, worker: str):
        self._connection = connection
        self._confirms = connection.transport.driver_type == "amqp"
        self._task_events: Any = app.events.Dispatcher(
            connection,
            task_events.celery_name(worker),
            enabled=self._confirms,
            buffer_while_offline=False,
        )
        self._use(connection.channel())

    def _use(self, channel: Any) -> None:
        self._channel = channel
        self._producer = Producer(channel)
        self._sent = 0
        self._unconfirmed: set[int] = set()
        if self._confirms:
            channel.confirm_select()
            channel.events["basic_ack"].add(self._confirmed)
            channel.events["basic_nack"].add(self._refused)

    def publish(self, batch: Sequence[Event]) -> None:
        """Publish all but the events that are too large for the broker, which the API still has."""
        broker.notice_closing(self._connection)
        if self._send(batch):
            # The broker does not say which it refused.
            for event in batch:
                if refusal := self._send([event]):
                    log.warning(
                        "an event was not published", sequence=event.sequence, cause=refusal
                    )
        task_events.report(self._task_events, batch)

    def _send(self, batch: Sequence[Event]) -> str | None:
        """Return the broker's refusal, if it closed the channel with one."""
        try:
            self._send_and_confirm(batch)
        except PreconditionFailed as error:
            self._channel.close()
            self._use(self._connection.channel())
            return str(error)
        return None

    def _send_and_confirm(self, batch: Sequence[Event]) -> None:
        for event in batch:
            attributes = event.model_dump(exclude={"data"})
            message = to_structured_event(CloudEvent(attributes, event.data))
            self._sent += 1
            if self._confirms:
                self._unconfirmed.add(self._sent)
            self._producer.publish(
                message.body,
                exchange=EVENTS.name,
                routing_key=event.type,
                content_type=message.content_type,
                content_encoding="utf-8",
                delivery_mode=2,
                message_id=event.id,
            )
        while self._unconfirmed:
            self._connection.drain_events(timeout=broker.TIMEOUT_SECONDS)

    def _confirmed(self, tag: int, multiple: bool) -> None:
        self._unconfirmed -= {t for t in self._unconfirmed if t <= tag} if multiple else {tag}

    def _refused(self, tag: int, multiple: bool) -> None:
        # A consumer's queue is full and rejects. Sending again would repeat the event to every
        # other consumer without end; that one can backfill by number.
        self._confirmed(tag, multiple)
