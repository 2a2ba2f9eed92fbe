"""Commands about servers: power, hardware, and taking them out of service."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from ...models.bmc import Hardware
from ...models.fields import Selector, natural_key
from ...models.operations import Operation
from ...models.requests import PowerAction, Preview
from ...models.status import Page
from .. import reports
from ..change import Change, Force
from ..failures import BAD_INPUT, Failure, fail_unless
from ..session import Labels, command, selector_of
from ..terminal import counted, note, print_document, print_table, say

Nodes = Annotated[list[str] | None, typer.Argument(metavar="NODE...")]

_ONCE_DONE = {"on": "on", "off": "off", "soft-off": "off"}


@command
def power(
    change: Change,
    action: Annotated[
        PowerAction,
        typer.Argument(metavar="ACTION", help="on, off, soft-off, reboot or soft-reboot."),
    ],
    nodes: Nodes = None,
    labels: Labels = None,
    force: Annotated[bool, typer.Option("--force", help="Override disruption budgets.")] = False,
    fallback: Annotated[
        bool, typer.Option("--fallback", help="Let a soft action become hard if it must.")
    ] = False,
) -> None:
    """Switch servers on or off, or reboot them, within budgets and limits.

    Example: `rackspread power soft-reboot -l zone=a`
    """
    names, selector = _chosen(nodes, labels)
    done = _ONCE_DONE.get(action, "on again")
    if len(names) == 1 and not selector:
        operation = change.act(
            lambda api: api.power(names[0], action, force=force, fallback=fallback)
        )
        change.conclude(operation, reports.on_success(f"{names[0]} is {done}"))
        return

    def show_parts(parent: Operation) -> None:
        parts = list(change.client.operations.list(parent=parent.id, type="power"))
        undone = [part for part in parts if part.state != "succeeded"]
        idle = {part.id for part in parts if _passed_over(action, part)}
        asked = [part for part in parts if part.id not in idle]
        _show_parts(asked if len(asked) <= reports.MOST_ROWS else undone)
        left = f"; {len(idle):,} found off and left off" if idle else ""
        say(f"{len(asked) - len(undone):,} of {counted(len(asked), 'server')} {done}{left}")

    operation = change.act(
        lambda api: api.power_many(
            action, nodes=names, selector=selector, force=force, fallback=fallback
        ),
        may_stop=action != "on",
    )
    change.conclude(operation, show_parts)


@command
def inspect(change: Change, nodes: Annotated[list[str], typer.Argument(metavar="NODE...")]) -> None:
    """Read servers' hardware from their BMCs. It changes no server.

    Example: `rackspread inspect r1-n1 r1-n2`
    """
    names = list(dict.fromkeys(nodes))
    if len(names) == 1:
        change.conclude(
            change.act(lambda api: api.inspect(names[0])), lambda o: _show_hardware([o])
        )
        return
    # Each has a request of its own, so all are checked before any is begun.
    steps = [step for name in names for step in change.client.dry_run.inspect(name).steps]
    if change.dry_run:
        change.end_with_preview(Preview(steps=steps))
    operations = [change.client.inspect(name) for name in names]
    if change.no_wait:
        change.show(Page(items=operations), lambda _: reports.accepted([o.id for o in operations]))
        return
    ended = change.await_all([operation.id for operation in operations])
    change.show(Page(items=ended), lambda _: _show_hardware(ended))
    for operation in ended:
        reports.complain(operation)
    fail_unless(all(operation.state == "succeeded" for operation in ended))


@command
def discover(
    change: Change,
    addresses: Annotated[list[str], typer.Argument(metavar="ADDRESS...", help="Of BMCs.")],
    credential: Annotated[str, typer.Option(metavar="NAME", help="A stored Credential.")],
    ca_file: Annotated[
        str | None, typer.Option(metavar="FILE", help="Trust this authority; a worker reads it.")
    ] = None,
    fingerprint: Annotated[
        str | None, typer.Option(metavar="SHA256", help="Trust this certificate.")
    ] = None,
    verify_tls: Annotated[bool, typer.Option(help="Check the BMCs' certificates.")] = True,
) -> None:
    """Print a Node manifest for each host behind some BMCs. It stores none.

    Example: `rackspread discover bmc1.example.com --credential lab > nodes.yaml`
    """
    authority = ca_file and str(Path(ca_file).absolute())
    operation = change.act(
        lambda api: api.discover(
            addresses, credential, verify_tls=verify_tls, ca_file=authority, fingerprint=fingerprint
        )
    )
    result: dict[str, Any] = operation.result or {}
    if change.output == "json":
        print_document(operation.model_dump(mode="json"), "json")
    elif result.get("items"):
        print_document(result["items"], "yaml")
    for failure in result.get("failures", []):
        note(f"error: {_about_address(failure['address'], failure['message'])} ({failure['code']})")
    if not result.get("failures"):
        reports.complain(operation)
    fail_unless(operation.state == "succeeded")


@command
def maintenance(
    change: Change,
    switch: Annotated[Literal["on", "off"], typer.Argument(metavar="on|off")],
    nodes: Nodes = None,
    labels: Labels = None,
    reason: Annotated[str | None, typer.Option(help="Shown beside the node.")] = None,
) -> None:
    """Keep automation away from servers, or let it back.

    Example: `rackspread maintenance on r3-n2 --reason "new DIMM"`
    """
    names, selector = _chosen(nodes, labels)
    enabled = switch == "on"
    change.store(
        lambda api: api.maintenance(enabled, nodes=names, selector=selector, reason=reason)
    )


@command
def drain(change: Change, nodes: Nodes = None, labels: Labels = None, force: Force = False) -> None:
    """Close servers to new machines, and move theirs elsewhere.

    Example: `rackspread drain -l rack=r3`
    """
    names, selector = _chosen(nodes, labels)
    operation = change.act(
        lambda api: api.drain(nodes=names, selector=selector, force=force), may_stop=True
    )
    change.conclude_moves(operation)


@command
def undrain(change: Change, nodes: Nodes = None, labels: Labels = None) -> None:
    """Open drained servers to new machines again.

    Example: `rackspread undrain -l rack=r3`
    """
    names, selector = _chosen(nodes, labels)
    change.store(lambda api: api.undrain(nodes=names, selector=selector))


def _chosen(nodes: list[str] | None, labels: list[str] | None) -> tuple[list[str], Selector]:
    if not nodes and not labels:
        raise Failure("name some nodes, or choose them with -l KEY=VALUE", BAD_INPUT)
    return list(dict.fromkeys(nodes or ())), selector_of(labels)


def _about_address(address: str, message: str) -> str:
    return message if address in message else f"{address}: {message}"


def _passed_over(action: PowerAction, part: Operation) -> bool:
    """A reboot of several servers starts none that is off."""
    return action not in _ONCE_DONE and (part.result or {}).get("power") == "off"


def _show_parts(parts: Sequence[Operation]) -> None:
    in_order = sorted(parts, key=lambda part: natural_key(part.target))
    rows = ((part.target, part.state, part.error and part.error.message) for part in in_order)
    print_table(("node", "result", "cause"), rows)


def _show_hardware(operations: Sequence[Operation]) -> None:
    rows: list[tuple[object, ...]] = []
    for operation in operations:
        if operation.state == "succeeded":
            found = Hardware.model_validate(operation.result)
            model = " ".join(filter(None, (found.manufacturer, found.model)))
            amounts = map(found.resources().get, ("cpu", "memory_mb", "disk_gb", "gpu"))
            rows.append((operation.target, model, found.serial, *amounts))
    print_table(("node", "model", "serial", "cpu", "memory_mb", "disk_gb", "gpu"), rows)


@command
def resize(
    change: Change,
    group: Annotated[str, typer.Argument(metavar="GROUP", help="A node group.")],
    size: Annotated[int | None, typer.Argument(metavar="N", min=0, help="How many nodes.")] = None,
    delta: Annotated[int | None, typer.Option(help="Instead of N: so many more, or fewer.")] = None,
) -> None:
    """Set how many servers a node group has on.

    Example: `rackspread resize gpu 4`
    """
    if (size is None) == (delta is None):
        raise Failure("give N or --delta, and not both", BAD_INPUT)
    operation = change.act(lambda api: api.resize(group, size, delta=delta), may_stop=True)
    change.conclude(operation, reports.resized)
