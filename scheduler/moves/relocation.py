"""Where placed machines go when one is moved, or when their nodes are drained.

Rules are judged on the final arrangement: none that holds may break, and none that is broken may
get worse.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

import numpy as np

from ...models.errors import Conflict
from ...models.fields import natural_key
from ...models.placement import MachineFacts, Relocation, Violation
from ..checker import why_unmovable
from ..constraints.filters import Filter
from ..constraints.rules import TEAM_QUOTA, Intake
from ..diagnosis.reasons import shortfall_reason
from ..search.greedy import place_greedily
from ..search.program import TimeLimit
from ..snapshot import Snapshot
from ..wording import listed
from .movers import (
    OUT_OF_TIME,
    greedy_moves,
    movable,
    plugin_failure,
    problems_of,
    relocate,
    relocation_of,
)
from .waves import check_wave, enter_groups, spares_taken

_RULES = ("affinity_group:", "spread:", "locality:", "power_limit:", TEAM_QUOTA)
_NO_SPARE = "; no node group can take a spare node that fits"
_MOST_REASONS = 20
"""For so many of a set's machines a drain works out why they stay. Each costs a plan."""
_MOST_SUSPECTS = 50
"""How many moves in progress are tried as the cause of a refusal."""


def plan_move(
    snapshot: Snapshot, machine: str, to: str | None, *, solver_seconds: float
) -> Relocation:
    """One move, to the best node or the named one. Raises Conflict, or NotFound."""
    mover = snapshot.machine(machine)
    if to is not None:
        snapshot.known_node(to)
    if reason := why_unmovable(snapshot, machine, to):
        raise Conflict(f"{machine} {reason}", code="unschedulable")
    if to is None:
        elsewhere = _elsewhere(snapshot, mover)
        if not (broken := plugin_failure(snapshot, mover)):
            found = relocate(snapshot, [mover], TimeLimit(solver_seconds), elsewhere)
            if found.moves:
                return Relocation(moves=found.moves)
            broken = None if found.proven else OUT_OF_TIME
        refusal = Conflict(broken, code="unschedulable") if broken else _refusal(snapshot, mover)
    elif violations := check_wave(snapshot, {machine: to}):
        refusal = _refusal_of(violations)
    else:
        return Relocation(moves={machine: to})
    message = f"{machine} cannot move{f' to {to}' if to else ''}: {refusal.message}"
    raise Conflict("; ".join([message, *_blocking_moves(snapshot, mover, to)]), code=refusal.code)


def plan_evacuation(
    snapshot: Snapshot,
    nodes: Collection[str],
    *,
    solver_seconds: float,
    leave: Collection[str] = (),
) -> Relocation:
    """Move as many machines as can be moved off `nodes`, but for those in `leave`."""
    drained = [snapshot.known_node(name) for name in nodes]
    claims = (each for name in nodes for each in snapshot.nodes.claims_on(name))
    names = {machine for machine, claim in claims if not claim.leaving}.difference(leave)
    machines = [snapshot.machine(name) for name in sorted(names, key=natural_key)]
    with snapshot.trial():
        snapshot.put_nodes(replace(node, draining=True) for node in drained if not node.draining)
        movers, reasons = movable(snapshot, machines)
        found = relocate(snapshot, movers, TimeLimit(solver_seconds))
        if staying := [machine for machine in movers if machine.name not in found.moves]:
            enter_groups(snapshot, spares_taken(snapshot, found.moves.values()))
            snapshot.apply_moves(found.moves)
            if found.proven:
                reasons |= _why_staying(snapshot, staying)
            else:
                reasons |= {machine.name: OUT_OF_TIME for machine in staying}
    return relocation_of(found.waves, machines, reasons)


def _why_staying(snapshot: Snapshot, machines: Iterable[MachineFacts]) -> dict[str, str]:
    reasons: dict[str, str] = {}
    known: dict[tuple[str, frozenset[str]], dict[str | None, str]] = {}
    for machine in machines:
        by_node = known.setdefault((machine.machine_set, machine.joined), {})
        if machine.node not in by_node and len(by_node) < _MOST_REASONS:
            by_node[machine.node] = _refusal(snapshot, machine).message
        first_node, first = next(iter(by_node.items()))
        reasons[machine.name] = by_node.get(machine.node, f"as on {first_node}, {first}")
    return reasons


def _elsewhere(snapshot: Snapshot, machine: MachineFacts) -> Filter:
    nodes, home = snapshot.nodes, machine.node or ""
    return Filter(
        "own_node",
        "that it is leaving",
        lambda: np.arange(len(nodes)) != nodes.rows[home],
        lambda node: "is the node that it is leaving" if node.manifest.name == home else None,
    )


def _refusal_of(found: list[Violation]) -> Conflict:
    by_rule = any(violation.rule.startswith(_RULES) for violation in found)
    message = "; ".join(violation.message for violation in found)
    return Conflict(message, code="rule_violation" if by_rule else "unschedulable")


def _refusal(snapshot: Snapshot, machine: MachineFacts) -> Conflict:
    """Why a machine that a search has left where it is has nowhere to go."""
    with snapshot.trial():
        snapshot.lift([machine.name])
        (problem,) = problems_of(snapshot, [machine], _elsewhere(snapshot, machine))
        # One machine needs one spare at most, for which any group that offers it has room.
        problem = replace(problem, rules=[r for r in problem.rules if not isinstance(r, Intake)])
        best = problem.assignment(place_greedily(problem))
        if not best:
            reason = shortfall_reason(problem, 0, TimeLimit(0), proven=True)
            code = "rule_violation" if reason.conflict else "unschedulable"
            hint = _NO_SPARE if snapshot.node_groups and "spare" in reason.rejected else ""
            return Conflict(reason.message + hint, code=code)
    return _refusal_of(check_wave(snapshot, best))


def _blocking_moves(snapshot: Snapshot, mover: MachineFacts, to: str | None) -> Iterator[str]:
    """The moves in progress without which, or after which, this one could be made."""

    def possible_with(others: Iterable[MachineFacts]) -> bool:
        with snapshot.trial():
            snapshot.put_machines(others)
            elsewhere = _elsewhere(snapshot, mover)
            moves = {mover.name: to} if to else greedy_moves(snapshot, [mover], elsewhere)
            return bool(moves) and not check_wave(snapshot, moves)

    moving = [machine for machine in snapshot.machines.values() if machine.moving]
    if not moving or plugin_failure(snapshot, mover):
        return
    moving.sort(key=lambda each: (each.machine_set != mover.machine_set, natural_key(each.name)))
    for other in moving[:_MOST_SUSPECTS]:
        if possible_with([_unmoved(other)]):
            yield f"the move of {other.name} to {other.node} blocks it"
            return
        if possible_with([_arrived(other)]):
            yield f"the move of {other.name} to {other.node} blocks it until it ends"
            return
    if possible_with(map(_unmoved, moving)):
        yield f"the moves of {listed(each.name for each in moving)} block it"


def _unmoved(machine: MachineFacts) -> MachineFacts:
    old = [claim for claim in machine.claims if claim.leaving][-1]
    return replace(machine, claims=(replace(old, leaving=False, returnable=False),))


def _arrived(machine: MachineFacts) -> MachineFacts:
    return replace(machine, claims=tuple(claim for claim in machine.claims if not claim.leaving))
