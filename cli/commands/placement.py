"""Commands about machines and where they are."""

from typing import Annotated

import typer

from ...models.fields import natural_key
from ...models.operations import Operation
from ...models.status import Machine
from .. import reports, wait
from ..change import Change, Force
from ..failures import BAD_INPUT, Failure, fail_unless
from ..session import Labels, command, selector_of
from ..terminal import print_table, say

SetName = Annotated[str, typer.Argument(metavar="SET")]
GroupName = Annotated[str, typer.Argument(metavar="GROUP", help="An affinity group.")]
MachineName = Annotated[str, typer.Argument(metavar="MACHINE")]


@command
def scale(
    change: Change,
    machine_set: SetName,
    replicas: Annotated[int, typer.Argument(metavar="N", min=0, help="How many machines.")],
    remove: Annotated[
        list[str] | None, typer.Option(metavar="MACHINE", help="Choose a machine that goes.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Shrink a protected set.")] = False,
) -> None:
    """Grow or shrink a set, keeping its spread.

    Example: `rackspread scale web 8 --remove web-3`
    """

    def may_stop() -> bool:
        now = change.client.machine_sets.get(machine_set)
        holding = now.status.running + now.status.starting + now.status.failed
        return now.take_running or len(remove or ()) > 1 or holding - replicas > 1

    operation = change.act(
        lambda api: api.scale(machine_set, replicas, remove=remove or (), force=force),
        may_stop=may_stop,
    )
    wait.conclude_one(change, operation)


@command
def join(change: Change, group: GroupName, machine: MachineName) -> None:
    """Put a machine in an affinity group, unless that breaks its rule.

    Example: `rackspread join db-apart web-0`
    """
    operation = change.act(lambda api: api.join(group, machine))
    change.conclude(operation, reports.on_success(f"{machine} is in {group}"))


@command
def leave(change: Change, group: GroupName, machine: MachineName) -> None:
    """Take a machine out of a group that it joined.

    Example: `rackspread leave db-apart web-0`
    """
    operation = change.act(lambda api: api.leave(group, machine))
    change.conclude(operation, reports.on_success(f"{machine} is not in {group}"))


@command
def ready(change: Change, machine: MachineName) -> None:
    """Report that a machine is serving, so that a rolling reboot goes on.

    Example: `rackspread ready db-0`
    """
    reported: Machine = change.send(lambda api: api.report_ready(machine))
    change.show(reported, lambda _: say(f"{machine} is ready"))


@command
def adopt(
    change: Change,
    machine_set: SetName,
    nodes: Annotated[list[str] | None, typer.Argument(metavar="[MACHINE=]NODE...")] = None,
    labels: Labels = None,
) -> None:
    """Make running servers machines of a set, without touching them.

    Example: `rackspread adopt db db-0=r1-n1 db-1=r2-n1`
    """
    plain = [each for each in nodes or () if "=" not in each]
    named: dict[str, str] = {}
    for machine, _, node in (each.partition("=") for each in nodes or () if "=" in each):
        if named.setdefault(machine, node) != node:
            raise Failure(f"{machine!r} is given two nodes", BAD_INPUT)
    if not nodes and not labels:
        raise Failure("name some nodes, or choose them with -l KEY=VALUE", BAD_INPUT)
    selector = selector_of(labels)
    operation = change.act(
        lambda api: api.adopt(machine_set, plain, selector=selector, machines=named)
    )
    change.conclude(operation, _show_adopted)


@command
def move(
    change: Change,
    machine: MachineName,
    to: Annotated[
        str | None, typer.Option(metavar="NODE", help="By default, the planner chooses.")
    ] = None,
    force: Force = False,
) -> None:
    """Start a machine on another server, then free its old one. No data moves.

    Example: `rackspread move db-0 --to r7-n2`
    """
    change.conclude_moves(change.act(lambda api: api.move(machine, to=to, force=force)))


@command
def replace(
    change: Change,
    machine: MachineName,
    confirm_off: Annotated[
        bool, typer.Option("--confirm-off", help="You know that its server is off.")
    ] = False,
    force: Force = False,
) -> None:
    """Give up a machine's dead server, and place the machine anew.

    Example: `rackspread replace db-2 --confirm-off`
    """
    operation = change.act(lambda api: api.replace(machine, confirm_off=confirm_off, force=force))
    _conclude_start(change, operation, machine)


@command
def reprovision(change: Change, machine: MachineName, force: Force = False) -> None:
    """Boot a machine into its set's installer again.

    Example: `rackspread reprovision web-4`
    """
    _conclude_start(change, change.act(lambda api: api.reprovision(machine, force=force)), machine)


@command
def rebalance(change: Change, machine_set: SetName, force: Force = False) -> None:
    """Make the fewest moves that mend a set's rules.

    Example: `rackspread rebalance db --dry-run`
    """
    operation = change.act(lambda api: api.rebalance(machine_set, force=force), may_stop=True)
    change.conclude_moves(operation)


def _show_adopted(operation: Operation) -> None:
    result = operation.result or {}
    nodes: dict[str, str] = result.get("machines", {})
    print_table(("machine", "node"), ((n, nodes[n]) for n in sorted(nodes, key=natural_key)))
    reports.warn([violation["message"] for violation in result.get("violations", [])])


def _conclude_start(change: Change, operation: Operation, name: str) -> None:
    reports.warn((operation.result or {}).get("warnings", []))
    change.conclude(operation, lambda _: None)
    machine = wait.await_machine(change.client, name)
    if change.output == "table":
        wait.show_machines([machine])
    wait.complain(machine)
    fail_unless(machine.status.phase == "running")
