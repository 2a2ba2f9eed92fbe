"""Verifies decisions and audits placed machines, in plain loops that share nothing with a search.

Only what cannot be known without looking at the whole fleet comes from the columns: which domains
are eligible for spread, and which nodes are on a power supply.

What is added must keep the rules in two arrangements: the final one, with every move done, and the
settled one, with every unfinished move rolled back.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from math import ceil

import numpy as np

from ..models.fields import NODE_KEY, natural_key
from ..models.manifests import AffinityGroup, MachineSet, Node, Spread
from ..models.placement import Decision, Violation
from ..models.teams import Team
from .columns import Mask
from .constraints.filters import (
    Filter,
    fit_filters,
    node_rule_breach,
    passing,
    room_filters,
    state_filters,
    team_filters,
)
from .constraints.locality import SEGMENT, WITHIN, path_of
from .constraints.move_order import blocked_by_decision, blocked_by_join
from .constraints.policy import pipeline_of
from .constraints.problem import suitable_nodes
from .constraints.rules import TEAM_QUOTA
from .nodes import Domain, domain_name, domain_of, usage
from .plugins.base import PluginError
from .request import Request
from .snapshot import Snapshot
from .wording import counted, if_rolled_back, listed

Homes = Mapping[str, Node]
"""The node of each of some machines."""
DomainsOf = Callable[[Node], Iterable[Domain | None]]


def check(snapshot: Snapshot, decision: Decision) -> list[Violation]:
    """Empty if `decision` may be committed on `snapshot`, which may be newer than it."""
    found = list(_stale(snapshot, decision))
    if not found and decision.assign:
        with snapshot.trial():
            snapshot.release(decision.remove)
            try:
                found = list(_additions(snapshot, snapshot.sets[decision.plan.name], decision))
                found = found or blocked_by_decision(snapshot, decision.plan.name, decision.assign)
            except PluginError as error:
                found = [Violation(rule=f"plugin:{error.plugin}", message=str(error))]
    return [_attributed(snapshot, violation, decision.plan.name) for violation in found]


def check_moves(snapshot: Snapshot, moves: Mapping[str, str]) -> list[Violation]:
    """Empty if the machines may all move to these nodes. `snapshot` may be newer than the plan.

    Each target passes every filter, and in the final arrangement no hard rule is worse off.
    """
    found = [
        Violation(rule="machine", message=f"{machine} {reason}", machines=[machine])
        for machine, node in moves.items()
        if (reason := why_unmovable(snapshot, machine, node))
    ]
    if not found:
        try:
            found = _moves(snapshot, moves)
        except PluginError as error:
            found = [Violation(rule=f"plugin:{error.plugin}", message=str(error))]
    return [_attributed(snapshot, violation) for violation in found]


def why_unmovable(snapshot: Snapshot, name: str, to: str | None = None) -> str | None:
    """What forbids a move before any filter or rule is asked. It follows the machine's name."""
    machine = snapshot.machines.get(name)
    if machine is None:
        return "is gone"
    if machine.stopping or machine.machine_set not in snapshot.sets:
        return "is stopping"
    if machine.node is None or snapshot.node(machine.node) is None:
        return "has no node to move from"
    if machine.moving:
        return f"is already moving to {machine.node}"
    if to == machine.node:
        return f"is already on {to}"
    if to is not None and snapshot.node(to) is None:
        return f"cannot go to {to}, which is not a node of cluster {snapshot.cluster}"
    return None


def overdrawn(snapshot: Snapshot, assign: Mapping[str, str]) -> list[Violation]:
    """The power limits that machines on these nodes would take over their `max_watts`."""
    return list(_power(snapshot, _homes(snapshot, assign)))


def beyond_team(
    snapshot: Snapshot, machine_set: MachineSet, assign: Mapping[str, str]
) -> list[Violation]:
    """What new machines on these nodes would break of their team's `selector` and `max_nodes`."""
    added = _homes(snapshot, assign)
    outside = _filtered_out(snapshot, team_filters(snapshot, machine_set), added)
    return [*outside, *_quota(snapshot, machine_set, added)]


