"""A mapping or a row from another tool's file, read field by field."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import cast

from ..models.documents import as_mapping
from ..models.errors import Invalid
from .names import folded

_SCIENTIFIC = re.compile(r"[0-9]+(\.[0-9]+)?[eE][-+]?[0-9]{1,2}")
_TRUE = frozenset({"true", "t", "yes", "y", "on", "1", "x"})
_FALSE = frozenset({"false", "f", "no", "n", "off", "0"})


class Record:
    """Keys match in any case and punctuation. An error names the place, and quotes no value."""

    def __init__(self, fields: Mapping[str, object], place: str, path: str = ""):
        self.fields = fields
        self.place = place
        self._path = path
        self._values = {folded(key): value for key, value in fields.items()}

    def __contains__(self, key: str) -> bool:
        return folded(key) in self._values

    def get(self, key: str) -> object:
        return self._values.get(folded(key))

    @property
    def full_place(self) -> str:
        """The place with the path inside its document, such as `f.json: nodes[2]`."""
        return f"{self.place}: {self._path[:-1]}" if self._path else self.place

    def has_text(self, key: str) -> bool:
        return bool(scalar_text(self.get(key)))

    def has_only(self, keys: Iterable[str]) -> bool:
        return self._values.keys() <= set(map(folded, keys))

    def peek(self, key: str) -> list["Record"]:
        """Returns the mapping at a key, or those in its list. It refuses nothing, for guessing."""
        value = self.get(key)
        values = cast("list[object]", value) if isinstance(value, list) else [value]
        return [Record(fields, self.place) for each in values if (fields := as_mapping(each))]

    def peek_text(self, key: str) -> str:
        """Returns the text at a key, or nothing if it holds a list or a mapping."""
        return (scalar_text(self.get(key)) or "").strip()

    def invalid(self, key: str, problem: str) -> Invalid:
        return Invalid(f"{self.place}: {self._path}{key}: {problem}")

    def verbatim(self, key: str) -> str:
        """Empty if it is missing."""
        if (text := scalar_text(self.get(key))) is None:
            raise self.invalid(key, "must be text")
        return text

    def text(self, key: str) -> str:
        return self.verbatim(key).strip()

    def number(self, key: str) -> int | None:
        if not (text := unicodedata.normalize("NFKC", self.text(key))):
            return None
        if _SCIENTIFIC.fullmatch(text):
            text = f"{Decimal(text).normalize():f}"
        # Not `1.000`, which is a thousand in much of the world.
        if not (match := re.fullmatch(r"\+?([0-9]{1,15})(?:[.,]00?)?", text)):
            raise self.invalid(key, "must be a whole number, with no unit or thousands separator")
        return int(match[1])

    def flag(self, key: str) -> bool:
        if not (text := self.text(key)):
            return False
        if (value := as_flag(text)) is None:
            raise self.invalid(key, "must be true or false")
        return value

    def child(self, *keys: str) -> "Record":
        """The mapping at a path of keys. Empty if it is missing."""
        record = self
        for key in keys:
            record = record._nested(key, record.get(key))
        return record

    def children(self, key: str) -> list["Record"]:
        return [self._nested(f"{key}[{at}]", each) for at, each in enumerate(self._list(key))]

    def texts(self, key: str) -> list[str]:
        texts = [scalar_text(each) for each in self._list(key)]
        if None in texts:
            raise self.invalid(key, "must be a list of text")
        return [text.strip() for text in texts if text and text.strip()]

    def scalars(self) -> dict[str, str]:
        """The fields that are not lists or mappings, under their own keys."""
        texts = {key.strip(): scalar_text(value) for key, value in self.fields.items()}
        return {key: text.strip() for key, text in texts.items() if text is not None}

    def _nested(self, key: str, value: object) -> "Record":
        fields = as_mapping(value)
        if not fields and value not in (None, "", {}):
            raise self.invalid(key, "must be a mapping")
        return Record(fields, self.place, f"{self._path}{key}.")

    def _list(self, key: str) -> list[object]:
        if not isinstance(value := self.get(key) or [], list):
            raise self.invalid(key, "must be a list")
        return cast("list[object]", value)


def scalar_text(value: object) -> str | None:
    """None for a list or a mapping."""
    if isinstance(value, list | dict):
        return None
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)


def as_flag(text: str) -> bool | None:
    return True if text.lower() in _TRUE else False if text.lower() in _FALSE else None
