"""Wakes the planners that a change in a team's use of its `max_nodes` concerns."""

from collections.abc import Collection, Iterable

from ...models.teams import Team
from ...scheduler.constraints.rules import TEAM_QUOTA
from ...store import clusters, definitions, operations, teams
from ...store.db.transaction import Tx
from ..operations import triggers


def limited(tx: Tx, names: Iterable[str | None]) -> list[str]:
    """Return those of these teams that have a `max_nodes`."""
    found = definitions.get_many(tx, Team, set(filter(None, names)))
    return [name for name, team in found.items() if team.max_nodes is not None]


def use_changed(tx: Tx, cluster: str, names: Iterable[str | None]) -> None:
    """Have the teams' sets elsewhere planned again, and an excess that has ended withdrawn."""
    if not (concerned := limited(tx, names)):
        return
    # Their generations have not moved. Without their locks, one that is queued may be too early.
    others = sorted(teams.other_clusters(tx, concerned, cluster))
    operations.add(tx, *(triggers.reconcile_request(other, force=True) for other in others))
    if _is_reported(tx, cluster, concerned):
        triggers.wake_planner(tx, cluster)


def _is_reported(tx: Tx, cluster: str, names: Collection[str]) -> bool:
    rules = {f"{TEAM_QUOTA}{name}" for name in names}
    return any(each.rule in rules for each in clusters.violations(tx, cluster))
