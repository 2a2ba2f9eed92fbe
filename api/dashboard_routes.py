"""The dashboard's files, and the routes that its map is drawn from."""

import gzip
from pathlib import Path

from fastapi import APIRouter, FastAPI, Request, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from ..control import availability, map_overlays
from ..models.fields import Reply
from ..models.fleet_map import FleetMap, MapHardware, MapRollouts
from ..store import fleet_map
from .auth import GuardedRoute, needs
from .dependencies import Context

router = APIRouter(route_class=GuardedRoute, tags=["dashboard"])

_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    # With these two, the browser itself refuses to parse any string as HTML.
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
)
_HEADERS = {
    "Content-Security-Policy": "; ".join(_POLICY),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    # Checked at each load, so that an upgrade never mixes old modules with new ones.
    "Cache-Control": "no-cache",
}


@router.get("/map", response_model=FleetMap, **needs("viewer", teams=True))
def get_map(request: Request, context: Context) -> Response:
    """Every node, with its labels, state and machines. A field at its default is left out."""
    with context.database.read() as tx:
        unusual = availability.exceptions(tx)
        found = fleet_map.read(tx, {name: each.availability for name, each in unusual.items()})
    return _compressed(request, found)


@router.get("/map/hardware", response_model=MapHardware, **needs("viewer", teams=True))
def get_map_hardware(request: Request, context: Context) -> Response:
    """Each node's health and measured watts, and each domain's draw beside its limits."""
    with context.database.read() as tx:
        found = map_overlays.hardware(tx)
    return _compressed(request, found)


@router.get("/map/rollouts", response_model=MapRollouts, **needs("viewer", teams=True))
def get_map_rollouts(request: Request, context: Context) -> Response:
    """Where each machine stands in the rollouts that have not ended."""
    with context.database.read() as tx:
        found = map_overlays.rollouts(tx)
    return _compressed(request, found)


def _compressed(request: Request, found: Reply) -> Response:
    body = found.model_dump_json(exclude_defaults=True).encode()
    headers = {"Vary": "Accept-Encoding", "Cache-Control": "no-store"}
    if "gzip" in request.headers.get("accept-encoding", ""):
        body = gzip.compress(body, compresslevel=1)
        headers["Content-Encoding"] = "gzip"
    return Response(body, headers=headers, media_type="application/json")


class _Files(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(_HEADERS)
        return response


def serve_files(app: FastAPI) -> None:
    """They hold no data, so they need no token."""
    files = _Files(directory=Path(__file__).with_name("dashboard"))

    async def index(request: Request) -> Response:
        return await files.get_response("index.html", request.scope)

    app.add_route("/", index, include_in_schema=False)
    app.mount("/dashboard", files)
