"""The record of our work on a Kubernetes Node, which is kept in an annotation of that Node.

It is written together with `spec.unschedulable`, so no cordon of ours is ever without its record.
"""

from datetime import datetime
from typing import Self

from pydantic import ValidationError

from ...models.fields import Reply
from .client import FIELD_MANAGER, Client
from .objects import Node

ANNOTATION = "rackspread/drain"


class Stop(Reply):
    """Why a machine needs the Node to stay empty."""

    action: str
    boot_id: str
    operation: str | None = None
    since: datetime | None = None
    """When that operation first asked."""


class Start(Reply):
    """The kubelet's last heartbeat when we first heard of a start."""

    operation: str | None
    heartbeat: str


class Record(Reply):
    cordoned: bool = False
    """Whether the cordon is ours to lift."""
    stops: dict[str, Stop] = {}
    starts: dict[str, Start] = {}

    @classmethod
    def of(cls, node: Node) -> Self:
        try:
            record = cls.model_validate_json(node.metadata.annotations.get(ANNOTATION, "{}"))
        except ValidationError:
            return cls()
        record.cordoned &= node.spec.unschedulable and not _was_cordoned_by_another(node)
        return record

    def forget(self, machine: str) -> None:
        self.stops.pop(machine, None)
        self.starts.pop(machine, None)


def _was_cordoned_by_another(node: Node) -> bool:
    """Somebody may have lifted our cordon and then placed their own."""
    return any(
        entry.manager != FIELD_MANAGER and "f:unschedulable" in entry.fields_v1.get("f:spec", {})
        for entry in node.metadata.managed_fields
    )


async def save(client: Client, node: Node, record: Record, *, cordon: bool = False) -> None:
    """Store the record, and lift our cordon if the record has no stop left."""
    spec: dict[str, bool | None] = {}
    if cordon and not node.spec.unschedulable:
        record.cordoned, spec["unschedulable"] = True, True
    elif record.cordoned and not record.stops:
        record.cordoned, spec["unschedulable"] = False, None
    text = record.model_dump_json(exclude_defaults=True) if record.stops or record.starts else None
    if spec or text != node.metadata.annotations.get(ANNOTATION):
        await client.patch_node(node.metadata, {"annotations": {ANNOTATION: text}}, **spec)
