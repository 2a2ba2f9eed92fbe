"""Leases. Each acquisition has a larger token, and each write under a lease checks it."""

from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import Double, Text, Update, bindparam, cast, delete, literal, select, true, update

from .db.dialects import NOW, among, among_locked, list_table
from .db.schema import leases, operations
from .db.statements import Prepared
from .db.transaction import Tx, batches
from .operations import OPEN, OWN_LANE

_EXPIRY = NOW + bindparam("seconds", type_=Double)
_KEY_AND_TOKEN = leases.c.key + " " + cast(leases.c.token, Text)
_OURS = (among(leases.c.key), among(_KEY_AND_TOKEN, "grants"), leases.c.holder.is_not(None))


def _changing(*, skip_locked: bool) -> Update:
    ours = select(leases.c.key).where(*_OURS).order_by(leases.c.key)
    locked = among_locked(leases.c.key, ours, skip_locked=skip_locked)
    return update(leases).where(locked).returning(leases.c.key, leases.c.token)


_CHECK = Prepared(_changing(skip_locked=False).values(expires_at=_EXPIRY))
_RELEASE = Prepared(_changing(skip_locked=False).values(holder=None))
_FORGET = Prepared(delete(leases).where(*_OURS).returning(leases.c.key, leases.c.token))
_RENEW = Prepared(_changing(skip_locked=True).values(expires_at=_EXPIRY))
_ABANDON = Prepared(_changing(skip_locked=True).values(holder=None))


def _taking(insert: Any) -> Any:
    key = list_table().c.value
    # SQLite needs a WHERE to tell the SELECT from the ON CONFLICT.
    rows = select(key, literal(1), bindparam("taker", type_=Text), _EXPIRY).where(true())
    first = insert(leases).from_select(["key", "token", "holder", "expires_at"], rows)
    taken = {"token": leases.c.token + 1, "holder": first.excluded.holder, "expires_at": _EXPIRY}
    free = leases.c.holder.is_(None)
    taking = first.on_conflict_do_update(index_elements=["key"], set_=taken, where=free)
    return taking.returning(leases.c.key, leases.c.token, leases.c.lost_by)


_TAKE = Prepared(_taking)
_ACKNOWLEDGE = Prepared(update(leases).where(among(leases.c.key)).values(lost_by=None))
_EXPIRED = select(leases.c.key).where(leases.c.holder.is_not(None), leases.c.expires_at < NOW)
_ANY_EXPIRED = Prepared(_EXPIRED.limit(1))
_SWEEP = (
    update(leases)
    .where(among_locked(leases.c.key, _EXPIRED, skip_locked=True))
    .values(holder=None, lost_by=leases.c.holder)
    .returning(leases.c.key, leases.c.lost_by)
)

_PER_STATEMENT = 500
"""PostgreSQL compares each row with the whole list of grants."""


class Grant(NamedTuple):
    key: str
    token: int
    lost_by: str | None


def acquire(tx: Tx, keys: Collection[str], holder: str, seconds: float) -> list[Grant]:
    """Take the leases that are free. All rows stay locked, so a holder's release comes after."""
    rows = tx.run_among(_TAKE, sorted(set(keys)), taker=holder, seconds=seconds)
    tx.run_among(_ACKNOWLEDGE, (row.key for row in rows if row.lost_by))
    return list(map(Grant._make, rows))


def check(tx: Tx, grants: Collection[Grant], seconds: float) -> set[Grant]:
    """Return those that are still ours. They are renewed, and cannot be lost before we commit."""
    return _run(tx, _CHECK, grants, seconds=seconds)


def release(tx: Tx, grants: Collection[Grant], *, forget: bool = False) -> set[Grant]:
    """Give up, and return, those that are still ours. `forget` is for keys never needed again."""
    return _run(tx, _FORGET if forget else _RELEASE, grants)


def renew(tx: Tx, grants: Collection[Grant], seconds: float) -> set[Grant]:
    """Renew, and return, those that are still ours. A locked row is skipped, and delays none."""
    return _run(tx, _RENEW, grants, seconds=seconds)


def abandon(tx: Tx, grants: Collection[Grant]) -> set[Grant]:
    """Give up, and return, those that are still ours and that no transaction is using."""
    return _run(tx, _ABANDON, grants)


def _run(tx: Tx, statement: Prepared, grants: Collection[Grant], **parameters: Any) -> set[Grant]:
    found: set[tuple[str, int]] = set()
    for batch in batches(sorted(grants, key=lambda grant: grant.key), _PER_STATEMENT):
        keys, named = [each.key for each in batch], [f"{each.key} {each.token}" for each in batch]
        found.update(map(tuple, tx.run(statement, among=keys, grants=named, **parameters)))
    return {grant for grant in grants if (grant.key, grant.token) in found}


def any_expired(tx: Tx) -> bool:
    return tx.run(_ANY_EXPIRED).first() is not None


def sweep(tx: Tx) -> dict[str, str]:
    """Free the leases that have expired, and return who had held each."""
    return {row.key: row.lost_by for row in tx.run(_SWEEP)}


def purge_unused(tx: Tx) -> None:
    """Delete the free leases of operations that have ended."""
    needed = select(operations.c.lane).where(operations.c.lane == leases.c.key, OPEN)
    own = leases.c.key.startswith(OWN_LANE)
    tx.run(delete(leases).where(own, leases.c.holder.is_(None), ~needed.exists()))
