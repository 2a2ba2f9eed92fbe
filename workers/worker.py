"""A worker: a Celery worker, and the threads that feed it and keep its leases."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from types import TracebackType
from typing import Self

from ..config.logs import get_logger
from ..models.errors import Unavailable
from ..models.operations import QUEUE_NAMES
from ..store import outbox, workers
from ..tasks import delivery
from ..tasks.app import create_app, own_queue
from ..tasks.audits import schedule
from ..tasks.engine.runtime import Runtime
from ..tasks.hooks.caller import call_hooks
from ..tasks.hooks.prober import probe_hosts
from ..tasks.revocation import Revoker
from . import celery_overrides, dead_letters, dispatcher, leases, relay, webhooks
from .loops import keep_running
from .task_events import celery_name

log = get_logger(__name__)

DEFAULT_CONCURRENCY = 256
GRACE_SECONDS = 1


class Worker:
    """Runs on background threads while it is entered. Celery allows one in a process."""

    def __init__(
        self,
        runtime: Runtime,
        queues: Sequence[str] = QUEUE_NAMES,
        concurrency: int = DEFAULT_CONCURRENCY,
    ):
        self.runtime = runtime
        self.app = create_app(runtime.settings)
        self._revoker = Revoker(runtime.database)
        delivery.register(self.app, runtime, self._revoker, celery_overrides.OperationTask)
        self.ready = threading.Event()
        self.died = threading.Event()
        """Set if Celery stops without being asked to."""
        self._stopped = threading.Event()
        self._queues = list(queues)
        self._concurrency = concurrency
        self._connected = False
        self._reporting = threading.Lock()
        own = own_queue(runtime.renewer.holder)
        celery_overrides.also_consume(self.app, own, self._on_connection)

    def __enter__(self) -> Self:
        runtime = self.runtime
        stopping = runtime.stopping
        celery_overrides.set_stopping(False)
        celery_overrides.redirect_revokes(self._revoker.hear)
        threading.Thread(target=self._consume, name="celery", daemon=True).start()
        # Leases are renewed to the very end, for as long as any attempt is still winding up.
        renewal_seconds = runtime.settings.lease_seconds / 6
        keep_running("renewer", partial(leases.renew, runtime), self._stopped, renewal_seconds)
        keep_running("sweeper", partial(leases.sweep, runtime), stopping, leases.PERIOD_SECONDS)
        keep_running(
            "audit scheduler", partial(schedule.start_due, runtime), stopping, leases.PERIOD_SECONDS
        )
        keep_running("dispatcher", partial(dispatcher.dispatch, self.app, runtime), stopping)
        keep_running("relay", partial(relay.relay, self.app, runtime), stopping)
        keep_running("webhook sender", partial(webhooks.serve, runtime), stopping)
        if "power" in self._queues:
            keep_running("hook caller", partial(call_hooks, runtime), stopping)
        if "audit" in self._queues:
            keep_running("prober", partial(probe_hosts, runtime), stopping)
        report_seconds = workers.report_seconds(runtime.settings.lease_seconds)
        keep_running("liveness report", self._report, stopping, report_seconds)
        if not runtime.settings.broker_is_embedded:
            keep_running("dead-letter reader", partial(dead_letters.collect, runtime), stopping)
            keep_running("revoker", self._revoker.store_all, stopping)
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        """Hand work back at once. Messages that we had not acknowledged return to the broker."""
        runtime = self.runtime
        runtime.stopping.set()
        runtime.drivers.interrupt()
        celery_overrides.set_stopping(True)
        runtime.database.notifications.deliver_all()
        with suppress(Unavailable):
            # First, or the work that we hand back would be routed to us.
            with self._reporting, runtime.database.write() as tx:
                workers.remove(tx, runtime.renewer.holder)
            runtime.renewer.give_up_all(GRACE_SECONDS)
            with runtime.database.write() as tx:
                outbox.send_all_again(tx)
        runtime.drivers.close()
        self._stopped.set()

    def _report(self) -> None:
        runtime = self.runtime
        with self._reporting:
            if not runtime.stopping.is_set():
                with runtime.database.write(durable=False) as tx:
                    name = runtime.renewer.holder
                    workers.report(tx, name, self._queues, routable=self._connected)

    def _on_connection(self, connected: bool) -> None:
        self._connected = connected
        with suppress(Unavailable):
            self._report()

    def _consume(self) -> None:
        try:
            controller = celery_overrides.controller(
                self.app,
                celery_name(self.runtime.renewer.holder),
                concurrency=self._concurrency,
                queues=self._queues,
                without_mingle=True,
                without_gossip=True,
                without_heartbeat=self.runtime.settings.broker_is_embedded,
                ready_callback=self._on_ready,
            )
            controller.start()
        finally:
            if not self.runtime.stopping.is_set():
                self.died.set()

    def _on_ready(self, _: object) -> None:
        log.info("worker ready", worker=self.runtime.renewer.holder, queues=self._queues)
        self.ready.set()
