"""Lenient reading of a BMC's JSON, where any field may be absent or of the wrong type."""

import re
from typing import Any, cast

from ...models.fields import storable

Json = dict[str, Any]

_LARGEST_NUMBER = 2**53


def at(value: object, *keys: str) -> object:
    for key in keys:
        value = fields(value).get(key)
    return value


def fields(value: object) -> Json:
    return cast(Json, value) if isinstance(value, dict) else {}


def items(value: object) -> list[object]:
    """A list as it is, and anything else as a list of one."""
    if isinstance(value, list):
        return cast(list[object], value)
    return [] if value is None else [value]


def text(value: object) -> str | None:
    return storable(value.strip()) or None if isinstance(value, str) else None


def texts(value: object) -> list[str]:
    return [found for item in items(value) if (found := text(item))]


def number(value: object) -> int | None:
    """A count or size above zero. BMCs write 0, "" and "N/A" for what they do not know."""
    if isinstance(value, str) and re.fullmatch(r"\s*[0-9]{1,16}(\.[0-9]+)?\s*", value):
        value = float(value)
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    return int(value) if 1 <= value <= _LARGEST_NUMBER else None


def link(value: object, *keys: str) -> str | None:
    return next(iter(links(value, *keys)), None)


def links(value: object, *keys: str) -> list[str]:
    found = (text(at(item, "@odata.id") or at(item, "href")) for item in items(at(value, *keys)))
    return [path for path in found if path]


def allowed(value: object, name: str) -> list[str]:
    """The values listed for a property or parameter; empty if the BMC lists none."""
    return texts(at(value, f"{name}@Redfish.AllowableValues"))
