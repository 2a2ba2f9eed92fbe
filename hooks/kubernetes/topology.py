"""Keeps chosen labels of our nodes on the cluster's Nodes."""

import json
from collections.abc import Iterable
from typing import Any

from pydantic import TypeAdapter, ValidationError

from ...models.fields import NODE_KEY
from ...models.hooks import Kubernetes
from ...models.label_encoding import KUBERNETES, encode_value
from .client import ApiError, Client
from .members import Member, Synced
from .objects import Metadata

ANNOTATION = "rackspread/labels"
"""The labels that each hook has set, with their values. No other label is ever removed."""

_BY_HOOK = TypeAdapter(dict[str, dict[str, str]])


def node_names(settings: Kubernetes, member: Member) -> list[str]:
    """Return the names that the machine's Node may have, the likeliest first."""
    sources = [settings.node_name] if settings.node_name else ["node", "host"]
    names: list[str | None] = [getattr(member, source) for source in sources]
    return list(dict.fromkeys(name.lower().rstrip(".") for name in names if name))


def label_patch(
    hook: str, settings: Kubernetes, member: Member, node: Metadata
) -> dict[str, Any] | None:
    """Return the change of metadata that brings the Node's labels up to date, if any."""
    ours = {**member.labels, NODE_KEY: member.node}
    wanted = {
        theirs: encode_value(KUBERNETES, ours[key])
        for key, theirs in settings.topology_labels.items()
        if key in ours
    }
    try:
        by_hook = _BY_HOOK.validate_json(node.annotations.get(ANNOTATION, "{}"))
    except ValidationError:
        by_hook = {}
    before = by_hook.pop(hook, {})
    written = {key: value for key, value in wanted.items() if node.labels.get(key) != value}
    removed = [key for key in before if key not in wanted and node.labels.get(key) == before[key]]
    after = {key: value for key, value in wanted.items() if key in written or key in before}
    if not written and after == before:
        return None
    if after:
        by_hook[hook] = after
    return {
        "labels": written | dict.fromkeys(removed),
        "annotations": {ANNOTATION: json.dumps(by_hook, sort_keys=True) if by_hook else None},
    }


async def sync(
    client: Client, hook: str, settings: Kubernetes, members: Iterable[Member]
) -> Synced:
    """Bring the labels of every member's Node up to date, from one listing of the cluster."""
    try:
        nodes = {node.name: node for node in await client.all_nodes()}
    except ApiError as error:
        return Synced(0, [], [str(error)])
    found: dict[str, Member] = {}
    missing: list[str] = []
    for member in members:
        if name := next((name for name in node_names(settings, member) if name in nodes), None):
            found[name] = member
        else:
            missing.append(member.machine)
    changed, failures = 0, list[str]()
    for name, member in found.items():
        if not label_patch(hook, settings, member, nodes[name]):
            continue
        try:
            # Its kubelet may have written to it since the listing, which would refuse our patch.
            node = await client.node(name)
            if node and (patch := label_patch(hook, settings, member, node.metadata)):
                await client.patch_node(node.metadata, patch)
                changed += 1
        except ApiError as error:
            failures.append(f"Node {name}: {error}")
            if not error.status.reason:  # The server is gone, and each try would time out.
                break
    return Synced(changed, missing, failures)
