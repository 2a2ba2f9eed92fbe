"""Requests out, and models or errors back."""

import ipaddress
import json
import re
import ssl
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar
from urllib.parse import quote

import httpx
from pydantic import BaseModel, ValidationError

from .. import __version__
from ..models.errors import Problem
from ..models.fields import Reply, storable
from ..models.manifests import Credential
from ..models.sealed import Sealed, with_secrets
from .errors import BadArgument, BadReply, ClientError, ServerWarning, Unreachable, error_of

M = TypeVar("M", bound=BaseModel)

Query: TypeAlias = Mapping[str, str | float | bool | Sequence[str] | None]

CONNECT_SECONDS = 5
_TEXT_TYPES = ("application/json", "text/plain")
_GATEWAY_ERRORS = (502, 503, 504)
_WARNING = re.compile(r'299 \S+ "((?:[^"\\]|\\.)*)"')


def route(*parts: str) -> str:
    """A path under /v1, in which no name can turn into another route."""
    if not all(parts):
        raise BadArgument("a name must not be empty")
    # The server decodes a path before routing it. Only an operation's id may have a slash.
    if parts[0] != "operations" and any("/" in part for part in parts):
        raise BadArgument("a name cannot have a slash")
    # A segment of dots would be resolved away before it is sent.
    return "/v1/" + "/".join(quote(storable(p), safe="").replace(".", "%2E") for p in parts)


@dataclass(frozen=True)
class Call:
    method: str
    path: str
    query: Query | None = None
    body: object = None
    idempotency_key: str | None = None


class _Page(Reply):
    items: list[Any]
    next: str | None = None


class Transport:
    def __init__(
        self,
        url: str,
        token: str | None,
        timeout_seconds: float,
        tls: ssl.SSLContext | None,
        on_warning: Callable[[str], object] | None = None,
    ):
        self._on_warning = on_warning or _warn
        base = _base_url(url)
        headers = {"User-Agent": f"rackspread/{__version__}"}
        if token := token and token.strip():
            if not token.isprintable():
                raise BadArgument("the token must be one line of text")
            headers["Authorization"] = f"Bearer {token}"
        self.url = str(base.copy_with(userinfo=b"")).rstrip("/")
        self._timeout_seconds = timeout_seconds
        direct = _is_loopback(base.host)
        if tls is None and base.scheme == "https":
            tls = httpx.create_ssl_context()
        self._http = httpx.Client(
            base_url=self.url,
            headers=httpx.Headers(headers, encoding="utf-8"),
            # Loading the trusted certificates is slow, and plain HTTP needs none.
            verify=tls or ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
            # A proxy named in the environment would be handed the token of a local server.
            trust_env=not direct,
        )

    def close(self) -> None:
        self._http.close()

    def get(self, model: type[M], path: str, query: Query | None = None) -> M:
        return self.send(model, Call("GET", path, query))

    def pages(self, model: type[M], path: str, query: Query) -> Iterator[M]:
        """Each item, asking for a page only when the last is used up."""
        while True:
            page = self.get(_Page, path, query)
            yield from (self._read(model, item) for item in page.items)
            if page.next is None:
                return
            query = {**query, "after": page.next}

    def send(self, model: type[M], call: Call, *, also_accept: int | None = None) -> M:
        response = self._accepted(call, also_accept)
        try:
            document = response.json()
        except ValueError:
            raise self._foreign(response) from None
        return self._read(model, document)

    def text(self, path: str, query: Query) -> str:
        """A body that is in another tool's format."""
        response = self._accepted(Call("GET", path, query))
        # Such as a proxy's login page, which must not end up in that tool's files.
        if not response.headers.get("content-type", "").startswith(_TEXT_TYPES):
            raise self._foreign(response)
        return response.text

    def _accepted(self, call: Call, also_accept: int | None = None) -> httpx.Response:
        response = self._exchange(call)
        for quoted in _WARNING.findall(response.headers.get("warning", "")):
            self._on_warning(re.sub(r"\\(.)", r"\1", quoted))
        if response.is_success or response.status_code == also_accept:
            return response
        try:
            problem = Problem.model_validate(response.json())
        except ValueError:
            raise self._foreign(response) from None
        raise error_of(problem)

    def _exchange(self, call: Call) -> httpx.Response:
        query = {key: value for key, value in (call.query or {}).items() if value is not None}
        held_seconds = wait if isinstance(wait := query.get("wait"), int | float) else 0
        headers = {"Idempotency-Key": call.idempotency_key} if call.idempotency_key else {}
        content = None
        if call.body is not None:
            headers["Content-Type"] = "application/json"
            content = json.dumps(call.body, default=_as_json, separators=(",", ":"))
        try:
            return self._http.request(
                call.method,
                call.path,
                params=query,
                content=content,
                headers=httpx.Headers(headers, encoding="utf-8"),
                timeout=httpx.Timeout(
                    self._timeout_seconds + held_seconds, connect=CONNECT_SECONDS
                ),
            )
        except (UnicodeError, httpx.InvalidURL, httpx.LocalProtocolError):
            raise BadArgument("an argument is too long, or is not one line of UTF-8") from None
        except httpx.RequestError as error:
            cause = str(error).rpartition("] ")[2] or type(error).__name__
            raise Unreachable(f"no reply from {self.url}: {cause}") from error

    def _read(self, model: type[M], document: object) -> M:
        try:
            return model.model_validate(document)
        except ValidationError as error:
            first = error.errors()[0]
            where = ".".join(map(str, first["loc"])) or "body"
            message = f"cannot read the reply of {self.url}: {where}: {first['msg']}"
            raise BadReply(message) from None

    def _foreign(self, response: httpx.Response) -> ClientError:
        said = f"{response.status_code} {response.reason_phrase}"
        if response.status_code in _GATEWAY_ERRORS:
            return Unreachable(f"no reply from {self.url}: a proxy answered {said}")
        return BadReply(f"{self.url} answered {said}, but not as a Rackspread server does")


def _warn(text: str) -> None:
    warnings.warn(text, ServerWarning, stacklevel=2)


def _base_url(url: str) -> httpx.URL:
    wrong = BadArgument("the server's URL must look like http://127.0.0.1:8480")
    try:
        base = httpx.URL(url)
    except httpx.InvalidURL:
        raise wrong from None
    if base.scheme not in ("http", "https") or not base.host or (base.port or 0) > 65_535:
        raise wrong
    return base


def _is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def _as_json(value: object) -> object:
    if isinstance(value, BaseModel):
        # What is unset stays out, since an omitted `replicas` keeps its stored value.
        # The server ignores a status, but it would count against the limits of a body.
        fields = value.model_dump(mode="json", exclude_unset=True, exclude={"status"})
        if kind := getattr(value, "kind", None):
            fields["kind"] = kind
        if isinstance(value, Credential) and value.password is not None:
            fields["password"] = value.password.get_secret_value()
        return with_secrets(fields, value.secrets()) if isinstance(value, Sealed) else fields
    if isinstance(value, Mapping):
        return dict(value)  # pyright: ignore[reportUnknownArgumentType, reportUnknownVariableType]
    raise TypeError(f"a {type(value).__name__} cannot be sent as JSON")
