"""Routes for repairing a server: its hardware log and its locator LED."""

from fastapi import APIRouter, Response

from ...control.nodes import servicing
from ...models.health import HardwareLog
from ...models.requests import Locate
from ..auth import GuardedRoute, needs
from ..dependencies import ACTION, Changing, Context

router = APIRouter(route_class=GuardedRoute, tags=["nodes"])


@router.post("/nodes/{name}/hardware-log", **ACTION, **needs("operator"))
def read_hardware_log(name: str, change: Changing) -> Response:
    """Read the BMC's latest entries, and save them. The operation's result has them too."""
    return change.serve(lambda tx: servicing.read_log(tx, name))


@router.get("/nodes/{name}/hardware-log", **needs("viewer", teams=True))
def get_hardware_log(name: str, context: Context) -> HardwareLog:
    """The entries as last read: on request, or when the node's health got worse."""
    with context.database.read() as tx:
        return servicing.saved_log(tx, name)


@router.post("/nodes/{name}/locate", **ACTION, **needs("operator"))
def locate_node(name: str, body: Locate, change: Changing) -> Response:
    """Light the locator LED, or put it out."""
    return change.serve(lambda tx: servicing.locate(tx, name, body.lit))
