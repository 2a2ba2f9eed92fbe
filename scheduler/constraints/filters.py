"""What a single node must be, or have, to take a machine.

Each filter is stated twice: as a mask over all nodes, for the searches, and as a plain test of one
node that gives the reason, for the checker and for explanations.
"""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from pydantic import JsonValue

from ...models.fields import Selector, matches, values_of
from ...models.manifests import Aggregate, MachineSet, Node, NodeRule
from ...models.placement import NodeFacts
from ..columns import Mask
from ..demand import Condition, Demand
from ..nodes import NodeTable, domain_name, domain_of, is_listed, usage, uses_ipmi
from ..snapshot import Snapshot
from ..wording import listed


@dataclass(slots=True, eq=False)
class Filter:
    name: str
    """Its key in a reason's `rejected`."""
    summary: str
    """What the nodes that it removes are, to follow their number."""
    mask: Callable[[], Mask]
    why_not: Callable[[NodeFacts], str | None]
    """Why it removes a node, to follow the node's name."""


def fit_filters(snapshot: Snapshot, machine_set: MachineSet) -> list[Filter]:
    """Whether a node would suit the set's selector, flavor and levels, if empty and healthy."""
    nodes, demand = snapshot.nodes, snapshot.demand(machine_set.flavor)
    aggregates = [snapshot.aggregates[name] for name in sorted(snapshot.aggregates)]
    levels = machine_set.locality.levels if machine_set.locality else []
    return [
        *selector_filters(snapshot, machine_set),
        *(_size(nodes, demand, name) for name in demand.resources),
        *(_trait(nodes, name, required) for name, required in demand.traits.items()),
        *(_capability(nodes, condition) for condition in demand.capabilities),
        *(_metadata(nodes, aggregates, condition) for condition in demand.metadata),
        *_isolation(nodes, aggregates, demand),
        *(_level(nodes, key) for key in levels),
    ]


def selector_filters(snapshot: Snapshot, machine_set: MachineSet) -> list[Filter]:
    """The first of the fit filters: the selector of the set's team, then its own."""
    own = [_selector(snapshot.nodes, machine_set.selector)] if machine_set.selector else []
    return [*team_filters(snapshot, machine_set), *own]


def team_filters(snapshot: Snapshot, machine_set: MachineSet) -> list[Filter]:
    team = snapshot.team_of(machine_set)
    if team is None or not team.selector:
        return []
    name, title = f"team_selector:{team.name}", f"the selector of team {team.name}"
    return [_selector(snapshot.nodes, team.selector, name, title)]


def state_filters(nodes: NodeTable, borrowed: Mask | None = None) -> list[Filter]:
    """Whether a node is open to new machines of any set. `borrowed` spare nodes pass as taken."""

    def why_spare(node: NodeFacts) -> str | None:
        lent = borrowed is not None and borrowed[nodes.rows[node.manifest.name]]
        spare = node.manifest.spare and node.node_group is None and not lent
        return "is spare, and no node group has taken it" if spare else None

    return [
        Filter(
            "maintenance",
            "in maintenance",
            lambda: ~nodes.maintenance,
            lambda node: "is in maintenance" if node.manifest.maintenance else None,
        ),
        Filter(
            "draining",
            "draining",
            lambda: ~nodes.draining,
            lambda node: "is draining" if node.draining else None,
        ),
        Filter(
            "fault",
            "faulty",
            lambda: ~nodes.faulty,
            lambda node: None if node.fault is None else f"has a fault: {node.fault}",
        ),
        Filter(
            "spare",
            "spare",
            lambda: ~nodes.spare if borrowed is None else ~nodes.spare | borrowed,
            why_spare,
        ),
        Filter(
            "closed",
            "joining or leaving a node group",
            lambda: ~nodes.closed,
            lambda node: "is joining or leaving a node group" if node.closed else None,
        ),
    ]


