"""The states of a cluster that questions are asked of. Each is a trial, which the planner makes."""

from collections.abc import Generator, Sequence
from contextlib import contextmanager

from ...models.manifests import MachineSet, Manifest
from ...models.placement import Decision, SetPlan
from ..joint_planner import decide_all
from ..moves.waves import free_claims
from ..node_groups.autoscaler import Autoscaler
from ..planner import decide_within
from ..reports.dry_run import preload
from ..snapshot import Snapshot
from ..wording import agreeing, counted
from .allowance import Allowance

_MOST_WARNINGS = 20


@contextmanager
def at_rest(snapshot: Snapshot) -> Generator[None]:
    """Every move has ended, and every server that was being given up is free."""
    with snapshot.trial():
        unsettled = [m for m in snapshot.machines.values() if m.moving or (m.claims and not m.node)]
        for machine in unsettled:
            free_claims(snapshot, machine, [claim for claim in machine.claims if claim.leaving])
        snapshot.remove_machines([machine.name for machine in unsettled if machine.stopping])
        yield


@contextmanager
def applied(
    snapshot: Snapshot, items: Sequence[Manifest], allowance: Allowance
) -> Generator[list[str]]:
    """Validated manifests are stored, and the sets that wait are planned. Gives the warnings."""
    with at_rest(snapshot):
        refused = preload(snapshot, items)
        given = [item.name for item in items if isinstance(item, MachineSet)]
        waiting = set(snapshot.unsettled()) - refused.keys()
        order = dict.fromkeys([*sorted(waiting.difference(given)), *given])
        plans = settle(snapshot, [name for name in order if name in waiting], allowance)
        warnings = [f"{name}: {error.message}" for name, error in refused.items()]
        warnings += (_left_pending(plan) for plan in plans if plan.pending)
        if len(warnings) > _MOST_WARNINGS:
            warnings[_MOST_WARNINGS:] = [f"and {len(warnings) - _MOST_WARNINGS} more such sets"]
        with at_rest(snapshot):
            yield warnings


def settle(snapshot: Snapshot, sets: Sequence[str], allowance: Allowance) -> list[SetPlan]:
    """Does what a round of the planner would do for these sets. The snapshot must be in a trial."""
    if not sets:
        return []
    Autoscaler().rehearse(snapshot, sets, allowance.solver_seconds / 4)

    def alone(name: str) -> Decision:
        with allowance.solver() as limit:
            return decide_within(snapshot, name, limit)

    decisions = decide_all(snapshot, sets, alone, allowance.solver_seconds / 2)
    for decision in decisions:
        snapshot.apply(decision)
    return [decision.plan for decision in decisions]


def _left_pending(plan: SetPlan) -> str:
    why = f": {plan.reason.message}" if plan.reason else ""
    stay = agreeing(plan.pending, "stays", "stay")
    return f"{counted(plan.pending, 'machine')} of {plan.name} {stay} pending{why}"
