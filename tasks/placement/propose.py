"""Decides for the sets of a round, without locks, and checks each decision."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from ...config.logs import get_logger
from ...control.placement import order
from ...control.snapshot_cache import ClusterCache
from ...models.errors import Cause
from ...models.manifests import MachineSet
from ...models.placement import Decision, Reason, SetPlan, Violation
from ...models.records import SetRecord
from ...scheduler.checker import check, violations
from ...scheduler.joint_planner import JointPlan, reconsider
from ...scheduler.node_groups.autoscaler import explained
from ...scheduler.snapshot import Snapshot
from ..node_groups.scale_up import ScaleUpResult

log = get_logger(__name__)

QUICK_SOLVER_SECONDS = 0.25
"""Longer solves run outside the cluster's lease, so that one hard request starves no other."""


@dataclass
class Proposal:
    record: SetRecord
    manifest: MachineSet
    decision: Decision | None
    """None if it needs a long solve."""
    together: Sequence[str] = ()
    """The sets of that solve in order, if there are several."""
    broken: list[Violation] = field(default_factory=list[Violation])
    """What the set's machines break once it is carried out."""
    provisional: bool = False
    """It leaves machines pending, but was made on a cluster that has changed since."""
    patience_seconds: float | None = None
    """Node groups are about to make room: its placements look again, instead of failing."""

    @property
    def leaves_pending(self) -> bool:
        return bool(self.decision and self.decision.plan.pending)

    @property
    def is_stuck(self) -> bool:
        """Whether it is proven that the machines it leaves pending have nowhere to go."""
        plan = self.decision and self.decision.plan
        proven = plan is not None and plan.verdict in ("partial", "infeasible") and not plan.error
        return proven and not self.provisional and self.patience_seconds is None


def adopt_solutions(cache: ClusterCache, records: Iterable[SetRecord]) -> list[Proposal]:
    """Apply the long solves' answers that still hold. The snapshot must be in a trial."""
    snapshot = cache.snapshot
    answers = [(record, solved) for record in records if (solved := record.solved)]
    # Sets that were solved together are planned again together, or the rest would get first pick.
    overtaken = {
        solved.generation
        for _, solved in answers
        if solved.generation != cache.generation and check(snapshot, solved.decision)
    }
    proposals: list[Proposal] = []
    for record, solved in answers:
        if solved.generation not in overtaken and not check(snapshot, solved.decision):
            decision, stale = solved.decision, solved.generation != cache.generation
            if stale and decision.plan.pending:
                quick = order.decide_for(snapshot, record, QUICK_SOLVER_SECONDS)
                decision = decision if quick.plan.pending else quick
            proposals.append(_proposed(snapshot, record, decision))
            proposals[-1].provisional = stale and proposals[-1].leaves_pending
    return proposals


def propose(
    snapshot: Snapshot, records: Iterable[SetRecord], asked: Collection[str], solver_seconds: float
) -> list[Proposal]:
    """Decide for the sets together, and apply that to the snapshot, which must be in a trial.

    `asked` are the sets that an operation waits for.
    """
    taken: dict[str, SetRecord] = {}
    decisions: list[Decision] = []
    quick_seconds = min(solver_seconds, QUICK_SOLVER_SECONDS)
    with snapshot.trial():
        for record in records:
            if decisions:
                snapshot.apply(decisions[-1])
            taken[record.name] = record
            decisions.append(order.decide_for(snapshot, record, quick_seconds))
    joint = reconsider(snapshot, decisions, min(solver_seconds, order.LEASED_SOLVER_SECONDS))
    waiting = _for_long_solve(joint, asked) if solver_seconds > QUICK_SOLVER_SECONDS else {}
    return [
        Proposal(taken[name], snapshot.sets[name], None, waiting[name])
        if (name := decision.plan.name) in waiting
        else _proposed(snapshot, taken[name], decision)
        for decision in joint.decisions
    ]


def _for_long_solve(joint: JointPlan, asked: Collection[str]) -> dict[str, Sequence[str]]:
    """Return the sets that must wait for the solver, each with the sets of its solve."""
    plans = [each.plan for each in joint.decisions]
    unknown = [plan.name for plan in plans if plan.verdict == "unknown" and not plan.error]
    rivals: set[str] = set()
    for name in unknown:
        # One that has long been pending must not hold up each new request again.
        others = [o for o in joint.contested.get(name, ()) if name in asked or o not in asked]
        rivals.update([name, *others] if others else ())
    together = [plan.name for plan in plans if plan.name in rivals]
    return {**dict.fromkeys(unknown, ()), **dict.fromkeys(together, together)}


def _proposed(snapshot: Snapshot, record: SetRecord, decision: Decision) -> Proposal:
    """Check a decision, and apply it to the snapshot."""
    if refusals := check(snapshot, decision):
        decision = _refused(snapshot, decision, refusals[0])
    snapshot.apply(decision)
    broken = violations(snapshot, [record.name])
    return Proposal(record, snapshot.sets[record.name], decision, broken=broken)


def _refused(snapshot: Snapshot, decision: Decision, refusal: Violation) -> Decision:
    """Return an empty decision for a plan that the checker refused, which shows a bug."""
    name = decision.plan.name
    log.error("the checker refused a plan", machine_set=name, cause=refusal.message)
    message = f"the checker refused the plan: {refusal.message}"
    placed = Counter(each.node for each in snapshot.machines_of(name) if each.node)
    plan = SetPlan(
        name=name,
        verdict="unknown",
        placements=placed,
        pending=max(snapshot.sets[name].replicas - placed.total(), 0),
        reason=Reason(message=message),
        error=Cause(code="internal", message=message),
    )
    return Decision(plan=plan)


def annotate(proposal: Proposal, groups: ScaleUpResult) -> Proposal:
    """Add what node groups are doing for the machines that a proposal leaves pending."""
    decision, name = proposal.decision, proposal.record.name
    if decision is None or not decision.plan.pending or decision.plan.error:
        return proposal
    note = groups.scale_up.unmet.get(name)
    if name in groups.scale_up.awaiting:
        note, proposal.patience_seconds = "a node group is being created for it", 5
    elif groups.outrun or (groups.grew and note is None):
        # Another set got what was taken for this one, so the next round takes more.
        proposal.provisional, proposal.patience_seconds = True, 0
    elif name in groups.on_hold:
        proposal.patience_seconds = 5
    proposal.decision = decision.model_copy(update={"plan": explained(decision.plan, note)})
    return proposal
