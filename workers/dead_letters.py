"""Moving the broker's dead letters into the database, where they can be listed."""

import contextlib
from typing import Any

from kombu import Consumer

from ..config.logs import get_logger
from ..models.errors import Unavailable
from ..models.fields import storable
from ..store import dead_letters
from ..tasks.app import DEAD_LETTERS
from ..tasks.engine.runtime import Runtime
from . import broker
from .loops import RETRY_SECONDS

log = get_logger(__name__)

KEPT_CHARACTERS = 65_536


def collect(runtime: Runtime) -> None:
    """Store dead letters until the worker stops, or the broker or the database goes away."""
    runtime.database.check_writable()
    with broker.connect(runtime.settings) as connection:
        broker.declare(connection.default_channel)

        def keep(message: Any) -> None:
            columns = _columns(message)
            _store(runtime, columns)
            message.ack()
            log.warning("a message was dead-lettered", task=columns["task"], why=columns["reason"])

        with Consumer(connection, [DEAD_LETTERS], on_message=keep, prefetch_count=10):
            while not runtime.stopping.is_set():
                with contextlib.suppress(TimeoutError):
                    connection.drain_events(timeout=0.5)


def _store(runtime: Runtime, columns: dict[str, str | None]) -> None:
    """Wait out an outage with the message in hand. RabbitMQ 4 drops one given back 20 times."""
    while True:
        try:
            with runtime.database.write() as tx:
                dead_letters.add(tx, **columns)
            return
        except Unavailable:
            if runtime.stopping.wait(RETRY_SECONDS):
                raise


def _columns(message: Any) -> dict[str, str | None]:
    headers: dict[str, Any] = message.headers or {}
    body = message.body
    found = {
        "task": headers.get("task"),
        "task_id": headers.get("id"),
        "queue": headers.get("x-first-death-queue"),
        "reason": headers.get("x-first-death-reason"),
        "body": body.decode(errors="replace") if isinstance(body, bytes) else body or "",
    }
    return {
        name: None if value is None else storable(str(value)[:KEPT_CHARACTERS])
        for name, value in found.items()
    }
