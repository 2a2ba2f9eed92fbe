"""The Hook manifest, and what a hook is told and answers."""

import base64
import re
from collections import Counter
from typing import Annotated, Literal, NamedTuple, Self, cast
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, model_validator

from .fields import Key, Line, Map, Number, Reply, Strict, Text
from .label_encoding import KUBERNETES, encode
from .sealed import Sealed, SecretText

Point = Literal["before_stop", "after_start", "aborted"]
LEAVING = ("release", "move")
"""The actions by which a machine gives up its node."""
NO_BOOT_PROMISED = "on"
"""The action of an `after_start` that follows `aborted`, since the host may never have stopped."""

REQUEST_SECONDS = 15
"""How long an endpoint has for its answer."""

_SECRET_PREFIX = "whsec_"
_WELL_KNOWN = {key: f"topology.kubernetes.io/{key}" for key in ("region", "zone")}
_DNS_LABEL = "[a-z0-9]([a-z0-9-]*[a-z0-9])?"
_KUBERNETES_KEY = re.compile(
    rf"({_DNS_LABEL}(\.{_DNS_LABEL})*/)?(?P<name>{KUBERNETES.pattern.pattern})", re.ASCII
)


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


def _kubeconfig(text: SecretStr) -> SecretStr:
    from .kubeconfig import read_kubeconfig  # Most commands need neither YAML nor TLS.

    if text.get_secret_value():
        read_kubeconfig(text.get_secret_value())
    return text


def _with_default_keys(labels: object) -> object:
    """Turn a list of our keys into a map from each to the key that it has in Kubernetes."""
    if not isinstance(labels, list):
        return labels
    keys = [key for key in cast("list[object]", labels) if isinstance(key, str)]
    if keys != labels:
        raise ValueError("must be a list of label keys, or a map from each to its key there")
    return {key: _WELL_KNOWN.get(key) or f"rackspread/{encode(KUBERNETES, key)}" for key in keys}


def _kubernetes_keys(labels: dict[str, str]) -> dict[str, str]:
    for key, uses in Counter(labels.values()).items():
        found = _KUBERNETES_KEY.fullmatch(key)
        if not found or len(found["name"]) > KUBERNETES.max_length:
            raise ValueError(f"{key!r} is not a Kubernetes label key, such as example.com/rack")
        if uses > 1:
            raise ValueError(f"{key!r} is given for more than one label")
    return labels


class Kubernetes(Strict):
    kubeconfig: Annotated[SecretText, AfterValidator(_kubeconfig)] | None = None
    node_name: Literal["node", "host", "machine"] | None = None
    """What the cluster's Nodes are named after. By default the node, and else its host."""
    evict_unmanaged: bool = False
    evict_empty_dir: bool = False
    topology_labels: Annotated[
        Map[Key, Line],
        BeforeValidator(_with_default_keys, json_schema_input_type=list[str] | dict[str, str]),
        AfterValidator(_kubernetes_keys),
    ] = {}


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
