"""The route that gives the fleet to other tools."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Response

from ...control.inventories import formats
from ...models.inventories import MAX_LEVELS, HostNames, InventoryFormat, InventoryQuestion
from ..auth import GuardedRoute, needs
from ..dependencies import Context, Selection, TheActor

router = APIRouter(route_class=GuardedRoute, tags=["inventories"])

_REPLIES: dict[int | str, dict[str, Any]] = {
    200: {"content": {media_type: {} for media_type in formats.MEDIA_TYPES.values()}}
}


@router.get("/inventory/{format}", responses=_REPLIES, **needs("viewer", teams=True))
def get_inventory(
    format: InventoryFormat,
    context: Context,
    actor: TheActor,
    selector: Selection,
    machine_set: str | None = None,
    port: Annotated[int | None, Query(ge=1, le=65_535)] = None,
    level: Annotated[list[str] | None, Query(max_length=MAX_LEVELS)] = None,
    names: HostNames | None = None,
) -> Response:
    """All of it in one reply: JSON for Ansible and Prometheus, and text for Slurm and Ceph."""
    asked = InventoryQuestion(format, selector, machine_set, port, level, names)
    with context.database.read() as tx:
        return Response(formats.render(tx, asked, actor), media_type=formats.MEDIA_TYPES[format])
