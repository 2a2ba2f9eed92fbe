"""Small pieces of English for reasons."""

from collections.abc import Collection, Iterable

from ..models.fields import natural_key

SHOWN_NAMES = 3


def plural(noun: str) -> str:
    if noun.endswith("s"):
        return noun
    return noun + ("es" if noun.endswith(("ch", "sh", "x")) else "s")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun if number == 1 else plural(noun)}"


def agreeing(number: int, one: str, several: str) -> str:
    return one if number == 1 else several


def moves_of(machines: Collection[str]) -> str:
    """`the move of a`, or `the moves of a and b`."""
    return f"the {agreeing(len(machines), 'move', 'moves')} of {listed(machines)}"


def if_rolled_back(machines: Collection[str]) -> str:
    """`if the move of a is rolled back`."""
    return f"if {moves_of(machines)} {agreeing(len(machines), 'is', 'are')} rolled back"


def listed(names: Iterable[str], most: int = SHOWN_NAMES) -> str:
    """`a, b and c`, or `a, b, c and 4 more`, in natural order."""
    ordered = sorted(names, key=natural_key)
    if len(ordered) > most:
        ordered[most:] = [f"{len(ordered) - most} more"]
    return " and ".join(filter(None, (", ".join(ordered[:-1]), *ordered[-1:])))
