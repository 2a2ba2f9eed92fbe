"""Chooses the worker that delivers to the webhooks: the one that holds their lease."""

import math
import threading
from contextlib import suppress

from ..models.errors import Unavailable
from ..store import leases, webhooks
from ..store.db import notifications
from ..store.lease_renewer import Lease, LeaseLost
from ..tasks.engine.runtime import Runtime

LEASE = "webhooks"
STANDBY_SECONDS = 1
IDLE_SECONDS = 30
"""With no webhook, a worker looks only this often, in case it missed a notification."""


def serve(runtime: Runtime) -> None:
    """Deliver, or stand by, until the worker stops or the database goes away."""
    database = runtime.database
    edited = threading.Event()
    with database.notifications.watching(notifications.WEBHOOKS, edited.set):
        while not runtime.stopping.is_set():
            with database.read() as tx:
                any_webhook = bool(webhooks.get_all(tx))
            if any_webhook:
                with database.write() as tx:
                    lease = runtime.renewer.acquire(tx, LEASE, math.inf)
                if lease:
                    _deliver(runtime, lease)
            edited.wait(STANDBY_SECONDS if any_webhook else IDLE_SECONDS)
            edited.clear()


def _deliver(runtime: Runtime, lease: Lease) -> None:
    with runtime.renewer.renewing(lease), suppress(LeaseLost):
        try:
            from .webhook_sender import send_all  # It loads aiohttp.

            send_all(runtime, lease)
        finally:
            with suppress(Unavailable), lease.write() as tx:
                leases.release(tx, [lease.grant])
