"""The one reader and writer of manifest files.

YAML's guesses at types (`01`, `no`, `12:30`) lose what was typed, so a scalar stays text, and the
models convert it where a field wants a number. No error quotes a file: it may hold a password.
"""

import json
import math
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, cast

import yaml
from pydantic_core import to_json

from ..models.errors import Flaw, Invalid

MAX_FILE_BYTES = 256 * 2**20
MAX_PASSWORD_BYTES = 2**16
MAX_DEPTH = 32
MAX_ALIASED_CHARACTERS = 64_000_000
"""How much longer a file may become when its aliases are written out."""

SUFFIXES = (".yaml", ".yml", ".json")

_LOADER = yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader
_DUMPER = yaml.CSafeDumper if yaml.__with_libyaml__ else yaml.SafeDumper
_TAG = "tag:yaml.org,2002:"
_NULLS = frozenset({"", "~", "null"})
_TOO_DEEP = f"is nested more than {MAX_DEPTH} deep"
_UNTYPED_FIELDS = ("capabilities", "args")
"""No model says what type their leaves are, so the file must."""


class _Unreadable(Exception):
    def __init__(self, cause: str, line: int | None = None):
        super().__init__(cause)
        self.line = line


class _Source(NamedTuple):
    name: str
    first_index: int
    lines: Callable[[], list[int]]


@dataclass
class Items:
    """The items of some files, as the API takes them, and where each was written."""

    documents: list[object] = field(default_factory=list[object], repr=False)
    _sources: list[_Source] = field(default_factory=list[_Source])

    def place(self, index: int) -> str:
        """Such as `fleet.yaml:12, item 3`, counting from 1 in each file."""
        source = next(s for s in reversed(self._sources) if s.first_index <= index)
        within = index - source.first_index
        return f"{source.name}:{source.lines()[within]}, item {within + 1}"

    def describe(self, flaws: Sequence[Flaw]) -> list[str]:
        """A line for each flaw, naming its file, item and field."""
        return [f.describe(None if f.item is None else self.place(f.item)) for f in flaws]

    def add(self, name: str, text: str, folder: Path) -> None:
        """Add one file's items. A `password_file` is looked for from `folder`."""
        found, lines = _parse(text, must_be_json=name.lower().endswith(".json"))
        self._sources.append(_Source(name, len(self.documents), cache(lines)))
        for item in found:
            if (fields := _mapping(item)).get("kind") == "Credential":
                try:
                    item = _with_password(fields, folder)
                except _Unreadable as error:
                    raise Invalid(f"{self.place(len(self.documents))}: {error}") from None
            self.documents.append(item)


def read_items(paths: Sequence[str]) -> Items:
    """Read files, folders of files, and `-` for standard input. Raises Invalid."""
    items = Items()
    for path in (file for given in paths for file in _files(given)):
        name = "<stdin>" if path is None else str(path)
        try:
            items.add(name, _read(path, MAX_FILE_BYTES), Path() if path is None else path.parent)
        except _Unreadable as error:
            place = name if error.line is None else f"{name}:{error.line}"
            raise Invalid(f"{place}: {error}") from None
    return items


def dump_yaml(document: object) -> str:
    """JSON-like data as YAML, keys in their order, which `read_items` and other tools read back."""
    opening = (yaml.StreamStartEvent(), yaml.DocumentStartEvent())
    closing = (yaml.DocumentEndEvent(), yaml.StreamEndEvent())
    events = (event for part in (opening, _events(document, False), closing) for event in part)
    emit = cast("Callable[..., str]", yaml.emit)  # pyright: ignore[reportUnknownMemberType]
    return emit(events, Dumper=_DUMPER, allow_unicode=True, width=2**30)


def _files(given: str) -> Sequence[Path | None]:
    if given == "-":
        return [None]
    if not given:
        raise Invalid("a file's name is empty")
    try:
        if not Path(given).is_dir():
            return [Path(given)]
        visible = (path for path in Path(given).iterdir() if not path.name.startswith("."))
        files = sorted(p for p in visible if p.suffix.lower() in SUFFIXES and not p.is_dir())
    except OSError as error:
        raise Invalid(f"{given}: cannot be read: {error.strerror}") from None
    if not files:
        raise Invalid(f"{given}: has no file ending in {', '.join(SUFFIXES)}")
    return files


