"""What is wrong between manifests, which none of them shows alone."""

from collections.abc import Collection, Iterator, Sequence

from ...models.bmc import SystemKey, system_key
from ...models.boot_profiles import BootProfile
from ...models.errors import Flaw, did_you_mean, refuse
from ...models.hooks import Hook
from ...models.manifests import (
    AffinityGroup,
    Aggregate,
    Flavor,
    MachineSet,
    Manifest,
    Node,
    NodeGroup,
    Policy,
)
from ...models.parsing import flaw_in
from ...models.placement import UnscopedSpecs
from ...models.teams import Team
from ..constraints.policy import BUILT_IN_POLICIES, policy_flaws
from ..demand import demand_of
from ..wording import counted, listed
from .catalog import Catalog, World
from .contradictions import Contradictions

__all__ = ["Catalog", "validate"]

_HINTED_FLAWS = 20
"""Looking for a near name is slow, and only so many flaws are shown."""


def validate(
    items: Sequence[Manifest],
    stored: Catalog,
    *,
    unscoped: UnscopedSpecs,
    unchanged: Collection[int] = (),
) -> list[str]:
    """Warnings about storing `items`. Raises Invalid, listing all that forbids it.

    `unchanged` has the indexes of nodes that are as they are stored, and so were checked then.
    """
    review = _Review(World(items, stored), unscoped)
    for index, item in enumerate(items):
        if index not in unchanged:
            review.item(index, item)
    flaws = [*review.flaws, *_shared_systems(review.world, unchanged)]
    refuse(sorted(flaws, key=lambda flaw: flaw.item or 0))
    return review.warnings


