"""The HTTP application."""

import asyncio
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from fastapi import FastAPI
from fastapi.routing import APIRoute
from pydantic.json_schema import models_json_schema

from .. import __version__
from ..control.context import AppContext
from ..models.errors import Problem
from ..models.manifests import KINDS
from . import problems
from .auth import Authentication
from .dashboard_routes import router as map_router
from .dashboard_routes import serve_files
from .query_warnings import QueryWarnings
from .routes import (
    access,
    activity,
    automation,
    capacity,
    change_log,
    hardware,
    health,
    inventories,
    machine_sets,
    machines,
    manifests,
    metrics,
    node_groups,
    nodes,
    outages,
    placement,
    sources,
)

_SCHEMAS = "#/components/schemas/"


def create_app(context: AppContext, checks: Mapping[str, Callable[[], str]]) -> FastAPI:
    """`checks` are for /readyz: each gives `ok`, or what is wrong."""
    app = _Api(
        title="Rackspread",
        version=__version__,
        # The framework's documentation pages load their scripts from a CDN.
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=_operation_id,
    )
    app.state.context = context
    app.state.checks = checks
    app.state.large_body_turn = asyncio.Lock()
    # Routes are tried in order, and again for each level of routers. So the busiest come first.
    v1 = partial(app.include_router, prefix="/v1", responses=problems.DOCUMENTED)
    for routes in (
        activity,
        manifests,
        nodes,
        machines,
        machine_sets,
        node_groups,
        placement,
        capacity,
        automation,
        outages,
        access,
        hardware,
        sources,
        inventories,
        change_log,
    ):
        v1(routes.router)
    v1(map_router)
    app.include_router(health.router)
    app.include_router(metrics.router)
    serve_files(app)
    problems.install(app)
    app.add_middleware(QueryWarnings)
    app.add_middleware(Authentication, context=context)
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
        return document
