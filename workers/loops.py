"""A worker's background threads, which outlast any outage."""

import threading
import time
from collections.abc import Callable

from amqp.exceptions import AMQPError
from kombu.exceptions import OperationalError

from ..config.logs import get_logger
from ..models.errors import Unavailable

log = get_logger(__name__)

RETRY_SECONDS = 0.5
RECOVERED_SECONDS = 30
"""Work that fails after this long had been working, so its failure is a new one."""

_OUTAGES = (Unavailable, OperationalError, AMQPError, OSError)


def keep_running(
    name: str, work: Callable[[], object], stop: threading.Event, period_seconds: float = 0
) -> threading.Thread:
    """Call `work` again and again on a new thread, until `stop`. An outage is logged once."""

    def loop() -> None:
        last_failure = None
        while not stop.is_set():
            started = time.monotonic()
            try:
                work()
            except Exception as error:
                if time.monotonic() - started > RECOVERED_SECONDS:
                    last_failure = None
                if type(error) is not last_failure and not stop.is_set():
                    outage = isinstance(error, _OUTAGES)
                    log.warning(f"the {name} is waiting", cause=str(error), exc_info=not outage)
                last_failure = type(error)
                stop.wait(RETRY_SECONDS)
            else:
                last_failure = None
                stop.wait(period_seconds)

    thread = threading.Thread(target=loop, name=name, daemon=True)
    thread.start()
    return thread
