"""Finds nodes by what a host can tell of itself: a MAC address, a serial number or a UUID."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, func, or_, select

from .db.dialects import holds
from .db.schema import nodes
from .db.transaction import Tx


class Identity(NamedTuple):
    """In lower case."""

    node: str
    macs: list[str]
    serial: str | None
    uuid: str | None


def _known(key: str) -> ColumnElement[str]:
    """What inspection found, or else the label of that name."""
    found = func.coalesce(nodes.c.hardware[key].as_string(), nodes.c.labels[key].as_string())
    return func.lower(found)


def matching_any(
    tx: Tx, mac: str | None, serial: str | None, uuids: Collection[str]
) -> list[Identity]:
    known_serial, known_uuid = _known("serial"), _known("uuid")
    terms = [holds(nodes.c.macs, mac)] if mac else []
    terms += [known_serial == serial] if serial else []
    terms += [known_uuid.in_(uuids)] if uuids else []
    if not terms:
        return []
    query = select(nodes.c.name, nodes.c.macs, known_serial, known_uuid).where(or_(*terms))
    return list(map(Identity._make, tx.run(query)))
