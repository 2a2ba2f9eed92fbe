"""Outages: failure domains that an operator has declared down."""

from datetime import datetime

from .fields import Reply


class Outage(Reply):
    name: str
    domains: dict[str, list[str]]
    shutdown: bool
    since: datetime
    until: datetime | None
    by: str | None
    operation: str
    """The one that began it."""
    lost: list[str]
    """The servers that have no supply left."""
    one_cord: list[str]
    """The servers that have lost a supply, and have just one left."""
