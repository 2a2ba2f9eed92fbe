"""Compares two versions of a document, field by field."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from pydantic import JsonValue
from pydantic_core import to_jsonable_python

from .fields import Reply


class FieldChange(Reply):
    field: str
    """A dotted path, such as `labels.rack`. A list is one field."""
    old: JsonValue = None
    new: JsonValue = None
    secret: bool = False
    """The field is write-only, so `old` and `new` are withheld."""


def field_changes(
    old: Mapping[str, Any] | None, new: Mapping[str, Any] | None, secrets: Collection[str] = ()
) -> list[FieldChange]:
    """Return the fields that differ. A document or field that is absent counts as null.

    `secrets` has the dotted paths of the write-only fields.
    """
    return list(_changes("", old or {}, new or {}, secrets))


def _changes(
    prefix: str, old: Mapping[str, Any], new: Mapping[str, Any], secrets: Collection[str]
) -> Iterator[FieldChange]:
    for key in {**old, **new}:
        path, before, after = prefix + key, old.get(key), new.get(key)
        if before == after:
            continue
        if path in secrets:
            yield FieldChange(field=path, secret=True)
        elif _are_mappings(before, after):
            yield from _changes(f"{path}.", before or {}, after or {}, secrets)
        else:
            yield FieldChange(
                field=path, old=to_jsonable_python(before), new=to_jsonable_python(after)
            )


def _are_mappings(*values: object) -> bool:
    """Say whether the values differ in their keys' values. `{}` against null does not."""
    given = [value for value in values if value is not None]
    return all(isinstance(value, dict) for value in given) and any(given)
