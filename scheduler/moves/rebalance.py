"""The fewest moves that mend a set's rules: the hard ones first, then the soft ones by rank."""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType

import numpy as np

from ...models.manifests import AffinityGroup, MachineSet
from ...models.placement import MachineFacts, Relocation, Violation
from ..checker import violations
from ..constraints.problem import Problem
from ..constraints.rules import PowerCap
from ..search.program import TimeLimit
from ..snapshot import Snapshot
from .move_solver import Goal, Moves, solve_moves
from .movers import OUT_OF_TIME, movable, problems_of, relocation_of
from .parties import Freed
from .waves import check_wave, finish_wave, vacate

_NOBODY: Mapping[str, str] = MappingProxyType({})


def plan_rebalance(
    snapshot: Snapshot, set_name: str, *, solver_seconds: float, leave: Mapping[str, str] = _NOBODY
) -> Relocation:
    """Mend the set's rules, or come as near as any moves can. `leave` says why some must stay."""
    snapshot.machine_set(set_name)
    hard, soft = violations(snapshot, [set_name]), soft_violations(snapshot, set_name)
    if not hard and not soft:
        return Relocation()
    machines = [machine for machine in snapshot.replicas_of(set_name) if machine.node]
    movers, reasons = movable(snapshot, [each for each in machines if each.name not in leave])
    reasons |= {name: f"{name} cannot move: {why}" for name, why in leave.items()}
    found = _search(snapshot, movers, solver_seconds, hard=bool(hard), soft=bool(soft))
    with snapshot.trial():
        for wave in found.waves:
            finish_wave(snapshot, wave)
        if found.waves:
            hard, soft = violations(snapshot, [set_name]), soft_violations(snapshot, set_name)
    moved = {name for wave in found.waves for name in wave}
    why = "no further move to a free node that fits helps" if found.proven else OUT_OF_TIME
    stuck: dict[str, str] = {}
    for violation in hard:
        for name in violation.machines:
            if name not in moved:
                stuck.setdefault(name, f"{violation.message}; {reasons.get(name, why)}")

    def explained(violation: Violation) -> Violation:
        held = (reasons[name] for name in violation.machines if name in reasons)
        return violation.model_copy(update={"message": f"{violation.message}; {next(held, why)}"})

    planned = relocation_of(found.waves, machines, stuck)
    return planned.model_copy(update={"unmended": list(map(explained, hard + soft))})


def soft_violations(snapshot: Snapshot, set_name: str) -> list[Violation]:
    """What the checker would find, were each soft rule of the set and its groups hard in turn."""
    hardened = list(_hardened(snapshot, snapshot.sets[set_name]))
    known = violations(snapshot, [set_name]) if hardened else []
    found: list[Violation] = []
    for rule, manifest in hardened:
        with snapshot.trial():
            snapshot.put(manifest)
            broken = violations(snapshot, [set_name])
        found += (each for each in broken if each.rule == rule and each not in known)
    return found


def _hardened(
    snapshot: Snapshot, machine_set: MachineSet
) -> Iterator[tuple[str, MachineSet | AffinityGroup]]:
    hard = {"enforcing": True}
    replicas = snapshot.replicas_of(machine_set.name)
    names = snapshot.groups.keys() & {g for m in replicas for g in snapshot.groups_of(m.name)}
    for group in map(snapshot.group, sorted(names)):
        rule = f"affinity_group:{group.name}"
        if group.policy and not group.enforcing:
            yield rule, group.model_copy(update=hard)
        if group.node_rule and not group.node_rule.enforcing:
            node_rule = group.node_rule.model_copy(update=hard)
            yield rule, group.model_copy(update={"node_rule": node_rule})
    for spread in machine_set.spread:
        if not spread.enforcing:
            spreads = [*machine_set.spread, spread.model_copy(update=hard)]
            yield (
                f"spread:{spread.topology_key}",
                machine_set.model_copy(update={"spread": spreads}),
            )


def _search(
    snapshot: Snapshot, movers: Sequence[MachineFacts], seconds: float, *, hard: bool, soft: bool
) -> Moves:
    """Tries the fullest question first. One that runs out of time leaves half for a simpler one."""
    if not movers:
        return Moves([], proven=True)
    (problem,) = problems_of(snapshot, movers)
    freed = _freed(snapshot, problem, movers)
    questions: list[tuple[Goal, Freed | None]] = [("mend", freed)] if freed else []
    questions.append(("mend", None))
    if hard and (soft or problem.preferences):
        questions.append(("mend_hard", None))
    limit, proven = TimeLimit(seconds), True
    limit.start()
    for goal, reused in questions[:-1]:
        found = solve_moves([problem], goal, TimeLimit(limit.seconds_left / 2), reused)
        if found.proven and _is_sound(snapshot, found.waves):
            return Moves(found.waves, proven)
        proven &= found.proven
        snapshot.nodes.refresh()
    found = solve_moves([problem], questions[-1][0], limit)
    # Short of a proof, some of the moves may be needless. Only a hard rule is worth that.
    return Moves(found.waves if hard or found.proven else [], proven and found.proven)


def _freed(snapshot: Snapshot, problem: Problem, movers: Sequence[MachineFacts]) -> Freed | None:
    """What the movers would free, or None if waiting for that cannot help.

    Like machines gain nothing from each other's nodes: either could go straight to the free one.
    """
    demand, nodes = problem.request.demand, snapshot.nodes
    caps = [rule for rule in problem.rules if isinstance(rule, PowerCap)]
    short_of_watts = demand.exclusive and any(
        cap.drawn_watts.max() + len(movers) * cap.added_watts.max() > cap.max_watts for cap in caps
    )
    if len(movers) < 2 or (len(problem.cohorts) < 2 and not short_of_watts):
        return None
    drawing = nodes.drawing.copy()
    with snapshot.trial():
        vacate(snapshot, [machine.name for machine in movers])
        (emptied,) = problems_of(snapshot, movers)
        slots, watts = emptied.slots, nodes.watts() * (drawing & ~snapshot.nodes.drawing)
    for claim in (claim for machine in movers for claim in machine.claims):
        # A claim from before its flavor was edited does not free the room of one machine.
        alike = claim.exclusive or claim.resources == demand.resources
        if claim.exclusive != demand.exclusive or not alike:
            slots[nodes.rows[claim.node]] = watts[nodes.rows[claim.node]] = 0
    nodes.refresh()  # `problem` reads the columns, which the trial has left out of date.
    return Freed(slots, watts if demand.exclusive else np.zeros_like(watts))


def _is_sound(snapshot: Snapshot, waves: Sequence[Mapping[str, str]]) -> bool:
    """The solver holds each wave to the first arrangement, and the checker to the one before."""
    with snapshot.trial():
        for wave in waves:
            if check_wave(snapshot, wave):
                return False
            finish_wave(snapshot, wave)
    return True
