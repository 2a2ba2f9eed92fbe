"""Messages taken from the broker's dead-letter queue, kept where they can be listed."""

from sqlalchemy import delete, select

from ..models.operations import DeadLetter, moment
from .db.dialects import NOW
from .db.schema import dead_letters
from .db.transaction import Tx


def add(tx: Tx, **columns: str | None) -> None:
    tx.run(dead_letters.insert().values(received_at=NOW, **columns))


def page(tx: Tx, after: int, limit: int) -> list[DeadLetter]:
    query = select(dead_letters).where(dead_letters.c.id > after).order_by(dead_letters.c.id)
    return [
        DeadLetter.model_validate({**row._asdict(), "received_at": moment(row.received_at)})
        for row in tx.run(query.limit(limit))
    ]


def purge(tx: Tx, before: float) -> int:
    return tx.run(delete(dead_letters).where(dead_letters.c.received_at < before)).rowcount
