"""The BootProfile manifest, and how far a machine's boot has come."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from .errors import Cause
from .fields import Map, Name, Number, Reply, Text, is_storable
from .sealed import WRITE_ONLY, Sealed

BootState = Literal["booting", "done", "failed"]
BootStep = Literal["started", "script", "files", "reported"]
"""In order: the server was told to start, fetched its script, fetched a file, and reported."""


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("must be a URL, such as {{ files_url }}/vmlinuz")
    return text


def _file_text(value: object) -> object:
    if not isinstance(value, str):
        raise ValueError("must be text: write the file's lines under a |")
    if not is_storable(value):
        raise ValueError("must not contain NUL or half of a surrogate pair")
    return value


_Url = Annotated[Text, AfterValidator(_not_blank)]
_Files = Annotated[Map[Name, Annotated[str, BeforeValidator(_file_text)]], Field(max_length=100)]


class BootProfile(Sealed):
    """`kernel`, `initrd`, `args` and the texts of `files` are templates."""

    SECRETS = ("files",)
    FOR_ADMINS = False

    kind: Literal["BootProfile"] = "BootProfile"
    kernel: _Url
    initrd: Annotated[list[_Url], Field(max_length=16)] = []
    args: Text = ""
    files: Annotated[_Files | None, WRITE_ONLY] = Field(default=None, repr=False)
    reports: bool = True
    """False for a system that cannot POST to `ready_url`."""
    timeout_seconds: Annotated[Number, Field(gt=0, le=86_400)] = 3600


class BootProfileStatus(Reply):
    revision: int


class BootStatus(Reply):
    profile: str
    revision: int | None = None
    state: BootState
    step: BootStep
    since: datetime
    """When it reached that step."""
    error: Cause | None = None