def _read(path: Path | None, max_bytes: int) -> str:
    try:
        if path is None:
            data = sys.stdin.buffer.read(max_bytes + 1)
        else:
            with path.open("rb") as file:
                data = file.read(max_bytes + 1)
    except OSError as error:
        raise _Unreadable(f"cannot be read: {error.strerror}") from None
    if len(data) > max_bytes:
        raise _Unreadable(f"is larger than {max_bytes:,} bytes")
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(encoding, "replace").count("\n") + 1
        raise _Unreadable("is not UTF-8 or UTF-16 text; save it as UTF-8", line) from None


def _with_password(credential: dict[str, object], folder: Path) -> dict[str, object]:
    fields = dict(credential)
    keys = ("password", "password_env", "password_file")
    given = {key: value for key in keys if (value := fields.pop(key, None)) is not None}
    if len(given) > 1:
        raise _Unreadable(f"{' and '.join(given)}: give only one of these")
    for key, value in given.items():
        if isinstance(value, list | dict):
            raise _Unreadable(f"{key}: must be text; put it in quotes")
        text = value if isinstance(value, str) else json.dumps(value)
        try:
            fields["password"] = text if key == "password" else _fetch_password(key, text, folder)
        except (_Unreadable, ValueError) as error:
            raise _Unreadable(f"{key}: {text[:200]!r} {error}") from None
    return fields


def _fetch_password(key: str, name: str, folder: Path) -> str:
    if key == "password_env":
        password = os.environ.get(name)
    else:
        # Path.expanduser raises when there is no such user.
        path = folder / os.path.expanduser(name)  # noqa: PTH111
        password = re.sub(r"\r?\n\Z", "", _read(path, MAX_PASSWORD_BYTES))
    if not password:
        raise _Unreadable("is not set" if password is None else "is empty")
    return password


def _parse(text: str, *, must_be_json: bool) -> tuple[list[object], Callable[[], list[int]]]:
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
                raise _Unreadable(cause, error.lineno) from None
    try:
        items, lines = _YamlReader(text).read()
    except yaml.YAMLError as error:
        raise _yaml_fault(error, text) from None
    return items, lambda: lines


def _mapping(value: object) -> dict[str, object]:
    return cast("dict[str, object]", value) if isinstance(value, dict) else {}


def _listed(document: object) -> list[object] | None:
    """The items of a list, or of a page that `get` printed."""
    page = _mapping(document)
    listed = page["items"] if page.keys() - {"next"} == {"items"} else document
    return cast("list[object]", listed) if isinstance(listed, list) else None


def _depth(value: object) -> int:
    depth = 0
    level: list[Any] = [value]
    while level := [each for each in level if type(each) in (dict, list)]:
        depth += 1
        level = [child for each in level for child in (_mapping(each).values() or each)]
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


def _json_fault(text: str) -> _Unreadable:
    """Finds the repeated key or the deep nesting that `text` is known to have."""
    open_keys: list[set[str]] = []
    previous = ""
    for token, line in _json_tokens(text):
        if token in ("[", "{"):
            open_keys.append(set())
            if len(open_keys) > MAX_DEPTH:
                return _Unreadable(_TOO_DEEP, line)
        elif token in ("]", "}"):
            open_keys.pop()
        elif token == ":":
            if (key := json.loads(previous)) in open_keys[-1]:
                return _Unreadable("repeats a key of its mapping", line)
            open_keys[-1].add(key)
        previous = token
    return _Unreadable(_TOO_DEEP)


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
            raise _Unreadable("is empty")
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
            raise _Unreadable(cause, _line(event))
        written = self._end.end_mark.index - event.start_mark.index
        self._anchors[event.anchor] = value, written + self._aliased_characters - before
        self._depths.pop(event.anchor, None)
        return value

    def _alias(self, event: Any, depth: int) -> object:
        if event.anchor not in self._anchors:
            cause = "has an alias with no anchor before it; quote text that starts with *"
            raise _Unreadable(cause, _line(event))
        value, characters = self._anchors[event.anchor]
        self._aliased_characters += characters
        if self._aliased_characters > MAX_ALIASED_CHARACTERS:
            cause = f"its aliases expand to more than {MAX_ALIASED_CHARACTERS:,} characters"
            raise _Unreadable(cause, _line(event))
        if event.anchor not in self._depths:
            self._depths[event.anchor] = _depth(value)
        if depth + self._depths[event.anchor] > MAX_DEPTH:
            raise _Unreadable(_TOO_DEEP, _line(event))
        return value

    def _content(self, event: Any, depth: int) -> object:
        if type(event) is yaml.ScalarEvent:
            if event.tag is not None:
                return _tagged(event)
            return None if event.value in _NULLS and not event.style else event.value
        if depth >= MAX_DEPTH:
            raise _Unreadable(_TOO_DEEP, _line(event))
        is_mapping = type(event) is yaml.MappingStartEvent
        if event.tag is not None and event.tag != _TAG + ("map" if is_mapping else "seq"):
            raise _Unreadable("has an unknown tag", _line(event))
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
                raise _Unreadable(cause, _line(event))
            if key == "<<" and is_bare and not event.style:
                merged = _merged(self._value(self._next(), depth), _line(event)) | merged
            elif key in own:
                cause = "repeats a key of its mapping; is a --- or a - missing?"
                raise _Unreadable(cause, _line(event))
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
            raise _Unreadable("<< takes a mapping, or a list of them", line)
        merged |= cast("dict[str, object]", source)
    return merged


