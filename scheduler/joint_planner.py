"""Plans the sets that wait in one cluster together.

Each set is first planned by itself, after those before it, and if all fit those plans stand.
Otherwise the earlier sets keep their numbers of machines, and make room where they can.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..models.placement import Decision
from .checker import check
from .constraints.move_order import blocked_by_decision
from .constraints.problem import Problem, pose, size_of
from .planner import decide_as, waiting_machines
from .plugins.base import PluginError
from .search.greedy import place_greedily
from .search.priority import Share, Sharing, most_alone
from .search.program import TimeLimit
from .snapshot import Snapshot
from .wording import agreeing, listed

SETS_TOGETHER = 500
"""The most that are planned together. The next ones get what these have left."""


class JointPlan(NamedTuple):
    decisions: list[Decision]
    """To be carried out in this order."""
    contested: dict[str, list[str]]
    """For each set whose verdict is `unknown`, the others that compete with it."""


def decide_all(
    snapshot: Snapshot, names: Sequence[str], decide: Callable[[str], Decision], seconds: float
) -> list[Decision]:
    """Plans sets in order of priority, and leaves the snapshot as it was.

    `decide` plans one by itself, on the snapshot as it then is. Sets that shrink go first, since
    they make room.
    """
    names = sorted(names, key=lambda name: not snapshot.must_shrink(name))
    decisions: list[Decision] = []
    with snapshot.trial():
        for start in range(0, len(names), SETS_TOGETHER):
            in_turn: list[Decision] = []
            with snapshot.trial():
                for name in names[start : start + SETS_TOGETHER]:
                    in_turn.append(decide(name))
                    if len(in_turn) < len(names):
                        snapshot.apply(in_turn[-1])
            decisions += reconsider(snapshot, in_turn, seconds).decisions
            for decision in decisions[start:] if len(decisions) < len(names) else ():
                snapshot.apply(decision)
    return decisions


def reconsider(snapshot: Snapshot, decisions: list[Decision], seconds: float) -> JointPlan:
    """Improves decisions that were made one after another. None is applied to the snapshot yet.

    If every set can be placed, every set is. If not, each gets the most machines that leaves the
    sets before it theirs. `seconds` is the solver's time for all of this.
    """
    as_they_are = JointPlan(decisions, {})
    if len(decisions) < 2 or not any(each.plan.pending for each in decisions):
        return as_they_are
    if not any(each.assign or each.plan.verdict == "unknown" for each in decisions):
        return as_they_are
    try:
        with snapshot.trial():
            return _reconsider(snapshot, decisions, TimeLimit(seconds)) or as_they_are
    except PluginError:
        return as_they_are  # It worked for each set in its turn, so those plans are good.


def _reconsider(
    snapshot: Snapshot, decisions: list[Decision], limit: TimeLimit
) -> JointPlan | None:
    shrinking = [each for each in decisions if each.remove]
    for decision in shrinking:
        snapshot.apply(decision)
    growing = [each for each in decisions if not each.remove and not each.plan.error]
    short = {each.plan.name: _problem(snapshot, each) for each in growing if each.plan.pending}
    hopeful = {
        each.plan.name
        for each in growing
        if (problem := short.get(each.plan.name)) and _could_gain(problem, each)
    }
    if not hopeful:
        return None
    parties = [each for each in growing if each.assign or each.plan.name in hopeful]
    names = [each.plan.name for each in parties]
    problems = [short.get(each.plan.name) or _problem(snapshot, each) for each in parties]
    sharing = Sharing(problems, list(map(_share, problems, parties)), limit)
    sharing.run()

    contested = {
        names[index]: [names[other] for other in sharing.rivals(index, range(len(names)))]
        for index, share in enumerate(sharing.shares)
        if not share.proven
    }
    places = {name: index for index, name in enumerate(names)}
    revised = list(shrinking)
    for decision in (each for each in decisions if not each.remove):
        index = places.get(decision.plan.name)
        if index is not None:
            placement, proven = sharing.shares[index]
            if sharing.rearranged or proven != (decision.plan.verdict != "unknown"):
                assign = problems[index].assignment(placement)
                decision = decide_as(snapshot, names[index], assign, limit, proven=proven)
                if len(decision.assign) < len(assign) or check(snapshot, decision):
                    return None  # A plugin, or a move under way, forbids what no rule does.
            decision = _outranked(decision, [names[i] for i in sharing.outranked.get(index, ())])
        snapshot.apply(decision)
        revised.append(decision)
    return JointPlan(revised, contested)


def _problem(snapshot: Snapshot, decision: Decision) -> Problem:
    name = decision.plan.name
    return pose(snapshot, snapshot.sets[name], waiting_machines(snapshot, name))


def _could_gain(problem: Problem, decision: Decision) -> bool:
    """Says whether the set might get more machines, were it the only one."""
    snapshot = problem.request.snapshot
    if most_alone(problem) <= len(decision.assign):
        return False
    if decision.assign or not snapshot.origins:
        return True
    alone = place_greedily(problem)
    blocked = blocked_by_decision(snapshot, decision.plan.name, problem.assignment(alone))
    return not (size_of(alone) and blocked)


def _share(problem: Problem, decision: Decision) -> Share:
    rows, assign = problem.request.nodes.rows, decision.assign
    placement = [
        [rows[assign[name]] for name in cohort.machines if name in assign]
        for cohort in problem.cohorts
    ]
    return Share(placement, decision.plan.verdict != "unknown")


def _outranked(decision: Decision, others: list[str]) -> Decision:
    reason = decision.plan.reason
    if not others or reason is None:
        return decision
    come = agreeing(len(others), "comes", "come")
    message = (
        f"it would get more without {listed(others)}, which {come} first, "
        f"and no arrangement holds them all: {reason.message}"
    )
    reason = reason.model_copy(update={"message": message})
    return decision.model_copy(update={"plan": decision.plan.model_copy(update={"reason": reason})})
