"""What a plugin is written against. `docs/reference/plugins.md` has an example."""

from ..columns import Floats, Ints, Mask
from ..request import Request
from .base import FilterPlugin, Limits, RemovalPlugin, ScorePlugin, Scores
from .status import Code, Status

__all__ = [
    "Code",
    "FilterPlugin",
    "Floats",
    "Ints",
    "Limits",
    "Mask",
    "RemovalPlugin",
    "Request",
    "ScorePlugin",
    "Scores",
    "Status",
]
