"""Growing node groups, with those that may be provisioned. A real run and a dry run share this."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from ...models.errors import RackspreadError
from ...models.placement import Growth, NodeGroupFacts, ScaleUp, SetPlan
from ..columns import Mask
from ..constraints.pools import ready_spares, within_reach
from ..provisioners import Creation, NodeGroupListProcessor, NodeGroupManager, as_upcoming
from ..snapshot import Snapshot
from .expanders import DEFAULT_EXPANDERS
from .scale_up import plan_resize, plan_scale_up

NO_SCALE_UP = ScaleUp([], [], frozenset(), {})


@dataclass(frozen=True)
class Autoscaler:
    processor: NodeGroupListProcessor = field(default_factory=NodeGroupListProcessor)
    manager: NodeGroupManager = field(default_factory=NodeGroupManager)
    expanders: Sequence[str] = DEFAULT_EXPANDERS
    max_groups: int = 0
    """Auto-provisioned ones, in a cluster."""
    idle_seconds: float = 600
    """Of an auto-provisioned group."""

    def applies_to(self, snapshot: Snapshot) -> bool:
        return bool(snapshot.node_groups or (self.max_groups and snapshot.nodes.spare.any()))

    def obtainable(self, snapshot: Snapshot) -> Mask:
        """The nodes out of service that groups could provide now, or once they have settled."""
        nodes = snapshot.nodes
        return nodes.closed | (ready_spares(nodes) if self.max_groups else within_reach(snapshot))

    def scale_up(
        self, snapshot: Snapshot, sets: Collection[str], solver_seconds: float
    ) -> tuple[ScaleUp, list[Creation]]:
        """For the pending machines of `sets` alone."""
        if not sets or not self.applies_to(snapshot):
            return NO_SCALE_UP, []
        with snapshot.trial():
            found = plan_scale_up(
                snapshot, solver_seconds=solver_seconds, expanders=self.expanders, sets=sets
            )
            if not (found.unmet and self.max_groups):
                return found, []
            try:
                return self._provision(snapshot, sets, found, solver_seconds)
            except Exception as error:  # Third-party code must not stop the planner.
                return _excused(found, f"auto-provisioning failed: {in_words(error)}"), []

    def rehearse(self, snapshot: Snapshot, sets: Collection[str], solver_seconds: float) -> ScaleUp:
        """Leave a snapshot, which must be in a trial, as it will be once the groups have grown."""
        found, _ = self.scale_up(snapshot, sets, solver_seconds)
        snapshot.put_node_groups(found.create)
        for group in list(snapshot.node_groups.values()):
            if group.upcoming and not group.backing_off:
                snapshot.put_node_groups([replace(group, upcoming=False)])
                snapshot.put_nodes(replace(n, closed=False) for n in snapshot.nodes_of(group.name))
        for each in found.growth:
            snapshot.take(each.group, each.nodes)
        return found

    def _provision(
        self, snapshot: Snapshot, sets: Collection[str], found: ScaleUp, solver_seconds: float
    ) -> tuple[ScaleUp, list[Creation]]:
        room = self.max_groups - sum(g.auto_provisioned for g in snapshot.node_groups.values())
        # One more than there is room for shows whether the cap is what holds machines back.
        offered = self._new(
            snapshot, self.processor.process(snapshot, list(found.unmet), max(room, 0) + 1)
        )
        creations: list[Creation] = []
        if offered and room > 0:
            found = plan_scale_up(
                snapshot,
                solver_seconds=solver_seconds,
                expanders=self.expanders,
                candidates=offered[:room],
                sets=sets,
            )
            creations = self._create(snapshot, found.create, room)
            created = [group for each in creations for group in (each.main, *each.extra)]
            known = {*snapshot.node_groups, *(group.name for group in created)}
            growth = [each for each in found.growth if each.group in known]
            found = replace(found, growth=growth, create=created)
        if len(offered) > max(room, 0):
            found = _excused(found, f"at most {self.max_groups} groups are auto-provisioned")
        return found, creations

    def _create(
        self, snapshot: Snapshot, chosen: list[NodeGroupFacts], room: int
    ) -> list[Creation]:
        creations: list[Creation] = []
        while chosen and room > 0:
            first, *rest = chosen
            alike = [group for group in rest if first.shape and group.shape == first.shape]
            made = self.manager.create(first, alike)
            if made.main.name != first.name:
                raise ValueError(f"{first.name} was given the name {made.main.name}")
            main, *extra = self._new(snapshot, [made.main, *made.extra])[:room]
            creations.append(Creation(main, extra))
            room -= 1 + len(extra)
            done = {group.name for group in (*alike, *extra)}
            chosen = [group for group in rest if group.name not in done]
        return creations

    def _new(self, snapshot: Snapshot, groups: Sequence[NodeGroupFacts]) -> list[NodeGroupFacts]:
        new = {group.name: group for group in groups if group.name not in snapshot.node_groups}
        return [as_upcoming(group, snapshot.cluster, self.idle_seconds) for group in new.values()]


def rehearse_resizes(snapshot: Snapshot, found: ScaleUp) -> list[Growth]:
    """All that groups take: for pending machines, and then to reach their targets."""
    growth = {each.group: each for each in found.growth}
    for group in sorted(
        snapshot.node_groups.values(), key=lambda g: (-g.manifest.priority, g.name)
    ):
        more = plan_resize(snapshot, group.name)
        snapshot.take(group.name, more.nodes)
        if first := growth.get(group.name):
            more.nodes = [*first.nodes, *more.nodes]
            more.target_size = max(first.target_size, more.target_size)
        if more.nodes or more.reason:
            growth[group.name] = more
    return list(growth.values())


def explained(plan: SetPlan, note: str | None) -> SetPlan:
    """A plan whose reason also says what node groups do for its pending machines."""
    if not (note and plan.pending and plan.reason):
        return plan
    reason = plan.reason.model_copy(update={"message": f"{plan.reason.message}; {note}"})
    return plan.model_copy(update={"reason": reason})


def in_words(error: Exception) -> str:
    if isinstance(error, RackspreadError):
        return error.message
    return f"{type(error).__name__}: {error}"


def _excused(found: ScaleUp, why: str) -> ScaleUp:
    return replace(found, unmet={name: f"{text}; {why}" for name, text in found.unmet.items()})
