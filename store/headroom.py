"""The latest headroom audit's figures. They are kept among the tallies, for the metrics."""

from collections.abc import Mapping
from typing import Literal

from sqlalchemy import delete, select

from . import metrics
from .db.schema import tallies
from .db.transaction import Tx

Figure = Literal["domains", "stranded", "audited_at"]

Figures = dict[tuple[Figure, str, str, str], float]
"""By cluster, label key, and the verdict or the domain that is counted."""

_PREFIX = "headroom/"


def replace_all(tx: Tx, figures: Figures) -> None:
    tx.lock("headroom")
    tx.run(delete(tallies).where(tallies.c.name.startswith(_PREFIX)))
    rows = {
        (f"{_PREFIX}{figure}/{cluster}", key, last): value
        for (figure, cluster, key, last), value in figures.items()
    }
    metrics.add(tx, rows)


def stranding(tx: Tx) -> list[tuple[str, str]]:
    """Return the label key and the domain of each loss that would strand a machine."""
    pair = tallies.c.first, tallies.c.second
    query = select(*pair).where(tallies.c.name.startswith(f"{_PREFIX}stranded/"))
    return [(key, domain) for key, domain in tx.run(query.distinct().order_by(*pair))]


def among(totals: Mapping[metrics.Key, float], figure: Figure) -> dict[tuple[str, str, str], float]:
    prefix = f"{_PREFIX}{figure}/"
    return {
        (name.removeprefix(prefix), key, last): value
        for (name, key, last), value in totals.items()
        if name.startswith(prefix)
    }
