"""Requests to switch servers on and off."""

from collections.abc import Sequence

from ..models.errors import Cause, Invalid
from ..models.records import NodeRecord
from ..models.requests import NodeChoice, Power, PowerMany
from ..store import operations
from ..store.operations import Request, new_id, node_lane
from ..store.transaction import Tx
from . import endings, lookup


def power_one(tx: Tx, node: str, request: Power, operation_id: str | None = None) -> str:
    chosen = with_bmcs(tx, NodeChoice.model_construct(nodes=[node]))
    new = power_request(node, request)
    new.id = operation_id or new.id
    _queue(tx, chosen, [new], force=request.force)
    return new.id


def power_many(tx: Tx, request: PowerMany) -> str:
    """One parent, and a child for each node. Budgets and power limits then pace the children."""
    chosen = with_bmcs(tx, request)
    if not request.nodes and request.action not in ("off", "soft-off"):
        # One may hold the disk of a machine that now runs elsewhere.
        chosen = [node for node in chosen if not node.maintenance]
        if not chosen:
            message = "every node that matches is in maintenance: to start one, name it"
            raise Invalid(message, code="selector_unmatched")
    target = lookup.listed([node.name for node in chosen])
    parent = Request("power-many", target, request.model_dump(mode="json"), id=new_id())
    operations.add(tx, parent)
    children = [power_request(node.name, request, parent.id) for node in chosen]
    _queue(tx, chosen, children, force=request.force)
    return parent.id


def power_request(node: str, request: Power, parent: str | None = None) -> Request:
    args = {"node": node, **request.model_dump(include=set(Power.model_fields))}
    return Request("power", node, args, node_lane(node), parent)


def with_bmcs(tx: Tx, choice: NodeChoice) -> list[NodeRecord]:
    chosen = lookup.locked_nodes(tx, choice)
    if without := [node.name for node in chosen if node.credential is None]:
        raise Invalid(f"there is no BMC in the manifest of {lookup.listed(without)}", code="no_bmc")
    return chosen


def _queue(tx: Tx, chosen: Sequence[NodeRecord], new: Sequence[Request], *, force: bool) -> None:
    if force:
        overruled = Cause(code="superseded", message="a forced power action came after it")
        for earlier in operations.open_in(tx, (node_lane(node.name) for node in chosen)):
            if endings.is_waiting_power(earlier):
                endings.cancel(tx, earlier, overruled)
    operations.add(tx, *new)
