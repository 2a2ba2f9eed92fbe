"""Reads whole lists from NetBox's REST API, or fails. It never returns part of one."""

import re
import ssl
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from ipaddress import ip_address
from typing import Self, TypeAlias

import httpx

from ..models.documents import as_mapping
from ..models.errors import Invalid, RackspreadError
from .records import Record
from .summary import printable

Query: TypeAlias = Sequence[tuple[str, str]]

PAGE_SIZE = 1000
IDS_PER_REQUEST = 200
"""NetBox's own web server refuses a request line of over 4,094 bytes."""
TIMEOUT_SECONDS = 120
RETRY_SECONDS = (1.0, 3.0)

_BUSY = frozenset({429, 502, 503, 504})


class ReadFailed(RackspreadError):
    """NetBox gave no whole answer."""

    status = 502
    code = "netbox_failed"


class Rejected(ReadFailed):
    """NetBox found a parameter's value invalid."""


class _Transient(Exception):
    """The same request may succeed in a moment."""


class Api:
    """Sends requests, and so the token, only under the URL that it was given."""

    def __init__(self, url: str, token: str, ca_file: str | None = None):
        base = _base_url(url)
        self.url = str(base).rstrip("/").removesuffix("/api")
        local = _is_loopback(base.host)
        self.is_exposed = base.scheme == "http" and not local
        """Whether the token crosses a network unencrypted."""
        authorization = _authorization(token)
        self._secret = re.split("[ .]", authorization)[-1]
        self._http = httpx.Client(
            headers={"Authorization": authorization, "Accept": "application/json"},
            verify=_tls(ca_file),
            timeout=httpx.Timeout(TIMEOUT_SECONDS, connect=10),
            follow_redirects=False,
            # A proxy named in the environment would be handed the token of a local server.
            trust_env=not local,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._http.close()

    def each(self, collection: str, fields: str, query: Query = ()) -> Iterator[Record]:
        """Yields every object of a list under /api/dcim/, with its id and these fields.

        A page starts after the last id seen. NetBox's `next` link counts from the list's start,
        so a deletion would make it skip an object, and behind a proxy it may name another host.
        """
        last = 0
        trimmed = [("fields", ",".join(("id", *fields.split()))), ("exclude", "config_context")]
        while True:
            paging = [("ordering", "id"), ("id__gt", str(last)), ("limit", str(PAGE_SIZE))]
            page = self._page(collection, [*query, *trimmed, *paging])
            for each in page.children("results"):
                if id_of(each) <= last:
                    raise self._failure(collection, "the pages are not in the order of their ids")
                last = id_of(each)
                yield Record(each.fields, f"{self.url}/api/dcim/{collection}/{last}/")
            if not page.has_text("next"):
                return

    def having(self, collection: str, fields: str, key: str, ids: Iterable[int]) -> list[Record]:
        """Returns the objects whose `key` is one of the ids."""
        query = [(key, str(each)) for each in sorted(set(ids))]
        batches = (query[at : at + IDS_PER_REQUEST] for at in range(0, len(query), IDS_PER_REQUEST))
        return [each for batch in batches for each in self.each(collection, fields, batch)]

    def by_id(self, collection: str, fields: str, ids: Iterable[int]) -> dict[int, Record]:
        """Returns the objects that others refer to. None may be missing."""
        wanted = set(ids)
        found = {id_of(each): each for each in self.having(collection, fields, "id", wanted)}
        if missing := wanted - found.keys():
            raise self.not_listed(collection, min(missing))
        return found

    def not_listed(self, collection: str, id: int) -> ReadFailed:
        return self._failure(
            collection,
            f"id {id} is referred to, but not listed. If it has just changed, import again; "
            "if not, the token may not view it",
        )

    def _page(self, collection: str, query: Query) -> Record:
        for delay in RETRY_SECONDS:
            with suppress(_Transient):
                return self._request(collection, query)
            time.sleep(delay)
        try:
            return self._request(collection, query)
        except _Transient as error:
            raise self._failure(collection, str(error)) from None

    def _request(self, collection: str, query: Query) -> Record:
        url = f"{self.url}/api/dcim/{collection}/"
        try:
            response = self._http.get(url, params=tuple(query))
        except httpx.RequestError as error:
            if "CERTIFICATE_VERIFY_FAILED" in str(error):
                problem = f"{error}; for a private CA, give --netbox-ca-file"
                raise self._failure(collection, problem) from None
            raise _Transient(str(error) or type(error).__name__) from None
        if response.status_code in _BUSY:
            raise _Transient(_refusal(response))
        if response.status_code != 200:
            kind = Rejected if response.status_code == 400 else ReadFailed
            raise self._failure(collection, _refusal(response), kind)
        page = Record(_fields_of(response), url)
        if not isinstance(page.get("results"), list) or "next" not in page:
            raise self._failure(collection, "the reply is not a whole page of NetBox's API")
        # NetBox counts and lists in two queries, so a change between them can cause this too.
        listed, count = len(page.children("results")), page.number("count") or 0
        if not listed if page.has_text("next") else listed < count:
            raise _Transient(f"a page has only {listed} of the {count} objects that are left")
        return page

    def _failure(
        self, collection: str, problem: str, kind: type[ReadFailed] = ReadFailed
    ) -> ReadFailed:
        problem = printable(re.sub(rf"\b{re.escape(self._secret)}\b", "***", problem))[:500]
        return kind(f"{self.url}/api/dcim/{collection}/: {problem}")


def id_of(record: Record, *keys: str) -> int:
    """Returns the id of an object, or of the one at a path of keys. It is 0 if there is none."""
    return record.child(*keys).number("id") or 0


def far_ends(port: Record, kind: str) -> list[Record]:
    """Returns what a port's cables lead to, past patch panels. A planned cable leads nowhere."""
    leads_there = port.text("connected_endpoints_type") == kind
    is_live = port.flag("connected_endpoints_reachable")
    return port.children("connected_endpoints") if leads_there and is_live else []


def _base_url(text: str) -> httpx.URL:
    with suppress(httpx.InvalidURL, UnicodeError):
        url = httpx.URL(text.strip())
        host = url.host.encode("idna")  # As the resolver will.
        is_web = url.scheme in ("http", "https") and host and 0 <= (url.port or 0) < 2**16
        if is_web and not (url.userinfo or url.query or url.fragment):
            return url
    raise Invalid(
        "--netbox-url: give the address of NetBox's home page, such as "
        "https://netbox.example.com, with no login or query"
    )


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _authorization(token: str) -> str:
    """NetBox shows a new token with its scheme, so that may be there too."""
    if not (match := re.fullmatch(r"(?:(?:Bearer|Token) +)?([!-~]*\w)", token.strip(), re.ASCII)):
        raise Invalid("set NETBOX_TOKEN to an API token of NetBox, and nothing else")
    return f"{'Bearer' if match[1].startswith('nbt_') else 'Token'} {match[1]}"


def _tls(ca_file: str | None) -> ssl.SSLContext:
    if ca_file is None:
        return httpx.create_ssl_context()
    try:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.load_verify_locations(ca_file)
    except OSError as error:
        problem = "holds no PEM certificate" if isinstance(error, ssl.SSLError) else error.strerror
        raise Invalid(f"--netbox-ca-file: {ca_file}: {problem}") from None
    return context


def _fields_of(response: httpx.Response) -> dict[str, object]:
    try:
        return dict(as_mapping(response.json()))
    except (ValueError, RecursionError):
        return {}


def _refusal(response: httpx.Response) -> str:
    status = f"HTTP {response.status_code}"
    if response.is_redirect:
        target = response.headers.get("Location", "").partition("?")[0]
        return f"{status} to {target}. The token follows no redirect: give NetBox's own URL"
    said = Record(_fields_of(response), "")
    if detail := said.peek_text("detail"):
        status += f": {detail.rstrip('.')}"
    elif response.status_code == 400 and said.fields:
        status += ": " + "; ".join(f"{key}: {value}" for key, value in said.fields.items())
    if response.status_code in (401, 403):
        return f"{status}. NETBOX_TOKEN must be valid, and its user allowed to view these"
    if response.status_code == 400 and "device_id" in said:
        return f"{status}. A device was deleted during the import, so import again"
    if response.status_code == 404:
        return f"{status}. --netbox-url must be the address of NetBox's home page"
    return status