def check_join(snapshot: Snapshot, group: str, machine: str) -> list[Violation]:
    """Empty if the machine may join. A pending one may: its placement will obey the group."""
    rules, home = snapshot.group(group), snapshot.machine(machine).node
    if snapshot.machine(machine).stopping:
        return [Violation(rule="machine", message=f"{machine} is stopping", machines=[machine])]
    if group in snapshot.groups_of(machine):
        return []

    def judge(homes: Homes) -> list[Violation]:
        members = {name: node for name, node in homes.items() if name != machine}
        return _group(rules, members, {machine: homes[machine]} if machine in homes else {})

    found = _in_both(snapshot, {**snapshot.members_of(group), machine: home}, judge)
    found = found or blocked_by_join(snapshot, group, machine)
    return [_attributed(snapshot, violation) for violation in found]


def violations(snapshot: Snapshot, sets: Iterable[str] | None = None) -> list[Violation]:
    """What the placed machines of `sets`, or of all, and of their groups, break in the end.

    A moving machine counts where it is going.
    """
    found: list[Violation] = []
    groups = set[str]()
    if sets is None:  # Sets that only wait can break nothing, and there may be thousands.
        sets = {machine.machine_set for machine in snapshot.machines.values() if machine.node}
    for name in sorted(snapshot.sets.keys() & set(sets)):
        machine_set, replicas = snapshot.sets[name], snapshot.replicas_of(name)
        groups.update(machine_set.affinity_groups, *(machine.joined for machine in replicas))
        if homes := _homes(snapshot, {machine.name: machine.node for machine in replicas}):
            found += _misfits(snapshot, machine_set, homes)
            found += _arrangement(snapshot, machine_set, {}, homes)
            found += _excess(snapshot, machine_set)
    for name in sorted(groups & snapshot.groups.keys()):
        found += _group(snapshot.groups[name], {}, _homes(snapshot, snapshot.members_of(name)))
    return [_attributed(snapshot, violation) for violation in found]


def _homes(snapshot: Snapshot, nodes: Mapping[str, str | None]) -> dict[str, Node]:
    facts = ((machine, snapshot.node(node or "")) for machine, node in nodes.items())
    return {machine: node.manifest for machine, node in facts if node}


def _in_both(
    snapshot: Snapshot,
    nodes: Mapping[str, str | None],
    judge: Callable[[Homes], Iterable[Violation]],
) -> list[Violation]:
    """What `judge` finds with machines on `nodes`, or else with the moving ones rolled back."""
    found = list(judge(_homes(snapshot, nodes)))
    if found or not snapshot.origins:
        return found
    origins = {name: snapshot.origins[name] for name in nodes if name in snapshot.origins}
    for violation in judge(_homes(snapshot, {**nodes, **origins})) if origins else ():
        moving = origins.keys() & violation.machines or origins
        message = f"{violation.message}, {if_rolled_back(moving)}"
        found.append(violation.model_copy(update={"message": message}))
    return found


def _attributed(snapshot: Snapshot, violation: Violation, *sets: str) -> Violation:
    machines = sorted(violation.machines, key=natural_key)
    known = (snapshot.machines[name] for name in machines if name in snapshot.machines)
    owners = sorted({*sets, *violation.machine_sets, *(machine.machine_set for machine in known)})
    return violation.model_copy(update={"machines": machines, "machine_sets": owners})


