"""Adds a `Warning` header for each query parameter that the route does not take."""

from fastapi.dependencies.utils import get_flat_params
from fastapi.params import Header, Path
from fastapi.routing import APIRoute
from starlette.datastructures import MutableHeaders, QueryParams
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..models.errors import did_you_mean

# Proxies refuse a reply whose headers pass 4 KiB or so.
_MOST_WARNINGS = 5
_LONGEST_NAME = 60


class QueryWarnings:
    def __init__(self, app: ASGIApp):
        self._app = app
        self._known: dict[str, set[str]] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_warnings(message: Message) -> None:
            # The router has put the route in the scope by now.
            route = scope.get("route")
            if message["type"] == "http.response.start" and isinstance(route, APIRoute):
                known = self._parameters_of(route)
                unknown = [name for name in QueryParams(scope["query_string"]) if name not in known]
                for name in unknown[:_MOST_WARNINGS]:
                    MutableHeaders(scope=message).append("Warning", _warning(name, known))
            await send(message)

        await self._app(scope, receive, send_with_warnings if scope.get("query_string") else send)

    def _parameters_of(self, route: APIRoute) -> set[str]:
        if route.unique_id not in self._known:
            fields = get_flat_params(route.dependant)
            self._known[route.unique_id] = {
                each.alias for each in fields if not isinstance(each.field_info, Path | Header)
            }
        return self._known[route.unique_id]


def _warning(name: str, known: set[str]) -> str:
    text = f"unknown query parameter {name[:_LONGEST_NAME]!a} was ignored"
    quoted = (text + did_you_mean(name, known)).replace("\\", "\\\\").replace('"', '\\"')
    return f'299 - "{quoted}"'
