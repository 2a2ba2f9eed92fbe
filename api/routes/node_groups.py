"""Routes about node groups."""

from fastapi import APIRouter, Response

from ...control.node_groups import groups
from ...models.requests import (
    Resize,
)
from ..auth import GuardedRoute, needs
from ..dependencies import ACTION, Changing

router = APIRouter(route_class=GuardedRoute, tags=["node groups"])


@router.post("/node-groups/{name}/resize", **ACTION, **needs("operator"))
def resize_node_group(name: str, body: Resize, change: Changing) -> Response:
    """Set the group's target size, or change it by a delta."""
    return change.serve(lambda tx: groups.resize(tx, name, body))
