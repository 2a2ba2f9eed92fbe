"""The Hook manifest, and what a hook is told and answers."""

import base64
import re
from typing import Annotated, Literal, NamedTuple, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, SecretStr, model_validator

from .fields import Number, Reply, Strict, Text
from .sealed import Sealed, SecretText

Point = Literal["before_stop", "after_start", "aborted"]

_SECRET_PREFIX = "whsec_"


def signing_key(secret: str) -> bytes:
    """Return the key in a Standard Webhooks secret. Raises ValueError if it is none."""
    digits = secret.removeprefix(_SECRET_PREFIX)
    try:
        key = base64.b64decode(digits + "=" * (-len(digits) % 4), validate=True)
    except ValueError:
        key = b""
    if not 24 <= len(key) <= 64:
        raise ValueError(
            f"must be {_SECRET_PREFIX} and the base64 of 24 to 64 random bytes, "
            f"such as {_SECRET_PREFIX}$(openssl rand -base64 32)"
        )
    return key


def _signing_secret(secret: SecretStr) -> SecretStr:
    if text := secret.get_secret_value():
        signing_key(text)
    return secret


def _endpoint(address: str) -> str:
    # No message repeats the address: it may hold a password.
    try:
        url = urlsplit(address)
        port = url.port
    except ValueError:
        raise ValueError("is not a valid URL") from None
    if "@" in url.netloc:
        raise ValueError("must not hold a user name or password: readers can see it")
    is_http = url.scheme in ("http", "https") and url.hostname and port != 0
    if not is_http or re.search(r"[\x00-\x20\x7f]", address) or len(address) > 2000:
        raise ValueError("must be a URL such as https://ops.example.com/drain")
    return address


Endpoint = Annotated[Text, AfterValidator(_endpoint)]
SigningSecret = Annotated[SecretText, AfterValidator(_signing_secret)]
"""An empty one removes the stored secret."""


class Kubernetes(Strict):
    kubeconfig: SecretText | None = None


class Hook(Sealed):
    SECRETS = ("secret", "kubernetes.kubeconfig")
    REQUIRED_SECRETS = ("kubernetes.kubeconfig",)

    kind: Literal["Hook"] = "Hook"
    url: Endpoint | None = None
    secret: SigningSecret | None = None
    kubernetes: Kubernetes | None = None
    period_seconds: Annotated[Number, Field(ge=0.05, le=3600)] = 10
    timeout_seconds: Annotated[Number, Field(gt=0)] = 1800

    @model_validator(mode="after")
    def _one_target(self) -> Self:
        if (self.url is None) == (self.kubernetes is None):
            raise ValueError("give either url or kubernetes")
        return self


class HookCall(Reply):
    """The body of a call."""

    point: Point
    machine: str
    machine_set: str
    node: str
    host: str | None
    action: str
    operation: str | None


class Answer(NamedTuple):
    agreed: bool
    note: str | None = None
    """What is in the way, for the operator. It holds no secret."""
