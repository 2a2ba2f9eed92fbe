"""Auto-provisioned groups, from upcoming to created."""

from collections.abc import Mapping
from dataclasses import replace

from ..models.errors import Conflict, Invalid
from ..models.placement import NodeGroupFacts
from ..scheduler.provisioners import Creation
from ..store import node_groups, operations
from ..store.operations import Request
from ..store.transaction import Tx
from . import membership, node_state
from .node_groups import add, remove


def begin_creation(tx: Tx, creation: Creation) -> None:
    """Store the groups as upcoming, with the operation that completes them."""
    main = creation.main
    args = {"node_group": main.name, "cluster": main.manifest.cluster}
    operations.add(tx, request := Request("provision", main.name, args))
    for group in (main, *creation.extra):
        add(tx, node_groups.record_of(group).model_copy(update={"creation": request.id}))


def initialize(tx: Tx, operation: str, created: Mapping[str, NodeGroupFacts]) -> dict[str, str]:
    """Each created group takes over its upcoming one's nodes and target. Gives their names.

    A second report of the same creation finds nothing upcoming, and so changes nothing.
    """
    names: dict[str, str] = {}
    for upcoming in node_groups.of_creation(tx, operation):
        if upcoming.name not in created:
            raise Invalid(f"the manager made no group for {upcoming.name}", code="not_created")
        made = created[upcoming.name]
        ready = replace(
            made,
            manifest=made.manifest.model_copy(update={"cluster": upcoming.cluster}),
            target_size=min(upcoming.target_size, made.manifest.max_size),
            upcoming=False,
            auto_provisioned=True,
        )
        record = node_groups.record_of(ready)
        if made.name == upcoming.name:
            membership.change_group(tx, upcoming, **vars(record))
        elif node_groups.get(tx, made.name):
            raise Conflict(f"NodeGroup {made.name} exists already", code="already_exists")
        else:
            remove(tx, upcoming, f"it was created as {made.name}")
            add(tx, record)
        for node in node_groups.members(tx, upcoming.name):
            node_state.update(tx, node, node_group=made.name, closed=False, idle_since=tx.now)
        names[upcoming.name] = made.name
        membership.wake(tx, upcoming.cluster)
    return names
