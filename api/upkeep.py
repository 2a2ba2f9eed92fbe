"""Routes for a fleet in service: adopt, move, drain, repair."""

from fastapi import APIRouter, Response

from ..control import adoption, moves, node_groups, repairs
from ..models.requests import (
    Adopt,
    Applied,
    Drain,
    Forceable,
    Maintenance,
    Move,
    NodeChoice,
    Preview,
    Replace,
    Resize,
)
from .exchange import ACTION, Changing

router = APIRouter(tags=["upkeep"])


@router.post("/machine-sets/{name}/adopt", **ACTION)
def adopt_nodes(name: str, body: Adopt, change: Changing) -> Response:
    """Make running servers machines of the set, all or none. Writes nothing to a BMC."""
    return change.serve(lambda tx: adoption.request(tx, name, body))


@router.post("/machine-sets/{name}/rebalance", **ACTION)
def rebalance_machine_set(name: str, change: Changing, body: Forceable | None = None) -> Response:
    """Make the fewest moves that mend the set's rules."""
    return change.serve(lambda tx: moves.request_rebalance(tx, name, body or Forceable()))


@router.post("/machines/{name}/move", **ACTION)
def move_machine(name: str, change: Changing, body: Move | None = None) -> Response:
    """Start the machine on another node, then release this one. No data goes with it."""
    return change.serve(lambda tx: moves.request_move(tx, name, body or Move()))


@router.post("/machines/{name}/replace", **ACTION)
def replace_machine(name: str, change: Changing, body: Replace | None = None) -> Response:
    """For a dead server: release it, put it in maintenance, and place the machine anew."""
    return change.serve(lambda tx: repairs.request_replace(tx, name, body or Replace()))


@router.post("/machines/{name}/reprovision", **ACTION)
def reprovision_machine(name: str, change: Changing, body: Forceable | None = None) -> Response:
    """Restart the machine into its set's `boot`."""
    return change.serve(lambda tx: repairs.request_reprovision(tx, name, body or Forceable()))


@router.post("/node-groups/{name}/resize", **ACTION)
def resize_node_group(name: str, body: Resize, change: Changing) -> Response:
    """Set the group's target size, or change it by a delta."""
    return change.serve(lambda tx: node_groups.resize(tx, name, body))


@router.post("/drain", **ACTION)
def drain_nodes(body: Drain, change: Changing) -> Response:
    """Close nodes to new machines, and move away those that can go."""
    return change.serve(lambda tx: moves.drain(tx, body))


@router.post("/undrain", response_model=Applied | Preview)
def undrain_nodes(body: NodeChoice, change: Changing) -> Response:
    return change.serve(lambda tx: moves.undrain(tx, body))


@router.post("/maintenance", response_model=Applied | Preview)
def set_maintenance(body: Maintenance, change: Changing) -> Response:
    """Takes effect at once, and stops whatever automation was doing to the nodes."""
    return change.serve(lambda tx: repairs.set_maintenance(tx, body))
