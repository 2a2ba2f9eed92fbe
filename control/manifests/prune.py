"""Deletes the objects that a source no longer lists, in the transaction of its apply."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ...models.bmc import SystemKey
from ...models.errors import Conflict, Flaw, refuse
from ...models.fields import natural_key
from ...models.manifests import ADMIN_KINDS, KINDS, Manifest, Node
from ...models.records import NodeRecord, SetRecord
from ...models.requests import Applied, ItemResult
from ...models.states import Hold
from ...store import boots, claims, machine_sets, machines, node_groups, nodes, sources
from ...store.db.transaction import Tx, batches
from ...store.memberships import GroupMembers
from .. import lookup
from ..machines import sets
from ..nodes import maintenance
from . import delete, renaming
from .catalog import of_kind
from .edits import Edits

_PROTECTED = "is protected: apply it with `protected: false` first"


class Prune:
    """Every cluster must be locked. Call `begin` before the items are stored, and `end` after.

    Nodes and sets are judged first, so no item of the same request can lift what guards them.
    """

    def __init__(self, tx: Tx, source: str, items: Sequence[Manifest], edits: Edits):
        self._tx, self._source, self._edits = tx, source, edits
        owned = sources.objects_of(tx, source)
        self._owned = len(owned)
        self._unlisted: dict[str, list[str]] = {kind: [] for kind in KINDS}
        owned.difference_update((item.kind, item.name) for item in items)
        for kind, name in sorted(owned, key=lambda each: natural_key(each[1])):
            self._unlisted[kind].append(name)
        renames, self._blocked = _renames(tx, self._unlisted["Node"], items)
        self._names = {index: (old, items[index].name) for old, index in renames.items()}
        """The old and the new name of each item that is a renamed node."""
        self._unlisted["Node"] = [name for name in self._unlisted["Node"] if name not in renames]
        records = machine_sets.get_many(tx, self._unlisted["MachineSet"]).values()
        self._sets = [record for record in records if not record.deleting]
        self._unlisted["MachineSet"] = [record.name for record in self._sets]
        self._deleted: list[ItemResult] = []
        self._postponed: list[ItemResult] = []
        self._releases: list[str] = []

    def begin(self, *, force: bool) -> None:
        """Rename and delete nodes, and begin to delete sets."""
        tx = self._tx
        self._check(force=force)
        self._edits.warnings += renaming.rename(tx, dict(self._names.values()))
        self._edits.renamed = {index: old for index, (old, _) in self._names.items()}
        self._edits.clusters.update(nodes.clusters_among(tx, self._unlisted["Node"]))
        self._edits.warnings += maintenance.describe(
            "prune drops", _holds(tx, self._unlisted["Node"])
        )
        delete.delete_nodes(tx, self._unlisted["Node"])
        # Never with force, which would skip their hooks.
        self._releases += (sets.release(tx, each.name, force=False) for each in self._sets)
        for kind in ("Node", "MachineSet"):
            self._deleted += (_deleted(kind, name) for name in self._unlisted.pop(kind))

    def end(self) -> None:
        """Delete the other kinds, which the stored items may have ceased to use."""
        flaws: list[Flaw] = []
        for kind, names in self._unlisted.items():
            for name in names:
                if users := _departing_users(self._tx, kind, name):
                    self._postponed.append(_deleted(kind, name))
                    self._edits.warnings.append(
                        f"{kind} {name} can go only once set {lookup.listed(users)} "
                        "has released its machines"
                    )
                    continue
                try:
                    done = delete.delete(self._tx, kind, name)
                    self._deleted += done.items
                    self._edits.warnings += done.warnings
                except Conflict as error:
                    flaws += error.flaws or [Flaw(message=error.message, code=error.code)]
        self._refuse(flaws)

    def added_to(self, applied: Applied) -> Applied:
        applied.items += self._deleted
        applied.operations += self._releases
        applied.postponed = self._postponed
        return applied

    def _check(self, *, force: bool) -> None:
        tx, unlisted = self._tx, self._unlisted
        self._refuse(self._blocked)
        for kind in ADMIN_KINDS:
            if tx.actor and unlisted[kind]:
                tx.actor.require("admin", f"pruning {kind} {unlisted[kind][0]}")
        if not force and 2 * (lost := sum(map(len, unlisted.values()))) > self._owned:
            raise Conflict(
                f"the input lacks {lost:,} of the {self._owned:,} objects of source "
                f"{self._source}, so it may be incomplete: if it is not, prune with force",
                code="prune_too_large",
            )
        uses = delete.uses_of_nodes(tx, unlisted["Node"])
        for batch in batches(unlisted["Node"]):
            for node in nodes.get_many(tx, batch).values():
                if node.node_group and node.ours:
                    uses.setdefault(node.name, f"node group {node.node_group} has switched it on")
        busy = [
            Flaw(kind="Node", name=name, message=f"is in use: {uses[name]}", code="in_use")
            for name in sorted(uses, key=natural_key)
        ]
        protected = [
            Flaw(kind="MachineSet", name=each.name, message=_PROTECTED, code="protected")
            for each in self._sets
            if each.manifest.protected
        ]
        self._refuse(protected + busy)

    def _refuse(self, flaws: Sequence[Flaw]) -> None:
        why = f"is no longer in source {self._source}, but "
        refuse([f.model_copy(update={"message": why + f.message}) for f in flaws], Conflict)


def _deleted(kind: str, name: str) -> ItemResult:
    return ItemResult(kind=kind, name=name, result="deleted")


def _holds(tx: Tx, names: Sequence[str]) -> Iterator[tuple[NodeRecord, list[Hold]]]:
    """Yield the nodes in maintenance, each with the holds that listing it again cannot restore."""
    for batch in batches(sorted(nodes.in_maintenance(tx, names))):
        for node in nodes.get_many(tx, batch).values():
            yield node, [hold for hold in node.current_holds if hold.source != "manifest"]


def _renames(
    tx: Tx, unlisted: Sequence[str], items: Sequence[Manifest]
) -> tuple[dict[str, int], list[Flaw]]:
    """Return, for each unlisted node whose BMC system is a new node's, that item's index.

    One whose system goes to a stored node is a flaw: its server would take on that node's state.
    """
    leaving: defaultdict[str, dict[str, SystemKey]] = defaultdict(dict)
    for batch in batches(unlisted):
        for node in nodes.get_many(tx, batch).values():
            if bmc := node.bmc:
                leaving[bmc.system.origin][node.name] = bmc.system
    if not leaving:
        return {}, []
    given = [(i, n.name, n.bmc.system) for i, n in of_kind(items, Node) if n.bmc]
    near = [(index, name, system) for index, name, system in given if system.origin in leaving]
    stored = nodes.clusters_of(tx, (name for _, name, _ in near))
    heirs: defaultdict[str, list[int]] = defaultdict(list)
    blocked: list[Flaw] = []
    for index, name, system in near:
        same = [old for old, key in leaving[system.origin].items() if key.overlaps(system)]
        if name in stored:
            message = (
                f"its BMC is given to {name}, which is another node's name: "
                f"first rename or delete {name}, or delete this one"
            )
            blocked += (Flaw(kind="Node", name=old, message=message, code="in_use") for old in same)
        elif len(same) == 1:
            heirs[same[0]].append(index)
    # An address without a path may overlap several, and then says of none that it is the same.
    return {old: found[0] for old, found in heirs.items() if len(found) == 1}, blocked


def _departing_users(tx: Tx, kind: str, name: str) -> list[str]:
    """Return the sets that still use an object, if all will cease to once machines have gone."""
    users = {each.name: each for each in machine_sets.using(tx, kind, name)}
    of_machines = machines.get_many(tx, _machines_using(tx, kind, name)).values()
    users |= machine_sets.get_many(tx, {machine.machine_set for machine in of_machines})
    if not all(each.deleting for each in users.values()):
        return []
    bound = _bound_to(tx, name) if kind == "Hook" else []
    return sorted({*users, *(each.name for each in bound)})


def _machines_using(tx: Tx, kind: str, name: str) -> list[str]:
    if kind == "AffinityGroup":
        return list(GroupMembers(tx, [name]).of(name))
    if kind == "NodeGroup":
        members = (node.name for node in node_groups.members(tx, name))
        return [claim.machine for claim in claims.on_nodes(tx, members)]
    return boots.machines_needing(tx, name) if kind == "BootProfile" else []


def _bound_to(tx: Tx, hook: str) -> list[SetRecord]:
    """Return the sets that have dropped a hook, and must still ask it about a scale-down."""
    every = (each for c in tx.locked_clusters for each in machine_sets.in_cluster(tx, c).values())
    return [each for each in every if hook in (each.removal_hooks or ())]
