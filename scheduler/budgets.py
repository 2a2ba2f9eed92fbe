"""Disruption budgets: whether more of a set's machines may go down now."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from ..models.fields import NODE_KEY, values_of
from ..models.manifests import Disruption
from ..models.placement import Standing
from .wording import agreeing, listed

_NAMED = 5


@dataclass(frozen=True)
class Overdraft:
    machine_set: str
    message: str
    clears: bool
    """Waiting will do: enough of what is in the way is coming back by itself."""


def overdraft(
    machine_set: str,
    budget: Disruption,
    standings: Sequence[Standing],
    going_down: Collection[str],
    now: float,
    where: str = "on this node",
) -> Overdraft | None:
    """Return None if the machines in `going_down` may go. One that is down already costs nothing.

    An unknown machine counts as down against the others, and as up when it is the one to go.
    """
    down = [each for each in standings if not is_available(each, budget, now)]
    already = {each.machine for each in down if not (each.unknown or each.serving)}
    going = [each for each in standings if each.machine in going_down]
    if all(each.machine in already for each in going):
        return None
    others = [each for each in down if each.machine not in going_down]
    limit = _limit_broken(budget, [*others, *going])
    if limit is None:
        return None
    staying_down = [each for each in others if not each.coming_back]
    lasting = _limit_broken(budget, [*staying_down, *going])
    in_the_way = staying_down if lasting else others
    cause = f"{_names(in_the_way)} unavailable" if in_the_way else f"{_names(going)} {where}"
    if unknown := [each.machine for each in in_the_way if each.unknown]:
        cause += f" or unknown ({listed(unknown, _NAMED)})"
    message = f"set {machine_set} allows {lasting or limit}, and {cause}"
    return Overdraft(machine_set, message, not lasting)


def is_available(standing: Standing, budget: Disruption, now: float) -> bool:
    """On is minutes earlier than serving."""
    if standing.up_since is None:
        return False
    return standing.reported_ready or now >= standing.up_since + budget.min_ready_seconds


def _limit_broken(budget: Disruption, down: Sequence[Standing]) -> str | None:
    if budget.max_unavailable is not None and len(down) > budget.max_unavailable:
        return f"{budget.max_unavailable} unavailable"
    key = budget.one_domain_at_a_time
    if key and len({_domain(each, key) for each in down if each.node}) > 1:
        return f"one {key} down at a time"
    return None


def _domain(standing: Standing, key: str) -> tuple[str, frozenset[str] | str | None]:
    if key not in standing.labels:
        return NODE_KEY, standing.node
    return key, frozenset(values_of(standing.labels[key]))


def _names(standings: Sequence[Standing]) -> str:
    names = listed((each.machine for each in standings), _NAMED)
    return f"{names} {agreeing(len(standings), 'is', 'are')}"
