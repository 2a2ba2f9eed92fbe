"""`export`: the fleet as manifests that give an empty database the same machines."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from ..models.errors import NotFound, did_you_mean
from ..models.exports import Export, OmittedSecret
from ..models.fields import natural_key
from ..models.initial_state import InitialHold, InitialMachines, InitialNode
from ..models.manifests import SEALED_KINDS, Credential, Flavor, MachineSet, Manifest, Node
from ..models.operations import moment
from ..models.records import ClaimRecord, Document, NodeRecord, SetRecord
from ..store import (
    claims,
    clusters,
    credentials,
    definitions,
    machine_sets,
    machines,
    node_groups,
    nodes,
    pauses,
    sealed,
    sources,
)
from ..store.credentials import Vault
from ..store.db.transaction import BATCH_ROWS, Tx
from . import lookup
from .context import AppContext
from .nodes import conditions
from .teams import ownership

_IDLE_SECONDS = 60


def export(context: AppContext, source: str | None, team: str | None = None) -> Export:
    """Return all objects, or those of one source or team, as they were at one moment."""
    with context.database.read_snapshot() as tx:
        context.database.allow_idle(tx, _IDLE_SECONDS)
        owned = None if source is None else sources.objects_of(tx, source)
        if source is not None and not owned:
            hint = did_you_mean(source, sources.names(tx))
            raise NotFound(f"no object belongs to source {source}{hint}")
        if team:
            of_team = ownership.objects_of(tx, team)
            owned = of_team if owned is None else of_team & owned
        return _Exporter(tx, context.vault, owned).run()


class _Exporter:
    def __init__(self, tx: Tx, vault: Vault, only: Collection[tuple[str, str]] | None):
        self._tx, self._vault, self._only = tx, vault, only
        self._secrets: list[OmittedSecret] = []
        self._caveats: defaultdict[str, list[str]] = defaultdict(list)
        """The names that each warning is about."""

    def run(self) -> Export:
        parts = (self._with_secrets, self._definitions, self._groups, self._nodes, self._sets)
        items = [_as_document(item) for part in parts for item in part()]
        warnings = [f"{text}: {lookup.listed(names)}" for text, names in self._caveats.items()]
        if pauses.get(self._tx):
            warnings.append("automation is paused, which no manifest says: pause before applying")
        return Export(items=items, secrets=self._secrets, warnings=warnings)

    def _wants(self, kind: str, name: str) -> bool:
        return self._only is None or (kind, name) in self._only

    def _with_secrets(self) -> Iterator[Manifest]:
        for each in credentials.page(self._tx):
            if self._wants("Credential", each.name):
                omitted = OmittedSecret(kind="Credential", name=each.name, field="password")
                self._secrets.append(omitted)
                yield Credential(name=each.name, username=each.username)
        for kind in SEALED_KINDS:
            for each in (s for s in sealed.page(self._tx, kind) if self._wants(kind, s.name)):
                for path, value in each.secrets(self._vault).items():
                    files = sorted(value) if kind == "BootProfile" else []
                    omitted = OmittedSecret(kind=kind, name=each.name, field=path, files=files)
                    self._secrets.append(omitted)
                if each.has_lost_secrets(self._vault):
                    self._caveats["had secrets that are lost"].append(f"{kind} {each.name}")
                yield each.manifest

    def _definitions(self) -> Iterator[Manifest]:
        for kind in definitions.KIND_NAMES:
            found = definitions.page(self._tx, definitions.model_of(kind))
            yield from (each for each in found if self._wants(kind, each.name))

    def _groups(self) -> Iterator[Manifest]:
        for cluster in clusters.names(self._tx):
            for group in node_groups.in_cluster(self._tx, cluster):
                if not self._wants("NodeGroup", group.name):
                    continue
                if group.upcoming:
                    self._caveats["left out, since it is not yet created"].append(group.name)
                    continue
                if group.auto_provisioned:
                    self._caveats["auto-provisioned, and exported as an ordinary group"].append(
                        group.name
                    )
                yield group.manifest

    def _nodes(self) -> Iterator[Manifest]:
        after = ""
        while page := nodes.page(self._tx, {}, after, BATCH_ROWS):
            after = page[-1].name
            groups = node_groups.get_many(self._tx, {n.node_group for n in page if n.node_group})
            wanted = (node for node in page if self._wants("Node", node.name))
            yield from (self._node(node, groups) for node in wanted)

    def _node(self, node: NodeRecord, groups: Collection[str]) -> Node:
        stored = node.current_holds
        holds = [
            InitialHold(
                reason=hold.reason,
                by=hold.by,
                since=moment(int(hold.since)),
                source=hold.source,
                selector=dict(hold.selector or {}),
            )
            for hold in stored
            if hold.source != "manifest"
        ]
        if why := _unusable(node):
            # Or a pending machine would be started on it.
            holds.append(InitialHold(reason=f"when it was exported, {why}"))
            self._caveats["faulty or inside an outage, so given a hold"].append(node.name)
        member = node.node_group in groups and not node.closed
        initial = InitialNode.model_validate(
            {
                "holds": holds,
                "draining": node.draining,
                "node_group": node.node_group if member else None,
                "started": member and node.ours,
                "hardware": node.hardware,
            }
        )
        return Node.model_validate(
            {
                **node.spec,
                "maintenance": any(hold.source == "manifest" for hold in stored),
                "initial": initial if any(vars(initial).values()) else None,
            }
        )

    def _sets(self) -> Iterator[Manifest]:
        tx = self._tx
        every = (s for c in clusters.names(tx) for s in machine_sets.in_cluster(tx, c).values())
        # Older sets get scarce nodes first, in the new database too.
        for record in sorted(every, key=lambda each: each.position):
            if not self._wants("MachineSet", record.name):
                continue
            if record.deleting:
                self._caveats["left out, since it is being deleted"].append(record.name)
            else:
                yield self._set(record)

    def _set(self, record: SetRecord) -> MachineSet:
        every = sorted(machines.of_set(self._tx, record.name), key=lambda m: natural_key(m.name))
        going = {each.name for each in every if each.stopping}.union(record.remove or ())
        live = [each for each in every if each.name not in going]
        homes = _homes(claims.of_set(self._tx, record.name))
        placed = [homes[each.name] for each in live if each.name in homes]
        pending = [each.name for each in live if each.name not in homes]
        replicas = max(record.replicas, len(placed))
        del pending[replicas - len(placed) :]
        kept = {*pending, *(claim.machine for claim in placed)}
        joined = {each.name: each.joined for each in live if each.joined and each.name in kept}

        flavor = definitions.get(self._tx, Flavor, record.flavor)
        for text, names in {
            "left out while it stops, so its server may stay on": going,
            "not running yet, and will be adopted as if it were": [
                claim.machine for claim in placed if claim.state != "running"
            ],
            "placed before its flavor changed, and is adopted only if it fits as that is now": [
                claim.machine for claim in placed if _has_outgrown(claim, flavor)
            ],
            "pending, and will be started if the new database finds room": pending,
            "has machines that it was about to remove, and keeps them": (
                [record.name] if replicas > record.replicas else []
            ),
        }.items():
            if names:
                self._caveats[text] += names
        initial = InitialMachines(pending=pending, joined=joined) if pending or joined else None
        adopt = {claim.machine: claim.node for claim in placed}
        return record.manifest.model_copy(
            update={"replicas": replicas, "adopt": adopt, "initial": initial}
        )


def _has_outgrown(claim: ClaimRecord, flavor: Flavor | None) -> bool:
    if flavor is None or flavor.exclusive:
        return not claim.exclusive
    return any(amount > claim.resources.get(name, 0) for name, amount in flavor.resources.items())


def _unusable(node: NodeRecord) -> str | None:
    """Say what keeps machines off a node, that a reading of its BMC would not show again."""
    if node.outage:
        return f"it was inside outage {node.outage}"
    lasting = (each for each in node.current_conditions if not conditions.is_of_the_bmc(each.type))
    return next((f"it had the condition {each.type}" for each in lasting), None)


def _homes(held: list[ClaimRecord]) -> dict[str, ClaimRecord]:
    """Return each machine's claim. One that is moving is where its copy is running."""
    homes = {claim.machine: claim for claim in held if not claim.leaving}
    for claim in held:
        arriving = homes.get(claim.machine)
        if claim.returnable and claim.state == "running":
            homes[claim.machine] = arriving if arriving and arriving.state == "running" else claim
    return homes


def _as_document(item: Manifest) -> Document:
    fields = item.model_dump(mode="json", exclude_defaults=True)
    fields.pop("password", None)  # Its serializer shows it as null, even by default.
    always = {"replicas": item.replicas} if isinstance(item, MachineSet) else {}
    return {"kind": item.kind, "name": item.name, **always, **fields}
