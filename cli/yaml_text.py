"""Writes YAML that reads back the same, here and in other tools."""

import re
from collections.abc import Callable
from typing import Any, cast

import yaml
from yaml.representer import SafeRepresenter

# A base dumper infers no types: it writes text bare, and every other scalar with its tag.
_DUMPER = yaml.CBaseDumper if yaml.__with_libyaml__ else yaml.BaseDumper
_TEXT = "tag:yaml.org,2002:str"
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_UNTYPED_FIELDS = ("capabilities", "args")
"""No model gives the types of the values in these fields, so the file tags them."""

# What any YAML reader, of version 1.1 or 1.2, might take for something other than text.
_AMBIGUOUS = re.compile(
    r"|~|<<|=|null|true|false|yes|no|on|off|y|n|[-+]?\.(inf|nan)|[-+]?0[box][\da-f_]+"
    r"|[-+]?[\d.][\d_:.]*(e[-+]?\d+)?|\d{4}-\d\d?-\d\d?([t\s].*)?",
    re.IGNORECASE,
)


class Unsafe(str):
    """Text with the tag that keeps Ansible from evaluating it."""


def dump_yaml(document: object) -> str:
    """Returns JSON-like data as YAML, with the keys in their order."""
    serialize = cast("Callable[..., str]", yaml.serialize)  # pyright: ignore[reportUnknownMemberType]
    node = _node(_Untagged(), document)
    text = serialize(node, Dumper=_DUMPER, allow_unicode=True, width=2**30)
    return _NOT_ASCII.sub(_escaped_unless_printable, text)


def _escaped_unless_printable(found: re.Match[str]) -> str:
    """The dumper leaves direction overrides and the like raw. `_text` has put them in quotes."""
    return found[0] if found[0].isprintable() else ascii(found[0])[1:-1]


class _Tagged(SafeRepresenter):
    """Represents numbers and booleans with their tags, as in `!!int 4`."""

    def ignore_aliases(self, data: object) -> bool:
        return True


class _Untagged(_Tagged):
    """Represents numbers and booleans bare, where a model gives their types."""


def _node(representer: Any, value: object) -> Any:
    return representer.represent_data(value)


def _text(_: _Tagged, text: str) -> yaml.ScalarNode:
    quoted = not text.isprintable() or _AMBIGUOUS.fullmatch(text)
    return yaml.ScalarNode(_TEXT, text, style='"' if quoted else None)


def _unsafe(_: _Tagged, text: Unsafe) -> yaml.ScalarNode:
    return yaml.ScalarNode("!unsafe", str(text), style='"')


def _bare(_: _Tagged, value: object) -> yaml.ScalarNode:
    return yaml.ScalarNode(_TEXT, _node(SafeRepresenter(), value).value)


def _mapping(representer: _Tagged, mapping: dict[object, object]) -> yaml.MappingNode:
    pairs = [
        (_node(_Untagged(), key), _node(_Tagged() if key in _UNTYPED_FIELDS else representer, each))
        for key, each in mapping.items()
    ]
    return yaml.MappingNode("tag:yaml.org,2002:map", pairs)


_Tagged.add_representer(str, _text)
_Tagged.add_representer(Unsafe, _unsafe)
_Tagged.add_representer(dict, _mapping)
_Tagged.add_representer(type(None), _bare)
for _type in (bool, int, float):
    _Untagged.add_representer(_type, _bare)
