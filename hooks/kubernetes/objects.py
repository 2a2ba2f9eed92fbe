"""The parts of Kubernetes' objects that a drain reads."""

from datetime import datetime
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

_Item = TypeVar("_Item")


class Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, defer_build=True)


class Owner(Part):
    kind: str
    controller: bool = False


class ManagedFields(Part):
    manager: str = ""
    fields_v1: dict[str, Any] = {}


class Metadata(Part):
    name: str
    namespace: str = ""
    uid: str
    resource_version: str
    labels: dict[str, str] = {}
    annotations: dict[str, str] = {}
    owner_references: list[Owner] = []
    managed_fields: list[ManagedFields] = []
    creation_timestamp: datetime | None = None
    deletion_timestamp: datetime | None = None
    """When the grace period of a terminating pod ends."""


class Object(Part):
    metadata: Metadata


class Condition(Part):
    type: str
    status: str
    message: str = ""


class NodeInfo(Part):
    boot_id: str = Field("", alias="bootID")


class AttachedVolume(Part):
    name: str


class NodeSpec(Part):
    unschedulable: bool = False


class NodeStatus(Part):
    conditions: list[Condition] = []
    node_info: NodeInfo
    volumes_attached: list[AttachedVolume] = []


class Node(Object):
    spec: NodeSpec
    status: NodeStatus

    @property
    def name(self) -> str:
        return self.metadata.name

    @property
    def boot_id(self) -> str:
        return self.status.node_info.boot_id

    @property
    def ready(self) -> Condition:
        found = (each for each in self.status.conditions if each.type == "Ready")
        return next(found, Condition(type="Ready", status="False"))


class PodSpec(Part):
    volumes: list[dict[str, Any]] = []


class PodStatus(Part):
    phase: str = ""


class Pod(Object):
    spec: PodSpec
    status: PodStatus

    @property
    def name(self) -> str:
        return f"{self.metadata.namespace}/{self.metadata.name}"

    @property
    def controller_kind(self) -> str | None:
        return next((each.kind for each in self.metadata.owner_references if each.controller), None)

    def has_volume(self, *kinds: str) -> bool:
        return any(kind in volume for volume in self.spec.volumes for kind in kinds)


class LeaseSpec(Part):
    renew_time: str = ""


class Lease(Object):
    spec: LeaseSpec


class PageMetadata(Part):
    next_page: str = Field("", alias="continue")


class Page(Part, Generic[_Item]):
    metadata: PageMetadata
    items: list[_Item] | None


class Cause(Part):
    reason: str = ""
    message: str = ""


class Details(Part):
    causes: list[Cause] = []


class Status(Part):
    """The body of a refusal."""

    reason: str = ""
    message: str = ""
    details: Details = Details()
