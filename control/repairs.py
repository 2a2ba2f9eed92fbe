"""`maintenance`, `replace` and `reprovision`."""

from ..models.errors import Cause, Conflict
from ..models.records import ClaimRecord, NodeRecord
from ..models.requests import Applied, Forceable, ItemResult, Maintenance, Replace
from ..store import claims, operations
from ..store.operations import Request, node_lane
from ..store.transaction import Tx
from . import endings, lookup, membership, node_state, releases, sets, tenancy, wakeups
from .catalog import set_manifest


def set_maintenance(tx: Tx, request: Maintenance) -> Applied:
    chosen = lookup.locked_nodes(tx, request)
    items: list[ItemResult] = []
    for node in chosen:
        before = (node.maintenance, node.maintenance_reason)
        if request.enabled:
            reason = request.reason or node.maintenance_reason
            node_state.update(tx, node, maintenance=True, maintenance_reason=reason, fenced=False)
        elif node.maintenance:
            node_state.update(tx, node, **node_state.out_of_maintenance(node))
        same = before == (node.maintenance, node.maintenance_reason)
        items.append(
            ItemResult(kind="Node", name=node.name, result="unchanged" if same else "updated")
        )
    if request.enabled:
        endings.stop_automation(tx, (node.name for node in chosen))
    for cluster in sorted({node.cluster for node in chosen}):
        wakeups.wake_if_in_use(tx, cluster)
    return Applied(items=items, warnings=[], operations=[])


def request_replace(tx: Tx, name: str, request: Replace) -> str:
    claim = claim_of(tx, name)
    sets.require_unprotected(lookup.machine_set(tx, claim.machine_set), force=request.force)
    operations.add(tx, new := replace_request(claim, request))
    return new.id


def replace_request(claim: ClaimRecord, request: Replace, *, remediation: bool = False) -> Request:
    args = {"machine": claim.machine, "node": claim.node, **request.model_dump()}
    return Request("replace", claim.machine, {**args, "remediation": remediation})


def not_seen_off(node: str, why: str) -> Conflict:
    return Conflict(
        f"{node} was not seen off ({why}). Switch it off, or make sure that it is and confirm that",
        code="node_not_off",
    )


def release_dead(tx: Tx, name: str, node: NodeRecord, parent: str) -> None:
    """Take a machine off a server that is known to be off, and have it placed anew."""
    claim = claim_of(tx, name)
    if claim.node != node.name:
        raise Conflict(f"{name} has left {node.name} meanwhile", code="superseded")
    reason = node.maintenance_reason or f"{name} was replaced"
    wanted = "off" if node.credential and claim.exclusive else None
    node_state.update(
        tx, node, maintenance=True, maintenance_reason=reason, wanted=wanted, ours=False
    )
    endings.stop_starts(tx, node, Cause(code="superseded", message=f"{name} was replaced"))
    releases.make_pending(tx, node.cluster, [claim_of(tx, name)])
    if node.node_group and not claims.on_node(tx, node.name):
        # Its BMC may never show it off, and it must not keep its replacement's place.
        membership.give_back(tx, lookup.node(tx, node.name))
    manifest = set_manifest(lookup.machine_set(tx, claim.machine_set))
    sets.request_placements(tx, [manifest], parent=parent)


def request_reprovision(tx: Tx, name: str, request: Forceable) -> str:
    claim = claim_of(tx, name)
    owner = lookup.machine_set(tx, claim.machine_set)
    sets.require_unprotected(owner, force=request.force, act="reprovisioning")
    if claim.state == "failed" and claim.running_since is None:
        # It never ran, so this is its first start, with all of a first start's care.
        claims.change(tx, [claim], state="starting", error=None, boot=owner.spec["boot"])
        tx.touch(owner.cluster, "Machine", [name])
        return tenancy.request_starts(tx, [claim], None)[0]
    if claim.state != "running":
        raise Conflict(f"{name} is not running, but {claim.state}", code="not_running")
    if not (claim.exclusive and owner.spec["boot"]):
        raise Conflict(f"set {owner.name} has no boot to boot {name} into", code="no_boot")
    if lookup.node(tx, claim.node).credential is None:
        raise Conflict(f"there is no BMC in the manifest of {claim.node}", code="no_bmc")
    args = {"machine": name, "node": claim.node, "boot": owner.spec["boot"], "force": request.force}
    operations.add(tx, new := Request("reprovision", name, args, node_lane(claim.node)))
    return new.id


def claim_of(tx: Tx, name: str) -> ClaimRecord:
    """That of a machine that has a node and is staying there, with its cluster locked."""
    machine = lookup.locked_machine(tx, name)
    claim = next((c for c in claims.of_machines(tx, [name]) if not c.leaving), None)
    if claim is None:
        phase = "stopping" if machine.stopping else "pending"
        raise Conflict(f"{name} is {phase}", code="not_running")
    if claim.move:
        raise Conflict(f"{name} is moving: wait for operation {claim.move}, or cancel it")
    return claim
