"""After a placement: waiting for the machines to be running or gone, and saying where they are."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from ..client import Client, NotFound
from ..client.client import through_outages
from ..models.fields import natural_key
from ..models.operations import Operation
from ..models.status import Machine, MachineSetView
from . import reports
from .change import Change, going_on
from .failures import fail_unless
from .progress import Report, progress
from .terminal import counted, note, print_table, say

_FIRST_PAUSE_SECONDS = 0.05
_LONGEST_PAUSE_SECONDS = 1


@dataclass
class SettledSet:
    """A set that has come to rest."""

    machine_set: MachineSetView
    machines: list[Machine]

    @property
    def complete(self) -> bool:
        status = self.machine_set.status
        return not (status.pending or status.failed or status.stopping)

    @property
    def summary(self) -> str:
        return _summary(self.machine_set)


def conclude(change: Change, placements: Sequence[Operation]) -> None:
    """End a command whose placement operations have ended."""
    targets = [operation.target for operation in placements if operation.type != "release"]
    settled = await_sets(change.client, targets)
    if change.output == "table":
        _show(settled)
    fail_unless(_judge(placements, settled, with_reasons=change.output != "table"))


def conclude_one(change: Change, placement: Operation) -> None:
    change.show(placement, lambda _: None)
    conclude(change, [placement])


def await_sets(client: Client, names: Sequence[str]) -> list[SettledSet]:
    """Sets that were deleted meanwhile are left out."""
    with going_on(), progress() as report:
        settled = _await_each(client, names, report)
        if any(result.machine_set.status.pending for result in settled):
            # A server that one set has just given up may be on its way to another.
            for replanning in through_outages(partial(_replannings, client)):
                client.wait(replanning)
            settled = _await_each(client, names, report)
    return settled


def await_machine(client: Client, name: str) -> Machine:
    with going_on(), progress() as report:
        while True:
            machine = through_outages(partial(client.machines.get, name))
            if machine.status.phase != "starting":
                return machine
            report(f"{name}: starting on {machine.node}")
            time.sleep(_LONGEST_PAUSE_SECONDS / 4)


def _show(settled: Sequence[SettledSet]) -> None:
    machines = [machine for result in settled for machine in result.machines]
    if len(machines) > reports.MOST_ROWS:
        machines = [machine for machine in machines if machine.status.error]
    show_machines(machines)
    for result in settled:
        status = result.machine_set.status
        if status.pending and status.reason:
            reports.reason(result.summary, status.reason)
        else:
            say(result.summary)
        reports.warn([violation.message for violation in status.violations])


def show_machines(machines: Sequence[Machine]) -> None:
    rows = ((machine.name, machine.node, machine.status.phase) for machine in machines)
    print_table(("machine", "node", "phase"), rows)


def _judge(
    operations: Sequence[Operation], settled: Sequence[SettledSet], *, with_reasons: bool
) -> bool:
    """Whether all went well. Says on stderr what did not."""
    # Room may have come since, so the sets as they are now decide whether all is placed.
    broken = [o for o in operations if o.error and o.error.code != "unschedulable"]
    for operation in broken:
        reports.complain(operation)
    for result in settled:
        for machine in result.machines:
            complain(machine)
        status = result.machine_set.status
        if status.pending:
            why = f": {status.reason.message}" if status.reason and with_reasons else ""
            waiting = f"{counted(status.pending, 'machine')} waiting for room"
            note(f"error: {result.machine_set.name} is not fully placed, with {waiting}{why}")
    gone = {each.target for each in operations if each.type != "release"}
    gone -= {each.machine_set.name for each in settled}
    for name in sorted(gone):
        note(f"error: set {name} was deleted meanwhile")
    return not broken and not gone and all(result.complete for result in settled)


def complain(machine: Machine) -> None:
    if error := machine.status.error:
        note(f"error: {machine.name} on {machine.node}: {error.message} ({error.code})")


def _await_each(client: Client, names: Sequence[str], report: Report) -> list[SettledSet]:
    settled: list[SettledSet] = []
    for name in names:
        pause_seconds = _FIRST_PAUSE_SECONDS
        try:
            while not (result := through_outages(partial(_at_rest, client, name, report))):
                time.sleep(pause_seconds)
                pause_seconds = min(pause_seconds * 1.3, _LONGEST_PAUSE_SECONDS)
        except NotFound:
            continue
        settled.append(result)
    return settled


def _at_rest(client: Client, name: str, report: Report) -> SettledSet | None:
    machine_set = client.machine_sets.get(name)
    if not machine_set.status.starting:
        machines = list(client.machines.list(machine_set=name))
        # One that will not shut down stays stopping, with its cause, until somebody sees to it.
        stuck = sum(m.status.phase == "stopping" and bool(m.status.error) for m in machines)
        starting = any(machine.status.phase == "starting" for machine in machines)
        if stuck == machine_set.status.stopping and not starting:
            return SettledSet(machine_set, sorted(machines, key=lambda m: natural_key(m.name)))
    report(_summary(machine_set))
    return None


def _replannings(client: Client) -> list[Operation]:
    queued = list(client.operations.list(type="reconcile", state="queued"))
    return [*queued, *client.operations.list(type="reconcile", state="running")]


def _summary(machine_set: MachineSetView) -> str:
    status = machine_set.status
    others = {
        "starting": status.starting,
        "stopping": status.stopping,
        "pending": status.pending,
        "failed": status.failed,
    }
    rest = "".join(f", {count:,} {phase}" for phase, count in others.items() if count)
    return f"{machine_set.name}: {status.running:,} of {machine_set.replicas:,} running{rest}"
