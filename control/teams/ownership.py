"""What is a team's to change. For a token without a team, nothing here reads or refuses anything.

Each check takes the lock that guards its answer, so it must run in the change's own transaction.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from ...models import operation_types as types
from ...models.errors import Forbidden
from ...models.manifests import AffinityGroup
from ...models.records import ClaimRecord, NodeRecord, OperationRecord, is_found_on
from ...store import claims, clusters, definitions, machines, operations, teams
from ...store.db.transaction import Tx
from .. import lookup

_OF_A_SET = (types.PLACE, types.RELEASE, types.REBALANCE, types.ROLLOUT)
_OF_A_MACHINE = (types.MOVE, types.REPLACE, types.REPROVISION, types.JOIN, types.LEAVE)


def team_of(tx: Tx) -> str | None:
    return tx.actor and tx.actor.team


def not_theirs(team: str, what: str) -> Forbidden:
    return Forbidden(f"{what} does not belong to team {team}")


def own_set(tx: Tx, name: str) -> str:
    """Return the name of a set that the actor may change, or raise."""
    if (team := team_of(tx)) and lookup.locked(tx, lookup.machine_set, name).team != team:
        raise not_theirs(team, f"set {name}")
    return name


def own_machine(tx: Tx, name: str) -> str:
    """Return the name of a machine that the actor may change, or raise."""
    if team := team_of(tx):
        machine = lookup.locked(tx, lookup.machine, name)
        if lookup.machine_set(tx, machine.machine_set).team != team:
            raise not_theirs(team, f"machine {name}")
    return name


def own_group(tx: Tx, name: str) -> str:
    """Return the name of an affinity group that the actor may delete, or raise."""
    if team := team_of(tx):
        clusters.lock_inventory(tx)
        group = definitions.get(tx, AffinityGroup, name)
        if group and (reason := why_not_editable(tx, team, group)):
            raise Forbidden(reason)
    return name


def own_operation(tx: Tx, operation_id: str) -> str:
    """Return the id of an operation that the actor may cancel, pause or resume, or raise.

    That is a power action that the team asked for, or any request about one of its sets. It is
    never a part of other work, such as a drain or an outage.
    """
    if not (team := team_of(tx)):
        return operation_id
    operations.lock_id(tx, operation_id)  # A cancel takes this before any cluster's lock.
    operation = lookup.operation(tx, operation_id)
    name = None if operation.parent else _set_of(tx, operation)
    owner = lookup.locked_if_any(tx, lookup.machine_set, name) if name else None
    if (owner.team if owner else _asking_team(operation)) != team:
        raise not_theirs(team, f"operation {operation_id}")
    return operation_id


def _set_of(tx: Tx, operation: OperationRecord) -> str | None:
    if operation.kind in _OF_A_SET:
        return operation.target
    if operation.kind not in _OF_A_MACHINE:
        return None
    kind: types.OperationType[Any, Any] = operation.kind
    machine = machines.get(tx, operations.Op(kind, operation).args.machine)
    return machine and machine.machine_set


def _asking_team(operation: OperationRecord) -> str | None:
    """A set that is gone leaves only its operations' own record of whose they were."""
    direct = (types.POWER, types.POWER_MANY, *_OF_A_SET, *_OF_A_MACHINE)
    return operation.team if operation.kind in direct else None


def objects_of(tx: Tx, team: str) -> set[tuple[str, str]]:
    """Return the kind and the name of each set and group that names the team."""
    sets, groups = teams.sets_of(tx, [team])[team], teams.groups_of(tx, team)
    return {*(("MachineSet", name) for name in sets), *(("AffinityGroup", name) for name in groups)}


def why_not_joinable(tx: Tx, team: str, group: AffinityGroup) -> str | None:
    """Say why the team may add no machine to a group. One more could block or lead others."""
    return _why_not_open(team, group, teams.users_of_group(tx, group.name))


def why_not_editable(tx: Tx, team: str, group: AffinityGroup) -> str | None:
    """A group without a `team` is a team's while that team alone uses it."""
    users = teams.users_of_group(tx, group.name)
    if group.team is None and not users:
        return not_theirs(team, f"affinity group {group.name}").message
    return _why_not_open(team, group, users)


def _why_not_open(team: str, group: AffinityGroup, users: dict[str, str | None]) -> str | None:
    if group.team not in (None, team):
        return not_theirs(team, f"affinity group {group.name}").message
    if others := [name for name, owner in users.items() if owner != team]:
        return (
            f"affinity group {group.name} is also used by set {lookup.listed(others)}, "
            f"outside team {team}"
        )
    return None


def require_joinable(tx: Tx, team: str | None, name: str) -> None:
    group = definitions.get(tx, AffinityGroup, name) if team else None
    if team and group and (reason := why_not_joinable(tx, team, group)):
        raise Forbidden(reason)


def require_switchable(tx: Tx, chosen: Sequence[NodeRecord]) -> None:
    """Raise unless the actor may switch all of these nodes, whose clusters are locked."""
    if not (team := team_of(tx)):
        return
    held: defaultdict[str, list[ClaimRecord]] = defaultdict(list)
    for claim in claims.on_nodes(tx, (node.name for node in chosen)):
        held[claim.node].append(claim)
    refused = {n.name: why for n in chosen if (why := _why_not_switchable(team, n, held[n.name]))}
    if refused:
        first, *others = refused
        more = f"; it may not switch {lookup.listed(others)} either" if others else ""
        raise Forbidden(refused[first] + more)


def require_still_switchable(
    operation: OperationRecord, node: NodeRecord, held: Iterable[ClaimRecord]
) -> None:
    """Raise if a team asked for the operation, and may no longer switch its node."""
    if operation.team and (reason := _why_not_switchable(operation.team, node, held)):
        raise Forbidden(reason)


def _why_not_switchable(team: str, node: NodeRecord, held: Iterable[ClaimRecord]) -> str | None:
    why = _why_not_alone(node, team, list(held))
    if why is None and (node.maintenance or node.outage):
        why = "it is in maintenance" if node.maintenance else f"it is in outage {node.outage}"
    return why and f"team {team} may not switch {node.name}: {why}"


def require_replaceable(tx: Tx, team: str | None, node: str) -> None:
    """A replacement puts the whole server in maintenance."""
    if team and (why := _why_not_alone(lookup.node(tx, node), team, claims.on_node(tx, node))):
        raise Forbidden(f"team {team} may not take {node} out of service: {why}")


def _why_not_alone(node: NodeRecord, team: str, held: Sequence[ClaimRecord]) -> str | None:
    if not any(claim.team == team for claim in held):
        return "none of its machines is there"
    if others := [claim.machine for claim in held if claim.team != team]:
        return f"it also holds {lookup.listed(others)}"
    # A shared machine may be placed on any running server, and does not make that the team's.
    if is_found_on(node) and not any(claim.owns_power for claim in held):
        return "it was found on, so it may be somebody's"
    return None
