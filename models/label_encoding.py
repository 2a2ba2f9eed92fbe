"""Spells a label's key or value so that Kubernetes, Ansible, Prometheus, Slurm or Ceph takes it.

Text that the tool accepts stays as it is: `r1`. Any other keeps its letters and digits, and gains
a digest of the whole text, so `Hall A` and `Hall/A` stay apart. The result depends on nothing but
the text. Users' files hold these names, so they must never change.
"""

import hashlib
import json
import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from .fields import values_of

_DIGEST_LENGTH = 16
# Text that could pass for a digest, or for several words that we joined, cannot stay as it is.
_ENDS_IN_A_DIGEST = re.compile(rf"_[0-9a-f]{{{_DIGEST_LENGTH}}}\Z")
_HIDES_A_JOINT = re.compile(r"\A_|__|_\Z|\A\Z")


class Syntax(NamedTuple):
    """The names that a tool accepts."""

    pattern: re.Pattern[str]
    max_length: int


KUBERNETES = Syntax(re.compile(r"[A-Za-z0-9]([\w.-]*[A-Za-z0-9])?", re.ASCII), 63)
"""A label's value, or the part of its key after the slash."""
ANSIBLE = PROMETHEUS = Syntax(re.compile(r"[A-Za-z]\w*", re.ASCII), 255)
"""A group's name; a label's name."""
SLURM = CEPH = Syntax(re.compile(r"[A-Za-z0-9][\w.-]*", re.ASCII), 63)
"""A switch's name; a bucket's name."""
ANSIBLE_KEY = Syntax(re.compile(r"[^{]+"), 255)
"""A key in a variable's mapping, where a brace could begin a template."""
PROMETHEUS_VALUE = Syntax(re.compile(r".+"), 1024)


def encode(syntax: Syntax, *words: str) -> str:
    """Return one name for the words: `rack_r1` for a key and its value, or `r1` for one word.

    Two calls with as many words give the same name only for the same words.
    """
    joint = "__" if any("_" in word for word in words[:-1]) else "_"
    return _join(syntax, words, joint)


def encode_value(syntax: Syntax, label: str | list[str]) -> str:
    """Return one name for a label's value, which may be a list: `a__b` for `[b, a]`."""
    return _join(syntax, sorted(set(values_of(label))), "__")


def encode_path(syntax: Syntax, path: Sequence[tuple[str, str | list[str]]]) -> str:
    """Return one name for a branch of a tree: `rack_r1__zone_a` for its label and those above."""
    steps = [[key, *sorted(set(values_of(value)))] for key, value in path]
    is_ambiguous = any(
        len(values) != 1 or "_" in key or _HIDES_A_JOINT.search(values[0]) for key, *values in steps
    )
    return _name(syntax, "__".join(map("_".join, steps)), steps, is_ambiguous=is_ambiguous)


def unreserved(key: str, reserved: Collection[str]) -> str:
    """Return a word for a label's key that cannot be encoded as one of the reserved names."""
    return f"{key}=" if key in reserved else key  # No label's key has an equals sign.


def _join(syntax: Syntax, words: Sequence[str], joint: str) -> str:
    is_ambiguous = any(map(_HIDES_A_JOINT.search, words))
    return _name(syntax, joint.join(words), words, is_ambiguous=is_ambiguous)


def _name(syntax: Syntax, plain: str, words: Sequence[object], *, is_ambiguous: bool) -> str:
    is_accepted = len(plain) <= syntax.max_length and syntax.pattern.fullmatch(plain)
    if is_accepted and not (is_ambiguous or _ENDS_IN_A_DIGEST.search(plain)):
        return plain
    readable = "_".join(re.findall("[A-Za-z0-9]+", plain))
    if not syntax.pattern.fullmatch(readable):
        readable = f"x{readable}"
    digest = hashlib.sha256(json.dumps(list(words)).encode()).hexdigest()[:_DIGEST_LENGTH]
    return f"{readable[: syntax.max_length - _DIGEST_LENGTH - 1]}_{digest}"
