"""Replaces a machine's dead server, or boots a machine into its installer again."""

from ...models.bmc import Boot
from ...models.errors import Conflict
from ...models.operation_data import PowerStep, ReplaceArgs, ReplaceStep, ReprovisionArgs
from ...models.operation_types import REPLACE, REPROVISION
from ...models.records import ClaimRecord, NodeRecord
from ...models.requests import Forceable, Preview, Replace, Step
from ...models.states import POWER_ACTIONS
from ...scheduler.nodes import uses_ipmi
from ...store import claims, operations
from ...store.db.transaction import Tx
from ...store.operations import Op, Request
from .. import hooks, lookup
from ..disruption import Stop, StopReason
from ..node_groups import membership
from ..nodes import power
from ..nodes import transitions as node_transitions
from ..operations import cancel
from ..operations.handlers import Abort, on_abort, previews
from ..teams import ownership
from . import boots, sets, transitions

REPROVISION_STEPS = POWER_ACTIONS["soft-reboot"]


def request_replace(tx: Tx, name: str, request: Replace) -> str:
    claim = claim_of(tx, name)
    sets.require_unprotected(lookup.machine_set(tx, claim.machine_set), force=request.force)
    ownership.require_replaceable(tx, ownership.team_of(tx), claim.node)
    operations.add(tx, new := replace_request(claim, request))
    return new.id


def replace_request(
    claim: ClaimRecord, request: Replace, *, remediation: bool = False
) -> Request[ReplaceArgs]:
    args = ReplaceArgs(
        machine=claim.machine, node=claim.node, **request.model_dump(), remediation=remediation
    )
    return Request(REPLACE, claim.machine, args)


def not_seen_off(node: str, why: str) -> Conflict:
    return Conflict(
        f"{node} was not seen off ({why}). Switch it off, or make sure that it is and confirm that",
        code="node_not_off",
    )


def second_copy_warning(op: Op[ReplaceArgs, ReplaceStep]) -> str:
    node, machine = op.args.node, op.args.machine
    return f"the BMC of {node} shows On, and it is left on: it may run a second copy of {machine}"


def release_dead(tx: Tx, op: Op[ReplaceArgs, ReplaceStep], node: NodeRecord) -> None:
    """Take a machine off a server that is known or said to be off, and have it placed anew."""
    name = op.args.machine
    claim = claim_of(tx, name)
    if claim.node != node.name:
        raise Conflict(f"{name} has left {node.name} meanwhile", code="superseded")
    ownership.require_replaceable(tx, op.record.team, node.name)
    node_transitions.machine_replaced(tx, node, name, exclusive=claim.exclusive)
    cancel.cancel_starts(tx, node.name, cancel.superseded(f"{name} was replaced"))
    held = [claim_of(tx, name)]
    transitions.make_pending(tx, node.cluster, held, Stop(StopReason.REPLACE, held, op.args.force))
    node = lookup.node(tx, node.name)
    if node.node_group and not claims.on_node(tx, node.name):
        # Its BMC may never show it off, and it must not keep its replacement's place.
        membership.give_back(tx, node)
    manifest = lookup.machine_set(tx, claim.machine_set).manifest
    sets.request_placements(tx, [manifest], parent=op.id)


@previews(REPLACE)
def preview_replace(tx: Tx, op: Op[ReplaceArgs, ReplaceStep], shown: Preview) -> None:
    if op.step:
        return  # Its placement shows what is left.
    node = lookup.node(tx, op.args.node)
    if node.observed != "off" and not op.args.confirm_off:
        why = f"it was last seen {node.observed}" if node.observed else "it has never been read"
        shown.refusals.append(not_seen_off(node.name, why).cause)
        return
    if node.observed == "on" and not node.silent:
        shown.warnings.append(second_copy_warning(op))
    release_dead(tx, op, node)
    note = "the node goes into maintenance"
    shown.steps.append(Step(action="release", machine=op.target, node=node.name, note=note))


def request_reprovision(tx: Tx, name: str, request: Forceable) -> str:
    claim = claim_of(tx, name)
    owner = lookup.machine_set(tx, claim.machine_set)
    sets.require_unprotected(owner, force=request.force, act="reprovisioning")
    boot, node = owner.manifest.boot, lookup.node(tx, claim.node)
    # A shared machine's start may power on a server that is not its team's alone.
    if claim.exclusive or node.outage:
        ownership.require_switchable(tx, [node])
    if claim.state == "failed" and claim.running_since is None:
        # It never ran, so this is its first start, with all of a first start's care.
        return transitions.start_again(tx, owner.cluster, claim, boot)
    if claim.state != "running":
        raise Conflict(f"{name} is not running, but {claim.state}", code="not_running")
    if not (claim.exclusive and boot):
        raise Conflict(f"set {owner.name} has no boot to boot {name} into", code="no_boot")
    require_bootable(node, boot)
    args = ReprovisionArgs(machine=name, node=claim.node, boot=boot, force=request.force)
    warnings = hooks.skipped_by_force([owner]) if request.force else []
    operations.add(tx, new := Request(REPROVISION, name, args, warnings=warnings))
    return new.id


def require_bootable(node: NodeRecord, boot: Boot) -> None:
    """Raise if it is known, before the server is shut down, that it cannot be started so."""
    if node.credential is None:
        raise Conflict(f"there is no BMC in the manifest of {node.name}", code="no_bmc")
    if boot.image and uses_ipmi(node.manifest):
        message = f"{node.name} is reached over IPMI, which cannot boot an image"
        raise Conflict(message, code="no_boot")


@on_abort(REPROVISION)
def reprovision_aborted(tx: Tx, op: Op[ReprovisionArgs, PowerStep], abort: Abort) -> None:
    if node := lookup.locked_if_any(tx, lookup.node, op.args.node):
        power.action_aborted(tx, node, op.step, abort)
        if op.step and op.args.boot.profile:
            may_go_on = not abort.cancelled
            boots.operation_aborted(tx, node.name, op.id, abort.cause, may_go_on=may_go_on)


@previews(REPROVISION)
def preview_reprovision(tx: Tx, op: Op[ReprovisionArgs, PowerStep], shown: Preview) -> None:
    node = lookup.node(tx, op.args.node)
    stop = Stop(StopReason.REPROVISION, node.name, op.args.force or op.record.has_begun)
    power.preview_action(tx, node, op.kind.name, REPROVISION_STEPS, stop, shown)


def claim_of(tx: Tx, name: str) -> ClaimRecord:
    """Return the claim of a machine that is staying on its node, with its cluster locked."""
    lookup.locked(tx, lookup.machine, name)
    return settled_claim(tx, name)


def settled_claim(tx: Tx, name: str) -> ClaimRecord:
    """Return the claim of a machine that is staying on its node. Raises Conflict for any other."""
    claim = next((c for c in claims.of_machines(tx, [name]) if not c.leaving), None)
    if claim is None:
        phase = "stopping" if lookup.machine(tx, name).stopping else "pending"
        raise Conflict(f"{name} is {phase}", code="not_running")
    if claim.move:
        raise Conflict(f"{name} is moving: wait for operation {claim.move}, or cancel it")
    return claim