def _stale(snapshot: Snapshot, decision: Decision) -> Iterator[Violation]:
    """Whether the set, the machines and the nodes are still as the decision took them to be."""
    name = decision.plan.name
    if name not in snapshot.sets:
        yield Violation(rule="machine_set", message=f"machine set {name} is gone")
        return
    machine_set = snapshot.sets[name]
    nodes = {machine.name: machine.node for machine in snapshot.replicas_of(name)}
    for machine in decision.remove:
        if nodes.pop(machine, "") == "":
            yield Violation(rule="machine", message=f"{machine} is not a replica of {name}")
    for machine in decision.create:
        if machine in snapshot.machines or machine in nodes:
            yield Violation(rule="machine", message=f"the name {machine} is taken")
        nodes[machine] = None
    for machine, node in decision.assign.items():
        if nodes.get(machine, "") is not None:
            yield Violation(rule="machine", message=f"{machine} is not pending in {name}")
        if snapshot.node(node) is None:
            yield Violation(rule="node", message=f"node {node} is gone", machines=[machine])
        nodes[machine] = node
    if (decision.create or decision.assign or decision.remove) and (
        len(nodes) != machine_set.replicas
    ):
        message = f"{name} would have {len(nodes)} of {counted(machine_set.replicas, 'replica')}"
        yield Violation(rule="replicas", message=message)
    if machine_set.all_or_nothing and decision.assign and None in nodes.values():
        yield Violation(rule="all_or_nothing", message=f"{name} would grow only in part")


def _additions(
    snapshot: Snapshot, machine_set: MachineSet, decision: Decision
) -> Iterator[Violation]:
    added = _homes(snapshot, decision.assign)
    replicas = snapshot.replicas_of(machine_set.name)
    yield from _misfits(snapshot, machine_set, added)
    yield from _room(snapshot, machine_set, added)
    yield from _power(snapshot, added)
    yield from _quota(snapshot, machine_set, added)
    placed = {machine.name: machine.node for machine in replicas}
    yield from _in_both(snapshot, placed, partial(_arrangement, snapshot, machine_set, added=added))
    joining = {group: dict(added) for group in machine_set.affinity_groups}
    for machine in replicas:
        if machine.name in added:
            for group in sorted(machine.joined & snapshot.groups.keys()):
                joining.setdefault(group, {})[machine.name] = added[machine.name]
    for group, homes in joining.items():
        judge = partial(_group, snapshot.group(group), added=homes)
        yield from _in_both(snapshot, snapshot.members_of(group), judge)


def _moves(snapshot: Snapshot, moves: Mapping[str, str]) -> list[Violation]:
    by_set: dict[str, dict[str, Node]] = {}
    by_group: dict[str, dict[str, Node]] = {}
    for machine, node in _homes(snapshot, moves).items():
        by_set.setdefault(snapshot.machines[machine].machine_set, {})[machine] = node
        for group in snapshot.groups.keys() & snapshot.groups_of(machine):
            by_group.setdefault(group, {})[machine] = node
    found: list[Violation] = []
    teams = filter(None, (snapshot.team_of(snapshot.sets[name]) for name in by_set))
    before = {team.name: snapshot.nodes_held(team.name) for team in teams}
    with snapshot.trial():  # One set after another, since they compete for room.
        for name, moved in by_set.items():
            found += _misfits(snapshot, snapshot.sets[name], moved)
            found += _room(snapshot, snapshot.sets[name], moved)
            snapshot.apply_moves({machine: node.name for machine, node in moved.items()})
        for name, held in before.items():
            found += _growth(snapshot.teams[name], held, snapshot.nodes_held(name))
    for name, moved in sorted(by_group.items()):
        found += _group(snapshot.groups[name], _homes(snapshot, snapshot.members_of(name)), moved)
    for name, moved in by_set.items():
        placed = _homes(snapshot, {each.name: each.node for each in snapshot.replicas_of(name)})
        found += _arrangement(snapshot, snapshot.sets[name], placed, moved)
    return found + overdrawn(snapshot, moves)


def _by(homes: Homes, domains_of: DomainsOf) -> dict[Domain, list[str]]:
    found: dict[Domain, list[str]] = {}
    for machine, node in homes.items():
        for domain in filter(None, domains_of(node)):
            found.setdefault(domain, []).append(machine)
    return dict(sorted(found.items()))


def _by_domain(homes: Homes, key: str) -> dict[Domain, list[str]]:
    return _by(homes, lambda node: [domain_of(node, key)])


def _on_nodes(homes: Homes) -> Iterator[tuple[Node, list[str]]]:
    return ((homes[names[0]], names) for names in _by_domain(homes, NODE_KEY).values())


