"""Describes a request for the change log, from its route alone, so that no route can forget to."""

from collections.abc import Callable
from typing import Any, get_args

from fastapi import Request
from fastapi.routing import APIRoute
from pydantic import BaseModel

from ..models.change_log import LOGGED_KINDS, LoggedRequest
from ..models.requests import Items

_ACTIONS = {"join_group": "join", "leave_group": "leave", "run_audit": "audit"}
"""For the routes whose paths do not say what they do."""


async def describer(request: Request) -> Callable[[], LoggedRequest]:
    """Return a function to call once the framework has found the request valid."""
    route: APIRoute = request.scope["route"]
    model = _body_model(route)
    # Manifests may hold secrets. They are logged one by one, as they are stored.
    is_logged = model and not issubclass(model, Items) and await request.body()
    body = await request.json() if is_logged else None

    def describe() -> LoggedRequest:
        arguments: dict[str, Any] = {**request.path_params, **_options(request, route)}
        if model and body is not None:
            arguments |= model.model_validate(body).model_dump(mode="json", exclude_defaults=True)
        collection = route.path.removeprefix("/v1").split("/")[1]
        kind = LOGGED_KINDS.get(collection)
        name = kind and arguments.pop(next(iter(request.path_params), "name"), None)
        return LoggedRequest(_action(request.method, route), kind, name, arguments)

    return describe


def _body_model(route: APIRoute) -> type[BaseModel] | None:
    annotation: Any = route.body_field and route.body_field.field_info.annotation
    return next(iter(get_args(annotation)), annotation)


def _action(method: str, route: APIRoute) -> str:
    last = route.path.rpartition("/")[2]
    usual = "delete" if method == "DELETE" else "create" if last in LOGGED_KINDS else last
    return _ACTIONS.get(route.name, usual)


def _options(request: Request, route: APIRoute) -> dict[str, object]:
    """Return the route's own query parameters that were given. Others could hold anything."""
    given = request.query_params
    return {
        each.alias: each.validate(given[each.alias])[0]
        for each in route.dependant.query_params
        if each.alias in given
    }
