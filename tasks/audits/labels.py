"""The labels audit, which keeps each Kubernetes hook's `topology_labels` on its cluster's Nodes."""

import asyncio
import time
from collections.abc import Callable

from ...control import lookup
from ...hooks.kubernetes.members import Member, Synced
from ...models.errors import Cause
from ...models.hooks import Hook
from ...models.operation_data import AuditArgs, BegunStep
from ...store import claims, machine_sets, nodes, operations, pauses, sealed
from ...store.db.transaction import Tx
from ...store.sealed import StoredSealed
from ..engine.attempt import Run
from ..engine.driver_pool import Stopping
from ..engine.outcomes import Outcome, ended

_PROGRESS_SECONDS = 10


def audit_labels(run: Run[AuditArgs, BegunStep]) -> Outcome:
    with run.runtime.database.read() as tx:
        hooks = [each for each in sealed.page(tx, "Hook") if each.read_as(Hook).kubernetes]
        if run.operation.routine and pauses.get(tx):
            hooks = []  # Labels restored from a backup may be out of date.
    guard = _guard_of(run)
    synced = {hook.name: _sync_hook(run, hook, guard) for hook in hooks}
    result = {
        "changed": sum(each.changed for each in synced.values()),
        "missing": sum(len(each.missing) for each in synced.values()),
    }
    warnings = [
        f"hook {name} finds no Node for {lookup.listed(each.missing)}"
        for name, each in synced.items()
        if each.missing
    ]
    failures = [
        f"hook {name}: {each.failures[0]}" for name, each in synced.items() if each.failures
    ]
    cause = Cause(code="labels_not_synced", message="; ".join(failures)) if failures else None
    with run.write() as tx:
        operations.change(tx, run.operation, warnings=warnings)
        return run.commit(tx, ended(result, cause))


def _sync_hook(
    run: Run[AuditArgs, BegunStep], stored: StoredSealed, guard: Callable[[], None]
) -> Synced:
    guard()
    with run.runtime.database.read() as tx:
        if not (members := _members(tx, stored.name)):
            return Synced(0, [], [])
    settings = Hook.opened(stored.spec, stored.secrets(run.runtime.context.vault)).kubernetes
    if not (settings and settings.kubeconfig):
        return Synced(0, [], ["its kubeconfig is lost: apply the hook with one"])

    async def in_a_session() -> Synced:
        # These load aiohttp.
        from ...hooks.kubernetes.client import Client
        from ...hooks.kubernetes.topology import sync
        from ...hooks.signed_post import new_session

        async with new_session() as session:
            return await sync(Client(session, settings, guard), stored.name, settings, members)

    return asyncio.run(in_a_session())


def _members(tx: Tx, hook: str) -> list[Member]:
    sets = machine_sets.using(tx, "Hook", hook)
    held = [each for owner in sets for each in claims.of_set(tx, owner.name)]
    hosts = nodes.get_many(tx, {claim.node for claim in held})
    return [
        Member(claim.machine, claim.node, hosts[claim.node].host, hosts[claim.node].labels)
        for claim in held
        if claim.state == "running"
    ]


def _guard_of(run: Run[AuditArgs, BegunStep]) -> Callable[[], None]:
    """Return a function that raises once the audit must stop."""
    written_at = time.monotonic()

    def guard() -> None:
        nonlocal written_at
        if run.runtime.stopping.is_set():
            raise Stopping
        run.lease.guard()
        if time.monotonic() > written_at + _PROGRESS_SECONDS:
            with run.write():  # It shows that the attempt is not stuck, and notices a cancel.
                written_at = time.monotonic()

    return guard
