"""The one query that says why each machine is, or is not, available.

It is SQL so that a set can be counted without reading its machines. `control.availability` says
what each cause means.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from sqlalchemy import Text, and_, bindparam, case, func, literal, or_, select

from ..models.fields import Labels
from .boots import HAS_FAILED, IS_BOOTING, OF_CLAIM
from .db.dialects import NOW, among
from .db.schema import boots, claims, hook_calls, machine_sets, machines, nodes, operations
from .db.statements import Prepared
from .db.transaction import Tx
from .operations import NODE_LANE, OPEN

Cause = Literal[
    "stopping",
    "pending",
    "starting",
    "failed",
    "outage",
    "switching",
    "fenced",
    "off",
    "boot_failed",
    "boot_under_way",
    "unready",
    "silent",
    "maintenance",
    "stop_sent",
    "unread",
    "unprobed",
    "booting",
    "not_ready",
    "asking",
    "hook_failed",
    "returning",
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
    min_ready_seconds: float
    detail: str | None
    """More about the cause: an outage's name, a boot's step or error, a probe's or hook's note."""
    awaits_hook: bool
    """A hook has not agreed that it is back from its last start, whatever is being asked now."""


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
JOINED = (
    machines.join(machine_sets)
    .outerjoin(claims, _SERVING)
    .outerjoin(nodes, nodes.c.name == claims.c.node)
    .outerjoin(boots, OF_CLAIM)
    .outerjoin(operations, and_(operations.c.id == nodes.c.disrupted_by, OPEN))
)
_STARTED_AT = case(
    (nodes.c.on_since > claims.c.running_since, nodes.c.on_since), else_=claims.c.running_since
)
_JUST_BOOTED = and_(boots.c.state == "done", boots.c.since >= _STARTED_AT)
_UP_SINCE = case((_JUST_BOOTED, boots.c.since), else_=_STARTED_AT)
"""An installation takes long, so a set's checks begin only when a profile's boot is done."""
_REPORTED_AT = case(
    (and_(_JUST_BOOTED, boots.c.step == "reported"), boots.c.since), else_=claims.c.ready_at
)
REPORTED = func.coalesce(_REPORTED_AT, -1.0) >= _UP_SINCE
BOOT_NOT_DONE = func.coalesce(boots.c.state, "done") != "done"
_SEEN_OFF = nodes.c.observed == "off"
_NOT_SEEN_OFF = nodes.c.observed.is_distinct_from("off")

_PROBED = machine_sets.c.ready_mode.is_not_distinct_from("probe")
_REPORTS = machine_sets.c.ready_mode.is_not_distinct_from("report")
PREDATES_CHECK = machine_sets.c.ready_since > _UP_SINCE
JUDGED_FROM = case((PREDATES_CHECK, machine_sets.c.ready_since), else_=_UP_SINCE)
_OWES_REPORT = and_(_REPORTS, ~REPORTED, ~PREDATES_CHECK)
FAILING = and_(or_(_PROBED, _OWES_REPORT), func.coalesce(claims.c.unready_at, -1.0) >= JUDGED_FROM)
ANSWERS = and_(_PROBED, func.coalesce(claims.c.answered_at, -1.0) >= JUDGED_FROM)
"""Its host has answered a probe since its start. It may be FAILING since."""
_AWAITED = or_(and_(_PROBED, ~ANSWERS), _OWES_REPORT)

_calls = select(hook_calls).where(
    hook_calls.c.machine == claims.c.machine,
    hook_calls.c.node == claims.c.node,
    or_(hook_calls.c.point != "aborted", hook_calls.c.owed_start.is_not(None)),
)
_CALL_CAUSE = case(
    (hook_calls.c.point == "before_stop", "asking"),
    (hook_calls.c.state == "failed", "hook_failed"),
    else_="returning",
)
# The causes happen to sort by their weight.
_HOOK_CAUSE = _calls.with_only_columns(func.min(_CALL_CAUSE)).scalar_subquery()
_HOOK_NOTE = _calls.with_only_columns(func.min(hook_calls.c.note)).scalar_subquery()
_AWAITS_HOOK = _calls.where(
    or_(hook_calls.c.point == "after_start", hook_calls.c.owed_start.is_not(None))
).exists()
_CAUSE = case(
    (machines.c.stopping, "stopping"),
    (claims.c.state.is_(None), "pending"),
    (claims.c.state != "running", claims.c.state),
    (nodes.c.outage.is_not(None), "outage"),
    (operations.c.id.is_not(None), "switching"),
    (nodes.c.fenced, "fenced"),
    (and_(_SEEN_OFF, nodes.c.in_flight.is_distinct_from("on")), "off"),
    (HAS_FAILED, "boot_failed"),
    (IS_BOOTING, "boot_under_way"),
    (and_(_NOT_SEEN_OFF, FAILING), "unready"),
    (and_(nodes.c.silent, ~and_(_NOT_SEEN_OFF, ANSWERS)), "silent"),
    (_SEEN_OFF, "starting"),
    (and_(nodes.c.maintenance, ~ANSWERS), "maintenance"),
    (nodes.c.in_flight != "on", "stop_sent"),
    (and_(nodes.c.credential.is_not(None), nodes.c.observed.is_(None), ~ANSWERS), "unread"),
    (and_(_AWAITED, PREDATES_CHECK), "unprobed"),
    (and_(_AWAITED, _UP_SINCE + machine_sets.c.ready_timeout_seconds < NOW), "unready"),
    (_AWAITED, "booting"),
    (and_(~REPORTED, _UP_SINCE + machine_sets.c.min_ready_seconds > NOW), "not_ready"),
    else_=func.coalesce(_HOOK_CAUSE, "up"),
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
_DETAIL = case(
    (BOOT_NOT_DONE, func.coalesce(boots.c.error["message"].as_string(), boots.c.step)),
    (FAILING, claims.c.unready_reason),
    else_=_HOOK_NOTE,
)
_ROWS = select(
    machines.c.name,
    machines.c.machine_set,
    _CAUSE.label("cause"),
    claims.c.node,
    nodes.c.labels,
    _UP_SINCE.label("up_since"),
    REPORTED.label("reported_ready"),
    (nodes.c.wanted == "on").label("wanted_on"),
    case((_SEEN_OFF, _RESTORE_ASKED)).label("restoring"),
    machine_sets.c.min_ready_seconds,
    func.coalesce(nodes.c.outage, _DETAIL),
    _AWAITS_HOOK.label("awaits_hook"),
).select_from(JOINED)
_IN_SET = _ROWS.where(machines.c.machine_set == bindparam("of_set"), ~machines.c.stopping)
_OF_SET = Prepared(_IN_SET)
_NOT_UP = Prepared(_IN_SET.where(or_(_CAUSE != "up", among(machines.c.name))))
_OF_MACHINES = Prepared(_ROWS.where(among(machines.c.name)))
_causes = (
    select(machines.c.machine_set, _CAUSE.label("cause"))
    .select_from(JOINED)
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
