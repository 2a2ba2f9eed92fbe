"""On whose behalf requests are made, and how their failures are worded."""

import base64
import html
import json
import re
from typing import TypeVar
from urllib.parse import quote, unquote

from ...models.fields import storable
from ..base import BmcError, Target

_E = TypeVar("_E", bound=BmcError)

_SHOWN_CHARACTERS = 300
_SEARCHED_CHARACTERS = 200_000
_URL_SECRETS = re.compile(r"(?<=://)[^\s/]{1,2000}(?=@)|(?<=\?)[^\s\"'<>?=]{1,200}=[^\s\"'<>]*")
_HIDDEN = "***"


def basic_pair(target: Target) -> str:
    return base64.b64encode(f"{target.username}:{target.password}".encode()).decode()


class Caller:
    """Whatever a BMC says passes through `quote`, since BMCs echo what they were sent."""

    def __init__(self, target: Target, origin: str):
        self.target = target
        self.origin = origin
        self._secrets = {target.password}

    def hide(self, secret: str) -> None:
        self._secrets.add(secret)

    def hide_url(self, url: str) -> None:
        """Hide the password and the query, where a signed URL keeps its signature."""
        if login := re.search("://([^:/]*)(?::(.*))?@", url):
            secret = login[2] or login[1]
            self._secrets.update((secret, unquote(secret)))
        query = url.partition("?")[2]
        values = (pair.partition("=")[2] for pair in query.split("&"))
        for secret in (query, *(value for value in values if len(value) >= 8)):
            self._secrets.update((secret, unquote(secret)))

    def quote(self, said: str) -> str:
        spellings = {
            spelling
            for secret in map(storable, (*self._secrets, basic_pair(self.target)))
            for spelling in (
                secret,
                secret.strip(),
                json.dumps(secret)[1:-1],
                json.dumps(secret)[1:-1].replace("/", "\\/"),
                repr(secret.encode())[2:-1],
                html.escape(secret),
                quote(secret, safe=""),
            )
        }
        for spelling in sorted(filter(None, spellings), key=len, reverse=True):
            said = said.replace(spelling, _HIDDEN)
        said = _URL_SECRETS.sub(_HIDDEN, said[:_SEARCHED_CHARACTERS])
        line = re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", storable(said)).strip()
        return line if len(line) <= _SHOWN_CHARACTERS else f"{line[:_SHOWN_CHARACTERS]}…"

    def describe(self, method: str, path: str, seen: str) -> str:
        # The BMC chose most paths. A plain one is shown whole, even if a weak password is in it.
        shown = path if re.fullmatch(r"/redfish[\w./-]{0,200}", path) else self.quote(path)
        url = self.origin + shown if shown.startswith("/") else shown
        # A BMC that is being discovered has no name but its address.
        about = "" if self.target.node == self.target.bmc.address else f"node {self.target.node}: "
        return f"{about}{method} {url}: {seen}"

    def error(self, kind: type[_E], method: str, path: str, seen: str) -> _E:
        return kind(self.describe(method, path, seen))
