"""Issuing and revoking API tokens."""

import secrets

from ..models.access import ADMIN, BROKER, IssuedToken, Token
from ..models.errors import Conflict, Invalid
from ..models.requests import NewToken
from ..models.teams import Team
from ..store import clusters, definitions, tokens
from ..store.db.transaction import Tx
from . import change_log, lookup

PREFIX = "rackspread_"
"""So that a secret scanner, or a person, knows what has leaked."""


def issue(tx: Tx, request: NewToken) -> IssuedToken:
    if request.team:
        clusters.lock_inventory(tx)  # Or the team could be deleted meanwhile.
        if definitions.get(tx, Team, request.team) is None:
            raise Invalid(f"team: team {request.team} was not found")
    secret = PREFIX + secrets.token_urlsafe(32)
    built_in = request.name in (ADMIN.name, BROKER.name)
    if built_in or not tokens.add(tx, request.name, request.role, secret, request.team):
        raise Conflict(f"the token name {request.name} is taken", code="already_exists")
    return IssuedToken(**_get(tx, request.name).model_dump(), token=secret)


def revoke(tx: Tx, name: str) -> Token:
    if _get(tx, name).revoked_at:
        change_log.record_nothing(tx)
    tokens.revoke(tx, name)
    return _get(tx, name)


def _get(tx: Tx, name: str) -> Token:
    if found := tokens.get(tx, name):
        return found
    raise lookup.missing("Token", name)
