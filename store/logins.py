"""Logins to a BMC: one try at a time across all workers, and none soon after a refusal."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import delete, select, update

from .dialects import NOW
from .schema import logins
from .transaction import Tx, batches


class Obstacle(NamedTuple):
    refused: bool
    seconds_left: float


def reserve(tx: Tx, origin: str, credential: str, attempt: str, seconds: float) -> Obstacle | None:
    """Take the turn to try, or say what is in the way."""
    mine = {"attempt": attempt, "refused": False, "expires_at": NOW + seconds}
    take = tx.insert(logins).values(origin=origin, credential=credential, **mine)
    take = take.on_conflict_do_update(
        index_elements=["origin", "credential"], set_=mine, where=logins.c.expires_at < NOW
    )
    if tx.run(take.returning(logins.c.attempt)).first():
        return None
    other = select(logins.c.refused, logins.c.expires_at - NOW)
    other = other.where(logins.c.origin == origin, logins.c.credential == credential)
    return Obstacle(*tx.run(other).one())


def settle(tx: Tx, origin: str, attempt: str, *, back_off_seconds: float | None) -> None:
    mine = (logins.c.origin == origin, logins.c.attempt == attempt)
    if back_off_seconds is None:
        tx.run(delete(logins).where(*mine))
    else:
        tx.run(update(logins).where(*mine).values(refused=True, expires_at=NOW + back_off_seconds))


def forgive(tx: Tx, credentials: Iterable[str]) -> None:
    """These have changed, so they may be tried at once."""
    for batch in batches(credentials):
        tx.run(delete(logins).where(logins.c.credential.in_(batch)))


def forget_expired(tx: Tx) -> int:
    return tx.run(delete(logins).where(logins.c.expires_at < NOW)).rowcount
