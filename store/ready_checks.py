"""The machines whose hosts are to be probed, or are to report."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from sqlalchemy import and_, case, select

from ..models.readiness import Ready
from .boots import HAS_STALLED
from .db.dialects import among
from .db.schema import claims, machine_sets, machines, nodes, operations
from .db.statements import Prepared
from .db.transaction import Tx
from .machine_availability import (
    ANSWERS,
    BOOT_NOT_DONE,
    FAILING,
    JOINED,
    JUDGED_FROM,
    PREDATES_CHECK,
    REPORTED,
)

State = Literal["passing", "failing", "booting", "unprobed"]


class Checked(NamedTuple):
    machine: str
    machine_set: str
    cluster: str
    node: str
    host: str | None
    state: State
    judged_from: float
    """Its latest start, or the latest edit of the check. What was seen before that is void."""


_PROBED = machine_sets.c.ready_mode == "probe"
_STATE = case(
    (and_(~_PROBED, REPORTED | PREDATES_CHECK), "passing"),
    (FAILING, "failing"),
    (ANSWERS, "passing"),
    (PREDATES_CHECK, "unprobed"),
    else_="booting",
)
_HAS_CHECK = machine_sets.c.ready_mode.is_not(None)
_STALLED_AGAIN = and_(HAS_STALLED, claims.c.answered_at.is_not(None))
"""With `always`, a host that has served did not come back from a later boot. It counts as hung."""
_ALL = (
    select(
        *machines.c["name", "machine_set", "cluster"],
        *nodes.c["name", "host"],
        _STATE.label("state"),
        JUDGED_FROM.label("judged_from"),
    )
    .select_from(JOINED)
    .where(
        _HAS_CHECK,
        claims.c.state == "running",
        operations.c.id.is_(None),
        nodes.c.observed.is_distinct_from("off"),
        nodes.c.outage.is_(None),
        ~BOOT_NOT_DONE | _STALLED_AGAIN,
    )
)
_DUE = Prepared(_ALL.where(_PROBED | (_STATE == "booting")))
_OF_MACHINES = Prepared(_ALL.where(among(machines.c.name)))
_SETS = Prepared(select(machine_sets.c.name, machine_sets.c.spec["ready"]).where(_HAS_CHECK))


def of_sets(tx: Tx) -> dict[str, Ready]:
    return {name: Ready.model_validate(ready) for name, ready in tx.run(_SETS)}


def due(tx: Tx) -> list[Checked]:
    """Return those that are probed, and those that have yet to report."""
    return list(map(Checked._make, tx.run(_DUE)))


def of_machines(tx: Tx, names: Iterable[str]) -> dict[str, Checked]:
    return {row[0]: Checked._make(row) for row in tx.run_among(_OF_MACHINES, names)}


def in_cluster(tx: Tx, cluster: str) -> list[Checked]:
    """Return those of a cluster that are not in maintenance."""
    query: Any = _ALL.where(machines.c.cluster == cluster, ~nodes.c.maintenance)
    return list(map(Checked._make, tx.run(query)))


def any_failing(tx: Tx, cluster: str) -> bool:
    """Whether a host may be failing its check, in a set that has `remediate`."""
    query = (
        select(claims.c.machine)
        .join(machine_sets, machine_sets.c.name == claims.c.machine_set)
        .where(claims.c.unready_at.is_not(None), machine_sets.c.cluster == cluster)
        .where(_HAS_CHECK, machine_sets.c.spec["remediate"].as_boolean())
    )
    return tx.run(query.limit(1)).first() is not None
