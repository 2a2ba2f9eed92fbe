"""The HTTP application."""

from collections.abc import Callable, Mapping
from typing import Any

from fastapi import APIRouter, FastAPI
from fastapi.routing import APIRoute
from pydantic.json_schema import models_json_schema

from .. import __version__
from ..control.plane import Plane
from ..models.errors import Problem
from ..models.manifests import KINDS
from . import access, activity, health, manifests, metrics, placement, problems, servers, upkeep
from .dashboard_routes import router as map_router
from .dashboard_routes import serve_files
from .gate import Gate, is_guarded, role_for

_SCHEMAS = "#/components/schemas/"


def create_app(plane: Plane, checks: Mapping[str, Callable[[], str]]) -> FastAPI:
    """`checks` are for /readyz: each gives `ok`, or what is wrong."""
    app = _Api(
        title="Rackspread",
        version=__version__,
        # The framework's documentation pages load their scripts from a CDN.
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=_operation_id,
    )
    app.state.plane = plane
    app.state.checks = checks
    v1 = APIRouter(prefix="/v1", responses=problems.DOCUMENTED)
    for routes in (manifests, placement, upkeep, servers, activity, access):
        v1.include_router(routes.router)
    v1.include_router(map_router)
    app.include_router(v1)
    app.include_router(health.router)
    app.include_router(metrics.router)
    serve_files(app)
    problems.install(app)
    app.add_middleware(Gate, plane=plane)
    return app


def _operation_id(route: APIRoute) -> str:
    return route.name.lower().replace(" ", "_").replace("-", "_")


class _Api(FastAPI):
    def openapi(self) -> dict[str, Any]:
        """Adds what the routes' signatures do not show: the token, and what `items` may hold."""
        if self.openapi_schema:
            return self.openapi_schema
        document = super().openapi()
        components = document["components"]
        _, extra = models_json_schema(
            [(model, "validation") for model in (Problem, *KINDS.values())],
            ref_template=_SCHEMAS + "{model}",
        )
        components["schemas"] = extra["$defs"] | components["schemas"]
        any_manifest = {"anyOf": [{"$ref": _SCHEMAS + kind} for kind in KINDS]}
        components["schemas"]["Items"]["properties"]["items"]["items"] = any_manifest
        components["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        for path, methods in document["paths"].items():
            for method, described in methods.items() if is_guarded(path) else ():
                described["x-role"] = role_for(method.upper(), path)
                described["security"] = [{"token": []}]
        return document
