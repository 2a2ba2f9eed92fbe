"""Reads a request's body, and refuses one that is too large before it is parsed."""

import re
from itertools import islice

from starlette.datastructures import Headers
from starlette.types import Receive

from ..models.errors import Invalid, RackspreadError
from ..models.limits import MAX_BODY_BYTES, size_text
from .problems import refusal

# Up to the next mark that a value follows: a comma, or the start of a list or mapping that is
# not empty. Failing that it takes the rest, so that no search starts inside a string.
_BEFORE_A_VALUE = re.compile(
    rb'(?:[^",\[{]++|"(?:[^"\\]++|\\.)*+"|[\[{]\s*+[\]}])*+(?:[,\[{]|.*+)', re.DOTALL
)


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


def _too_large(limit: str) -> RackspreadError:
    return refusal(413, "too_large", f"this body may have {limit} at most: send it in parts")
