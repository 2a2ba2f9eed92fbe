"""Records whether a machine's host is serving, by its own report or by a probe."""

from collections.abc import Sequence
from typing import NamedTuple

from ...models.errors import Conflict
from ...models.records import ClaimRecord
from ...store import claims, clusters, hook_calls, machine_sets, operations, ready_checks
from ...store.db import notifications
from ...store.db.transaction import Tx
from ...store.ready_checks import Checked
from .. import availability, disruption, hooks, lookup
from . import transitions

_CAME_IN_TIME = ("passing", "booting")


class Finding(NamedTuple):
    checked: Checked
    """As it was before its host was asked."""
    problem: str | None


def report_ready(tx: Tx, name: str) -> None:
    """Count the machine as available at once, so that `min_ready_seconds` need not run out."""
    lookup.locked(tx, lookup.machine, name)
    running = [c for c in claims.of_machines(tx, [name]) if c.state == "running" and not c.leaving]
    if not running:
        raise Conflict(f"{name} is not running", code="not_running")
    checked = ready_checks.of_machines(tx, [name]).get(name)
    owner = lookup.machine_set(tx, running[0].machine_set)
    transitions.reported_ready(tx, running)
    if checked and checked.state != "passing" and owner.ready_mode == "report":
        transitions.host_answered(tx, running)
    hooks.ask_again(tx, name)
    changed(tx, running)


def record(tx: Tx, findings: Sequence[Finding]) -> None:
    """Store the findings that are news, unless their machines have been started again since."""
    clusters.lock(tx, *(each.checked.cluster for each in findings))
    current = ready_checks.of_machines(tx, (each.checked.machine for each in findings))
    held = {(claim.machine, claim.node): claim for claim in claims.of_machines(tx, current)}
    passed: list[ClaimRecord] = []
    failed: list[tuple[ClaimRecord, str]] = []
    for before, problem in findings:
        now = current.get(before.machine)
        if now is None or now._replace(state=before.state) != before:
            continue
        if problem is None and now.state != "passing":
            passed.append(held[now.machine, now.node])
        # One that has answered meanwhile has not missed its time-out.
        elif problem and now.state != "failing" and (now.state, before.state) != _CAME_IN_TIME:
            failed.append((held[now.machine, now.node], problem))
    transitions.host_answered(tx, passed)
    transitions.host_failed(tx, failed)
    changed(tx, [*passed, *(claim for claim, _ in failed)])


def lost_to_outage(tx: Tx, nodes: Sequence[str]) -> None:
    """Have these nodes' hosts pass a probe anew. They may lose power and restart, all unseen."""
    held = [c for c in claims.on_nodes(tx, nodes) if c.answered_at and not c.unready_at]
    why = "it has not answered since an outage took its node"
    transitions.host_failed(tx, [(claim, why) for claim in _probed(tx, held)])


def hosts_changed(tx: Tx, nodes: Sequence[str]) -> None:
    """Have these nodes' machines pass a probe at their new `host`, before any is remediated."""
    if probed := _probed(tx, claims.on_nodes(tx, nodes)):
        transitions.host_changed(tx, probed)
        tx.topics.add(notifications.READY_CHECKS)


def _probed(tx: Tx, held: Sequence[ClaimRecord]) -> list[ClaimRecord]:
    owners = machine_sets.get_many(tx, {claim.machine_set for claim in held})
    return [claim for claim in held if owners[claim.machine_set].ready_mode == "probe"]


def changed(tx: Tx, held: Sequence[ClaimRecord]) -> None:
    """Wake whatever waits for these machines to be back, and announce what their sets now are."""
    if not held:
        return
    operations.wake(tx, [claim.move for claim in held if claim.move])
    disruption.wake_budget_waiters(tx, (claim.machine_set for claim in held))
    hook_calls.wake_after_start(tx, (claim.machine for claim in held))
    sets = machine_sets.get_many(tx, {claim.machine_set for claim in held})
    availability.announce(tx, sets.values())
