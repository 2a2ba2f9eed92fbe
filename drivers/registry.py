"""Finds the drivers that installed packages register."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from ..models.errors import did_you_mean
from .base import Driver, Unsupported

GROUP = "rackspread.drivers"


@cache
def _registered() -> dict[str, EntryPoint]:
    """Another package's driver wins over ours, so that a new one here displaces no plugin."""
    found = entry_points(group=GROUP)
    ours_first = sorted(found, key=lambda entry: not entry.value.startswith("rackspread."))
    return {entry.name: entry for entry in ours_first}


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
