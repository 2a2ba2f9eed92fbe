"""What to create, place or remove so that a machine set has its replicas."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import count, islice

from ..models.errors import Cause
from ..models.manifests import MachineSet
from ..models.placement import Decision, MachineFacts, Reason, SetPlan, Verdict
from .constraints.move_order import blocked_by_decision
from .constraints.problem import Problem, pose
from .diagnosis.reasons import shortfall_reason
from .plugins.base import PluginError
from .search.placement import best_placement
from .search.program import TimeLimit
from .search.shrink import choose_removals
from .snapshot import Snapshot
from .wording import moves_of


def decide(
    snapshot: Snapshot,
    set_name: str,
    *,
    solver_seconds: float = 10,
    remove: Sequence[str] = (),
    keep: Collection[str] = (),
) -> Decision:
    """Plans one set, and leaves the snapshot as it was.

    If the set must shrink, `remove` names the first to go, and `keep` and its `adopt` the last.
    A decision that removes machines may also place pending ones, on the nodes that this frees.
    With the verdict `unknown` it holds the best valid placement found in the time.
    """
    return decide_within(snapshot, set_name, TimeLimit(solver_seconds), remove, keep)


def decide_within(
    snapshot: Snapshot,
    set_name: str,
    limit: TimeLimit,
    remove: Sequence[str] = (),
    keep: Collection[str] = (),
) -> Decision:
    machine_set = snapshot.machine_set(set_name)
    replicas = snapshot.replicas_of(set_name)
    missing = machine_set.replicas - len(replicas)
    new = new_machines(snapshot, set_name, max(missing, 0))
    try:
        if missing >= 0:
            return _grow(snapshot, machine_set, replicas, new, limit)
        return _shrink(snapshot, machine_set, remove, keep, limit)
    except PluginError as error:
        plan = undecided(snapshot, set_name, Cause(code="plugin_error", message=str(error)))
        return Decision(plan=plan, create=[machine.name for machine in new])


def decide_as(
    snapshot: Snapshot, set_name: str, assign: dict[str, str], limit: TimeLimit, *, proven: bool
) -> Decision:
    """The decision that gives a growing set nodes that were found for it. Raises PluginError."""
    machine_set, replicas = snapshot.machine_set(set_name), snapshot.replicas_of(set_name)
    new = new_machines(snapshot, set_name, machine_set.replicas - len(replicas))
    return _grow(snapshot, machine_set, replicas, new, limit, (assign, proven))


def waiting_machines(snapshot: Snapshot, set_name: str) -> list[MachineFacts]:
    """A set's pending machines, then those that it has yet to create."""
    replicas = snapshot.replicas_of(set_name)
    missing = max(snapshot.sets[set_name].replicas - len(replicas), 0)
    pending = [machine for machine in replicas if machine.node is None]
    return pending + new_machines(snapshot, set_name, missing)


def undecided(snapshot: Snapshot, set_name: str, error: Cause) -> SetPlan:
    """The plan of a set that stays as it is, because of an error."""
    homes = [machine.node for machine in snapshot.replicas_of(set_name)]
    return SetPlan(
        name=set_name,
        verdict="infeasible",
        placements=_arrangement(snapshot, homes),
        pending=max(snapshot.sets[set_name].replicas - len(homes), 0) + homes.count(None),
        reason=Reason(message=error.message),
        error=error,
    )


def new_machines(snapshot: Snapshot, set_name: str, number: int) -> list[MachineFacts]:
    """Machines with the lowest unused numbers."""
    names = (f"{set_name}-{index}" for index in count())
    unused = (name for name in names if name not in snapshot.machines)
    return [MachineFacts(name, set_name) for name in islice(unused, number)]


def _shrink(
    snapshot: Snapshot,
    machine_set: MachineSet,
    named: Sequence[str],
    keep: Collection[str],
    limit: TimeLimit,
) -> Decision:
    going = choose_removals(snapshot, machine_set, named, keep, limit)
    with snapshot.trial():
        snapshot.release(going)
        rest = _grow(snapshot, machine_set, snapshot.replicas_of(machine_set.name), [], limit)
    return rest.model_copy(update={"remove": going})


def _grow(
    snapshot: Snapshot,
    machine_set: MachineSet,
    replicas: list[MachineFacts],
    new: list[MachineFacts],
    limit: TimeLimit,
    found: tuple[dict[str, str], bool] | None = None,
) -> Decision:
    waiting = [machine for machine in replicas if machine.node is None] + new
    assign: dict[str, str] = {}
    verdict: Verdict = "placed"
    reason = None
    if waiting:
        problem = pose(snapshot, machine_set, waiting)
        assign, proven = found or _search(problem, limit)
        if blocked := blocked_by_decision(snapshot, machine_set.name, assign):
            assign, verdict = {}, "infeasible"
            reason = Reason(
                message=blocked[0].message,
                conflict=[blocked[0].rule],
                suggestions=[f"wait for {moves_of(blocked[0].machines)} to end"],
            )
        elif len(assign) < len(waiting):
            verdict = "unknown" if not proven else "partial" if assign else "infeasible"
            reason = shortfall_reason(problem, len(assign), limit, proven=proven)
    homes = [*(machine.node for machine in replicas), *assign.values()]
    plan = SetPlan(
        name=machine_set.name,
        verdict=verdict,
        placements=_arrangement(snapshot, homes),
        pending=len(waiting) - len(assign),
        reason=reason,
    )
    return Decision(plan=plan, create=[machine.name for machine in new], assign=assign, remove=[])


def _search(problem: Problem, limit: TimeLimit) -> tuple[dict[str, str], bool]:
    whole = problem.request.machine_set.all_or_nothing
    placement, proven = best_placement(problem, limit, all_or_nothing=whole)
    return problem.assignment(placement), proven


def _arrangement(snapshot: Snapshot, homes: Iterable[str | None]) -> dict[str, int]:
    counts, rows = Counter(filter(None, homes)), snapshot.nodes.rows
    return {node: counts[node] for node in sorted(counts, key=lambda node: rows.get(node, -1))}