def _about(rule: str, node: Node, machines: list[str], reason: str) -> Violation:
    message = f"node {node.name} does not suit {listed(machines)}: it {reason}"
    return Violation(rule=rule, message=message, machines=machines)


def _misfits(snapshot: Snapshot, machine_set: MachineSet, homes: Homes) -> Iterator[Violation]:
    return _filtered_out(snapshot, fit_filters(snapshot, machine_set), homes)


def _filtered_out(snapshot: Snapshot, filters: list[Filter], homes: Homes) -> Iterator[Violation]:
    facts = snapshot.nodes.facts
    for node, machines in _on_nodes(homes):
        for each in filters:
            if reason := each.why_not(facts[node.name]):
                yield _about(each.name, node, machines, reason)


def _room(snapshot: Snapshot, machine_set: MachineSet, added: Homes) -> Iterator[Violation]:
    nodes, demand = snapshot.nodes, snapshot.demand(machine_set.flavor)
    filters = state_filters(nodes) + room_filters(snapshot, machine_set)
    gates = pipeline_of(snapshot, machine_set.policy).gates
    request = Request(snapshot, machine_set, placed=None if gates else [])  # Only gates read it.
    for node, machines in _on_nodes(added):
        facts = nodes.facts[node.name]
        reasons = {each.name: each.why_not(facts) for each in filters}
        reasons |= {gate.rule: gate.why_not(request, facts) for gate in gates}
        if demand.exclusive and len(machines) > 1:
            reasons["in_use"] = "can hold only one exclusive machine"
        elif not demand.exclusive:
            used = usage(claim for _, claim in nodes.claims_on(node.name))
            for name, amount in demand.resources.items():
                has, needs = node.resources.get(name, 0), used.get(name, 0) + amount * len(machines)
                if has < needs:
                    reasons[f"resources:{name}"] = f"has too little {name}: {has} < {needs}"
        yield from (_about(rule, node, machines, why) for rule, why in reasons.items() if why)


def _unlabelled(rule: str, title: str, key: str, homes: Homes) -> Iterator[Violation]:
    for node, machines in _on_nodes(homes):
        if domain_of(node, key) is None:
            yield _about(rule, node, machines, f"has no label {key}, which {title} needs")


def _group(group: AffinityGroup, members: Homes, added: Homes) -> list[Violation]:
    """What `added` break by joining `members` or, if they are members, by moving."""
    rule, key = f"affinity_group:{group.name}", group.topology_key
    found: list[Violation] = []
    if group.node_rule and group.node_rule.enforcing:
        for node, machines in _on_nodes(added):
            if reason := node_rule_breach(group.name, group.node_rule, node):
                found.append(_about(rule, node, machines, reason))
    if group.policy and group.enforcing:
        found += _unlabelled(rule, group.name, key, added)

        def domains_of(node: Node) -> list[Domain | None]:
            domain = domain_of(node, key)
            return [(value,) for value in domain or ()] if group.disjoint else [domain]

        found += _policy(rule, group, members, added, domains_of)
    return [violation.model_copy(update={"affinity_group": group.name}) for violation in found]


def _policy(
    rule: str, group: AffinityGroup, members: Homes, added: Homes, domains_of: DomainsOf
) -> Iterator[Violation]:
    before, gains = _by(members, domains_of), _by(added, domains_of)
    judge = _together if group.policy == "affinity" else _apart
    if not members.keys().isdisjoint(added):
        gains, judge = _by({**members, **added}, domains_of), _regrouped
    for message, machines in judge(group, before, gains):
        yield Violation(rule=rule, message=message, machines=machines)