def room_filters(snapshot: Snapshot, machine_set: MachineSet) -> list[Filter]:
    """Whether a node has room for one more of the set's machines."""
    nodes, demand = snapshot.nodes, snapshot.demand(machine_set.flavor)
    filters = [_vacancy(nodes, demand.exclusive)]
    if not demand.exclusive:
        filters += (_free(nodes, name, amount) for name, amount in demand.resources.items())
    elif not machine_set.take_running:
        reason = "was found on, so it may be somebody's; take_running would allow a reboot"
        filters.append(
            Filter(
                "found_on",
                "found on, which needs take_running",
                lambda: ~nodes.found_on,
                lambda node: reason if node.found_on else None,
            )
        )
    if needs_media(machine_set):
        filters.append(_virtual_media(nodes))
    return filters


def needs_media(machine_set: MachineSet) -> bool:
    return bool(machine_set.boot and machine_set.boot.image)


def passing(nodes: NodeTable, filters: list[Filter]) -> Mask:
    mask = nodes.everywhere()
    for each in filters:
        mask &= each.mask()
    return mask


def node_rule_mask(nodes: NodeTable, rule: NodeRule) -> Mask:
    return nodes.listed(rule) == rule.positive


def node_rule_breach(group: str, rule: NodeRule, node: Node) -> str | None:
    if is_listed(rule, node) == rule.positive:
        return None
    if rule.positive:
        return f"is not among the nodes that {group} allows"
    return f"is among the nodes that {group} forbids"


def _selector(
    nodes: NodeTable, selector: Selector, name: str = "selector", title: str = "the selector"
) -> Filter:
    def why_not(facts: NodeFacts) -> str | None:
        node = facts.manifest
        for key, wanted in selector.items():
            if not matches({key: wanted}, node.name, node.labels):
                has = domain_name(domain_of(node, key))
                found = f"has {key}={has}" if has else f"has no label {key}"
                return f"{found}, and {title} wants {' or '.join(values_of(wanted))}"
        return None

    return Filter(name, f"outside {title}", lambda: nodes.matching(selector), why_not)


def _level(nodes: NodeTable, key: str) -> Filter:
    reason = f"has no label {key}, which locality needs"
    return Filter(
        "locality",
        f"without the label {key}",
        lambda: nodes.labelled(key),
        lambda node: reason if domain_of(node.manifest, key) is None else None,
    )


def _size(nodes: NodeTable, demand: Demand, resource: str) -> Filter:
    amount, least = demand.resources[resource], demand.least(resource)

    def why_not(node: NodeFacts) -> str | None:
        has = node.manifest.resources.get(resource, 0)
        return f"has too little {resource}: {has} < {amount}" if has < least else None

    return Filter(
        f"resources:{resource}",
        f"with less than {amount} {resource}",
        lambda: nodes.total(resource) >= least,
        why_not,
    )


def _free(nodes: NodeTable, resource: str, amount: int) -> Filter:
    def why_not(node: NodeFacts) -> str | None:
        used = usage(claim for _, claim in nodes.claims_on(node.manifest.name)).get(resource, 0)
        free = max(0, node.manifest.resources.get(resource, 0) - used)
        return f"has too little {resource} free: {free} < {amount}" if free < amount else None

    return Filter(
        f"resources:{resource}",
        f"with less than {amount} {resource} free",
        lambda: nodes.free(resource) >= amount,
        why_not,
    )


def _vacancy(nodes: NodeTable, exclusive: bool) -> Filter:
    def why_not(node: NodeFacts) -> str | None:
        claims = nodes.claims_on(node.manifest.name)
        holders = {machine for machine, claim in claims if exclusive or claim.exclusive}
        return f"is in use by {listed(holders)}" if holders else None

    return Filter(
        "in_use", "in use", lambda: ~(nodes.claimed if exclusive else nodes.taken), why_not
    )


def _trait(nodes: NodeTable, trait: str, required: bool) -> Filter:
    def mask() -> Mask:
        column = nodes.column("traits", lambda node: frozenset(node.traits))
        return column.where(lambda traits: (trait in (traits or ())) == required)

    reason = f"lacks trait {trait}" if required else f"has the forbidden trait {trait}"
    return Filter(
        f"trait:{trait}",
        f"{'without' if required else 'with'} trait {trait}",
        lambda: nodes.derived(("trait", trait, required), mask),
        lambda node: None if (trait in node.manifest.traits) == required else reason,
    )


