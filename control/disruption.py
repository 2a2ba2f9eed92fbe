"""Decides whether machines may be stopped now. Every way of stopping one passes through `admit`.

The cluster's lock, or the set's, makes checking a disruption budget and charging it one step.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ..models.errors import Conflict
from ..models.manifests import MachineSet
from ..models.placement import Standing
from ..models.records import ClaimRecord, NodeRecord
from ..models.states import WaitReason
from ..scheduler.budgets import Overdraft, overdraft
from ..store import claims, machine_sets, nodes, operations
from ..store.db.transaction import Tx
from . import availability


class StopReason(Enum):
    """Why machines are being stopped, and what can stand in the way of that unless it is forced."""

    POWER = "a power action, or restoring drift", "budget", "hooks"
    REPROVISION = "a reprovision", "budget", "protection", "hooks"
    REMEDY = "rebooting or fencing a host that does not answer", "budget"
    OUTAGE = "declaring an outage, which stops nothing by itself", "budget"
    MOVE = "a move, as its new copy is about to start", "budget", "protection", "old copy", "hooks"
    MOVED = "a move, as its old copy is given up", "protection", "old copy"
    REPLACE = "a replacement", "protection"
    RELEASE = "a scale-down, a deletion, or giving up a claim that never served"
    TAKE_RUNNING = "rebooting a running server for a new machine"
    RETIRE = "shutting down an empty member of a node group"

    def __init__(self, _: str, *checks: str):
        self.checks = checks


@dataclass(frozen=True)
class Stop:
    """A request to take some machines down."""

    reason: StopReason
    of: str | Sequence[ClaimRecord]
    """Some claims, or the name of a node for all of its claims."""
    force: bool = False

    @property
    def asks_hooks(self) -> bool:
        """They are asked once it has been admitted. A release asks them before it is planned."""
        return "hooks" in self.reason.checks and not self.force


class _SetStandings(NamedTuple):
    owner: MachineSet
    up: dict[str, Standing]
    others: list[Standing]


_ON_NODE = "on this node"
_PREVIEWED = WeakKeyDictionary[Tx, dict[str, _SetStandings]]()


def admit(tx: Tx, stop: Stop) -> Overdraft | None:
    """Return None if the stop may go ahead now, or else the budget that is in its way.

    Raises Conflict for any other obstacle.
    """
    checks = stop.reason.checks
    if stop.force or not checks:
        return None
    held = claims.on_node(tx, stop.of) if isinstance(stop.of, str) else stop.of
    owners = machine_sets.manifests(tx, {claim.machine_set for claim in held})
    for owner in owners.values() if "protection" in checks else ():
        if owner.protected:
            act = "reprovisioning" if stop.reason is StopReason.REPROVISION else "releasing"
            raise Conflict(protection(owner.name, act), code="protected")
    hosts = nodes.get_many(tx, (claim.node for claim in held if "old copy" in checks))
    for claim in held if hosts else ():
        if why := why_left_running(claim, hosts[claim.node]):
            raise Conflict(f"{claim.machine} stays on {claim.node}: {why}", code="node_not_off")
    if "budget" not in checks:
        return None
    budgeted = {name: owner for name, owner in owners.items() if owner.disruption}
    going = [claim.machine for claim in held]
    is_remedy = stop.reason is StopReason.REMEDY
    read = availability.standings_for_remedy if is_remedy else availability.standings_against
    standings = {name: read(tx, name, going) for name in budgeted}
    where = "inside it" if stop.reason is StopReason.OUTAGE else _ON_NODE
    if over := _overdraft(tx, held, budgeted, standings, where):
        return over
    for name, owner in budgeted.items():
        away = [each for each in standings[name] if each.coming_back or each.machine in going]
        if all(each.machine in going for each in away):
            _wake_domain(tx, owner, away)
    return None


def preview(tx: Tx, stop: Stop) -> Overdraft | None:
    """Answer as `admit` would, in a dry run. That reads each set once, for all of its nodes."""
    if stop.force or stop.reason is not StopReason.POWER or not isinstance(stop.of, str):
        return admit(tx, stop)
    held, known = claims.on_node(tx, stop.of), _PREVIEWED.setdefault(tx, {})
    unread = {claim.machine_set for claim in held if claim.machine_set not in known}
    for name, owner in machine_sets.manifests(tx, unread).items():
        found = availability.standings(tx, name) if owner.disruption else []
        up = {each.machine: each for each in found if each.reported_ready}
        known[name] = _SetStandings(owner, up, [each for each in found if each.machine not in up])
    sets = {claim.machine_set: known[claim.machine_set] for claim in held}
    standings = {
        name: [*each.others, *filter(None, (each.up.get(claim.machine) for claim in held))]
        for name, each in sets.items()
    }
    return _overdraft(tx, held, {name: each.owner for name, each in sets.items()}, standings)


def protection(machine_set: str, act: str = "releasing") -> str:
    return f"set {machine_set} is protected: {act} a machine needs force"


def why_left_running(claim: ClaimRecord, node: NodeRecord) -> str | None:
    """Return why the claim's server could not be shut down if its machine moved away."""
    if not claim.exclusive or node.credential is None or is_seen_off(node):
        return None
    if node.maintenance:
        return "its node is in maintenance, and would be left running a second copy"
    if node.silent:
        return "its BMC is not answering, so it could be left running a second copy"
    return None


