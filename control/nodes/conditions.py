"""A node's faults: which failures cause one, and what clears each."""

from ...models.errors import Cause
from ...models.records import NodeRecord

POWER_FAULTS = ("power_timeout", "power_drift")
"""These last until the node is seen as wanted."""
START_FAULT = "start_failed"
"""This lasts until an operator switches the node on, or ends its maintenance."""


def is_of_the_bmc(code: str | None) -> bool:
    return (code or "").startswith("bmc_")


def blames_node(cause: Cause) -> bool:
    """Whether an operation that failed for this cause leaves its node faulty."""
    of_the_bmc = is_of_the_bmc(cause.code) and cause.code != "bmc_unsupported"
    return of_the_bmc or cause.code in POWER_FAULTS


def blocks_shutdown(node: NodeRecord) -> bool:
    """Whether trying a failed shutdown again must wait for the node's fault to clear."""
    return node.fault_code not in (None, START_FAULT)