def _tagged(event: Any) -> object:
    kind = event.tag.removeprefix(_TAG)
    if kind == "str":
        return event.value
    if kind not in ("int", "float", "bool", "null"):
        raise _Unreadable("has an unknown tag; quote text that starts with !", _line(event))
    construct = getattr(yaml.constructor.SafeConstructor(), f"construct_yaml_{kind}")
    try:
        value = construct(yaml.ScalarNode(event.tag, event.value))
        if value is None or math.isfinite(value):
            return value
    except (ValueError, LookupError, OverflowError):
        pass
    raise _Unreadable(f"has a value that is not a !!{kind}", _line(event))


def _yaml_fault(error: yaml.YAMLError, text: str) -> _Unreadable:
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        found = yaml.reader.Reader.NON_PRINTABLE.search(text)
        line = text.count("\n", 0, found.start()) + 1 if found else None
        return _Unreadable("has a control character; is it a text file?", line)
    mark = error.problem_mark
    if text[mark.index : mark.index + 1] == "\t":
        return _Unreadable("has a tab where YAML allows only spaces", mark.line + 1)
    if text.startswith("```", mark.index):
        return _Unreadable("has a Markdown fence; remove that line", mark.line + 1)
    cause = f"{error.problem} at column {mark.column + 1}"
    if error.context_mark is not None and error.context_mark.line != mark.line:
        cause += f", {error.context} from line {error.context_mark.line + 1}"
    if _LOADER is yaml.SafeLoader:  # Unlike libyaml, it quotes what it found.
        cause = re.sub(r"""['"].*['"]|0x\w+""", "...", cause)
    if found := re.search("(?m)(^ *|:)\xa0", text):
        line = text.count("\n", 0, found.end()) + 1
        cause += f"; line {line} has a no-break space, which YAML does not take for a space"
    return _Unreadable(f"is not YAML: {cause}", mark.line + 1)


# What any YAML reader, of version 1.1 or 1.2, might take for something other than text.
_AMBIGUOUS = re.compile(
    r"|~|<<|=|null|true|false|yes|no|on|off|y|n|[-+]?\.(inf|nan)|[-+]?0[box][\da-f_]+"
    r"|[-+]?[\d.][\d_:.]*(e[-+]?\d+)?|\d{4}-\d\d?-\d\d?([t\s].*)?",
    re.IGNORECASE,
)


def _events(value: object, tagged: bool) -> Iterator[yaml.Event]:
    if isinstance(value, dict):
        yield yaml.MappingStartEvent(None, None, True)
        for key, child in cast("dict[object, object]", value).items():
            yield from _events(key, False)
            yield from _events(child, tagged or key in _UNTYPED_FIELDS)
        yield yaml.MappingEndEvent()
    elif isinstance(value, list | tuple):
        yield yaml.SequenceStartEvent(None, None, True)
        for child in cast("Sequence[object]", value):
            yield from _events(child, tagged)
        yield yaml.SequenceEndEvent()
    elif isinstance(value, str):
        quoted = not value.isprintable() or _AMBIGUOUS.fullmatch(value)
        yield yaml.ScalarEvent(None, None, (True, True), value, style='"' if quoted else None)
    else:
        node = cast("Any", yaml.representer.SafeRepresenter()).represent_data(value)
        yield yaml.ScalarEvent(None, node.tag, (value is None or not tagged, False), node.value)
