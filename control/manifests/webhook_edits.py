"""Checks an applied Webhook's patterns, and starts or restarts its deliveries."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase

from ...models.errors import did_you_mean, refuse
from ...models.events import EVENT_PREFIX, event_types
from ...models.manifests import Manifest
from ...models.parsing import flaw_in
from ...models.webhooks import Webhook
from ...store import webhooks
from ...store.db.transaction import Tx
from ...store.webhooks import StoredWebhook
from .catalog import of_kind
from .edits import Edits


def save(tx: Tx, items: Sequence[Manifest], edits: Edits) -> None:
    """Call it once `sealed_edits` has stored the manifests."""
    given = of_kind(items, Webhook)
    refuse(
        [
            flaw_in(index, item, f"events[{at}]", _why_unmatched(pattern))
            for index, item in given
            for at, pattern in enumerate(item.events)
            if not _matches_a_type(pattern)
        ]
    )
    stored = webhooks.get_many(tx, (item.name for _, item in given))
    for index, item in given:
        old = stored.get(item.name)
        # Not by what is stored: a secret that was forgotten must not turn signing off.
        signed = bool(old and old.signed) if item.secret is None else bool(item.secret)
        if old is None:
            webhooks.add(tx, item.name, signed=signed)
        elif edits.results[index] == "updated" or _restarts_unedited(tx, old, signed):
            webhooks.restart(tx, item.name, signed=signed)
            edits.results[index] = "updated"
        elif old.state == "disabled":
            edits.warnings.append(f"webhook {item.name} stays disabled until an admin applies it")


def _restarts_unedited(tx: Tx, old: StoredWebhook, signed: bool) -> bool:
    if signed != old.signed and tx.actor:
        tx.actor.require("admin", f"applying Webhook {old.name}")
    is_admin = tx.actor is None or tx.actor.role == "admin"
    return is_admin and (signed != old.signed or old.state == "disabled")


def _matches_a_type(pattern: str) -> bool:
    is_plain = re.fullmatch(r"[a-z0-9_.*]+", pattern) is not None
    return is_plain and any(fnmatchcase(each, pattern) for each in event_types())


def _why_unmatched(pattern: str) -> str:
    guesses = (pattern.replace("#", "*"), EVENT_PREFIX + pattern)
    meant = next(filter(_matches_a_type, guesses), None)
    hint = f"; did you mean {meant!r}?" if meant else did_you_mean(pattern, event_types())
    return f"{pattern!r} matches no type of event{hint}"
