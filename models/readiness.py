"""How a set's hosts show that they are serving."""

import re
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from .fields import Line, Number, Positive, Strict

ReadyMode = Literal["probe", "report"]


def _path(path: str) -> str:
    if not re.fullmatch("/[!-~]*", path):
        raise ValueError("must start with / and be printable ASCII with no space, such as /healthz")
    return path


class Ready(Strict):
    port: Annotated[Positive, Field(le=65_535)] | None = None
    path: Annotated[Line, AfterValidator(_path)] | None = None
    """Left out, a TCP connection is enough."""
    report: bool = False
    period_seconds: Annotated[Number, Field(ge=0.05, le=3600)] = 10
    failures: Positive = 3
    timeout_seconds: Annotated[Number, Field(gt=0)] = 1800
    """How long after a start the host has for its first answer."""

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if self.report == (self.port is not None):
            raise ValueError("give either port or report: true")
        if self.report and self.path:
            raise ValueError("path needs a port")
        return self

    @property
    def mode(self) -> ReadyMode:
        return "report" if self.report else "probe"

    @property
    def check(self) -> tuple[int | None, str | None]:
        """What is asked of the host. Answers to another question say nothing of this one."""
        return self.port, self.path
