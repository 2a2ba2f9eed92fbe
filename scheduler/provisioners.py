"""The two replaceable parts of auto-provisioning. The base classes do nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..models.errors import Conflict
from ..models.placement import NodeGroupFacts, ScaleUp
from .provisioning import candidate_groups, unneeded_groups
from .snapshot import Snapshot


class Creation(NamedTuple):
    """Upcoming groups that are created together."""

    main: NodeGroupFacts
    extra: Sequence[NodeGroupFacts] = ()


class NodeGroupListProcessor:
    def process(self, snapshot: Snapshot, sets: Sequence[str], most: int) -> list[NodeGroupFacts]:
        """Up to `most` groups that do not exist yet, for sets that no existing group serves."""
        return []

    def clean_up(self) -> None:
        """Called once, when the process shuts down."""


class NodeGroupManager:
    def create(self, candidate: NodeGroupFacts, alike: Sequence[NodeGroupFacts]) -> Creation:
        """Accept a candidate, under its name, or raise. `alike` are its shape's other zones.

        Plans call this too, so it must return at once and change nothing.
        """
        raise Conflict("the node group manager creates no groups", code="not_provisioning")

    def complete(self, upcoming: Sequence[NodeGroupFacts]) -> Mapping[str, NodeGroupFacts] | None:
        """Do the work of a creation, and give each created group by its upcoming one's name.

        None means not yet, and it is asked again; an exception fails the creation. After a
        worker's death another asks again, so this must be safe to repeat.
        """
        return {group.name: group for group in upcoming}

    def remove_unneeded(self, snapshot: Snapshot, scale_up: ScaleUp) -> list[str]:
        """The groups to remove. Only those that are auto-provisioned and empty will be."""
        return []

    def clean_up(self) -> None:
        """Called once, when the process shuts down."""


class ShapeProcessor(NodeGroupListProcessor):
    """A candidate for each hardware shape and zone among the spare nodes."""

    def process(self, snapshot: Snapshot, sets: Sequence[str], most: int) -> list[NodeGroupFacts]:
        return candidate_groups(snapshot, sets, most=most)


class SpareManager(NodeGroupManager):
    """Creates a shape's groups in all zones together, and removes them together."""

    def create(self, candidate: NodeGroupFacts, alike: Sequence[NodeGroupFacts]) -> Creation:
        return Creation(candidate, alike)

    def remove_unneeded(self, snapshot: Snapshot, scale_up: ScaleUp) -> list[str]:
        return unneeded_groups(snapshot, scale_up)


def as_upcoming(group: NodeGroupFacts, cluster: str, idle_seconds: float) -> NodeGroupFacts:
    """What holds for any provisioned group, whoever proposed it."""
    said = "idle_seconds" in group.manifest.model_fields_set
    fields = {"cluster": cluster} if said else {"cluster": cluster, "idle_seconds": idle_seconds}
    manifest = group.manifest.model_copy(update=fields)
    return replace(group, manifest=manifest, upcoming=True, auto_provisioned=True)
