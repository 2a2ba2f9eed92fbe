"""Shows the first release's client only what it can read."""

from typing import TypeVar

from fastapi import Request
from pydantic import BaseModel

from ..models.manifests import MachineSet

T = TypeVar("T", bound=BaseModel)

_USER_AGENT = "rackspread/0.1.0"


def readable(request: Request, item: T) -> T:
    """That client refuses `max_skew: 0`, and with it the whole page. It gets the nearest, 1."""
    if not isinstance(item, MachineSet) or request.headers.get("user-agent") != _USER_AGENT:
        return item
    spread = [each.model_copy(update={"max_skew": each.max_skew or 1}) for each in item.spread]
    return item.model_copy(update={"spread": spread})
