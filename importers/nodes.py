"""Servers as Nodes and Credentials that can be applied: valid, distinct and complete."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from urllib.parse import urlsplit

from ..models.bmc import SystemKey, system_key
from ..models.fields import NODE_KEY, is_storable, values_of
from ..models.manifests import normal_mac
from . import ipmi
from .hosts import bmc_hosts, host_of
from .inventory import Document, Inventory, Login, Server, is_secret, without_blanks
from .names import distinct_names, valid_name
from .summary import CREDENTIALS, LEFT_OUT, MAINTENANCE, NO_BMC, NOTES, RENAMED, SKIPPED, Summary

STAND_IN: Document = {
    "kind": "Credential",
    "name": "login-needed",
    "username": "login-needed",
    "password": "",
}
"""A Node's BMC needs a Credential. This names no real account, so it can get none locked."""

_MAX_LABEL_LENGTH = 253


def node_manifests(inventory: Inventory) -> list[Document]:
    """The Credentials, then the Nodes."""
    if inventory.options.ipmi:
        for server in inventory.servers:
            ipmi.connect(server, inventory.summary)
    servers = _without_repeats(inventory.servers, inventory.summary)
    _name(servers, inventory.summary)
    for label in inventory.options.renamed_labels:
        if not any(label in each.labels for each in servers):
            inventory.summary.add(NOTES, "no server has this label to rename", label)
    credentials, names = _credentials([each for each in servers if each.address], inventory)
    bmcs = bmc_hosts(inventory.servers)
    nodes = [_node(each, names.get(each.login), bmcs, inventory) for each in servers]
    _note_near_twins(servers, inventory.summary)
    return credentials + nodes


def _without_repeats(servers: Sequence[Server], summary: Summary) -> list[Server]:
    """A server that is listed twice would count twice, and fight itself over its power."""
    kept: dict[int, Server] = {}
    by_system: dict[str, dict[SystemKey, Server]] = {}
    by_identity: dict[tuple[str, str, str], Server] = {}
    for place, server in sorted(enumerate(servers), key=lambda each: each[1].is_inactive):
        if server.address:
            key = system_key(server.address)
            known = by_system.setdefault(key.origin, {})
            rivals = (key, key._replace(path="")) if key.path else known
            first = next((known[each] for each in rivals if each in known), None)
            first = first or known.setdefault(key, server)
        elif server.name:
            identity = (server.name, server.scope, repr(sorted(server.labels.items())))
            first = by_identity.setdefault(identity, server)
        else:
            summary.add(SKIPPED, f"it has no name, and {server.why_no_address}", server.place)
            continue
        if first is server:
            kept[place] = server
        else:
            _absorb(first, server, summary)
    return [kept[place] for place in sorted(kept)]


def _absorb(first: Server, repeat: Server, summary: Summary) -> None:
    first.holds += repeat.holds
    if not repeat.name or repeat.name != first.name:
        reason = f"has the same BMC system as {first.name or first.place}"
        summary.add(SKIPPED, reason, repeat.name or repeat.place)
        return
    summary.add(NOTES, "listed more than once, and merged; the first value wins", first.name)
    first.labels = repeat.labels | first.labels
    first.macs += repeat.macs
    first.hosts += repeat.hosts
    if not first.login.is_whole:
        first.login = repeat.login


def _name(servers: Sequence[Server], summary: Summary) -> None:
    # Each namesake takes its scope, so that none owes its name to the order of the file.
    scopes = Counter(name for name, _ in {(each.name, each.scope) for each in servers})
    wanted = [
        f"{each.name}.{each.scope}"
        if each.name and each.scope and scopes[each.name] > 1
        else each.name or urlsplit(each.address or "").hostname or ""
        for each in servers
    ]
    for server, name in zip(servers, distinct_names(wanted, NODE_KEY), strict=True):
        if not server.name:
            summary.add(RENAMED, "has no name, and is named after its BMC", name)
        elif name != server.name:
            summary.add(RENAMED, f"{server.name!r} ({server.place}) is now {name}")
        server.name = name


def _credentials(
    servers: Sequence[Server], inventory: Inventory
) -> tuple[list[Document], dict[Login, str]]:
    if given := inventory.options.credential:
        if servers:
            inventory.summary.add(CREDENTIALS, f"Every BMC uses {given}, which must be stored.")
        return [], {each.login: given for each in servers}
    wanted: dict[Login, str] = {}
    for server in servers:
        if (login := server.login).is_whole:
            wanted.setdefault(login, login.name or f"{server.name}-{login.username}")
    stand_in, *distinct = distinct_names([str(STAND_IN["name"]), *wanted.values()])
    names = dict(zip(wanted, distinct, strict=True))
    credentials: list[Document] = [
        {"kind": "Credential", "name": name, "username": login.username, "password": login.password}
        for login, name in names.items()
    ]
    if credentials:
        advice = "The output holds passwords. Pipe it to apply, or use --credential NAME."
        inventory.summary.add(CREDENTIALS, advice)
    if lacking := [each for each in servers if not each.login.is_whole]:
        _ask_for_login(lacking, inventory.summary)
        credentials.append(dict(STAND_IN))
        names |= {each.login: stand_in for each in lacking}
    return credentials, names


