"""Finds the drivers that installed packages register."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from ..models.errors import did_you_mean
from .base import Driver, Unsupported

GROUP = "rackspread.drivers"


@cache
def _registered() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group=GROUP)}


def driver_names() -> list[str]:
    return sorted(_registered())


def load_driver(name: str) -> type[Driver]:
    entry = _registered().get(name)
    if entry is None:
        names = driver_names()
        raise Unsupported(
            f"no driver named {name!r} is installed (there is {', '.join(names) or 'none'})"
            + did_you_mean(name, names)
        )
    try:
        return entry.load()
    except Exception as error:
        raise Unsupported(
            f"driver {name!r} ({entry.value}) cannot be loaded: {type(error).__name__}: {error}"
        ) from error