def _virtual_media(nodes: NodeTable) -> Filter:
    reason = "reached over IPMI, which cannot boot an image"
    return Filter(
        "virtual_media",
        reason,
        lambda: ~nodes.column("ipmi", uses_ipmi).where(bool),
        lambda node: f"is {reason}" if uses_ipmi(node.manifest) else None,
    )


def _capability_text(node: Node, path: str) -> str | None:
    value: JsonValue = node.capabilities
    for step in path.split(":"):
        if isinstance(value, str):
            try:
                value = json.loads(value)
            except (ValueError, RecursionError):
                return None
        value = value.get(step) if isinstance(value, dict) else None
    return None if value is None else str(value)


def _capability(nodes: NodeTable, condition: Condition) -> Filter:
    key, requirement = condition.key, condition.requirement

    def mask() -> Mask:
        column = nodes.column(("capability", key), lambda node: _capability_text(node, key))
        accepted = column.where(requirement.accepts)
        if condition.optional:
            present = nodes.column(("has capability", key), lambda node: key in node.capabilities)
            accepted |= ~present.where(bool)
        return accepted

    def why_not(node: NodeFacts) -> str | None:
        value = _capability_text(node.manifest, key)
        exempt = condition.optional and key not in node.manifest.capabilities
        if exempt or requirement.accepts(value):
            return None
        return requirement.mismatch(f"capability {key}", [] if value is None else [value])

    return Filter(
        f"capabilities:{key}",
        f"without capability {key} {requirement.text!r}",
        lambda: nodes.derived(("capability", condition), mask),
        why_not,
    )


def _pieces(aggregate: Aggregate, key: str) -> list[str]:
    text = aggregate.metadata.get(key)
    return [] if text is None else [piece.strip() for piece in text.split(",")]


def _satisfies(aggregate: Aggregate, condition: Condition) -> bool:
    return any(map(condition.requirement.accepts, _pieces(aggregate, condition.key)))


def _members(nodes: NodeTable, aggregate: Aggregate) -> Mask:
    # The entry holds the aggregate, so no other can have its id meanwhile.
    return nodes.derived(id(aggregate), lambda: (aggregate, nodes.listed(aggregate)))[1]


def _metadata(nodes: NodeTable, aggregates: list[Aggregate], condition: Condition) -> Filter:
    key, requirement = condition.key, condition.requirement

    def mask() -> Mask:
        accepted = ~nodes.everywhere()
        for aggregate in aggregates:
            if _satisfies(aggregate, condition):
                accepted |= _members(nodes, aggregate)
        return accepted

    def why_not(node: NodeFacts) -> str | None:
        own = (a for a in aggregates if key in a.metadata and is_listed(a, node.manifest))
        pooled = sorted({piece for aggregate in own for piece in _pieces(aggregate, key)})
        if any(map(requirement.accepts, pooled)):
            return None
        return requirement.mismatch(f"aggregate metadata {key}", pooled)

    summary = f"in no aggregate with {key} {requirement.text!r}"
    return Filter(f"aggregate_instance_extra_specs:{key}", summary, mask, why_not)


def _isolation(nodes: NodeTable, aggregates: list[Aggregate], demand: Demand) -> Iterator[Filter]:
    for aggregate in aggregates:
        if aggregate.isolated:
            unasked = [key for key in aggregate.metadata if not _asks_for(demand, aggregate, key)]
            if unasked or not aggregate.metadata:
                yield _reservation(nodes, aggregate, unasked)


def _asks_for(demand: Demand, aggregate: Aggregate, key: str) -> bool:
    if key.startswith("trait:") and aggregate.metadata[key] == "required":
        return demand.traits.get(key.removeprefix("trait:"), False)
    return any(each.key == key and _satisfies(aggregate, each) for each in demand.metadata)


def _reservation(nodes: NodeTable, aggregate: Aggregate, unasked: list[str]) -> Filter:
    reserved = f"reserved by aggregate {aggregate.name}"
    if unasked:
        reserved += f" for flavors that ask for {listed(unasked)}"
    return Filter(
        f"isolated:{aggregate.name}",
        reserved,
        lambda: ~_members(nodes, aggregate),
        lambda node: f"is {reserved}" if is_listed(aggregate, node.manifest) else None,
    )
