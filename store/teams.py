"""What teams own and hold."""

from collections.abc import Collection, Iterable

from sqlalchemy import and_, bindparam, func, or_, select

from .db.dialects import among, holds
from .db.schema import claims, definitions, machine_sets, machines, tokens
from .db.statements import Prepared
from .db.transaction import Tx

# The same claims as `MachineFacts.quota_nodes`.
_COUNTS = or_(
    ~claims.c.leaving, machines.c.stopping, and_(claims.c.returnable, ~claims.c.exclusive)
)
_OF_TEAMS = among(machine_sets.c.team)
_ELSEWHERE = machine_sets.c.cluster != bindparam("but_cluster")
_HELD = (
    select(machine_sets.c.team, claims.c.node)
    .join_from(machine_sets, claims, claims.c.machine_set == machine_sets.c.name)
    .join(machines, machines.c.name == claims.c.machine)
    .where(_OF_TEAMS, _COUNTS)
)
_COUNT_NODES = Prepared(
    _HELD.with_only_columns(machine_sets.c.team, func.count(claims.c.node.distinct()))
    .where(_ELSEWHERE)
    .group_by(machine_sets.c.team)
)
_OTHER_CLUSTERS = Prepared(select(machine_sets.c.cluster).where(_OF_TEAMS, _ELSEWHERE).distinct())


def lock(tx: Tx, names: Iterable[str]) -> None:
    """Held to add claims under `max_nodes`, which no one cluster's lock can guard."""
    for name in sorted(set(names)):
        tx.lock(f"team {name}")


def count_nodes(tx: Tx, names: Iterable[str], *, but_cluster: str = "") -> dict[str, int]:
    """Count the nodes that count against each team's `max_nodes`. One with none is left out."""
    return dict(tx.run_among(_COUNT_NODES, names, but_cluster=but_cluster))


def nodes_held(tx: Tx, name: str) -> set[str]:
    return {row.node for row in tx.run_among(_HELD, [name])}


def other_clusters(tx: Tx, names: Iterable[str], cluster: str) -> set[str]:
    """Return the other clusters in which these teams have sets."""
    return {row.cluster for row in tx.run_among(_OTHER_CLUSTERS, names, but_cluster=cluster)}


def clusters_waiting_on_others(tx: Tx) -> set[str]:
    """Return the clusters with a pending set whose team also has sets on another."""
    other = machine_sets.alias("other")
    spans = select(other.c.name).where(
        other.c.team == machine_sets.c.team, other.c.cluster != machine_sets.c.cluster
    )
    waiting = machine_sets.c.team.is_not(None), machine_sets.c.reason.is_not(None)
    return set(tx.column(select(machine_sets.c.cluster).where(*waiting, spans.exists())))


def sets_of(tx: Tx, names: Collection[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {name: [] for name in names}
    query = select(machine_sets.c.team, machine_sets.c.name).where(_OF_TEAMS)
    for row in tx.run_among(query.order_by(machine_sets.c.name), names):
        found[row.team].append(row.name)
    return found


def groups_of(tx: Tx, name: str) -> list[str]:
    named = definitions.c.spec["team"].as_string() == name
    return tx.column(select(definitions.c.name).where(definitions.c.kind == "AffinityGroup", named))


def tokens_of(tx: Tx, name: str, *, revoked_too: bool = False) -> list[str]:
    query = select(tokens.c.name).where(tokens.c.team == name)
    return tx.column(query if revoked_too else query.where(tokens.c.revoked_at.is_(None)))


def users_of_group(tx: Tx, group: str) -> dict[str, str | None]:
    """Return the team of each set that names the group, or has a machine that joined it."""
    joined = select(machines.c.machine_set).where(holds(machines.c.joined, group))
    uses = or_(holds(machine_sets.c.groups, group), machine_sets.c.name.in_(joined))
    return dict(tx.run(select(machine_sets.c.name, machine_sets.c.team).where(uses)))