class _Review:
    def __init__(self, world: World, unscoped: UnscopedSpecs) -> None:
        self.world = world
        self.unscoped: UnscopedSpecs = unscoped
        self.flaws: list[Flaw] = []
        self.warnings: list[str] = []
        self._contradictions = Contradictions(world)
        credentials = (n.bmc.credential for n in world.items if isinstance(n, Node) and n.bmc)
        self._missing_credentials = world.missing("Credential", credentials)
        self._index = 0

    def item(self, index: int, item: Manifest) -> None:
        self._index = index
        team = item.team if isinstance(item, MachineSet | AffinityGroup) else None
        if team and self.world.get(Team, team) is None:
            self._not_found("team", "Team", team)
        if isinstance(item, Node):
            if item.bmc and item.bmc.credential in self._missing_credentials:
                self._not_found("bmc.credential", "Credential", item.bmc.credential)
        elif isinstance(item, MachineSet):
            self._machine_set(item)
        elif isinstance(item, Flavor):
            self._flavor(item)
        elif isinstance(item, AffinityGroup):
            self._group(item)
        elif isinstance(item, Aggregate):
            self._aggregate(item)
        elif isinstance(item, Policy):
            self._policy(item)
        elif isinstance(item, NodeGroup) and not self.world.has_spare(item.cluster, item.selector):
            self._warn("selector", f"matches no node with spare: true on cluster {item.cluster}")

    def _refuse(self, field: str, message: str, code: str = "invalid") -> None:
        self.flaws.append(flaw_in(self._index, self.world.items[self._index], field, message, code))

    def _warn(self, field: str, message: str) -> None:
        item = self.world.items[self._index]
        self.warnings.append(f"{item.kind} {item.name}: {field}: {message}")

    def _not_found(self, field: str, kind: str, name: str, *built_in: str) -> None:
        hint = ""
        if len(self.flaws) < _HINTED_FLAWS:
            hint = did_you_mean(name, [*built_in, *self.world.given(kind)])
        self._refuse(field, f"{kind.lower()} {name} was not found{hint}")

    def _machine_set(self, item: MachineSet) -> None:
        flavor = self.world.get(Flavor, item.flavor)
        if flavor is None:
            self._not_found("flavor", "Flavor", item.flavor)
        elif item.boot and not flavor.exclusive:
            self._refuse("boot", f"flavor {flavor.name} is shared, and only a whole server boots")
        if (profile := item.boot and item.boot.profile) and not self.world.get(
            BootProfile, profile
        ):
            self._not_found("boot.profile", "BootProfile", profile)
        if item.policy not in BUILT_IN_POLICIES and not self.world.get(Policy, item.policy):
            self._not_found("policy", "Policy", item.policy, *BUILT_IN_POLICIES)
        for index, name in enumerate(item.affinity_groups):
            group = self.world.get(AffinityGroup, name)
            if group is None or group.cluster != item.cluster:
                message = f"affinity group {name} was not found on cluster {item.cluster}"
                self._refuse(f"affinity_groups[{index}]", message, "affinity_group_not_found")
        for index, name in enumerate(item.hooks):
            if self.world.get(Hook, name) is None:
                self._not_found(f"hooks[{index}]", "Hook", name)
        self._rules("affinity_groups", item)
        segment = item.locality and item.locality.segment
        if segment and item.replicas % segment and "replicas" in item.model_fields_set:
            # Not refused, since a set that was scaled must still apply as `get` prints it.
            left = counted(item.replicas % segment, "machine")
            self._warn("replicas", f"is not a multiple of segment {segment}, so {left} will wait")
        if item.adopt:
            self._adopt(item, exclusive=flavor is not None and flavor.exclusive)

    def _adopt(self, item: MachineSet, *, exclusive: bool) -> None:
        stored = self.world.stored.get(item.kind, item.name)
        known = stored.adopt if isinstance(stored, MachineSet) else {}
        # A set that was scaled down since must still apply as `get` prints it.
        too_few = item.replicas < len(item.adopt) and item.adopt != known
        if too_few and "replicas" in item.model_fields_set:
            named = counted(len(item.adopt), "machine")
            message = f"is {item.replicas}, but adopt names {named}: raise it, or name fewer"
            self._refuse("replicas", message)
        missing = self.world.missing("Node", item.adopt.values())
        takers: dict[str, str] = {}
        for machine, name in item.adopt.items():
            field = f"adopt.{machine}"
            if exclusive and takers.setdefault(name, machine) != machine:
                message = f"{takers[name]} has node {name} too, and the flavor is exclusive"
                self._refuse(field, message)
            elif known.get(machine) == name:
                # An unchanged file must still apply after the node has been deleted.
                if name in missing:
                    self._warn(field, f"no node is called {name}")
            elif (node := self.world.get(Node, name)) is None:
                self._not_found(field, "Node", name)
            elif node.cluster != item.cluster:
                self._refuse(field, f"node {name} is on cluster {node.cluster}, not {item.cluster}")

    def _rules(self, field: str, machine_set: MachineSet, prefix: str = "") -> None:
        for message, certain in self._contradictions.of(machine_set):
            (self._refuse if certain else self._warn)(field, prefix + message)

    def _flavor(self, item: Flavor) -> None:
        demand = demand_of(item, self.unscoped)
        for key, message in demand.errors:
            self._refuse(f"extra_specs.{key}", message)
        for key, message in demand.warnings:
            self._warn(f"extra_specs.{key}", message)
        if not item.exclusive and self._was_exclusive(item):
            users = self.world.untouched_users(item.kind, item.name)
            if booting := [user.name for user in users if user.boot]:
                message = f"a shared flavor takes no boot, which {listed(booting)} has"
                self._refuse("exclusive", message)

    def _was_exclusive(self, item: Flavor) -> bool:
        stored = self.world.stored.get(item.kind, item.name)
        return isinstance(stored, Flavor) and stored.exclusive

    def _group(self, item: AffinityGroup) -> None:
        users = self.world.untouched_users(item.kind, item.name)
        if stranded := [user.name for user in users if user.cluster != item.cluster]:
            self._refuse("cluster", f"it is used on another cluster, by {listed(stranded)}")
            return
        for user in users:
            field = "policy" if item.policy else "node_rule"
            self._rules(field, user, f"for machine set {user.name}, ")
        if rule := item.node_rule:
            self._named_nodes("node_rule.nodes", rule.nodes)
            if not rule.nodes and not rule.selector:
                effect = "no node is allowed" if rule.positive else "it forbids none"
                self._warn("node_rule", f"has no nodes and no selector, so {effect}")

    def _aggregate(self, item: Aggregate) -> None:
        self._named_nodes("nodes", item.nodes)
        if item.isolated and not item.metadata:
            self._warn("isolated", "there is no metadata to ask for, so no flavor gets its nodes")

    def _named_nodes(self, field: str, names: list[str]) -> None:
        if missing := self.world.missing("Node", names):
            self._warn(field, f"no node is called {listed(missing)}")

    def _policy(self, item: Policy) -> None:
        # A built-in one as `get` printed it can be applied again.
        if BUILT_IN_POLICIES.get(item.name, item).model_dump() != item.model_dump():
            self._refuse("name", f"{item.name} is a built-in policy: choose another name")
        for field, message in policy_flaws(item):
            self._refuse(field, message)


def _shared_systems(world: World, unchanged: Collection[int]) -> Iterator[Flaw]:
    """Two nodes on one system would each take the other's power changes for drift."""
    given = [
        (index, item, item.bmc.system)
        for index, item in enumerate(world.items)
        if index not in unchanged and isinstance(item, Node) and item.bmc
    ]
    if not given:
        return
    owners: dict[str, dict[SystemKey, str]] = {}
    for name, address in world.stored.bmc_addresses({key.origin for *_, key in given}).items():
        if (position := world.positions.get(("Node", name))) is None or position in unchanged:
            key = system_key(address)
            owners.setdefault(key.origin, {})[key] = name
    for index, node, key in given:
        known = owners.setdefault(key.origin, {})
        rivals = (key, key._replace(path="")) if key.path else known
        owner = next((known[k] for k in rivals if k in known and key.overlaps(k)), None)
        if owner is None:
            known[key] = node.name
        else:
            yield flaw_in(index, node, "bmc.address", f"is the same BMC system as node {owner}'s")
