"""How many more machines of a set or a flavor fit, and which servers to add for a target."""

from collections import Counter
from itertools import count

from ...models.capacity import Addition, Capacity, CapacityQuestion
from ...models.errors import Conflict
from ...models.fields import natural_key
from ...models.manifests import MachineSet
from ..plugins.base import PluginError
from ..reports.state import require_labels
from ..snapshot import Snapshot
from .allowance import Allowance
from .expansion import expand
from .growth import Growth


def capacity(
    snapshot: Snapshot, question: CapacityQuestion, allowance: Allowance, team: str | None = None
) -> Capacity:
    """The snapshot must be at rest. Raises NotFound, Invalid, or Conflict if a plugin fails.

    A flavor's machines would be `team`'s.
    """
    require_labels([snapshot], filter(None, [question.survive]))
    with snapshot.trial():
        growth = Growth(snapshot, _subject(snapshot, question, team), question.survive, allowance)
        try:
            more, exact, reason = growth.room()
            if question.target is None or question.target <= more:
                return Capacity(more=more, exact=exact, reason=reason)
            found = expand(growth, question.target)
        except PluginError as error:
            raise Conflict(str(error), code="plugin_error") from None
        if not (found.servers or found.obstacle):
            more, reason = question.target, "that many passed a trial, though some fewer did not"
        add = [
            Addition(labels=kind.labels(snapshot), like=kind.like, count=number)
            for kind, number in Counter(found.servers).items()
        ]
    return Capacity(
        more=more,
        exact=exact and found.exact,
        reason="; ".join(filter(None, (reason, found.obstacle))),
        add=sorted(add, key=lambda each: (natural_key(each.like), natural_key(str(each.labels)))),
    )


def _subject(snapshot: Snapshot, question: CapacityQuestion, team: str | None) -> str:
    """The set to grow. A flavor's machines are in a new one, with no rules."""
    if question.flavor is None:
        return snapshot.machine_set(question.machine_set or "").name
    flavor = snapshot.flavor(question.flavor).name
    names = (f"{flavor[:150]}-{n}" if n else flavor for n in count())
    name = next(each for each in names if each not in snapshot.sets)
    snapshot.put(
        MachineSet(name=name, cluster=snapshot.cluster, flavor=flavor, replicas=0, team=team)
    )
    return name