def _locality(machine_set: MachineSet, placed: Homes, added: Homes) -> Iterator[Violation]:
    if (locality := machine_set.locality) is None:
        return
    levels = locality.levels
    if locality.within:
        above = levels[levels.index(locality.within) :]
        group = AffinityGroup(name="locality", policy="affinity", topology_key=locality.within)
        yield from _policy(WITHIN, group, placed, added, lambda node: [path_of(node, above)])
    if size := locality.segment:
        final = {**placed, **added}
        before, after = (
            _by(homes, lambda node: [path_of(node, levels)]) for homes in (placed, final)
        )
        was, begun = (sum(ceil(len(who) / size) for who in by.values()) for by in (before, after))
        moving = not placed.keys().isdisjoint(added)
        too_many = begun > (was if moving else max(was, ceil(machine_set.replicas / size)))
        for domain, machines in after.items():
            gained = not moving and not added.keys().isdisjoint(machines)
            if len(machines) % size and (too_many or gained):
                message = (
                    f"locality keeps segments of {size} in one {levels[0]} each, and "
                    f"{levels[0]} {domain_name(domain)} has {len(machines)}"
                )
                yield Violation(rule=SEGMENT, message=message, machines=machines)


def _apart(
    group: AffinityGroup, before: dict[Domain, list[str]], gains: dict[Domain, list[str]]
) -> Iterator[tuple[str, list[str]]]:
    key = group.topology_key
    for domain, machines in gains.items():
        peers = before.get(domain, [])
        if len(peers) + len(machines) > group.max_per_domain:
            holds = f"already has {listed(peers)}" if peers else f"has {listed(machines)}"
            limit = f"{group.name} allows {group.max_per_domain} per {key}"
            yield f"{limit}, and {key} {domain_name(domain)} {holds}", peers + machines


def _together(
    group: AffinityGroup, before: dict[Domain, list[str]], gains: dict[Domain, list[str]]
) -> Iterator[tuple[str, list[str]]]:
    most = max(map(len, before.values()), default=0)
    if len(gains) > 1 or any(len(before.get(domain, [])) < most for domain in gains):
        yield _scattered(group, {d: before.get(d, []) + gains.get(d, []) for d in before | gains})


def _regrouped(
    group: AffinityGroup, before: dict[Domain, list[str]], after: dict[Domain, list[str]]
) -> Iterator[tuple[str, list[str]]]:
    """Moves are judged by the domains that end with more members than they had."""
    grown = {d: who for d, who in after.items() if len(who) > len(before.get(d, []))}
    if group.policy == "affinity":
        most = max(map(len, before.values()), default=0)
        if len(grown) > 1 or any(len(who) < most for who in grown.values()):
            yield _scattered(group, after)
        return
    stayed = {d: sorted({*who} & {*before.get(d, [])}) for d, who in grown.items()}
    yield from _apart(group, stayed, {d: sorted({*who} - {*stayed[d]}) for d, who in grown.items()})


def _scattered(group: AffinityGroup, everyone: dict[Domain, list[str]]) -> tuple[str, list[str]]:
    places = listed(f"{listed(who)} in {domain_name(d)}" for d, who in everyone.items())
    message = f"{group.name} keeps its members in one {group.topology_key}, not {places}"
    return message, [machine for who in everyone.values() for machine in who]


def _arrangement(
    snapshot: Snapshot, machine_set: MachineSet, placed: Homes, added: Homes
) -> Iterator[Violation]:
    """What `added` break of the set's locality, spread and limits. Those in `placed` move."""
    yield from _locality(machine_set, placed, added)
    spreads = [spread for spread in machine_set.spread if spread.enforcing]
    try:
        gates = pipeline_of(snapshot, machine_set.policy).gates
    except PluginError:
        gates = []  # Reported by the plan, and by `_room`.
    if not spreads and not gates:
        return
    nodes = snapshot.nodes
    fitting = passing(nodes, fit_filters(snapshot, machine_set))
    suitable = suitable_nodes(snapshot, machine_set, fitting)
    for spread in spreads:
        rule, key = f"spread:{spread.topology_key}", spread.topology_key
        yield from _unlabelled(rule, f"spread by {key}", key, added)
        yield from _skew(snapshot, rule, spread, suitable, placed, added)
    for gate in gates:
        max_nodes, max_node_skew = gate.limits
        before = {node.name for node in placed.values()}
        after = {node.name for node in {**placed, **added}.values()}
        if max_nodes is not None and len(after) > max(max_nodes, len(before)):
            message = f"{gate.name} allows {counted(max_nodes, 'node')}, not {len(after)}"
            yield Violation(rule=gate.rule, message=message, machines=list(added))
        if max_node_skew is not None:
            usable = passing(nodes, state_filters(nodes) + room_filters(snapshot, machine_set))
            request = Request(snapshot, machine_set)
            usable &= passing(nodes, [each.filter(request, usable & fitting) for each in gates])
            usable[[nodes.rows[name] for name in before | after]] = True
            spread = Spread(topology_key=NODE_KEY, max_skew=max_node_skew)
            yield from _skew(snapshot, gate.rule, spread, suitable & usable, placed, added)


