"""The one query that says why each machine is, or is not, available.

It is SQL so that a set can be counted without reading its machines. `control.availability` says
what each cause means.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from sqlalchemy import Text, and_, bindparam, case, func, literal, or_, select

from ..models.fields import Labels
from .db.dialects import NOW, among
from .db.schema import claims, machine_sets, machines, nodes, operations
from .db.statements import Prepared
from .db.transaction import Tx
from .operations import NODE_LANE, OPEN

Cause = Literal[
    "stopping",
    "pending",
    "starting",
    "failed",
    "switching",
    "fenced",
    "off",
    "silent",
    "maintenance",
    "stop_sent",
    "unread",
    "not_ready",
    "up",
]


class MachineRow(NamedTuple):
    machine: str
    machine_set: str
    cause: Cause
    node: str | None
    labels: Labels | None
    up_since: float | None
    reported_ready: bool | None
    wanted_on: bool | None
    restoring: bool | None
    """Its server is off, and an audit has asked for it to be switched on."""


_other = claims.alias("other")
# A moving machine serves from its old node until the new one is told to start.
_SERVING = and_(
    claims.c.machine == machines.c.name,
    claims.c.state != "reserved",
    claims.c.state != "stopping",
    or_(
        ~claims.c.leaving,
        ~select(_other.c.node)
        .where(
            _other.c.machine == claims.c.machine, ~_other.c.leaving, _other.c.state != "reserved"
        )
        .exists(),
    ),
)
_JOINED = (
    machines.join(machine_sets)
    .outerjoin(claims, _SERVING)
    .outerjoin(nodes, nodes.c.name == claims.c.node)
    .outerjoin(operations, and_(operations.c.id == nodes.c.disrupted_by, OPEN))
)
_UP_SINCE = case(
    (nodes.c.on_since > claims.c.running_since, nodes.c.on_since), else_=claims.c.running_since
)
_REPORTED_READY = func.coalesce(claims.c.ready_at, -1.0) >= _UP_SINCE
_SEEN_OFF = nodes.c.observed == "off"
_CAUSE = case(
    (machines.c.stopping, "stopping"),
    (claims.c.state.is_(None), "pending"),
    (claims.c.state != "running", claims.c.state),
    (operations.c.id.is_not(None), "switching"),
    (nodes.c.fenced, "fenced"),
    (and_(_SEEN_OFF, nodes.c.in_flight.is_distinct_from("on")), "off"),
    (nodes.c.silent, "silent"),
    (_SEEN_OFF, "starting"),
    (nodes.c.maintenance, "maintenance"),
    (nodes.c.in_flight != "on", "stop_sent"),
    (and_(nodes.c.credential.is_not(None), nodes.c.observed.is_(None)), "unread"),
    (and_(~_REPORTED_READY, _UP_SINCE + machine_sets.c.min_ready_seconds > NOW), "not_ready"),
    else_="up",
)
_restore = operations.alias("restore")
_RESTORE_ASKED = (
    select(_restore.c.number)
    .where(
        _restore.c.lane == literal(NODE_LANE, Text) + nodes.c.name,
        _restore.c.finished_at.is_(None),
        _restore.c.routine,
    )
    .exists()
)
_ROWS = select(
    machines.c.name,
    machines.c.machine_set,
    _CAUSE.label("cause"),
    claims.c.node,
    nodes.c.labels,
    _UP_SINCE.label("up_since"),
    _REPORTED_READY.label("reported_ready"),
    (nodes.c.wanted == "on").label("wanted_on"),
    case((_SEEN_OFF, _RESTORE_ASKED)).label("restoring"),
).select_from(_JOINED)
_IN_SET = _ROWS.where(machines.c.machine_set == bindparam("of_set"), ~machines.c.stopping)
_OF_SET = Prepared(_IN_SET)
_NOT_UP = Prepared(_IN_SET.where(or_(_CAUSE != "up", among(machines.c.name))))
_OF_MACHINES = Prepared(_ROWS.where(among(machines.c.name)))
_causes = (
    select(machines.c.machine_set, _CAUSE.label("cause"))
    .select_from(_JOINED)
    .where(among(machines.c.machine_set))
    .subquery()
)
_COUNT = Prepared(select(_causes, func.count()).group_by(*_causes.c))


def of_set(tx: Tx, machine_set: str) -> list[MachineRow]:
    """Return a row for each machine of the set that is not stopping."""
    return list(map(MachineRow._make, tx.run(_OF_SET, of_set=machine_set)))


def not_up(tx: Tx, machine_set: str, besides: list[str]) -> list[MachineRow]:
    """Return the rows of `of_set` whose machines are not up, or are among `besides`."""
    return list(map(MachineRow._make, tx.run(_NOT_UP, of_set=machine_set, among=besides)))


def of_machines(tx: Tx, names: Iterable[str]) -> dict[str, MachineRow]:
    return {row.name: MachineRow._make(row) for row in tx.run_among(_OF_MACHINES, names)}


def exceptions(tx: Tx) -> list[MachineRow]:
    """Return a row for each machine that is not up, or that serves from a node it is leaving."""
    query: Any = _ROWS.where(or_(_CAUSE != "up", claims.c.leaving))
    return list(map(MachineRow._make, tx.run(query)))


def count_causes(tx: Tx, sets: Iterable[str]) -> defaultdict[str, Counter[Cause]]:
    counts: defaultdict[str, Counter[Cause]] = defaultdict(Counter)
    for machine_set, cause, count in tx.run_among(_COUNT, sets):
        counts[machine_set][cause] = count
    return counts
