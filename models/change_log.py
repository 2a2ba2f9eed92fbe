"""The change log: who asked for what, when, and which fields it changed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from .field_changes import FieldChange
from .fields import Reply
from .manifests import COLLECTIONS

LOGGED_KINDS: dict[str, str] = {
    **COLLECTIONS,
    "machines": "Machine",
    "outages": "Outage",
    "tokens": "Token",
    "operations": "Operation",
    "audits": "Audit",
    "automation": "Automation",
}
"""The kinds of object that entries are about, by the first part of their routes."""


class LogEntry(Reply):
    """What one request did to one object."""

    id: int
    time: datetime
    by: str
    """A token's name, or `broker`."""
    action: str
    kind: str
    name: str
    """As it was then."""
    fields: list[FieldChange] = []
    arguments: dict[str, Any] = {}
    operation: str | None = None
    """The work that the request began, which may since have failed."""


@dataclass
class LoggedRequest:
    """A request that is being served. It has a `kind` and a `name` if it is about one object."""

    action: str
    kind: str | None = None
    name: str | None = None
    arguments: dict[str, Any] = field(default_factory=dict[str, Any])
    has_entries: bool = False
    has_own_entry: bool = False
    """Its own object has an entry, or needs none."""


class ObjectChange(NamedTuple):
    """What a rule tells the log about one object. Who asked, and for what, is known already."""

    kind: str
    name: str
    fields: Sequence[FieldChange] = ()
    action: str | None = None
    """Left out, the request's."""
    operation: str | None = None
    arguments: Mapping[str, Any] | None = None
    """Besides the request's."""
    manifest: Mapping[str, Any] | None = None
    """What was created or deleted. Making fields of it is left to whoever reads the entry."""
    old_name: str | None = None
    """Given for a rename, so that the object's history can be followed."""


class LogFilter(NamedTuple):
    since: datetime | None = None
    until: datetime | None = None
    by: str | None = None
    kind: str | None = None
    name: str | None = None
