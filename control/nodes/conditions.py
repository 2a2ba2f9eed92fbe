"""What can be wrong with a node, what clears each condition, and what each blocks.

Any condition keeps new machines off its node, and keeps audits from restoring its power.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ...models.errors import Cause
from ...models.fields import storable
from ...models.records import NodeRecord
from ...models.states import Condition
from ...models.status import Level

SECOND_COPY_FAULT = "second_copy"
FENCED_FAULT = "fenced"
START_FAULT = "start_failed"
TIMEOUT_FAULT = "power_timeout"
DRIFT_FAULT = "power_drift"


@dataclass(frozen=True)
class Rule:
    cleared_by_reading: Literal["any", "on", "off", "missed", "none"]
    cleared_by_action: Literal["any", "on", "none"]
    """A power action that succeeded, by the level that it ended at."""
    cleared_by_maintenance: bool
    """By its end, since somebody has worked on the node."""
    blocks_shutdown: bool
    """A released server's failed shutdown is not tried again while it lasts."""


RULES = {
    SECOND_COPY_FAULT: Rule("off", "none", True, blocks_shutdown=False),
    FENCED_FAULT: Rule("on", "any", True, blocks_shutdown=False),
    START_FAULT: Rule("none", "on", True, blocks_shutdown=False),
    TIMEOUT_FAULT: Rule("missed", "any", True, blocks_shutdown=True),
    DRIFT_FAULT: Rule("missed", "any", True, blocks_shutdown=True),
}
"""The lasting conditions, the most severe first."""

_OF_THE_BMC = Rule("any", "any", False, blocks_shutdown=True)
"""For every `bmc_` code. A node has at most one of these, which is its least severe condition."""


def is_of_the_bmc(code: str) -> bool:
    return code.startswith("bmc_")


def blames_node(cause: Cause) -> bool:
    """Whether an operation that failed for this cause leaves its node faulty."""
    of_the_bmc = is_of_the_bmc(cause.code) and cause.code != "bmc_unsupported"
    return of_the_bmc or cause.code in RULES


def adding(
    found: Sequence[Condition], cause: Cause, now: float, missed: Level | None = None
) -> list[Condition]:
    if any(each.type == cause.code and each.missed == missed for each in found):
        return list(found)
    new = Condition(type=cause.code, message=storable(cause.message), since=now, missed=missed)
    others = (each for each in found if _rank(each) != _rank(new))
    return sorted([*others, new], key=_rank)


def after_reading(found: Sequence[Condition], level: Level | None) -> list[Condition]:
    """Return what is left once the BMC has answered. `level` is None while it is changing."""

    def is_cleared(condition: Condition) -> bool:
        by = _rule(condition).cleared_by_reading
        awaited = (condition.missed or level) if by == "missed" else by
        return by == "any" or (level is not None and level == awaited)

    return [each for each in found if not is_cleared(each)]


def after_action(found: Sequence[Condition], level: Level | None) -> list[Condition]:
    return [each for each in found if _rule(each).cleared_by_action not in ("any", level)]


def after_maintenance(found: Sequence[Condition]) -> list[Condition]:
    return [each for each in found if not _rule(each).cleared_by_maintenance]


def blocks_shutdown(node: NodeRecord) -> bool:
    return any(_rule(each).blocks_shutdown for each in node.current_conditions)


def would_not_start(node: NodeRecord) -> bool:
    """Whether switching the node on has been tried, and has failed."""
    found = node.current_conditions
    return any(each.type == START_FAULT or each.missed == "on" for each in found)


def would_not_stop(node: NodeRecord) -> bool:
    return any(
        each.type == TIMEOUT_FAULT and each.missed == "off" for each in node.current_conditions
    )


def _rule(condition: Condition) -> Rule:
    return RULES.get(condition.type, _OF_THE_BMC)


def _rank(condition: Condition) -> int:
    return list(RULES).index(condition.type) if condition.type in RULES else len(RULES)
