"""What an apply does about teams: locks their quotas, and warns of what they hold beyond them."""

from collections.abc import Sequence

from ...models.manifests import MachineSet, Manifest
from ...models.teams import Team
from ...store import definitions, nodes, teams
from ...store.db.transaction import Tx
from .. import lookup
from ..machines import transitions
from ..teams import quota
from .catalog import of_kind
from .edits import Edits
from .machine_set_edits import SetEdit


def lock_for_adoption(tx: Tx, items: Sequence[Manifest]) -> None:
    """Lock all at once, and so in order, the teams whose sets may adopt."""
    teams.lock(tx, (s.team for _, s in of_kind(items, MachineSet) if s.team and s.adopt))


def created(items: Sequence[Manifest], edits: Edits) -> set[str]:
    return {team.name for i, team in of_kind(items, Team) if edits.results[i] == "created"}


def review(tx: Tx, items: Sequence[Manifest], given: Sequence[SetEdit], edits: Edits) -> None:
    """Hand over the sets whose `team` has changed. Nothing that a team holds is stopped.

    A Team says what its tokens may do, so like them it is an admin's to change.
    """
    for index, team in of_kind(items, Team):
        if tx.actor and edits.results[index] != "unchanged":
            tx.actor.require("admin", f"changing Team {team.name}")
    for _, new, old, _ in given:
        if old and old.team != new.team:
            transitions.team_changed(tx, new.name, new.team)
            quota.use_changed(tx, new.cluster, [old.team, new.team])
            edits.clusters.add(new.cluster)


def warn(tx: Tx, items: Sequence[Manifest], given: Sequence[SetEdit], edits: Edits) -> None:
    """Say what teams hold beyond their limits. Call it once the sets have adopted."""
    concerned = {team.name for i, team in of_kind(items, Team) if edits.results[i] != "unchanged"}
    concerned |= {new.team for _, new, old, _ in given if new.team and old and old.team != new.team}
    for team in definitions.get_many(tx, Team, concerned).values():
        held = teams.nodes_held(tx, team.name)
        if team.max_nodes is not None and len(held) > team.max_nodes:
            edits.warnings.append(
                f"team {team.name} holds {len(held)} nodes, and its max_nodes is {team.max_nodes}: "
                "nothing is stopped, and it gets no more until it is below that"
            )
        if team.selector and (outside := held.difference(nodes.names(tx, team.selector))):
            edits.warnings.append(
                f"team {team.name} holds {lookup.listed(outside)} outside its selector: "
                "nothing is stopped or moved"
            )
