"""Whether each failure domain's machines could all be placed again, were it lost."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ...models.capacity import DomainHeadroom, Headroom
from ...models.errors import Invalid
from ...models.fields import NODE_KEY
from ..constraints.problem import Problem, size_of
from ..constraints.rules import Intake
from ..diagnosis.reasons import shortfall_reason
from ..moves.waves import enter_groups, spares_taken
from ..plugins.base import PluginError
from ..reports.state import require_labels
from ..search.joint_solver import Ask
from ..search.placement import can_place
from ..search.program import TimeLimit
from ..snapshot import Snapshot
from ..wording import counted
from .allowance import Allowance
from .outages import Outage, Replacements, during, outages_of, pose_all, survivors
from .packing import pack
from .what_if import at_rest

_SETS_EXPLAINED = 3
_LEAST_SHARE = 0.1
"""Of the solver's time, what a domain gets however many others wait. Thinner shares settle none."""


class Verdict(NamedTuple):
    fits: bool | None
    assign: dict[str, str]
    """The new nodes of as many lost machines as could have one."""
    final: bool
    """More time would not change it."""
    doubt: str = "the solver ran out of time"


_NOT_REACHED = Verdict(None, {}, True, "time ran out before its turn")


def headroom(snapshot: Snapshot, key: str, allowance: Allowance) -> Headroom:
    """Judges the cluster as it will be once its moves and stops have ended. Raises Invalid."""
    if key != NODE_KEY and not len(snapshot.nodes):
        raise Invalid(f"cluster {snapshot.cluster} has no nodes")
    require_labels([snapshot], [key])
    with at_rest(snapshot):
        outages, replacements = outages_of(snapshot, key), Replacements(snapshot)
        verdicts = [
            _NOT_REACHED
            if outage.machines and allowance.is_spent
            else _judge(snapshot, replacements, outage, TimeLimit(0))
            for outage in outages
        ]
        # The solver comes second, so that no hard domain keeps an easy one from its answer.
        open_ones = [index for index, verdict in enumerate(verdicts) if not verdict.final]
        open_ones.sort(key=lambda index: verdicts[index].fits is not None)
        for done, index in enumerate(open_ones):
            if allowance.solver_seconds:
                with allowance.solver(max(1 / (len(open_ones) - done), _LEAST_SHARE)) as limit:
                    verdicts[index] = _judge(snapshot, replacements, outages[index], limit)
        each = zip(outages, verdicts, strict=True)
        return Headroom(items=[report(snapshot, *pair, allowance) for pair in each])


def weakest(snapshot: Snapshot, key: str, allowance: Allowance) -> tuple[Outage, Verdict] | None:
    """A domain that is not known to fit, or None if all do. The snapshot must be at rest."""
    replacements = Replacements(snapshot)
    for outage in sorted(outages_of(snapshot, key), key=lambda outage: -outage.size):
        if outage.machines and allowance.is_spent:
            return outage, _NOT_REACHED
        verdict = _judge(snapshot, replacements, outage, TimeLimit(0))
        if verdict.fits is None:
            with allowance.solver() as limit:
                verdict = _judge(snapshot, replacements, outage, limit)
        if not verdict.fits:
            return outage, verdict
    return None


def _judge(
    snapshot: Snapshot, replacements: Replacements, outage: Outage, limit: TimeLimit
) -> Verdict:
    if not outage.machines:
        return Verdict(True, {}, True)
    try:
        if (problems := replacements.problems(outage)) is not None:
            return _verdict(problems, limit)
        with during(snapshot, outage):
            return _verdict(pose_all(snapshot, outage.machines), limit)
    except PluginError as error:
        return Verdict(None, {}, True, str(error))


def _verdict(problems: Sequence[Problem], limit: TimeLimit) -> Verdict:
    wanted = sum(problem.wanted for problem in problems)
    found = pack([Ask(problem, 0, problem.wanted) for problem in problems], limit)
    fits = True if found.size == wanted else False if found.most < wanted else None
    placed = list(zip(problems, found.placements or (), strict=False))
    whole = [
        problem
        for problem, placement in placed
        if size_of(placement) == problem.wanted or not problem.request.machine_set.all_or_nothing
    ]
    if len(whole) < len(problems):
        # A set that takes all or nothing leaves its part to the others.
        rest = _verdict(whole, limit) if whole else Verdict(True, {}, True)
        return Verdict(fits, rest.assign, found.proven and rest.final)
    assign = {
        m: n for problem, placement in placed for m, n in problem.assignment(placement).items()
    }
    return Verdict(fits, assign, found.proven)


def report(
    snapshot: Snapshot, outage: Outage, verdict: Verdict, allowance: Allowance
) -> DomainHeadroom:
    if verdict.fits is not False:
        reason = None if verdict.fits else verdict.doubt
        return DomainHeadroom(domain=outage.domain, fits=verdict.fits, reason=reason)
    counts = {
        name: sum(machine.name not in verdict.assign for machine in machines)
        for name, machines in outage.machines.items()
    }
    stranded = {name: count for name, count in counts.items() if count}
    clauses = ["time ran out for finding why"]
    if not allowance.is_spent:
        clauses = _why_stranded(snapshot, outage, verdict, list(stranded))
    if not verdict.final:
        clauses.append("the solver ran out of time, so fewer may be stranded")
    return DomainHeadroom(
        domain=outage.domain, fits=False, stranded=stranded, reason="; ".join(clauses)
    )


def _why_stranded(
    snapshot: Snapshot, outage: Outage, verdict: Verdict, sets: list[str]
) -> list[str]:
    """What stands in the way of each set, once all that can be placed again have been."""
    clauses: list[str] = []
    with during(snapshot, outage):
        enter_groups(snapshot, spares_taken(snapshot, verdict.assign.values()))
        snapshot.apply_moves(verdict.assign)
        for name in sets[:_SETS_EXPLAINED]:
            left = [each for each in outage.machines[name] if each.name not in verdict.assign]
            (problem,) = pose_all(snapshot, {name: left})
            clauses.append(f"{name}: {why_short(problem.within(survivors(snapshot, outage)), 0)}")
    if more := sets[_SETS_EXPLAINED:]:
        clauses.append(f"and {counted(len(more), 'more set')}")
    return clauses


def why_short(problem: Problem, placed: int) -> str:
    """Why no more than `placed` of its machines fit."""
    rules = [rule for rule in problem.rules if not isinstance(rule, Intake)]
    unlimited = replace(problem, rules=rules, preferences=[])
    if len(rules) < len(problem.rules) and can_place(unlimited, problem.wanted, TimeLimit(0)):
        return "more spares are needed than the max_size of their node groups allows"
    return shortfall_reason(unlimited, placed, TimeLimit(0), proven=True, advise=False).message
