"""Why a set is pending, or where it could grow, node by node."""

from itertools import chain, islice, zip_longest

import numpy as np

from ...models.errors import NotFound, did_you_mean
from ...models.explanation import Explanation, NodeReason, NodeVerdict
from ...models.placement import NodeFacts, Reason, SetPlan
from ..constraints.filters import Filter
from ..constraints.pools import within_reach
from ..constraints.problem import Problem, pose, size_of
from ..diagnosis.reasons import shortfall_reason
from ..diagnosis.rejections import hurdles, rejections, tally
from ..planner import decide_within, new_machines, waiting_machines
from ..plugins.base import PluginError
from ..search.placement import best_placement, can_place
from ..search.program import TimeLimit
from ..snapshot import Snapshot
from ..wording import counted

SHOWN_NODES = 50


def explain(
    snapshot: Snapshot, set_name: str, node: str | None = None, *, solver_seconds: float
) -> Explanation:
    """Reasons for `node`, or for a sample of nodes that has every kind of reason in it."""
    if node is not None and snapshot.node(node) is None:
        hint = did_you_mean(node, snapshot.nodes.names)
        raise NotFound(f"node {node} was not found on cluster {snapshot.cluster}{hint}")
    limit = TimeLimit(solver_seconds)
    decision = decide_within(snapshot, set_name, limit)
    try:
        with snapshot.trial():
            snapshot.release(decision.remove)
            return _explain(snapshot, decision.plan, node, limit)
    except PluginError as error:
        return Explanation(name=set_name, plan=decision.plan, message=str(error), fitting_nodes=0)


def _explain(snapshot: Snapshot, plan: SetPlan, node: str | None, limit: TimeLimit) -> Explanation:
    machine_set, waiting = snapshot.machine_set(plan.name), waiting_machines(snapshot, plan.name)
    problem = pose(snapshot, machine_set, waiting or new_machines(snapshot, plan.name, 1))
    if waiting:
        reason = plan.reason or Reason(message=f"{counted(len(waiting), 'machine')} can be placed")
    else:
        reason = _one_more(problem, limit)

    nodes, (found, fitting) = snapshot.nodes, rejections(problem)
    if node is None:
        kinds = [np.flatnonzero(fitting), *(rejection.rows for rejection in found)]
        in_turn = chain.from_iterable(zip_longest(*(rows[:SHOWN_NODES].tolist() for rows in kinds)))
        rows = sorted(islice((row for row in in_turn if row is not None), SHOWN_NODES))
    else:
        rows = [nodes.rows[node]]
    filters = hurdles(problem)
    return Explanation(
        name=plan.name,
        plan=plan,
        message=reason.message,
        fitting_nodes=int(fitting.sum()),
        rejected=tally(found),
        conflict=reason.conflict,
        suggestions=reason.suggestions,
        nodes=[_verdict(filters, nodes.at(row)) for row in rows],
        more_nodes=len(nodes) - len(rows) if node is None else 0,
    )


def _one_more(problem: Problem, limit: TimeLimit) -> Reason:
    placement, proven = best_placement(problem, limit, all_or_nothing=False)
    if size_of(placement):
        node = problem.request.nodes.names[placement[0][0]]
        return Reason(message=f"all machines are placed; one more would go to {node}")
    spares = within_reach(problem.request.snapshot)
    if spares.any() and can_place(problem.borrowing(spares), 1, limit):
        return Reason(
            message="all machines are placed; a node group would take a spare node for one more"
        )
    reason = shortfall_reason(problem, 0, limit, proven=proven)
    message = f"all machines are placed; one more would not be: {reason.message}"
    return reason.model_copy(update={"message": message})


def _verdict(filters: list[Filter], node: NodeFacts) -> NodeVerdict:
    reasons: dict[str, NodeReason] = {}
    for each in filters:
        if each.name not in reasons and (message := each.why_not(node)):
            reasons[each.name] = NodeReason(rule=each.name, message=message)
    return NodeVerdict(name=node.manifest.name, fits=not reasons, reasons=list(reasons.values()))
