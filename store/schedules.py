"""Periodic work, with no leader: whoever advances a due row runs that slot."""

from collections.abc import Mapping

from sqlalchemy import select, update

from .db.dialects import NOW
from .db.schema import schedules
from .db.statements import Prepared
from .db.transaction import Tx

_AGES = Prepared(select(schedules.c.name, (NOW - schedules.c.last_slot_at).label("age")))


def due(tx: Tx, periods: Mapping[str, float]) -> list[str]:
    ages: dict[str, float] = {row.name: row.age for row in tx.run(_AGES)}
    return [name for name, period in periods.items() if ages.get(name, period) >= period]


def take_slot(tx: Tx, name: str, period: float) -> bool:
    """Return True to exactly one caller in each period. Missed slots are not made up for."""
    tx.run(tx.insert(schedules).values(name=name, last_slot_at=0).on_conflict_do_nothing())
    row = select(schedules.c.last_slot_at).where(schedules.c.name == name)
    last = tx.run(row.with_for_update(skip_locked=True)).scalar()
    if last is None or tx.now - last < period:
        return False
    slot = last + period if tx.now - last < 1.5 * period else tx.now
    tx.run(update(schedules).where(schedules.c.name == name).values(last_slot_at=slot))
    return True
