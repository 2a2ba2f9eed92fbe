"""Leases. Each acquisition has a larger token, and each write under a lease checks it."""

from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import Double, Update, bindparam, delete, select, tuple_, update

from .db.dialects import NOW
from .db.schema import leases, operations
from .db.statements import Prepared
from .db.transaction import Tx
from .operations import OPEN, OWN_LANE

_EXPIRY = NOW + bindparam("seconds", type_=Double)
_OURS = (
    leases.c.key == bindparam("lease"),
    leases.c.token == bindparam("held_token"),
    leases.c.holder.is_not(None),
)
_CHECK = Prepared(update(leases).where(*_OURS).values(expires_at=_EXPIRY))
_RELEASE = Prepared(update(leases).where(*_OURS).values(holder=None))
_FORGET = Prepared(delete(leases).where(*_OURS))


def _taking(insert: Any) -> Any:
    first = insert(leases).values(
        key=bindparam("lease"), token=1, holder=bindparam("taker"), expires_at=_EXPIRY
    )
    taken = {"token": leases.c.token + 1, "holder": first.excluded.holder, "expires_at": _EXPIRY}
    free = leases.c.holder.is_(None)
    taking = first.on_conflict_do_update(index_elements=["key"], set_=taken, where=free)
    return taking.returning(leases.c.token, leases.c.lost_by)


_TAKE = Prepared(_taking)
_EXPIRED = select(leases.c.key).where(leases.c.holder.is_not(None), leases.c.expires_at < NOW)
_SWEEP = (
    update(leases)
    .where(leases.c.key.in_(_EXPIRED.with_for_update(skip_locked=True)))
    .values(holder=None, lost_by=leases.c.holder)
    .returning(leases.c.key)
)


class Grant(NamedTuple):
    key: str
    token: int
    lost_by: str | None


def acquire(tx: Tx, key: str, holder: str, seconds: float) -> Grant | None:
    """Take a lease, or return None. Its row stays locked, so a holder's release comes after."""
    row = tx.run(_TAKE, lease=key, taker=holder, seconds=seconds).first()
    if row and row.lost_by:
        tx.run(update(leases).where(leases.c.key == key).values(lost_by=None))
    return Grant(key, row.token, row.lost_by) if row else None


def check(tx: Tx, grant: Grant, seconds: float) -> bool:
    """Whether the lease is still ours. If so it is renewed, and cannot be lost before we commit."""
    return tx.run(_CHECK, lease=grant.key, held_token=grant.token, seconds=seconds).rowcount == 1


def release(tx: Tx, grant: Grant, *, forget: bool = False) -> None:
    """Give a lease up. `forget` deletes the row of a key that will never be needed again."""
    tx.run(_FORGET if forget else _RELEASE, lease=grant.key, held_token=grant.token)


def renew(tx: Tx, grants: Collection[Grant], seconds: float) -> set[tuple[str, int]]:
    """Renew these leases, and return the keys and tokens of those that were still ours."""
    renewal = _change(grants).values(expires_at=_EXPIRY).returning(leases.c.key, leases.c.token)
    return {(row.key, row.token) for row in tx.run(renewal, seconds=seconds)}


def release_all(tx: Tx, grants: Collection[Grant]) -> list[str]:
    """Give these leases up, and return the keys of those that were still ours."""
    return tx.column(_change(grants).values(holder=None).returning(leases.c.key))


def _change(grants: Collection[Grant]) -> Update:
    """Update the leases that are still ours. A locked row is skipped, so it delays no other."""
    ours = select(leases.c.key).where(
        tuple_(leases.c.key, leases.c.token).in_([(grant.key, grant.token) for grant in grants]),
        leases.c.holder.is_not(None),
    )
    return update(leases).where(leases.c.key.in_(ours.with_for_update(skip_locked=True)))


def any_expired(tx: Tx) -> bool:
    return tx.run(_EXPIRED.limit(1)).first() is not None


def sweep(tx: Tx) -> list[str]:
    """Free the leases that have expired, and give their keys."""
    return tx.column(_SWEEP)


def purge_unused(tx: Tx) -> None:
    """Delete the free leases of operations that have ended."""
    needed = select(operations.c.lane).where(operations.c.lane == leases.c.key, OPEN)
    own = leases.c.key.startswith(OWN_LANE)
    tx.run(delete(leases).where(own, leases.c.holder.is_(None), ~needed.exists()))
