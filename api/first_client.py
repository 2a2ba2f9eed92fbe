"""Shows the first release's client only what it can read."""

from typing import TypeVar

from fastapi import Request
from pydantic import BaseModel

from ..models.manifests import MachineSet, Node

T = TypeVar("T", bound=BaseModel)

_USER_AGENT = "rackspread/0.1.0"


def readable(request: Request, item: T) -> T:
    """Leave out what that client would refuse, and with it the whole page."""
    if request.headers.get("user-agent") != _USER_AGENT:
        return item
    if isinstance(item, Node) and item.bmc:
        bmc = item.bmc.model_copy(update={"cipher_suite": None, "boot_mode": None})
        return item.model_copy(update={"bmc": bmc})
    if not isinstance(item, MachineSet):
        return item
    # It refuses `max_skew: 0`, so it gets the nearest.
    spread = [each.model_copy(update={"max_skew": each.max_skew or 1}) for each in item.spread]
    budget = item.disruption if item.disruption and item.disruption.has_limit else None
    known = {
        "boot": item.boot and item.boot.override,
        "spread": spread,
        "disruption": budget and budget.model_copy(update={"window": None}),
    }
    return item.model_copy(update=known)