def _ask_for_login(servers: Sequence[Server], summary: Summary) -> None:
    names = (each.name for each in servers)
    summary.add(CREDENTIALS, "the BMC login is missing or masked in the source", *names)
    usernames = Counter(each.login.username for each in servers if each.login.username)
    username = max(usernames, key=usernames.__getitem__, default="USER")
    for line in (
        f"They use the stand-in {STAND_IN['name']}, so no BMC is contacted. To power them,",
        "apply a Credential like this one, and import again with --credential bmc:",
        f"  {{kind: Credential, name: bmc, username: {username}, password_env: BMC_PASSWORD}}",
    ):
        summary.add(CREDENTIALS, line)


def _node(server: Server, credential: str | None, bmcs: set[str], inventory: Inventory) -> Document:
    options, summary = inventory.options, inventory.summary
    if server.holds:
        summary.add(MAINTENANCE, "; ".join(dict.fromkeys(server.holds)), server.name)
    server.labels = _labels(server, inventory)
    bmc: Document = {}
    if server.address is None:
        summary.add(NO_BMC, server.why_no_address, server.name)
    else:
        bmc = {"address": server.address, "credential": credential, **server.bmc_settings}
        if not options.verify_tls and server.address.startswith("http"):
            bmc.pop("ca_file", None)
            bmc["verify_tls"] = False
        elif options.ca_file and server.address.startswith("https:"):
            bmc.pop("verify_tls", None)
            bmc["ca_file"] = options.ca_file
        if ca_file := bmc.get("ca_file"):
            _note_ca_file(str(ca_file), server.name, summary)
    return without_blanks(
        {
            "kind": "Node",
            "name": server.name,
            "cluster": options.cluster or _cluster(server, summary),
            "labels": server.labels,
            "resources": without_blanks(server.resources),
            "traits": list(dict.fromkeys(server.traits)),
            "capabilities": without_blanks(server.capabilities),
            "macs": _macs(server, summary),
            "watts": server.watts,
            # Never false, which would end a maintenance that an operator began.
            "maintenance": bool(server.holds) or options.maintenance or None,
            "bmc": bmc,
            "host": host_of(server, bmcs, summary),
        }
    )


def _note_ca_file(path: str, node: str, summary: Summary) -> None:
    # The path is on another machine, so only its name says what it is.
    if path.lower().endswith((".pem", ".crt", ".cer", ".cert", "bundle")):
        summary.add(NOTES, f"every worker needs a copy of {path}", node)
    else:
        advice = "if it is a directory, join its certificates in one file, and give --ca-file"
        summary.add(NOTES, f"every worker needs {path} as a PEM file; {advice}", node)


def _cluster(server: Server, summary: Summary) -> str:
    name = server.cluster and valid_name(server.cluster)
    if name != server.cluster:
        summary.add(RENAMED, f"cluster {server.cluster!r} is now {name}")
    return name


def _labels(server: Server, inventory: Inventory) -> dict[str, str | list[str]]:
    labels: dict[str, str | list[str]] = {}
    renamed, summary = inventory.options.renamed_labels, inventory.summary
    for written in sorted(server.labels, key=renamed.__contains__):
        key = renamed.get(written) or re.sub(r'[=,"\\]', "_", _one_line(written))
        lines = (_one_line(each) for each in values_of(server.labels[written]))
        values = list(dict.fromkeys(line for line in lines if line))
        if not values:
            continue
        if written not in renamed and is_secret(key):
            summary.add(LEFT_OUT, "may hold a secret, so is not a label", written)
        elif key == NODE_KEY:
            summary.add(LEFT_OUT, "this label is built in; use --rename-label to keep it", written)
        elif not all(map(_fits_a_label, (key, *values))):
            summary.add(LEFT_OUT, f"label {key[:60]!r} is too long, or not text", server.name)
        else:
            labels[key] = values[0] if len(values) == 1 else values
    return labels


def _one_line(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def _fits_a_label(text: str) -> bool:
    has_controls = re.search("[\x00-\x1f\x7f-\x9f]", text)
    return 0 < len(text) <= _MAX_LABEL_LENGTH and is_storable(text) and not has_controls


def _macs(server: Server, summary: Summary) -> list[str]:
    macs: list[str] = []
    for written in filter(None, server.macs):
        try:
            macs.append(normal_mac(written))
        except ValueError:
            summary.add(LEFT_OUT, "a MAC address that is not 12 hexadecimal digits", server.name)
    return list(dict.fromkeys(macs))


def _note_near_twins(servers: Sequence[Server], summary: Summary) -> None:
    """`R1` and `r1` are two failure domains here, and are likely one rack."""
    spellings: dict[tuple[str, str], set[str]] = {}
    for server in servers:
        for key, label in server.labels.items():
            for value in values_of(label):
                spellings.setdefault((key, value.casefold()), set()).add(value)
    for (key, _), values in spellings.items():
        if len(values) > 1:
            reason = f"these values of {key} differ only in case, and are different domains"
            summary.add(NOTES, reason, *sorted(values))
