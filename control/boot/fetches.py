"""Answers a booting host: its script, its files and its report.

A template is rendered between two transactions, and the second checks that the boot is still open.
"""

import hmac
import re
from typing import NamedTuple

from ...models.boot_profiles import BootProfile
from ...models.errors import Cause
from ...models.records import BootRecord
from ...store import boots as boot_rows
from ...store import claims, sealed
from ...store.credentials import Vault
from ...store.db.transaction import Tx
from .. import lookup
from ..context import AppContext
from ..machines import boots
from . import identity, profiles
from .profiles import BOOT_THE_DISK, ProfileFailed
from .templates import Values

_TOKEN = re.compile(r"([0-9a-f]{16})([0-9a-f]{32})")


class _Source(NamedTuple):
    """What a boot's script and files are made from."""

    profile: BootProfile
    revision: int
    values: Values


def host_script(context: AppContext, host: identity.Host, base_url: str) -> str:
    boot = _boot_for(context, host)
    if boot is None or (source := _source(context, boot, base_url)) is None:
        return BOOT_THE_DISK
    try:
        script = profiles.host_script(source.profile, source.values)
        if boot.step == "started":
            # An installer may ask for a file only after it has wiped the disk.
            for name in source.profile.files or ():
                profiles.seed_file(source.profile, name, source.values, boot.id)
    except ProfileFailed as failure:
        _fail(context, boot, str(failure))
        return BOOT_THE_DISK
    with context.database.write() as tx:
        if (boot := _locked(tx, boot)) is None or not boot.offers_script(tx.now):
            return BOOT_THE_DISK
        boots.script_fetched(tx, boot, source.profile, source.revision)
    return script


def seed_file(context: AppContext, token: str, name: str, base_url: str) -> str | None:
    boot = _boot_of(context, token)
    if boot is None or (source := _source(context, boot, base_url)) is None:
        return None
    try:
        text = profiles.seed_file(source.profile, name, source.values, boot.id)
    except ProfileFailed as failure:
        _fail(context, boot, str(failure))
        return None
    if text is not None and boot.step != "files":
        with context.database.write() as tx:
            if (boot := _locked(tx, boot)) is None:
                return None
            boots.file_fetched(tx, boot, source.profile)
    return text


def report(context: AppContext, token: str) -> bool:
    """Return whether the token was good."""
    if (boot := _boot_of(context, token)) is None:
        return False
    with context.database.write() as tx:
        if boot := _locked(tx, boot):
            boots.reported(tx, boot)
    return boot is not None


def _boot_for(context: AppContext, host: identity.Host) -> BootRecord | None:
    """Return the boot whose script this host may have."""
    with context.database.read() as tx:
        if (node := identity.node_of(tx, host)) is None:
            return None
        if boot := _offering_script(tx, node):
            return boot
        if not any(map(boots.boots_always, claims.on_node(tx, node))):
            return None
    with context.database.write() as tx:
        if lookup.locked_if_any(tx, lookup.node, node) and not _offering_script(tx, node):
            boots.restarted_by_itself(tx, claims.on_node(tx, node))
        return _offering_script(tx, node)


def _offering_script(tx: Tx, node: str) -> BootRecord | None:
    boot = boot_rows.open_on_node(tx, node)
    return boot if boot and boot.offers_script(tx.now) else None


def _tokens(vault: Vault, boot_id: str) -> list[str]:
    """Return a boot's token under each key. The database holds only its first part."""
    return [boot_id + digest[:32] for digest in vault.digests(f"boot {boot_id}".encode())]


def _boot_of(context: AppContext, token: str) -> BootRecord | None:
    if (parts := _TOKEN.fullmatch(token)) is None:
        return None
    if not any(hmac.compare_digest(token, good) for good in _tokens(context.vault, parts[1])):
        return None
    with context.database.read() as tx:
        return boot_rows.open_by_id(tx, parts[1])


def _source(context: AppContext, boot: BootRecord, base_url: str) -> _Source | None:
    """Return None if the boot has gone meanwhile, or fails for want of its profile."""
    with context.database.read() as tx:
        if boot_rows.open_by_id(tx, boot.id) is None:
            return None
        stored = sealed.get_many(tx, "BootProfile", [boot.profile]).get(boot.profile)
        node = lookup.node(tx, boot.node)
        owner = lookup.machine_set(tx, lookup.machine(tx, boot.machine).machine_set)
    if stored is None:
        _fail(context, boot, "it has been deleted")
        return None
    if stored.has_lost_secrets(context.vault):
        _fail(context, boot, "no secret key opens its files: apply it again")
        return None
    own_url = f"{base_url}/boot/{_tokens(context.vault, boot.id)[0]}"
    values = Values(
        machine=boot.machine,
        machine_set=owner.name,
        node=node.name,
        host=node.manifest.host,
        labels=node.labels,
        metadata=owner.manifest.metadata,
        files_url=f"{base_url}/files",
        seed_url=f"{own_url}/seed/",
        ready_url=f"{own_url}/ready",
    )
    profile = BootProfile.opened(stored.spec, stored.secrets(context.vault))
    return _Source(profile, stored.revision, values)


def _locked(tx: Tx, boot: BootRecord) -> BootRecord | None:
    """Lock a boot's cluster, and return the boot as it is now, if it is still open."""
    node = lookup.locked_if_any(tx, lookup.node, boot.node)
    return node and boot_rows.open_by_id(tx, boot.id)


def _fail(context: AppContext, boot: BootRecord, why: str) -> None:
    cause = Cause(code="boot_failed", message=f"BootProfile {boot.profile}: {why}")
    with context.database.write() as tx:
        if current := _locked(tx, boot):
            boots.failed(tx, current, cause)
