"""What a sync of labels is given, and what it gives back."""

from typing import NamedTuple

from ...models.fields import Labels


class Member(NamedTuple):
    """A machine of a set that names the hook."""

    machine: str
    node: str
    host: str | None
    labels: Labels


class Synced(NamedTuple):
    changed: int
    missing: list[str]
    """The machines that have no Node in the cluster."""
    failures: list[str]
