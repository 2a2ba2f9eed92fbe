"""Our own connections to the broker, apart from the Celery worker's."""

import contextlib
import threading
from collections.abc import Generator
from typing import Any

from kombu import Connection

from ..config.logs import get_logger
from ..config.settings import Settings
from ..config.tls import broker_tls
from ..tasks.app import DEAD_LETTERS, EVENTS, TASK_QUEUES
from .loops import keep_running

log = get_logger(__name__)

TIMEOUT_SECONDS = 10


@contextlib.contextmanager
def connect(settings: Settings, *, timeout_seconds: float = TIMEOUT_SECONDS) -> Generator[Any]:
    """Open a connection on which nothing blocks for ever if the broker freezes."""
    limits = {"read_timeout": timeout_seconds, "write_timeout": timeout_seconds}
    connection: Any = Connection(
        settings.broker,
        ssl=broker_tls(settings) or False,
        connect_timeout=min(timeout_seconds, 3),
        transport_options={} if settings.broker_is_embedded else limits,
    )
    try:
        connection.ensure_connection(max_retries=0)
        yield connection
    except BaseException:
        # Saying goodbye to a broker that is gone would only wait for another time-out.
        connection.collect(socket_timeout=0.1)
        raise
    with contextlib.suppress(Exception):
        connection.release()


def declare(channel: Any) -> None:
    """Declare the queues, since the broker silently drops a message that no queue takes."""
    for entity in (DEAD_LETTERS, *TASK_QUEUES, EVENTS):
        entity(channel).declare()


def try_to_declare(settings: Settings) -> None:
    """Declare the queues, so that a task sent before the first worker is kept, or log why not."""
    if settings.broker_is_embedded:
        return
    try:
        with connect(settings) as connection:
            declare(connection.default_channel)
    except Exception as error:
        log.warning("the broker's queues were not declared", cause=str(error))


def keep_declared(settings: Settings, stop: threading.Event) -> None:
    """Until `stop`, declare the queues whenever the broker comes back, since it may be empty."""

    def declare_and_watch() -> None:
        with connect(settings) as connection:
            declare(connection.default_channel)
            while not stop.wait(1):
                notice_closing(connection)

    if not settings.broker_is_embedded:
        keep_running("queue declarer", declare_and_watch, stop)


def notice_closing(connection: Any) -> None:
    """Raise if the broker has closed the connection, which only reading from it shows."""
    if connection.transport.driver_type == "amqp":
        with contextlib.suppress(TimeoutError):
            connection.drain_events(timeout=0)


def check(settings: Settings) -> str:
    """Return `ok`, or what is wrong with the broker."""
    try:
        with connect(settings, timeout_seconds=2):
            return "ok"
    except Exception as error:
        return f"the broker is unavailable: {error}"
