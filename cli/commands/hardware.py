"""Commands about servers' hardware: its health, its log and its locator LED."""

from typing import Annotated, Literal

import typer

from ...models.fields import matches, natural_key
from ...models.health import SEVERITY, HardwareLog
from ...models.operations import Operation
from ...models.status import NodeView, Page
from .. import reports
from ..change import Change
from ..kinds import health_note
from ..session import Labels, Session, command, selector_of
from ..terminal import note, print_table

Node = Annotated[str, typer.Argument(metavar="NODE")]


@command
def health(
    session: Session,
    nodes: Annotated[list[str] | None, typer.Argument(metavar="NODE...")] = None,
    labels: Labels = None,
) -> None:
    """Show servers' health, draw and firmware as last read, the worst first.

    Example: `rackspread health -l rack=r1`
    """
    known, selector = session.client.nodes, selector_of(labels)
    if nodes:
        named = map(known.get, dict.fromkeys(nodes))
        found = [node for node in named if matches(selector, node.name, node.labels)]
    else:
        found = list(known.list(selector=selector))
    found.sort(key=_worst_first)
    session.show(Page(items=found), lambda _: _show_health(found))


@command
def hardware_log(
    change: Change,
    node: Node,
    saved: Annotated[
        bool, typer.Option("--saved", help="Show the log as last read, and ask no BMC.")
    ] = False,
) -> None:
    """Show the latest entries of a server's hardware log, the newest first.

    Example: `rackspread hardware-log r1-n1`
    """
    if saved:
        change.show(change.client.saved_hardware_log(node), _show_log)
        return

    def show(operation: Operation) -> None:
        if operation.state == "succeeded":
            _show_log(HardwareLog.model_validate(operation.result))

    change.conclude(change.act(lambda api: api.hardware_log(node)), show)


@command
def locate(
    change: Change,
    node: Node,
    switch: Annotated[Literal["on", "off"], typer.Argument(metavar="on|off")],
) -> None:
    """Light a server's locator LED, or put it out.

    Example: `rackspread locate r1-n1 on`
    """
    operation = change.act(lambda api: api.locate(node, switch == "on"))
    change.conclude(operation, reports.on_success(f"the locator of {node} is {switch}"))


def _worst_first(node: NodeView) -> tuple[object, ...]:
    state = node.status.health.state
    return state == "ok", -SEVERITY[state], natural_key(node.name)


def _show_health(nodes: list[NodeView]) -> None:
    rows: list[tuple[object, ...]] = []
    for node in nodes:
        found = node.status.health
        versions = map(found.firmware.get, ("bios", "bmc"))
        why = "; ".join(filter(None, (found.reason, health_note(node))))
        locator = "on" if found.locator else None
        rows.append(
            (node.name, found.state, found.watts, found.redundant_power, *versions, locator, why)
        )
    print_table(("node", "health", "watts", "redundant", "bios", "bmc", "locator", "note"), rows)
    if not nodes:
        note("No nodes.")


def _show_log(log: HardwareLog) -> None:
    if log.read_at is None:
        note(f"No hardware log of {log.node} has been read yet.")
        return
    rows = (
        (
            entry.id,
            entry.time and f"{entry.time.astimezone():%Y-%m-%d %H:%M:%S}",
            f"{entry.severity} (repaired)" if entry.repaired else entry.severity,
            entry.message,
        )
        for entry in log.entries
    )
    print_table(("id", "time", "severity", "message"), rows)
    empty = "" if log.entries else " The log was empty."
    note(f"Read at {log.read_at.astimezone():%Y-%m-%d %H:%M:%S}.{empty}")
