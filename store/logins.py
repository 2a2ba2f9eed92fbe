"""Logins to a BMC: one try at a time across all workers, and none soon after a refusal."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from sqlalchemy import Double, bindparam, delete, select, update

from .db.dialects import NOW, among
from .db.schema import logins
from .db.statements import Prepared
from .db.transaction import Tx


class Obstacle(NamedTuple):
    refused: bool
    seconds_left: float


_EXPIRY = NOW + bindparam("seconds", type_=Double)
_MINE = (logins.c.origin == bindparam("at"), logins.c.attempt == bindparam("of_attempt"))
_FORGET = Prepared(delete(logins).where(*_MINE))
_FORGIVE = Prepared(delete(logins).where(among(logins.c.credential)))
_REFUSE = Prepared(update(logins).where(*_MINE).values(refused=True, expires_at=_EXPIRY))


def _taking(insert: Any) -> Any:
    first = insert(logins).values(refused=False, expires_at=_EXPIRY)
    mine = {name: first.excluded[name] for name in ("attempt", "refused", "expires_at")}
    return first.on_conflict_do_update(
        index_elements=["origin", "credential"], set_=mine, where=logins.c.expires_at < NOW
    ).returning(logins.c.attempt)


_TAKE = Prepared(_taking)


def reserve(tx: Tx, origin: str, credential: str, attempt: str, seconds: float) -> Obstacle | None:
    """Take the turn to try, or say what is in the way."""
    if tx.run(_TAKE, origin=origin, credential=credential, attempt=attempt, seconds=seconds):
        return None
    other = select(logins.c.refused, logins.c.expires_at - NOW)
    other = other.where(logins.c.origin == origin, logins.c.credential == credential)
    return Obstacle(*tx.run(other).one())


def settle(tx: Tx, origin: str, attempt: str, *, back_off_seconds: float | None) -> None:
    if back_off_seconds is None:
        tx.run(_FORGET, at=origin, of_attempt=attempt)
    else:
        tx.run(_REFUSE, at=origin, of_attempt=attempt, seconds=back_off_seconds)


def forgive(tx: Tx, credentials: Iterable[str]) -> None:
    """These have changed, so they may be tried at once."""
    tx.run_among(_FORGIVE, credentials)


def purge_expired(tx: Tx) -> int:
    return tx.run(delete(logins).where(logins.c.expires_at < NOW)).rowcount
