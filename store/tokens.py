"""API tokens. Each is random and long, so a plain hash of it is safe to keep."""

import hashlib
from typing import Any

from sqlalchemy import bindparam, select, update

from ..models.access import Actor, Role, Token
from ..models.operations import moment
from .db.dialects import NOW
from .db.schema import tokens
from .db.statements import Prepared
from .db.transaction import Tx

_FIND = Prepared(
    select(tokens.c.name, tokens.c.role, tokens.c.team).where(
        tokens.c.digest == bindparam("of_token"), tokens.c.revoked_at.is_(None)
    )
)


def bearer_of(tx: Tx, token: str) -> Actor | None:
    row = tx.run(_FIND, of_token=_digest(token)).first()
    return Actor(name=row.name, role=row.role, team=row.team) if row else None


def add(tx: Tx, name: str, role: Role, token: str, team: str | None = None) -> bool:
    """Store a token, or return False if its name is taken. A revoked token keeps its name."""
    new = tx.insert(tokens).values(
        name=name, role=role, team=team, digest=_digest(token), created_at=NOW
    )
    return tx.run(new.on_conflict_do_nothing().returning(tokens.c.name)).first() is not None


def get(tx: Tx, name: str) -> Token | None:
    row = tx.run(select(tokens).where(tokens.c.name == name)).first()
    return _token(row) if row else None


def page(tx: Tx, after: str, limit: int) -> list[Token]:
    query = select(tokens).where(tokens.c.name > after).order_by(tokens.c.name).limit(limit)
    return [_token(row) for row in tx.run(query)]


def revoke(tx: Tx, name: str) -> None:
    live = update(tokens).where(tokens.c.name == name, tokens.c.revoked_at.is_(None))
    tx.run(live.values(revoked_at=NOW))


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def _token(row: Any) -> Token:
    revoked_at = row.revoked_at and moment(row.revoked_at)
    return Token(
        name=row.name,
        role=row.role,
        team=row.team,
        created_at=moment(row.created_at),
        revoked_at=revoked_at,
    )
