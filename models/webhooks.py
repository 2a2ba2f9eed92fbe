"""The Webhook manifest, and the state of its deliveries."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from .fields import Line, Reply
from .hooks import Endpoint, SigningSecret
from .sealed import Sealed

DeliveryState = Literal["ok", "failing", "disabled"]


class Webhook(Sealed):
    SECRETS = ("secret",)

    kind: Literal["Webhook"] = "Webhook"
    url: Endpoint
    secret: SigningSecret | None = None
    events: Annotated[list[Line], Field(min_length=1, max_length=100)] = ["*"]
    """Event types, in which `*` stands for any text."""


class WebhookStatus(Reply):
    state: DeliveryState
    signed: bool
    pending: int
    """The events that it has chosen and not yet accepted."""
    delivered_at: datetime | None = None
    failures: int = 0
    """In a row."""
    failing_since: datetime | None = None
    error: str | None = None
    retry_at: datetime | None = None
    dropped: int = 0
    """The events that retention deleted while they were pending."""
    dropped_through: int | None = None
    """The `sequence` of the last of those."""
