"""Where placed machines go when one is moved, their nodes are drained, or their set is mended.

A moving machine holds its old node until the move ends, so what it frees is no target. Rules are
judged on the final arrangement: none that holds may break, and none that is broken may get worse.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from ...models.errors import Conflict
from ...models.fields import natural_key
from ...models.placement import MachineFacts, Relocation, Stuck, Violation
from ..checker import check_moves, violations, why_unmovable
from ..constraints.filters import Filter
from ..constraints.problem import Problem, pose
from ..diagnosis.reasons import shortfall_reason
from ..plugins.base import PluginError
from ..search.greedy import place_greedily
from ..search.program import TimeLimit
from ..snapshot import Snapshot
from ..wording import listed
from .move_solver import Moves, solve_moves

_RULES = ("affinity_group:", "spread:", "power_limit:")
_OUT_OF_TIME = "the solver ran out of time; a move may still be possible"
_RESIZE_FIRST = "; a move takes no spare node, so resize a node group first"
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
        if not (broken := _plugin_failure(snapshot, mover)):
            moves, proven = relocate(snapshot, [mover], TimeLimit(solver_seconds), elsewhere)
            if moves:
                return Relocation(moves=moves)
            broken = None if proven else _OUT_OF_TIME
        refusal = Conflict(broken, code="unschedulable") if broken else _refusal(snapshot, mover)
    elif found := check_moves(snapshot, {machine: to}):
        refusal = _refusal_of(found)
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
        movers, reasons = _movable(snapshot, machines)
        moves, proven = relocate(snapshot, movers, TimeLimit(solver_seconds))
        snapshot.apply_moves(moves)
        alike: dict[object, str] = {}
        for machine in movers:
            if machine.name not in moves:
                kind = machine.machine_set, machine.joined, machine.node
                if kind not in alike:
                    alike[kind] = _refusal(snapshot, machine).message if proven else _OUT_OF_TIME
                reasons[machine.name] = alike[kind]
    return _relocation(moves, machines, reasons)


def plan_rebalance(
    snapshot: Snapshot, set_name: str, *, solver_seconds: float, leave: Collection[str] = ()
) -> Relocation:
    """The fewest moves that mend the set's hard rules, or come as near as any can."""
    snapshot.machine_set(set_name)
    if not violations(snapshot, [set_name]):
        return Relocation()
    machines = [machine for machine in snapshot.replicas_of(set_name) if machine.node]
    movers, reasons = _movable(snapshot, [each for each in machines if each.name not in leave])
    moves, proven = solve_moves(_problems(snapshot, movers), "mend", TimeLimit(solver_seconds))
    with snapshot.trial():
        snapshot.apply_moves(moves)
        remaining = violations(snapshot, [set_name])
    why = "no further move to a free node that fits helps" if proven else _OUT_OF_TIME
    stuck: dict[str, str] = {}
    for violation in remaining:
        for name in violation.machines:
            if name not in moves and name not in leave:
                stuck.setdefault(name, f"{violation.message}; {reasons.get(name, why)}")
    return _relocation(moves, machines, stuck)


def relocate(
    snapshot: Snapshot,
    machines: Sequence[MachineFacts],
    limit: TimeLimit,
    targets: Filter | None = None,
) -> Moves:
    """New nodes for as many of `machines` as can have one. Greedy goes first."""
    greedy = _greedy_moves(snapshot, machines, targets)
    if check_moves(snapshot, greedy):
        greedy = {}
    if len(greedy) == len(machines):
        return Moves(greedy, proven=True)
    exact = solve_moves(_problems(snapshot, machines, targets), "evacuate", limit)
    return exact if len(exact.moves) > len(greedy) else Moves(greedy, exact.proven)


def _by_set(machines: Iterable[MachineFacts]) -> list[list[MachineFacts]]:
    found: dict[str, list[MachineFacts]] = {}
    for machine in machines:
        found.setdefault(machine.machine_set, []).append(machine)
    return list(found.values())


def _problems(
    snapshot: Snapshot, machines: Iterable[MachineFacts], targets: Filter | None = None
) -> list[Problem]:
    problems = [
        pose(snapshot, snapshot.sets[own[0].machine_set], own, moving=True)
        for own in _by_set(machines)
    ]
    return [problem.within(targets) for problem in problems] if targets else problems


def _greedy_moves(
    snapshot: Snapshot, machines: Sequence[MachineFacts], targets: Filter | None
) -> dict[str, str]:
    """As if all of them were new. It knows nothing of what they leave, so it must be checked."""
    moves: dict[str, str] = {}
    with snapshot.trial():
        snapshot.lift(machine.name for machine in machines)
        for own in _by_set(machines):
            (problem,) = _problems(snapshot, own, targets)
            found = problem.assignment(place_greedily(problem))
            snapshot.apply_moves(found)
            moves |= found
    return moves


def _movable(
    snapshot: Snapshot, machines: Iterable[MachineFacts]
) -> tuple[list[MachineFacts], dict[str, str]]:
    """Those that a search may move, and why not each of the others."""
    movers: list[MachineFacts] = []
    reasons: dict[str, str] = {}
    failures: dict[str, str | None] = {}
    for machine in machines:
        if reason := why_unmovable(snapshot, machine.name):
            reasons[machine.name] = f"{machine.name} {reason}"
            continue
        if machine.machine_set not in failures:
            failures[machine.machine_set] = _plugin_failure(snapshot, machine)
        if failure := failures[machine.machine_set]:
            reasons[machine.name] = failure
        else:
            movers.append(machine)
    return movers, reasons


def _plugin_failure(snapshot: Snapshot, machine: MachineFacts) -> str | None:
    """Found by a trial, so that one set's broken plugin does not hold up the others."""
    try:
        _greedy_moves(snapshot, [machine], None)
    except PluginError as error:
        return str(error)
    return None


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
        (problem,) = _problems(snapshot, [machine], _elsewhere(snapshot, machine))
        best = problem.assignment(place_greedily(problem))
        if not best:
            reason = shortfall_reason(problem, 0, TimeLimit(0), proven=True)
            code = "rule_violation" if reason.conflict else "unschedulable"
            hint = _RESIZE_FIRST if snapshot.node_groups and "spare" in reason.rejected else ""
            return Conflict(reason.message + hint, code=code)
    return _refusal_of(check_moves(snapshot, best))


def _blocking_moves(snapshot: Snapshot, mover: MachineFacts, to: str | None) -> Iterator[str]:
    """The moves in progress without which, or after which, this one could be made."""

    def possible_with(others: Iterable[MachineFacts]) -> bool:
        with snapshot.trial():
            snapshot.put_machines(others)
            elsewhere = _elsewhere(snapshot, mover)
            moves = {mover.name: to} if to else _greedy_moves(snapshot, [mover], elsewhere)
            return bool(moves) and not check_moves(snapshot, moves)

    moving = [machine for machine in snapshot.machines.values() if machine.moving]
    if not moving or _plugin_failure(snapshot, mover):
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


def _relocation(
    moves: dict[str, str], machines: Sequence[MachineFacts], reasons: dict[str, str]
) -> Relocation:
    return Relocation(
        moves={machine.name: moves[machine.name] for machine in machines if machine.name in moves},
        stuck=[
            Stuck(machine=machine.name, node=machine.node or "", reason=reasons[machine.name])
            for machine in machines
            if machine.name in reasons
        ],
    )