def _skew(
    snapshot: Snapshot, rule: str, spread: Spread, suitable: Mask, placed: Homes, added: Homes
) -> Iterator[Violation]:
    key, nodes = spread.topology_key, snapshot.nodes
    column = nodes.domains(key)
    eligible = column.count(suitable & nodes.labelled(key)) > 0
    counting = {column.values[code] for code in np.flatnonzero(eligible).tolist()}

    def tally(homes: Homes) -> tuple[dict[Domain, list[str]], int]:
        found = {d: who for d, who in _by_domain(homes, key).items() if d in counting}
        all_used = len(found) == len(counting) >= spread.min_domains
        return found, min(map(len, found.values())) if all_used else 0

    # A move can also break the rule by what it takes away, so there the whole skew must not grow.
    moving, allowed = not placed.keys().isdisjoint(added), spread.max_skew
    if moving:
        former, floor = tally(placed)
        allowed = max(allowed, max(map(len, former.values()), default=0) - floor)
    final, floor = tally({**placed, **added})
    for domain, machines in final.items():
        if len(machines) - floor > allowed and (moving or not added.keys().isdisjoint(machines)):
            message = (
                f"spread by {key} allows a skew of {spread.max_skew}, and {key} "
                f"{domain_name(domain)} has {len(machines)} where the least is {floor}"
            )
            yield Violation(rule=rule, message=message, machines=machines)


def _quota(snapshot: Snapshot, machine_set: MachineSet, added: Homes) -> Iterator[Violation]:
    if team := snapshot.team_of(machine_set):
        held, own = snapshot.nodes_held(team.name), snapshot.held_by(team.name)
        new = {node.name for node in added.values() if node.name not in own}
        yield from _growth(team, held, held + len(new))


def _growth(team: Team, before: int, after: int) -> Iterator[Violation]:
    if team.max_nodes is not None and after > max(team.max_nodes, before):
        message = f"team {team.name} has max_nodes {team.max_nodes}, and would hold {after}"
        yield Violation(rule=TEAM_QUOTA + team.name, message=message)


def _excess(snapshot: Snapshot, machine_set: MachineSet) -> Iterator[Violation]:
    """It names no machine, since no move mends it, and no count, so that it is announced once."""
    team = snapshot.team_of(machine_set)
    if team and team.max_nodes is not None and snapshot.nodes_held(team.name) > team.max_nodes:
        message = f"team {team.name} holds more than its max_nodes of {team.max_nodes}"
        yield Violation(
            rule=TEAM_QUOTA + team.name, message=message, machine_sets=[machine_set.name]
        )


def _power(snapshot: Snapshot, added: Homes) -> Iterator[Violation]:
    nodes = snapshot.nodes
    started = [node for node, _ in _on_nodes(added) if not nodes.drawing[nodes.rows[node.name]]]
    for name, limit in sorted(snapshot.power_limits.items()):
        if limit.max_watts is None:
            continue
        key, more = limit.topology_key, Counter[str]()
        for node in started:
            more.update(dict.fromkeys(domain_of(node, key) or (), node.watts or 0))
        for supply, watts in sorted((+more).items()):
            drawn = int(np.sum(nodes.watts()[nodes.matching({key: supply}) & nodes.drawing]))
            drawn += snapshot.outside_watts.get(name, {}).get(supply, 0)
            if drawn + watts > limit.max_watts:
                message = f"{key} {supply} would draw {drawn} + {watts} > {limit.max_watts} W"
                yield Violation(rule=f"power_limit:{name}", message=message)
