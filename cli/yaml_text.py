"""Writing YAML that reads back the same, here and in other tools."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, cast

import yaml

_DUMPER = yaml.CSafeDumper if yaml.__with_libyaml__ else yaml.SafeDumper
_UNTYPED_FIELDS = ("capabilities", "args")
"""No model says what type their leaves are, so the file must."""

# What any YAML reader, of version 1.1 or 1.2, might take for something other than text.
_AMBIGUOUS = re.compile(
    r"|~|<<|=|null|true|false|yes|no|on|off|y|n|[-+]?\.(inf|nan)|[-+]?0[box][\da-f_]+"
    r"|[-+]?[\d.][\d_:.]*(e[-+]?\d+)?|\d{4}-\d\d?-\d\d?([t\s].*)?",
    re.IGNORECASE,
)


def dump_yaml(document: object) -> str:
    """JSON-like data as YAML, keys in their order, which `read_items` and other tools read back."""
    opening = (yaml.StreamStartEvent(), yaml.DocumentStartEvent())
    closing = (yaml.DocumentEndEvent(), yaml.StreamEndEvent())
    events = (event for part in (opening, _events(document, False), closing) for event in part)
    emit = cast("Callable[..., str]", yaml.emit)  # pyright: ignore[reportUnknownMemberType]
    return emit(events, Dumper=_DUMPER, allow_unicode=True, width=2**30)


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
