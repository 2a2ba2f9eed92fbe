"""Reads a request's body, and refuses one that is too large before it is parsed."""

import json
import re
from collections.abc import Iterable
from itertools import accumulate, islice
from typing import Any

from pydantic_core import from_json
from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.types import Receive, Scope

from ..models.errors import Invalid, RackspreadError
from ..models.limits import (
    MAX_BODY_BYTES,
    MAX_COLLECTIONS,
    MAX_PARSED_BYTES,
    MIB,
    parsed_bytes,
    size_text,
)
from .problems import refusal

LARGE_BODY_BYTES = 2 * MIB
"""A body with more can take a good part of a process's memory, so only one is served at a time."""

# Up to the next mark that a value follows: a comma, or the start of a list or mapping that is
# not empty. Failing that it takes the rest, so that no search starts inside a string.
_BEFORE_A_VALUE = re.compile(
    rb'(?:[^",\[{]++|"(?:[^"\\]++|\\.)*+"|[\[{]\s*+[\]}])*+(?:[,\[{]|.*+)', re.DOTALL
)
_BEFORE_A_COLLECTION = re.compile(rb'(?:[^"\[{]++|"(?:[^"\\]++|\\.)*+")*+(?:[\[{]|.*+)', re.DOTALL)


class ReadRequest(Request):
    """A request whose body has been read already."""

    def __init__(self, scope: Scope, receive: Receive, body: bytes):
        super().__init__(scope, receive)
        self._body = body

    async def json(self) -> Any:
        body = self._body
        if len(body) <= LARGE_BODY_BYTES:
            return json.loads(body)
        if (encoding := json.detect_encoding(body)) != "utf-8":
            body = body.decode(encoding).encode()
        # Unlike `json`, this makes no copy as text, which one emoji makes four times as large.
        try:
            return from_json(body)
        except ValueError as error:
            raise Invalid(f"the body is not JSON: {error}") from None


async def read_body(headers: Headers, receive: Receive) -> bytes:
    too_large = _too_large(size_text(MAX_BODY_BYTES))
    if int(headers.get("content-length", 0)) > MAX_BODY_BYTES:
        raise too_large
    body = bytearray()
    while True:
        message = await receive()
        if message["type"] != "http.request":
            raise Invalid("the body was cut short")
        body += message.get("body", b"")
        if len(body) > MAX_BODY_BYTES:
            raise too_large
        if not message.get("more_body"):
            return bytes(body)


def check_values(body: bytes, most: int) -> None:
    """Refuses JSON of more than `most` values. Parsed, a value of two bytes can take a hundred."""
    if sum(map(body.count, b",[{")) < most:
        return
    # NUL means UTF-16 or UTF-32, where a byte may only look like a quote: so every mark counts.
    # Otherwise there is one match for each value, and an empty one at the end.
    if b"\0" in body or any(islice(_BEFORE_A_VALUE.finditer(body), most + 1, None)):
        raise _too_large(f"{most:,} values")


def check_collections(body: bytes, most: int = MAX_COLLECTIONS) -> None:
    """Refuses JSON of more than `most` mappings and lists."""
    if sum(map(body.count, b"[{")) <= most:
        return
    # There is one match for each, one for what follows the last, and an empty one.
    if b"\0" in body or any(islice(_BEFORE_A_COLLECTION.finditer(body), most + 2, None)):
        raise _too_large(f"{most:,} mappings and lists")


def check_memory(items: Iterable[object]) -> None:
    """Refuses items that would take too much memory, before any is validated."""
    if any(total > MAX_PARSED_BYTES for total in accumulate(parsed_bytes(items))):
        raise _too_large(f"manifests that take {size_text(MAX_PARSED_BYTES)} of memory")


def _too_large(limit: str) -> RackspreadError:
    return refusal(413, "too_large", f"this body may have {limit} at most: send it in parts")
