"""Auto-provisioned groups, from upcoming to created."""

from collections.abc import Mapping
from dataclasses import replace

from ...models.errors import Conflict, Invalid
from ...models.operation_data import (
    NoStep,
    ProvisionArgs,
)
from ...models.operation_types import PROVISION
from ...models.placement import NodeGroupFacts
from ...scheduler.provisioners import Creation
from ...store import clusters, node_groups, operations
from ...store.db.transaction import Tx
from ...store.operations import Op, Request
from ..nodes import transitions as node_transitions
from ..operations.handlers import Abort, on_abort
from . import membership
from .groups import add, remove


def begin_creation(tx: Tx, creation: Creation) -> None:
    """Store the groups as upcoming, with the operation that completes them."""
    main = creation.main
    args = ProvisionArgs(node_group=main.name, cluster=main.manifest.cluster)
    operations.add(tx, request := Request(PROVISION, main.name, args))
    for group in (main, *creation.extra):
        add(tx, node_groups.record_of(group).model_copy(update={"creation": request.id}))


def initialize(tx: Tx, operation: str, created: Mapping[str, NodeGroupFacts]) -> dict[str, str]:
    """Give each created group its upcoming one's nodes and target, and return their names.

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
            node_transitions.joined_group(tx, node, made.name, closed=False)
        names[upcoming.name] = made.name
        membership.wake(tx, upcoming.cluster)
    return names


@on_abort(PROVISION)
def creation_aborted(tx: Tx, op: Op[ProvisionArgs, NoStep], abort: Abort) -> None:
    """Back the groups off. They stay for that long, to say why and not to be made anew."""
    clusters.lock(tx, op.args.cluster)
    for group in node_groups.of_creation(tx, op.id):
        membership.change_group(tx, group, creation=None, target_size=0)
        for node in node_groups.members(tx, group.name):
            membership.give_back(tx, node)
        membership.note_failure(tx, group, f"it could not be created: {abort.cause.message}")
