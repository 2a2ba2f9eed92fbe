"""Sends each webhook its events, one at a time and in order. No webhook waits for another."""

import asyncio
import json
import time
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from typing import NamedTuple, TypeVar

import aiohttp

from ..config.logs import get_logger
from ..hooks import signed_post
from ..hooks.signed_post import Reply
from ..models.backoff import backoff_seconds, retry_after_seconds
from ..models.events import Event
from ..store import events, webhooks
from ..store.db import notifications
from ..store.lease_renewer import Lease
from ..store.webhooks import StoredWebhook
from ..tasks.engine.runtime import Runtime

log = get_logger(__name__)

T = TypeVar("T")

BATCH = 100
BATCH_SECONDS = 1
"""Progress is stored after each batch, so these bound what a takeover repeats."""
POLL_SECONDS = 2
GATHER_SECONDS = 0.1
"""Between looks, so that a burst of events costs a few transactions and not one each."""
LONGEST_BACKOFF_SECONDS = 300
LONGEST_ASKED_SECONDS = 3600

_CONTENT_TYPE = "application/cloudevents+json"
_RESOLVER_THREADS = 64
_SECRET_LOST = Reply(None, "its secret is lost, so nothing is sent: apply it with a secret")


class _Delivery(NamedTuple):
    edit: str
    task: asyncio.Task[None]

    def cancel(self) -> None:
        if not self.task.cancelling():  # A second cancel would stop it storing its progress.
            self.task.cancel()


def send_all(runtime: Runtime, lease: Lease) -> None:
    """Deliver until no webhook is left or the worker stops. Raises LeaseLost."""

    async def run(sql_thread: Executor) -> None:
        # A name that is slow to resolve holds a thread, and asyncio's own pool has few.
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_RESOLVER_THREADS))
        async with signed_post.new_session() as session:
            await _Sender(runtime, lease, session, sql_thread).run()

    # One thread, so that any number of webhooks take one database connection.
    with ThreadPoolExecutor(1, "webhooks") as sql_thread:
        asyncio.run(run(sql_thread))


class _Sender:
    def __init__(
        self, runtime: Runtime, lease: Lease, session: aiohttp.ClientSession, sql_thread: Executor
    ):
        self._runtime = runtime
        self._lease = lease
        self._session = session
        self._sql_thread = sql_thread
        self._deliveries: dict[str, _Delivery] = {}
        self._woken = asyncio.Event()

    async def run(self) -> None:
        wake = partial(asyncio.get_running_loop().call_soon_threadsafe, self._woken.set)
        watching = self._runtime.database.notifications.watching
        with watching(notifications.EVENTS, wake), watching(notifications.WEBHOOKS, wake):
            try:
                while not self._runtime.stopping.is_set():
                    self._woken.clear()
                    if (seconds := await self._start_due()) is None:
                        return
                    with suppress(TimeoutError):
                        await asyncio.wait_for(self._woken.wait(), seconds)
                    await asyncio.sleep(GATHER_SECONDS)
            finally:
                for each in self._deliveries.values():
                    each.cancel()
                tasks = (each.task for each in self._deliveries.values())
                await asyncio.gather(*tasks, return_exceptions=True)

    async def _start_due(self) -> float | None:
        """Start the deliveries that are due. Return when to look again, or None with no webhook."""
        self._lease.guard()
        # Before reading, so that no delivery starts from a position that has since moved.
        for name, (_, task) in list(self._deliveries.items()):
            if task.done():
                del self._deliveries[name]
                if not task.cancelled():
                    task.result()
        now, newest, stored = await self._in_sql_thread(self._read)
        edits = {each.name: each.edit for each in stored}
        for name, delivery in self._deliveries.items():
            if edits.get(name) != delivery.edit:
                delivery.cancel()
        seconds: float = POLL_SECONDS
        for webhook in stored:
            if webhook.name in self._deliveries or webhook.state == "disabled":
                continue
            if webhook.retry_at and webhook.retry_at > now:
                seconds = min(seconds, webhook.retry_at - now)
            elif webhook.position < newest:
                task = asyncio.create_task(self._deliver(webhook, newest))
                task.add_done_callback(lambda _: self._woken.set())
                self._deliveries[webhook.name] = _Delivery(webhook.edit, task)
        return seconds if stored else None

    def _read(self) -> tuple[float, int, list[StoredWebhook]]:
        database = self._runtime.database
        events.number_committed(database)  # The relay does not while the broker is down.
        with database.read() as tx:
            # In this order, so that no event is judged by patterns that were replaced before it.
            newest = events.position(tx, events.NUMBERED)
            return tx.now, newest, webhooks.get_all(tx)

    async def _deliver(self, webhook: StoredWebhook, newest: int) -> None:
        """Send batches until the webhook has had the events through `newest`, or one fails."""
        while webhook.position < newest:
            if (position := await self._send_batch(webhook, newest)) is None:
                return
            webhook = webhook._replace(position=position, failures=0)

    async def _send_batch(self, webhook: StoredWebhook, newest: int) -> int | None:
        """Return the webhook's new position, or None after a failure."""
        batch = await self._in_sql_thread(partial(self._pending, webhook, newest))
        secret = json.loads(self._runtime.context.vault.open(webhook.secret) or "{}").get("secret")
        position, delivered, failure = webhook.position, False, None
        deadline = time.monotonic() + BATCH_SECONDS
        try:
            for event in batch:
                reply = await self._post(webhook, secret, event)
                if not (reply.status and 200 <= reply.status < 300):
                    failure = reply
                    break
                position, delivered = event.sequence, True
                if time.monotonic() > deadline:
                    break
            else:
                position = newest if len(batch) < BATCH else position
        finally:
            store = partial(self._store, webhook, position, failure, delivered=delivered)
            await asyncio.shield(self._in_sql_thread(store))
        return None if failure else position

    def _pending(self, webhook: StoredWebhook, newest: int) -> list[Event]:
        with self._runtime.database.read() as tx:
            return webhooks.pending(tx, webhook, newest, BATCH)

    async def _post(self, webhook: StoredWebhook, secret: str | None, event: Event) -> Reply:
        if webhook.signed and not secret:
            return _SECRET_LOST
        url, body = webhook.spec["url"], event.model_dump_json().encode()
        self._lease.guard()
        return await signed_post.post(self._session, url, event.id, body, secret, _CONTENT_TYPE)

    def _store(
        self, webhook: StoredWebhook, position: int, failure: Reply | None, *, delivered: bool
    ) -> None:
        failures = 1 if delivered else webhook.failures + 1
        with self._lease.write() as tx:
            webhooks.advance(tx, webhook, position, delivered=delivered)
            if failure:
                seconds = self._retry_seconds(failure, failures)
                webhooks.record_failure(tx, webhook, failure.note, seconds)
        if failure and failures == 1:
            log.warning("a webhook is failing", webhook=webhook.name, cause=failure.note)

    def _retry_seconds(self, failure: Reply, failures: int) -> float | None:
        """Return None if the endpoint wants no more calls."""
        if failure.status == HTTPStatus.GONE:
            return None
        first = self._runtime.settings.retry_seconds
        ours = backoff_seconds(first, LONGEST_BACKOFF_SECONDS, failures=failures, jitter=0.2)
        return max(ours, min(retry_after_seconds(failure.retry_after) or 0, LONGEST_ASKED_SECONDS))

    def _in_sql_thread(self, work: Callable[[], T]) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._sql_thread, work)
