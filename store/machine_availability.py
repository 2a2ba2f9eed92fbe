"""Which of a set's machines are serving."""

from typing import Any

from sqlalchemy import and_, bindparam, select

from ..models.placement import Standing
from .db.schema import claims, machines, nodes, operations
from .db.statements import Prepared
from .db.transaction import Tx
from .operations import OPEN

_OF_SET = Prepared(
    select(
        machines.c.name,
        *claims.c["node", "state", "leaving", "running_since", "ready_at"],
        *nodes.c["labels", "wanted", "observed", "on_since", "fault_code", "in_flight"],
        operations.c.id.is_not(None).label("disrupted"),
    )
    .select_from(
        machines.outerjoin(claims, claims.c.machine == machines.c.name)
        .outerjoin(nodes, nodes.c.name == claims.c.node)
        .outerjoin(operations, and_(operations.c.id == nodes.c.disrupted_by, OPEN))
    )
    .where(machines.c.machine_set == bindparam("of_set"), ~machines.c.stopping)
)


def of_set(tx: Tx, machine_set: str) -> list[Standing]:
    serving: dict[str, Any] = {}
    for row in sorted(tx.run(_OF_SET, of_set=machine_set), key=_precedence):
        serving[row.name] = row
    return [_standing(row) for row in serving.values()]


def _precedence(row: Any) -> int:
    """A moving machine serves from its old node until the new one is told to start."""
    if row.state in (None, "reserved", "stopping"):
        return 0
    return 1 if row.leaving else 2


def _standing(row: Any) -> Standing:
    if _precedence(row) == 0:
        return Standing(row.name, None, {}, None, reported_ready=False, coming_back=False)
    # A request to stop that no reading has answered may well have landed.
    wanted_off = not {row.wanted, row.in_flight} <= {None, "on"}
    up = row.state == "running" and not (wanted_off or row.disrupted or row.observed == "off")
    up_since = max(row.running_since, row.on_since or 0) if up else None
    on_its_way = row.state == "starting" or (row.state == "running" and row.wanted == "on")
    return Standing(
        machine=row.name,
        node=row.node,
        labels=row.labels,
        up_since=up_since,
        reported_ready=None not in (up_since, row.ready_at) and row.ready_at >= up_since,
        coming_back=up or (on_its_way and row.fault_code is None),
    )
