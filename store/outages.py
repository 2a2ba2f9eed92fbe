"""The outages that have been declared, and have not ended."""

from sqlalchemy import delete, select, update

from ..models.records import OutageRecord
from .db.schema import outages
from .db.statements import Prepared
from .db.transaction import Tx

_ALL = Prepared(select(outages).order_by(outages.c.since, outages.c.name))


def oldest_first(tx: Tx) -> list[OutageRecord]:
    return tx.records(OutageRecord, _ALL)


def add(tx: Tx, outage: OutageRecord) -> None:
    tx.run(outages.insert().values(outage.model_dump()))


def drop_timer(tx: Tx, timer: str) -> None:
    tx.run(update(outages).where(outages.c.timer == timer).values(timer=None, until=None))


def remove(tx: Tx, name: str) -> None:
    tx.run(delete(outages).where(outages.c.name == name))
