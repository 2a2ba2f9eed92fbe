"""YAML whose scalars stay text, since its guesses at types (`01`, `no`, `12:30`) lose what was
typed. The models convert a scalar where a field wants a number.
"""

import math
import re
from collections.abc import Callable
from typing import Any, cast

import yaml

from .documents import MAX_DEPTH, TOO_DEEP, Unreadable, depth_of, items_of

MAX_ALIASED_CHARACTERS = 64_000_000
"""How much longer a file may become when its aliases are written out."""

_LOADER = yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader
_TAG = "tag:yaml.org,2002:"
_NULLS = frozenset({"", "~", "null"})


def parse_yaml(text: str) -> tuple[list[object], list[int]]:
    try:
        return _YamlReader(text).read()
    except yaml.YAMLError as error:
        raise _yaml_fault(error, text) from None


class _YamlReader:
    """Builds data from the parser's events: several times faster than `yaml.load`, and bounded."""

    def __init__(self, text: str):
        self._next: Callable[[], Any] = cast("Any", _LOADER(text)).get_event
        self._anchors: dict[str, tuple[object, int]] = {}
        self._depths: dict[str, int] = {}
        self._aliased_characters = 0
        self._end: Any = None  # The last event of the value that was just read.
        self._lines_by_list: dict[int, list[int]] = {}

    def read(self) -> tuple[list[object], list[int]]:
        items: list[object] = []
        lines: list[int] = []
        is_empty = True
        while event := self._next():
            if not isinstance(event, yaml.NodeEvent):
                continue
            if (document := self._value(event, 0)) is None:
                continue
            is_empty = False
            listed = items_of(document)
            found = [document] if listed is None else listed
            items += found
            lines += self._lines_by_list.get(id(listed)) or [_line(event)] * len(found)
            self._lines_by_list.clear()
        if is_empty:
            raise Unreadable("is empty")
        return items, lines

    def _value(self, event: Any, depth: int) -> object:
        if event.anchor is None:
            return self._content(event, depth)
        if type(event) is yaml.AliasEvent:
            return self._alias(event, depth)
        before = self._aliased_characters
        self._end = event
        if (value := self._content(event, depth)) is None and not event.value:
            cause = "has an anchor on nothing; quote text that starts with &"
            raise Unreadable(cause, _line(event))
        written = self._end.end_mark.index - event.start_mark.index
        self._anchors[event.anchor] = value, written + self._aliased_characters - before
        self._depths.pop(event.anchor, None)
        return value

    def _alias(self, event: Any, depth: int) -> object:
        if event.anchor not in self._anchors:
            cause = "has an alias with no anchor before it; quote text that starts with *"
            raise Unreadable(cause, _line(event))
        value, characters = self._anchors[event.anchor]
        self._aliased_characters += characters
        if self._aliased_characters > MAX_ALIASED_CHARACTERS:
            cause = f"its aliases expand to more than {MAX_ALIASED_CHARACTERS:,} characters"
            raise Unreadable(cause, _line(event))
        if event.anchor not in self._depths:
            self._depths[event.anchor] = depth_of(value)
        if depth + self._depths[event.anchor] > MAX_DEPTH:
            raise Unreadable(TOO_DEEP, _line(event))
        return value

    def _content(self, event: Any, depth: int) -> object:
        if type(event) is yaml.ScalarEvent:
            if event.tag is not None:
                return _tagged(event)
            return None if event.value in _NULLS and not event.style else event.value
        if depth >= MAX_DEPTH:
            raise Unreadable(TOO_DEEP, _line(event))
        is_mapping = type(event) is yaml.MappingStartEvent
        if event.tag is not None and event.tag != _TAG + ("map" if is_mapping else "seq"):
            raise Unreadable("has an unknown tag", _line(event))
        return self._mapping(depth + 1) if is_mapping else self._list(depth + 1)

    def _list(self, depth: int) -> list[object]:
        values: list[object] = []
        lines: list[int] = []
        while type(event := self._next()) is not yaml.SequenceEndEvent:
            lines.append(_line(event))
            values.append(self._value(event, depth))
        if depth <= 2:
            self._lines_by_list[id(values)] = lines
        self._end = event
        return values

    def _mapping(self, depth: int) -> dict[str, object]:
        own: dict[str, object] = {}
        merged: dict[str, object] = {}
        while type(event := self._next()) is not yaml.MappingEndEvent:
            is_bare = type(event) is yaml.ScalarEvent and not (event.anchor or event.tag)
            key = event.value if is_bare else self._value(event, depth)
            if not isinstance(key, str):
                cause = "has a key that is not text; quote text that starts with { or ["
                raise Unreadable(cause, _line(event))
            if key == "<<" and is_bare and not event.style:
                merged = _merged(self._value(self._next(), depth), _line(event)) | merged
            elif key in own:
                cause = "repeats a key of its mapping; is a --- or a - missing?"
                raise Unreadable(cause, _line(event))
            else:
                own[key] = self._value(self._next(), depth)
        self._end = event
        return merged | own if merged else own


def _line(event: Any) -> int:
    return event.start_mark.line + 1


def _merged(sources: object, line: int) -> dict[str, object]:
    merged: dict[str, object] = {}
    for source in reversed(cast("list[object]", sources) if type(sources) is list else [sources]):
        if type(source) is not dict:
            raise Unreadable("<< takes a mapping, or a list of them", line)
        merged |= cast("dict[str, object]", source)
    return merged


def _tagged(event: Any) -> object:
    kind = event.tag.removeprefix(_TAG)
    if kind == "str":
        return event.value
    if kind not in ("int", "float", "bool", "null"):
        raise Unreadable("has an unknown tag; quote text that starts with !", _line(event))
    construct = getattr(yaml.constructor.SafeConstructor(), f"construct_yaml_{kind}")
    try:
        value = construct(yaml.ScalarNode(event.tag, event.value))
        if value is None or math.isfinite(value):
            return value
    except (ValueError, LookupError, OverflowError):
        pass
    raise Unreadable(f"has a value that is not a !!{kind}", _line(event))


def _yaml_fault(error: yaml.YAMLError, text: str) -> Unreadable:
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        found = yaml.reader.Reader.NON_PRINTABLE.search(text)
        line = text.count("\n", 0, found.start()) + 1 if found else None
        return Unreadable("has a control character; is it a text file?", line)
    mark = error.problem_mark
    if text[mark.index : mark.index + 1] == "\t":
        return Unreadable("has a tab where YAML allows only spaces", mark.line + 1)
    if text.startswith("```", mark.index):
        return Unreadable("has a Markdown fence; remove that line", mark.line + 1)
    cause = f"{error.problem} at column {mark.column + 1}"
    if error.context_mark is not None and error.context_mark.line != mark.line:
        cause += f", {error.context} from line {error.context_mark.line + 1}"
    if _LOADER is yaml.SafeLoader:  # Unlike libyaml, it quotes what it found.
        cause = re.sub(r"""['"].*['"]|0x\w+""", "...", cause)
    if found := re.search("(?m)(^ *|:)\xa0", text):
        line = text.count("\n", 0, found.end()) + 1
        cause += f"; line {line} has a no-break space, which YAML does not take for a space"
    return Unreadable(f"is not YAML: {cause}", mark.line + 1)
