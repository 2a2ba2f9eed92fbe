"""Each webhook's cursor in the events, and how its deliveries are going."""

import uuid
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, and_, delete, func, or_, select, update

from ..models.events import Event
from ..models.records import Document
from ..models.webhooks import DeliveryState
from . import events as event_rows
from .db import notifications
from .db.dialects import NOW, among
from .db.schema import events, sealed_manifests
from .db.schema import webhook_cursors as cursors
from .db.statements import Prepared
from .db.transaction import Tx


class StoredWebhook(NamedTuple):
    """A row of `webhook_cursors`, with its manifest and its encrypted secret."""

    name: str
    edit: str
    signed: bool
    position: int
    delivered_at: float | None
    failures: int
    failing_since: float | None
    error: str | None
    retry_at: float | None
    dropped: int
    dropped_through: int | None
    spec: Document
    secret: str | None

    @property
    def state(self) -> DeliveryState:
        if not self.failures:
            return "ok"
        return "disabled" if self.retry_at is None else "failing"


_ITS_MANIFEST = and_(
    sealed_manifests.c.kind == "Webhook", sealed_manifests.c.name == cursors.c.name
)
_JOINED = (
    select(cursors, sealed_manifests.c.spec, sealed_manifests.c.secret)
    .join_from(cursors, sealed_manifests, _ITS_MANIFEST)
    .order_by(cursors.c.name)
)
_ALL = Prepared(_JOINED)
_GET_MANY = Prepared(_JOINED.where(among(cursors.c.name)))
_NOT_FAILING = {"failures": 0, "failing_since": None, "error": None, "retry_at": None}


def get_all(tx: Tx) -> list[StoredWebhook]:
    return [StoredWebhook(*row) for row in tx.run(_ALL)]


def page(tx: Tx, after: str, limit: int) -> list[StoredWebhook]:
    return [
        StoredWebhook(*row) for row in tx.run(_JOINED.where(cursors.c.name > after).limit(limit))
    ]


def get_many(tx: Tx, names: Iterable[str]) -> dict[str, StoredWebhook]:
    return {row.name: StoredWebhook(*row) for row in tx.run_among(_GET_MANY, names)}


def add(tx: Tx, name: str, *, signed: bool) -> None:
    """Start a webhook after the last event that has been committed."""
    row = {"name": name, "edit": uuid.uuid4().hex, "signed": signed, "dropped": 0}
    tx.run(tx.insert(cursors).values(position=event_rows.newest(tx), **row, **_NOT_FAILING))
    tx.topics.add(notifications.WEBHOOKS)


def restart(tx: Tx, name: str, *, signed: bool) -> None:
    """Forget a webhook's failures, so that it is tried at once. It keeps its position."""
    values = {"edit": uuid.uuid4().hex, "signed": signed, **_NOT_FAILING}
    tx.run(update(cursors).where(cursors.c.name == name).values(values))
    tx.topics.add(notifications.WEBHOOKS)


def remove(tx: Tx, name: str) -> None:
    tx.run(delete(cursors).where(cursors.c.name == name))
    tx.topics.add(notifications.WEBHOOKS)


def advance(tx: Tx, webhook: StoredWebhook, to: int, *, delivered: bool) -> None:
    """Move the position on. A webhook made again under this name is past `to` already."""
    values: dict[str, Any] = {"position": to, **_NOT_FAILING}
    if delivered:
        values["delivered_at"] = NOW
    tx.run(
        update(cursors)
        .where(cursors.c.name == webhook.name, cursors.c.position < to)
        .values(values)
    )


def record_failure(tx: Tx, webhook: StoredWebhook, error: str, retry_seconds: float | None) -> None:
    """Count a failure, unless the webhook was edited since. With no retry, it is disabled."""
    unedited = update(cursors).where(cursors.c.name == webhook.name, cursors.c.edit == webhook.edit)
    tx.run(
        unedited.values(
            failures=cursors.c.failures + 1,
            failing_since=func.coalesce(cursors.c.failing_since, NOW),
            error=error,
            retry_at=None if retry_seconds is None else NOW + retry_seconds,
        )
    )


def pending(tx: Tx, webhook: StoredWebhook, through: int, most: int) -> list[Event]:
    return event_rows.first_of(tx, most, _is_pending(webhook), events.c.sequence <= through)


def count_pending(tx: Tx, webhook: StoredWebhook) -> int:
    return tx.run(select(func.count()).where(_is_pending(webhook))).scalar_one()


def lag_seconds(tx: Tx, webhook: StoredWebhook) -> float:
    """Return the age of the first pending event, or 0."""
    ages = select(NOW - events.c.created_at).where(_is_pending(webhook))
    return max([0, *tx.column(ages.order_by(events.c.sequence).limit(1))])


def count_dropped(tx: Tx, sequences: Collection[int]) -> None:
    """Record, for each webhook, which of these events it will now never get."""
    for webhook in get_all(tx) if sequences else ():
        lost = select(events.c.sequence).where(
            _is_pending(webhook), events.c.sequence.in_(sequences)
        )
        if found := tx.column(lost):
            values = {"dropped": cursors.c.dropped + len(found), "dropped_through": max(found)}
            tx.run(update(cursors).where(cursors.c.name == webhook.name).values(values))


def _is_pending(webhook: StoredWebhook) -> ColumnElement[bool]:
    patterns = (each.replace("_", "/_").replace("*", "%") for each in webhook.spec["events"])
    chosen = or_(*(events.c.type.like(each, escape="/") for each in patterns))
    return and_(events.c.sequence > webhook.position, chosen)
