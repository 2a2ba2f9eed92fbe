"""The one reader of YAML and JSON text.

YAML's guesses at types (`01`, `no`, `12:30`) lose what was typed, so a scalar stays text, and the
models convert it where a field wants a number. No error quotes a file: it may hold a password.
"""

import json
import math
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, cast

import yaml
from pydantic_core import to_json

from .errors import Invalid

MAX_FILE_BYTES = 256 * 2**20
MAX_DEPTH = 32
MAX_ALIASED_CHARACTERS = 64_000_000
"""How much longer a file may become when its aliases are written out."""

_LOADER = yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader
_TAG = "tag:yaml.org,2002:"
_NULLS = frozenset({"", "~", "null"})
_TOO_DEEP = f"is nested more than {MAX_DEPTH} deep"


class Unreadable(Exception):
    """What is wrong with some text, worded to follow its name."""

    def __init__(self, cause: str, line: int | None = None):
        super().__init__(cause)
        self.line = line

    def in_file(self, name: str) -> Invalid:
        return Invalid(f"{name}: {self}" if self.line is None else f"{name}:{self.line}: {self}")


def read_bytes(path: Path | None, max_bytes: int = MAX_FILE_BYTES) -> bytes:
    """None is standard input."""
    try:
        if path is None:
            data = sys.stdin.buffer.read(max_bytes + 1)
        else:
            with path.open("rb") as file:
                data = file.read(max_bytes + 1)
    except OSError as error:
        raise Unreadable(f"cannot be read: {error.strerror}") from None
    if len(data) > max_bytes:
        raise Unreadable(f"is larger than {max_bytes:,} bytes")
    return data


def decode(data: bytes) -> str:
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(encoding, "replace").count("\n") + 1
        raise Unreadable("is not UTF-8 or UTF-16 text; save it as UTF-8", line) from None


def parse_items(text: str, *, must_be_json: bool) -> tuple[list[object], Callable[[], list[int]]]:
    """Every document, or the items of one that is a list, and a way to get their lines."""
    # Files joined by `cat` have byte-order marks inside.
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\n\ufeff", "\n")
    if re.match(r"\s*\S" if must_be_json else r"\s*[\[{]", text):
        try:
            return _parse_json(text)
        except json.JSONDecodeError as error:
            if must_be_json:
                cause = f"is not JSON: {error.msg.removesuffix(' at')} at column {error.colno}"
                if text[error.pos : error.pos + 1] in tuple(",}]/#`"):
                    cause += "; JSON allows no trailing comma, comment or Markdown fence"
                raise Unreadable(cause, error.lineno) from None
    try:
        items, lines = _YamlReader(text).read()
    except yaml.YAMLError as error:
        raise _yaml_fault(error, text) from None
    return items, lambda: lines


def as_mapping(value: object) -> dict[str, object]:
    return cast("dict[str, object]", value) if isinstance(value, dict) else {}


def _listed(document: object) -> list[object] | None:
    """The items of a list, or of a page that `get` printed."""
    page = as_mapping(document)
    listed = page["items"] if page.keys() - {"next"} == {"items"} else document
    return cast("list[object]", listed) if isinstance(listed, list) else None


def _depth(value: object) -> int:
    depth = 0
    level: list[Any] = [value]
    while level := [each for each in level if type(each) in (dict, list)]:
        depth += 1
        level = [child for each in level for child in (as_mapping(each).values() or each)]
    return depth


def _parse_json(text: str) -> tuple[list[object], Callable[[], list[int]]]:
    def mapping(pairs: list[tuple[str, object]]) -> dict[str, object]:
        if len(found := dict(pairs)) < len(pairs):
            raise _json_fault(text)
        return found

    try:
        document = json.loads(
            text,
            object_pairs_hook=mapping,
            parse_float=_json_decimal,
            parse_int=lambda digits: int(digits) if len(digits) < 1000 else digits,
            parse_constant=str,
        )
    except RecursionError:
        raise _json_fault(text) from None
    if _depth(document) > MAX_DEPTH:
        raise _json_fault(text)
    if (listed := _listed(document)) is None:
        return [document], lambda: [next(_json_tokens(text))[1]]
    return listed, lambda: _json_item_lines(text)


def _json_decimal(written: str) -> float | str:
    """Text, if a number would lose its spelling: firmware 1.10 is not 1.1."""
    number = float(written)
    return number if written in (repr(number), to_json(number).decode()) else written


def _json_tokens(text: str) -> Iterator[tuple[str, int]]:
    """Each token with its line. The json module is faster, but tells no places."""
    line = 1
    for match in re.finditer(r'"(?:[^"\\]++|\\.)*+"|[][{},:\n]|[^][{},:\s"]+', text):
        if match[0] == "\n":
            line += 1
        else:
            yield match[0], line


def _json_item_lines(text: str) -> list[int]:
    lines: list[int] = []
    inside = previous = ""
    for token, line in _json_tokens(text):
        if inside in ("[", "{[") and previous in ("[", ","):
            lines.append(line)
        if token in ("[", "{"):
            inside += token
        elif token in ("]", "}"):
            inside = inside[:-1]
        previous = token
    return lines


def _json_fault(text: str) -> Unreadable:
    """Finds the repeated key or the deep nesting that `text` is known to have."""
    open_keys: list[set[str]] = []
    previous = ""
    for token, line in _json_tokens(text):
        if token in ("[", "{"):
            open_keys.append(set())
            if len(open_keys) > MAX_DEPTH:
                return Unreadable(_TOO_DEEP, line)
        elif token in ("]", "}"):
            open_keys.pop()
        elif token == ":":
            if (key := json.loads(previous)) in open_keys[-1]:
                return Unreadable("repeats a key of its mapping", line)
            open_keys[-1].add(key)
        previous = token
    return Unreadable(_TOO_DEEP)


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
            listed = _listed(document)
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
            self._depths[event.anchor] = _depth(value)
        if depth + self._depths[event.anchor] > MAX_DEPTH:
            raise Unreadable(_TOO_DEEP, _line(event))
        return value

    def _content(self, event: Any, depth: int) -> object:
        if type(event) is yaml.ScalarEvent:
            if event.tag is not None:
                return _tagged(event)
            return None if event.value in _NULLS and not event.style else event.value
        if depth >= MAX_DEPTH:
            raise Unreadable(_TOO_DEEP, _line(event))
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
