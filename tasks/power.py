"""An operator's power action, or an audit's restoring of the wanted power."""

import random

from ..control import availability, node_state
from ..drivers.base import PowerRequest
from ..models.bmc import Boot
from ..models.errors import Conflict
from ..models.requests import PowerAction, PowerTask
from ..scheduler.budgets import Overdraft
from ..store import claims, operations
from ..store.transaction import Tx
from .attempt import Attempt, waited_seconds
from .switch import Delay, Switch

# A reboot is off, seen off, then on: after a restart request, "on" proves nothing.
REQUESTS: dict[PowerAction, list[PowerRequest]] = {
    "on": ["on"],
    "off": ["off"],
    "soft-off": ["soft-off"],
    "reboot": ["off", "on"],
    "soft-reboot": ["soft-off", "on"],
}


def switch_power(attempt: Attempt) -> None:
    operation = attempt.operation
    task = PowerTask.model_validate(operation.args)
    requests = REQUESTS[task.action]
    switch = Switch(attempt)
    if operation.parent and len(requests) > 1 and not switch.progress and switch.level == "off":
        # Rebooting a rack does not mean starting its idle servers.
        with switch.write() as tx:
            attempt.succeed(tx, {"node": task.node, "power": "off", "fallback_used": False})
        return
    with attempt.runtime.database.read() as tx:
        held = claims.on_node(tx, task.node)
    boots = (Boot.model_validate(c.boot) for c in held if c.boot and c.state == "running")
    always = next((boot for boot in boots if boot.always), None)

    def want(tx: Tx, **more: object) -> None:
        wish = {} if operation.routine else node_state.wanting(requests[-1])
        columns = wish | more
        if not columns.items() <= vars(switch.node).items():
            node_state.update(tx, switch.node, **columns)

    def begin(tx: Tx) -> Delay | None:
        stops = task.action != "on" and switch.level != "off"
        if stops and not task.force and (delay := take_budget(attempt, tx, task.node)):
            return delay
        want(tx, disrupted_by=operation.id if stops else None)
        return None

    switch.reach(requests, begin=begin, boot=always, fallback=task.fallback)

    with switch.write() as tx:
        # It did as it was told, which is more than a reading can show.
        mended = switch.node.fault_code != node_state.START_FAULT or switch.level == "on"
        want(tx, **(node_state.NO_FAULT if mended else {}))
        if held and switch.level == "on":
            availability.pass_turn(tx, (claim.machine_set for claim in held))
        fell_back = bool(switch.progress and switch.progress.fell_back)
        attempt.succeed(tx, {"node": task.node, "power": switch.level, "fallback_used": fell_back})


def take_budget(attempt: Attempt, tx: Tx, node: str) -> Delay | None:
    """None if the node's machines may go down now. Raises if waiting will not help."""
    found = availability.check(tx, claims.on_node(tx, node))
    return found and wait_for_budget(attempt, tx, *found)


def wait_for_budget(attempt: Attempt, tx: Tx, machine_set: str, over: Overdraft) -> Delay:
    reason = availability.waiting_reason(machine_set)
    if not over.clears:
        raise Conflict(over.message, code="disruption_budget")
    operation = attempt.operation
    waited = waited_seconds(operation, reason, tx.now)
    if operation.parent and (moved_at := operations.last_child_ended(tx, operation.parent)):
        # In a rolling action, the deadline is for the queue to move, not to reach its end.
        waited = min(waited, tx.now - moved_at)
    limit = attempt.runtime.settings.disruption_wait_seconds
    if waited > limit:
        raise Conflict(f"{over.message}, still after {limit:g} s", code="disruption_budget")
    return Delay(min(max(waited / 10, 0.5), 15) * random.uniform(0.8, 1), reason)
