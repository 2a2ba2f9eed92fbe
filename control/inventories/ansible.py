"""The answer that Ansible expects of an inventory script."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ...models.fields import Labels, values_of
from ...models.inventories import Server
from ...models.label_encoding import ANSIBLE, ANSIBLE_KEY, encode, unreserved

_SET = "set"
_PLAIN = re.compile(r"[\w ./:@-]*")


def inventory(servers: Sequence[Server], metadata: Mapping[str, dict[str, str]]) -> dict[str, Any]:
    """Return a group for each set and label, and each host's variables. `metadata` is by set."""
    members: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
    for server in servers:
        for words in _groups_of(server):
            members[words].append(server.node)
    groups: dict[str, Any] = {
        encode(ANSIBLE, *words): {"hosts": members[words]} for words in sorted(members)
    }
    for name, texts in metadata.items():
        if texts:
            # Named for its set, since a shared server is in the groups of several.
            group = encode(ANSIBLE, _SET, name)
            groups[group]["vars"] = {f"{group}_metadata": _literal_mapping(texts)}
    return {
        "all": {"hosts": [server.node for server in servers]},
        **groups,
        "_meta": {"hostvars": {server.node: _variables(server) for server in servers}},
    }


def _groups_of(server: Server) -> Iterator[tuple[str, ...]]:
    yield from ((_SET, name) for name in server.sets)
    for key, label in server.labels.items():
        yield from ((unreserved(key, [_SET]), value) for value in set(values_of(label)))
    if server.maintenance:
        yield ("maintenance",)
    if server.draining:
        yield ("draining",)


def _variables(server: Server) -> dict[str, object]:
    return {
        **({"ansible_host": server.host} if server.host else {}),
        "rackspread_cluster": server.cluster,
        "rackspread_labels": _literal_mapping(server.labels),
        "rackspread_machines": list(server.machines),
        "rackspread_sets": server.sets,
        "rackspread_power": server.power,
    }


def _literal_mapping(texts: Labels | dict[str, str]) -> dict[str, object]:
    # JSON cannot mark a key as unsafe, so one that could be a template is encoded instead.
    return {encode(ANSIBLE_KEY, key): _literal(value) for key, value in texts.items()}


def _literal(value: str | list[str]) -> object:
    """Mark users' text as unsafe, which keeps Ansible from evaluating it as a template."""
    if isinstance(value, list):
        return list(map(_literal, value))
    return value if _PLAIN.fullmatch(value) else {"__ansible_unsafe": value}
