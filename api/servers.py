"""Routes that reach a server's BMC."""

from fastapi import APIRouter, Response

from ..control import hardware, power
from ..models.requests import Discover, Power, PowerMany
from .exchange import ACTION, Changing

router = APIRouter(tags=["servers"])


@router.post("/nodes/{name}/power", **ACTION)
def power_node(name: str, body: Power, change: Changing) -> Response:
    """Succeeds once the BMC shows the state."""
    return change.serve(lambda tx: power.power_one(tx, name, body))


@router.post("/power", **ACTION)
def power_nodes(body: PowerMany, change: Changing) -> Response:
    """One operation with a child for each node. Reboots halt at the first failure."""
    return change.serve(lambda tx: power.power_many(tx, body))


@router.post("/nodes/{name}/inspect", **ACTION)
def inspect_node(name: str, change: Changing) -> Response:
    return change.serve(lambda tx: hardware.inspect(tx, name))


@router.post("/discover", **ACTION)
def discover_nodes(body: Discover, change: Changing) -> Response:
    """The operation's result has a Node manifest for each host. It stores none of them."""
    return change.serve(lambda tx: hardware.discover(tx, body))
