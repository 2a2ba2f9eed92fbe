"""The language of an extra spec's value, as OpenStack Nova reads it."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass

_NUMERIC: dict[str, Callable[[float, float], bool]] = {
    "=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    "<=": operator.le,
}
_TEXTUAL: dict[str, Callable[[str, str], bool]] = {
    "s==": operator.eq,
    "s!=": operator.ne,
    "s<": operator.lt,
    "s<=": operator.le,
    "s>": operator.gt,
    "s>=": operator.ge,
    "<in>": operator.contains,
}
_OR, _ALL_IN = "<or>", "<all-in>"
OPERATORS = (*_NUMERIC, *_TEXTUAL, _ALL_IN, _OR)
_LIKE_AN_OPERATOR = re.compile(r"\s*(s?[<>=]|s?!=)")


def _number(text: str) -> float | None:
    try:
        return float(text)
    except ValueError:
        return None


@dataclass(frozen=True, slots=True)
class Requirement:
    text: str
    operator: str | None
    """None when the whole text must be equal."""
    operands: tuple[str, ...]

    @classmethod
    def parse(cls, text: str) -> "Requirement":
        words = text.split()
        if words and words[0] in OPERATORS:
            return cls(text, words[0], tuple(words[1:]))
        return cls(text, None, ())

    def accepts(self, value: str | None) -> bool:
        if self.operator is None:
            return value == self.text
        if value is None or not self.operands:
            return False
        if self.operator == _OR:
            return value in self.operands[::2]
        if self.operator == _ALL_IN:
            return all(operand in value for operand in self.operands)
        if self.operator in _TEXTUAL:
            return _TEXTUAL[self.operator](value, self.operands[0])
        have, want = _number(value), _number(self.operands[0])
        return have is not None and want is not None and _NUMERIC[self.operator](have, want)

    def mismatch(self, what: str, values: list[str]) -> str:
        """Why none of a node's values of `what` is accepted, to follow the node's name."""
        if not values:
            return f"has no {what}, which must match {self.text!r}"
        has = f"has {what} {', '.join(map(repr, values))}"
        if self.operator in _NUMERIC and all(_number(value) is None for value in values):
            return f"{has}, not a number to compare with {self.text!r}"
        return f"{has}, which does not match {self.text!r}"

    @property
    def error(self) -> str | None:
        """Why it can never be evaluated."""
        if self.operator == _OR and not self.operands:
            return "<or> needs a value after it, as in '<or> a <or> b'"
        if self.operator in _NUMERIC and self.operands and _number(self.operands[0]) is None:
            return f"{self.operator} compares numbers, and {self.operands[0]!r} is not one"
        return None

    @property
    def warning(self) -> str | None:
        """What it means, when that is probably not what was meant."""
        if self.operator is None:
            if _LIKE_AN_OPERATOR.match(self.text) or _OR in self.text.split():
                return (
                    f"{self.text!r} is compared as plain text: an operator comes first, has a "
                    f"space after it, and is one of {' '.join(OPERATORS)}"
                )
        elif not self.operands:
            return f"{self.operator} has nothing after it, so no node matches"
        elif self.operator == _OR:
            if skipped := [word for word in self.operands[1::2] if word != _OR]:
                return f"{skipped[0]!r} is ignored: put <or> before each value"
        elif self.operator != _ALL_IN and len(self.operands) > 1:
            return f"{self.operator} reads only {self.operands[0]!r}, and ignores the rest"
        return None
