"""Routes about nodes: power, inspection, draining and maintenance."""

from fastapi import APIRouter, Response

from ...control.machines import moves
from ...control.nodes import hold_limit, inspection, maintenance, power
from ...models.requests import (
    Applied,
    Discover,
    Drain,
    Maintenance,
    NodeChoice,
    Power,
    PowerMany,
    Preview,
)
from ...store.db.transaction import Tx
from ..auth import GuardedRoute, needs
from ..dependencies import ACTION, Changing

router = APIRouter(route_class=GuardedRoute, tags=["nodes"])


@router.post("/nodes/{name}/power", **ACTION, **needs("operator", teams=True))
def power_node(name: str, body: Power, change: Changing) -> Response:
    """Succeeds once the BMC shows the state."""
    return change.serve(lambda tx: power.power_one(tx, name, body))


@router.post("/power", **ACTION, **needs("operator", teams=True))
def power_nodes(body: PowerMany, change: Changing) -> Response:
    """One operation with a child for each node. Reboots halt at the first failure."""
    return change.serve(lambda tx: power.power_many(tx, body))


@router.post("/nodes/{name}/inspect", **ACTION, **needs("operator"))
def inspect_node(name: str, change: Changing) -> Response:
    return change.serve(lambda tx: inspection.inspect(tx, name))


# It sends a stored password to an address of the caller's choice.
@router.post("/discover", **ACTION, **needs("admin"))
def discover_nodes(body: Discover, change: Changing) -> Response:
    """The operation's result has a Node manifest for each host. It stores none of them."""
    return change.serve(lambda tx: inspection.discover(tx, body))


@router.post("/drain", **ACTION, **needs("operator"))
def drain_nodes(body: Drain, change: Changing) -> Response:
    """Close nodes to new machines, and move away those that can go."""
    return change.serve(lambda tx: moves.drain(tx, body))


@router.post("/undrain", response_model=Applied | Preview, **needs("operator"))
def undrain_nodes(body: NodeChoice, change: Changing) -> Response:
    return change.serve(lambda tx: moves.undrain(tx, body))


@router.post("/maintenance", response_model=Applied | Preview, **needs("operator"))
def set_maintenance(body: Maintenance, change: Changing) -> Response:
    """Takes effect at once, and stops whatever automation was doing to the nodes."""

    def request(tx: Tx) -> Applied:
        hold_limit.check(tx, body)
        return maintenance.request(tx, change.context.settings, body)

    return change.serve(request)
