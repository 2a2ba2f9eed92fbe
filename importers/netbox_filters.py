"""Checks the filters on NetBox's devices. NetBox itself ignores one that it does not know."""

import re

from ..models.errors import Invalid
from .netbox_api import Api, Query, Rejected

_PAGING = frozenset(
    {"limit", "offset", "start", "ordering", "id__gt", "fields", "omit", "exclude", "brief"}
    | {"format", "export"}
)
_NEGATION = re.compile(r"__n(ic|ie|isw|iew)?$")
_OPPOSITES = {"true": "false", "false": "true"}
_MATCHES_NOTHING = "rackspread-matches-nothing"


def check_form(filters: Query) -> None:
    for key, value in filters:
        if not (key.strip() and value.strip() and (key + value).isprintable()):
            raise Invalid(f"--filter: write KEY=VALUE, not {f'{key}={value}'!r}")
        if key in _PAGING:
            raise Invalid(f"--filter: {key} is set by the import, which reads every page")


def check_known(api: Api, filters: Query, device: int) -> None:
    """Refuses a filter that cannot exclude `device`, which passes them all.

    NetBox may also know a filter but not its negation. A device then passes both.
    """
    for key, value in dict(filters).items():
        positive, other = _positive(key), _OPPOSITES.get(value.lower(), _MATCHES_NOTHING)
        # Beside `id`, another value of it would widen the search.
        if positive != "id" and _matches(api, [("id", str(device)), (positive, other)]):
            raise Invalid(
                f"--filter: NetBox ignores {f'{key}={value}'!r}, and would give every device. "
                "Check the name, and write a flag as true or false"
            )
    for key, value in filters:
        if (positive := _positive(key)) != key and _matches(api, [(positive, value), (key, value)]):
            raise Invalid(
                f"--filter: NetBox ignores {f'{key}={value}'!r}, since it cannot negate {positive}"
            )


def _positive(key: str) -> str:
    return _NEGATION.sub(lambda found: f"__{found[1]}" if found[1] else "", key)


def _matches(api: Api, query: Query) -> bool:
    try:
        return any(api.each("devices", "", query))
    except Rejected:
        return False
