"""Requests and replies, apart from the HTTP server that carries them."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

Json = dict[str, Any]

ROOT = "/redfish/v1"


@dataclass(slots=True)
class Call:
    method: str
    path: str
    query: Mapping[str, str]
    headers: Mapping[str, str]
    body: Json | None

    @property
    def resource(self) -> str:
        return self.path.rstrip("/")

    def body_without_passwords(self) -> Json | None:
        if self.body is None:
            return None
        return {
            key: re.sub("://[^/]*@", "://", value) if isinstance(value, str) else value
            for key, value in self.body.items()
            if key.lower() != "password"
        }


@dataclass(slots=True)
class Reply:
    status: int
    body: Json | None = None
    headers: dict[str, str] = field(default_factory=dict[str, str])
    garbled: Literal["html", "cut"] | None = None
    """A web page in place of the body, or a connection that closes before a chunked one."""


class Refusal(Exception):
    """Ends a request with a Redfish error."""

    def __init__(self, status: int, message_id: str, text: str, *arguments: str):
        self.status = status
        self.message_id = message_id if "." in message_id else f"Base.1.12.{message_id}"
        self.text = text
        self.arguments = arguments

    def reply(self, *, old_shape: bool) -> Reply:
        detail = {
            "MessageID" if old_shape else "MessageId": self.message_id,
            "Message": self.text,
            "MessageArgs": self.arguments,
        }
        error = {
            "code": "Base.1.12.GeneralError",
            "message": "See ExtendedInfo.",
            "@Message.ExtendedInfo": detail if old_shape else [detail],
        }
        return Reply(self.status, {"error": error})


def link(path: str) -> Json:
    return {"@odata.id": path}


def resource(path: str, schema: str, **fields: Any) -> Json:
    """`schema` is a name and a version, such as `Chassis.v1_14_0`."""
    kind = schema.partition(".")[0]
    identity = path.rpartition("/")[2]
    return {**link(path), "@odata.type": f"#{schema}.{kind}", "Id": identity, "Name": kind} | fields


def collection(path: str, kind: str, members: Collection[str]) -> Json:
    return {
        **link(path),
        "@odata.type": f"#{kind}Collection.{kind}Collection",
        "Name": f"{kind} collection",
        "Members": [link(f"{path}/{member}") for member in members],
        "Members@odata.count": len(members),
    }
