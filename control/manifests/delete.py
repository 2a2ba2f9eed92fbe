"""Deleting a manifest that nothing uses. A machine set goes through `sets.release`."""

from collections import defaultdict
from collections.abc import Collection

from ...models.errors import Conflict, Flaw, refuse
from ...models.manifests import SEALED_KINDS, AffinityGroup, Node
from ...models.requests import Applied, ItemResult
from ...scheduler.constraints.policy import BUILT_IN_POLICIES
from ...store import (
    boots,
    claims,
    clusters,
    credentials,
    definitions,
    hook_calls,
    logins,
    machine_sets,
    node_renames,
    nodes,
    operations,
    sealed,
    sources,
    teams,
    webhooks,
)
from ...store.db.transaction import Tx, batches
from ...store.memberships import GroupMembers
from .. import change_log, lookup
from ..node_groups import groups, membership
from ..nodes import transitions as node_transitions
from ..operations import triggers
from .catalog import StoredCatalog


def delete(tx: Tx, kind: str, name: str) -> Applied:
    if kind == "NodeGroup":
        return groups.delete(tx, name)
    clusters.lock_inventory(tx)
    if kind == "Policy" and name in BUILT_IN_POLICIES:
        raise Conflict(f"Policy {name} is built in", code="protected")
    if not StoredCatalog(tx).existing(kind, [name]):
        raise lookup.missing(kind, name)
    concerned = _clusters_concerned(tx, kind, name)
    clusters.lock(tx, *concerned)
    if use := _use_of(tx, kind, name):
        refuse([Flaw(kind=kind, name=name, message=f"is in use: {use}", code="in_use")], Conflict)

    if kind != "Node" and (stored := StoredCatalog(tx).get(kind, name)):
        change_log.record(tx, [change_log.deleted(stored)])
    if kind == "Credential":
        credentials.remove(tx, name)
        logins.forgive(tx, [name])
    elif kind in SEALED_KINDS:
        sealed.remove(tx, kind, name)
        if kind == "BootProfile":
            boots.forget_revision(tx, name)
        if kind == "Webhook":
            webhooks.remove(tx, name)
    elif kind == "Node":
        delete_nodes(tx, [name])
    else:
        definitions.remove(tx, kind, name)
        for cluster in concerned:
            tx.touch(cluster, kind, [name])
        _wake_planners(tx, concerned)
    sources.forget(tx, kind, [name])
    deleted = ItemResult(kind=kind, name=name, result="deleted")
    warnings = _calls_dropped(tx, name) if kind == "Hook" else []
    return Applied(items=[deleted], warnings=warnings, operations=[])


def _calls_dropped(tx: Tx, hook: str) -> list[str]:
    """Warn of the machines that a deleted hook may leave drained."""
    if not (owed := {call.machine for call in hook_calls.owed_to(tx, hook)}):
        return []
    return [f"hook {hook} had not finished with {lookup.listed(owed)}: undo any drain by hand"]


def delete_nodes(tx: Tx, names: Collection[str]) -> None:
    """Delete nodes that are not in use. Their clusters must be locked."""
    concerned: set[str] = set()
    for batch in batches(names):
        going = nodes.get_many(tx, batch).values()
        change_log.record(tx, (change_log.deleted(node.manifest) for node in going))
        for node in going:
            membership.drop(tx, node)
            node_transitions.deleted(tx, node)
            tx.touch(node.cluster, "Node", [node.name])
            concerned.add(node.cluster)
    sources.forget(tx, "Node", names)
    node_renames.forget(tx, names)
    _wake_planners(tx, concerned)


def uses_of_nodes(tx: Tx, names: Collection[str]) -> dict[str, str]:
    """Say of each of these nodes that is in use, how it is."""
    held: defaultdict[str, list[str]] = defaultdict(list)
    for claim in claims.on_nodes(tx, names):
        held[claim.node].append(claim.machine)
    uses = dict.fromkeys(operations.busy_nodes(tx, names), "it has an operation under way")
    return uses | {name: f"it holds {lookup.listed(found)}" for name, found in held.items()}


def _wake_planners(tx: Tx, concerned: Collection[str]) -> None:
    for cluster in sorted(concerned):
        if machine_sets.any_in(tx, cluster):
            triggers.wake_planner(tx, cluster)


def _clusters_concerned(tx: Tx, kind: str, name: str) -> list[str]:
    if kind in ("Credential", "Webhook"):
        return []
    stored = StoredCatalog(tx).get(kind, name)
    return [stored.cluster] if isinstance(stored, Node | AffinityGroup) else clusters.names(tx)


def _use_of(tx: Tx, kind: str, name: str) -> str | None:
    if kind == "Credential" and (users := nodes.using_credentials(tx, [name])):
        return f"it is the bmc.credential of {lookup.listed(users)}"
    if kind == "Node":
        return uses_of_nodes(tx, [name]).get(name)
    if sets := machine_sets.using(tx, kind, name):
        fields = {"AffinityGroup": "affinity_groups", "BootProfile": "boot", "Hook": "hooks"}
        field = fields.get(kind, kind.lower())
        return f"MachineSet {lookup.listed([each.name for each in sets])} names it in {field}"
    if kind == "Team" and (owned := teams.groups_of(tx, name)):
        return f"AffinityGroup {lookup.listed(owned)} names it in team"
    if kind == "Team" and (issued := teams.tokens_of(tx, name)):
        return f"token {lookup.listed(issued)} is one of its own, and has not been revoked"
    if kind == "BootProfile" and (booting := boots.machines_needing(tx, name)):
        return f"it is the boot of {lookup.listed(booting)}"
    if kind == "AffinityGroup" and (members := GroupMembers(tx, [name]).of(name)):
        return f"{lookup.listed(members)} joined it"
    return None