def is_seen_off(node: NodeRecord) -> bool:
    return node.observed == "off" and node.in_flight != "on"


def first_refusal(tx: Tx, names: Sequence[str]) -> tuple[str, Overdraft] | None:
    """Return the first of these nodes whose reboot a budget refuses, however long it waits."""
    held: defaultdict[str, list[ClaimRecord]] = defaultdict(list)
    for claim in claims.on_nodes(tx, names):
        held[claim.node].append(claim)
    owners = machine_sets.manifests(tx, {c.machine_set for each in held.values() for c in each})
    budgeted = {name: owner for name, owner in owners.items() if owner.disruption}
    found = {name: availability.standings(tx, name) for name in budgeted}
    by_machine = {each.machine: each for standings in found.values() for each in standings}
    # Only these can refuse for good, so each node is judged against them and not its whole set.
    lasting = {
        name: [s for s in standings if not s.coming_back] for name, standings in found.items()
    }
    for node in names:
        standings = {c.machine_set: list(lasting.get(c.machine_set, ())) for c in held[node]}
        for claim in held[node]:
            if (own := by_machine.get(claim.machine)) and own.coming_back:
                standings[claim.machine_set].append(own)
        if (over := _overdraft(tx, held[node], budgeted, standings)) and not over.clears:
            return node, over
    return None


def _overdraft(
    tx: Tx,
    held: Iterable[ClaimRecord],
    owners: Mapping[str, MachineSet],
    standings: Mapping[str, Sequence[Standing]],
    where: str = _ON_NODE,
) -> Overdraft | None:
    going: defaultdict[str, set[str]] = defaultdict(set)
    old_copies: dict[str, str] = {}
    for claim in held:
        if claim.state == "running" and claim.machine_set in owners:
            going[claim.machine_set].add(claim.machine)
            old_copies |= {claim.machine: claim.node} if claim.leaving else {}

    def judged(each: Standing) -> Standing:
        # A moving machine is down by its new copy, but its old copy serves until it is stopped.
        is_elsewhere = old_copies.get(each.machine, each.node) != each.node
        return replace(each, serving=True) if is_elsewhere else each

    found = (
        overdraft(name, budget, list(map(judged, standings[name])), machines, tx.now, where)
        for name, machines in going.items()
        if (budget := owners[name].disruption)
    )
    # One that will not clear comes first.
    return min(filter(None, found), key=lambda over: over.clears, default=None)


def wake_budget_waiters(tx: Tx, sets: Iterable[str]) -> None:
    """Wake a waiting operation for each machine that has come back, given by its set's name."""
    tx.gather(_wake_next, sets)


def _wake_next(tx: Tx, sets: Sequence[str]) -> None:
    returned = Counter(sets)
    records = machine_sets.records(tx, returned)
    operations.wake(tx, [record.rollout for record in records.values() if record.rollout])
    for name, record in sorted(records.items()):
        owner = record.manifest
        if (budget := owner.disruption) is None:
            continue
        operations.wake_waiting(tx, WaitReason.budget(name), returned[name])
        if budget.one_domain_at_a_time and budget.max_unavailable is not None:
            # The oldest waiter may be of another domain than the one that is down.
            down = availability.standings_against(tx, name, [])
            _wake_domain(tx, owner, [each for each in down if each.coming_back], returned[name])


def _wake_domain(
    tx: Tx, owner: MachineSet, down: Sequence[Standing], most: int | None = None
) -> None:
    """Wake those that wait to stop a machine in the same domain as these."""
    key = owner.disruption and owner.disruption.one_domain_at_a_time
    if key and (domain := next((each.labels[key] for each in down if key in each.labels), None)):
        names = nodes.names(tx, {key: domain})
        operations.wake_waiting_on(tx, WaitReason.budget(owner.name), names, most)
