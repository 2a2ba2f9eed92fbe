"""Posts JSON to a user's endpoint, signed as Standard Webhooks specifies."""

import base64
import hmac
import time
from typing import NamedTuple

import aiohttp

from .. import __version__
from ..models.fields import one_line, storable
from ..models.hooks import REQUEST_SECONDS, signing_key

_NOTE_BYTES = 300


class Reply(NamedTuple):
    status: int | None
    """None if there was no answer."""
    note: str
    """The start of a plain-text body, or else the status, or why there was no answer."""
    retry_after: str | None = None


def new_session() -> aiohttp.ClientSession:
    """Return a session in which no endpoint waits for another's connections."""
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0),
        cookie_jar=aiohttp.DummyCookieJar(),
        headers={"User-Agent": f"rackspread/{__version__}"},
        timeout=aiohttp.ClientTimeout(total=REQUEST_SECONDS),
    )


def signed_headers(message_id: str, body: bytes, secret: str | None) -> dict[str, str]:
    timestamp = str(int(time.time()))
    headers = {"webhook-id": message_id, "webhook-timestamp": timestamp}
    if secret:
        signed = f"{message_id}.{timestamp}.".encode() + body
        digest = hmac.digest(signing_key(secret), signed, "sha256")
        headers["webhook-signature"] = f"v1,{base64.b64encode(digest).decode()}"
    return headers


async def post(
    session: aiohttp.ClientSession,
    url: str,
    message_id: str,
    body: bytes,
    secret: str | None,
    content_type: str = "application/json",
) -> Reply:
    """Send one request, and follow no redirect. A repeat must have the same `message_id`."""
    headers = {"Content-Type": content_type, **signed_headers(message_id, body, secret)}
    try:
        async with session.post(url, data=body, headers=headers, allow_redirects=False) as reply:
            note = f"it answered {reply.status}"
            if reply.content_type == "text/plain" and (said := await _first_line(reply)):
                note += f": {said}"
            return Reply(reply.status, note, reply.headers.get("Retry-After"))
    except TimeoutError:
        return Reply(None, f"it did not answer in {REQUEST_SECONDS} s")
    except aiohttp.ClientConnectorError as error:
        return Reply(None, f"it cannot be reached: {error.os_error.strerror or error.os_error}")
    except (aiohttp.ClientError, ValueError) as error:
        return Reply(None, f"the request failed: {type(error).__name__}")


async def _first_line(reply: aiohttp.ClientResponse) -> str:
    text = (await reply.content.read(_NOTE_BYTES)).decode(errors="replace")
    return one_line(storable(text.strip().partition("\n")[0].strip()))
