"""What a team's token is shown of other sets: everything but their `metadata`."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from pydantic import BaseModel

from ...models.access import Actor
from ...models.change_log import LogEntry
from ...models.field_changes import FieldChange
from ...models.manifests import MachineSet
from ...models.status import Machine
from ...store import teams
from ...store.db.transaction import Tx

T = TypeVar("T", bound=BaseModel)

KINDS = (
    *("Node", "Aggregate", "NodeGroup", "PowerLimit", "Team", "Outage", "Hook", "BootProfile"),
    *("MachineSet", "Machine", "AffinityGroup", "Flavor", "Policy"),
    *("Operation", "Audit", "Automation"),
)
"""Those that a team's token may read, in listings and in the change log."""


def readable_sets(tx: Tx, actor: Actor, names: Iterable[str]) -> set[str]:
    """Return those of these sets whose metadata the actor may see."""
    if actor.team is None:
        return set(names)
    return set(names).intersection(teams.sets_of(tx, [actor.team])[actor.team])


def manifest_for(actor: Actor, item: T) -> T:
    hidden = isinstance(item, MachineSet) and actor.team not in (None, item.team)
    return item.model_copy(update={"metadata": {}}) if hidden else item


def machines_for(
    tx: Tx, actor: Actor, sets: Sequence[str], shown: Iterable[Machine]
) -> Iterator[Machine]:
    """`sets` are those of the machines, which are built only as they are asked for."""
    own = readable_sets(tx, actor, sets)
    return (m if m.machine_set in own else m.model_copy(update={"metadata": {}}) for m in shown)


def entries_for(tx: Tx, actor: Actor, entries: Iterable[LogEntry]) -> Iterable[LogEntry]:
    """Withhold the metadata in all but the team's own requests, since a set can change hands."""
    if actor.team is None:
        return entries
    own = set(teams.tokens_of(tx, actor.team, revoked_too=True))
    return (e if e.by in own or e.kind != "MachineSet" else _withheld(e) for e in entries)


def _withheld(entry: LogEntry) -> LogEntry:
    fields = [each for each in entry.fields if each.field.partition(".")[0] != "metadata"]
    if len(fields) < len(entry.fields):
        fields.append(FieldChange(field="metadata", secret=True))
    return entry.model_copy(update={"fields": fields})
