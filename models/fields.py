"""Field types shared by manifests and requests."""

import re
from collections.abc import Mapping
from contextlib import suppress
from ipaddress import ip_address
from typing import Annotated, TypeAlias, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

NODE_KEY = "node"
"""The label that every node has, whose value is its name."""

_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]*")
_HOST_NAME = re.compile(r"(\w[\w-]{0,62}\.)*(?!\d+\.?$)\w[\w-]{0,62}\.?", re.ASCII)
_NOT_IN_A_KEY = re.compile(r'[=,"\\]')
_DIGITS = re.compile("([0-9]+)")
# PostgreSQL cannot store NUL, and UTF-8 cannot carry half of a surrogate pair.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")


class Strict(BaseModel):
    """Input from a user: a field that we do not know is a mistake."""

    model_config = ConfigDict(extra="forbid", defer_build=True, allow_inf_nan=False)


class Reply(BaseModel):
    """Output to a user: an older client must be able to read a newer server's."""

    model_config = ConfigDict(extra="ignore", defer_build=True)


def is_storable(text: str) -> bool:
    return not _UNSTORABLE.search(text)


def storable(text: str) -> str:
    """Text from outside, such as a BMC's reply, made safe to store."""
    return _UNSTORABLE.sub("\ufffd", text)


def one_line(text: str) -> str:
    """Spells out control characters, so that a name cannot break the message that quotes it."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def natural_key(name: str) -> tuple[str | int, ...]:
    """Sorts `r2` before `r10`."""
    parts = _DIGITS.split(name)
    parts[1::2] = map(int, parts[1::2])
    return tuple(parts)


def _as_text(value: object) -> object:
    # JSON writers leave `"rack": 1` and `"ssd": true` unquoted.
    if isinstance(value, str):
        if _UNSTORABLE.search(value):
            raise ValueError("must not contain NUL or half of a surrogate pair")
    elif isinstance(value, bool):
        return "true" if value else "false"
    elif isinstance(value, int | float):
        return str(value)
    return value


def _name(value: str) -> str:
    if not _NAME.fullmatch(value):
        raise ValueError(
            f"{value!r} is not a name: use letters, digits, '.', '_' and '-', "
            "starting with a letter or digit"
        )
    return value


def _line(value: str) -> str:
    if _CONTROL.search(value):
        raise ValueError("must be one line, without control characters")
    return value


def _key(value: str) -> str:
    if _NOT_IN_A_KEY.search(value) or value != value.strip():
        raise ValueError(f'{value!r} is not a key: leave out = , " \\ and outer spaces')
    return value


def _host(value: str) -> str:
    with suppress(ValueError):
        if "%" not in value:
            return str(ip_address(value))
    if not _HOST_NAME.fullmatch(value):
        raise ValueError(
            "must be a host name or an IP address, such as r1-n1.example.com, "
            "with no scheme, port or prefix length"
        )
    return value


def _not_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("must be a number, not true or false")
    return value


Text = Annotated[str, Field(max_length=65_536), BeforeValidator(_as_text)]
Line = Annotated[
    str, Field(min_length=1, max_length=253), BeforeValidator(_as_text), AfterValidator(_line)
]
Name = Annotated[str, Field(max_length=200), BeforeValidator(_as_text), AfterValidator(_name)]
MachineName = Annotated[
    str, Field(max_length=253), BeforeValidator(_as_text), AfterValidator(_name)
]
"""A set's name and a number, so it can be longer than any other name."""
Key = Annotated[Line, AfterValidator(_key)]
Host = Annotated[Line, AfterValidator(_host)]
Amount = Annotated[int, Field(ge=0, le=2**53), BeforeValidator(_not_boolean)]
Count = Annotated[int, Field(ge=0, le=1_000_000), BeforeValidator(_not_boolean)]
Replicas = Annotated[int, Field(ge=0, le=200_000), BeforeValidator(_not_boolean)]
Difference = Annotated[int, Field(ge=-1_000_000, le=1_000_000), BeforeValidator(_not_boolean)]
Positive = Annotated[int, Field(ge=1, le=1_000_000), BeforeValidator(_not_boolean)]
Number = Annotated[float, Field(ge=0, le=1e9), BeforeValidator(_not_boolean)]

_K = TypeVar("_K")
_V = TypeVar("_V")

Map = Annotated[dict[_K, _V], Field(fail_fast=True)]
"""Reports only its first bad entry: the errors for all of them can take gigabytes."""

Labels: TypeAlias = Map[Key, Line | Annotated[list[Line], Field(min_length=1, fail_fast=True)]]
Selector: TypeAlias = Labels


def values_of(label: str | list[str]) -> list[str]:
    return [label] if isinstance(label, str) else label


def matches(selector: Mapping[str, str | list[str]], name: str, labels: Labels) -> bool:
    """Whether the node called `name` has, for every key, one of the selector's values."""
    return all(
        not set(values_of(wanted)).isdisjoint(
            [name] if key == NODE_KEY else values_of(labels.get(key, []))
        )
        for key, wanted in selector.items()
    )


def parse_selector(text: str) -> dict[str, str | list[str]]:
    """Read `zone=a,rack=r1`. A key given twice matches either value."""
    found: dict[str, list[str]] = {}
    for term in text.split(","):
        key, _, value = (part.strip() for part in term.partition("="))
        if not key or not value or not is_storable(term):
            raise ValueError(f"{term!r} is not a selector: write KEY=VALUE")
        found.setdefault(_key(key), []).append(value)
    return {key: values[0] if len(values) == 1 else values for key, values in found.items()}
