"""demo and simulate: Rackspread with no hardware."""

import json
import signal
import tempfile
import threading
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from ..failures import BAD_INPUT, Failure
from ..terminal import Output, announce, counted, note


def demo(
    keep: Annotated[
        bool, typer.Option("--keep", help="Leave it running, to try commands on.")
    ] = False,
    output: Output = "table",
) -> None:
    """Place, boot and reboot machines on a simulated fleet. It needs no set-up.

    Example: `rackspread demo --keep`
    """
    # So that the temporary folder goes, however we are asked to end.
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    from ..demo.run import run_demo

    run_demo(output, _on_signal if keep else None)


def simulate(
    nodes: Annotated[int, typer.Option(min=1, help="How many servers.")] = 48,
    port: Annotated[
        int, typer.Option(min=0, max=65_535, help="The first of their ports; 0 takes free ones.")
    ] = 0,
    inventory: Annotated[
        Path, typer.Option(metavar="FILE", help="Where to write their manifests.")
    ] = Path("simulated-fleet.yaml"),
    zones: Annotated[int, typer.Option(min=1, help="How many zones.")] = 3,
    nodes_per_rack: Annotated[int, typer.Option(min=1, help="Servers in a rack.")] = 4,
    latency: Annotated[
        float, typer.Option(min=0, max=3600, metavar="SECONDS", help="Before each reply.")
    ] = 0,
    power_delay: Annotated[
        float, typer.Option(min=0, max=3600, metavar="SECONDS", help="Before power changes.")
    ] = 0,
    quirks: Annotated[
        list[str] | None,
        typer.Option("--quirks", "--quirk", metavar="Q9,Q16", help="Faults of real BMCs."),
    ] = None,
    powered_on: Annotated[bool, typer.Option("--on", help="The servers are already on.")] = False,
    output: Output = "table",
    ipmi: Annotated[bool, typer.Option("--ipmi", help="The manifests use IPMI.")] = False,
    host_port: Annotated[
        int | None,
        typer.Option(min=1, max=65_535, help="Give each server a host that answers on this port."),
    ] = None,
    boot_time: Annotated[
        float, typer.Option(min=0, max=3600, metavar="SECONDS", help="Before a host answers.")
    ] = 2,
) -> None:
    """Run simulated BMCs on loopback, and write their manifests.

    Example: `rackspread simulate --nodes 48 --port 9000 --inventory fleet.yaml`
    """
    from ...simulator.service import Simulator

    with ExitStack() as stack:
        try:
            simulator = Simulator(
                nodes,
                port=port,
                zones=zones,
                nodes_per_rack=nodes_per_rack,
                latency_seconds=latency,
                power_delay_seconds=power_delay,
                powered_on=powered_on,
                ipmi=ipmi,
                hosts=host_port is not None,
                boot_seconds=boot_time,
                host_port=host_port or 0,
                quirks=[name.strip() for each in quirks or () for name in each.split(",")],
            )
            if host_port and not simulator.hosts_listen:
                raise ValueError("--host-port needs loopback addresses other than 127.0.0.1")
            stack.enter_context(simulator)
        except (ValueError, OSError) as error:
            raise Failure(getattr(error, "strerror", None) or str(error), BAD_INPUT) from None
        ended = _on_signal()
        _write_privately(inventory, simulator.manifests())
        line = f"{counted(nodes, 'simulated BMC')} answering; their manifests are in {inventory}"
        announce(line, {"nodes": nodes, "inventory": str(inventory)}, output)
        note(f"Enrol them with `rackspread apply -f {inventory}`. Ctrl-C stops them.")
        ended.wait()


def _on_signal() -> threading.Event:
    ended = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda _number, _frame: ended.set())
    return ended


def _write_privately(path: Path, manifests: object) -> None:
    """Whole or absent, so that a script can wait for it; mode 600, since it holds a password."""
    from ..yaml_text import dump_yaml

    is_json = path.suffix.lower() == ".json"
    text = json.dumps(manifests, indent=2) if is_json else dump_yaml(manifests)
    try:
        if path.exists() and not path.is_file():
            raise Failure(f"--inventory: {path} is not a plain file", BAD_INPUT)
        target = path.resolve()
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".") as folder:
            draft = Path(folder, "draft")
            draft.touch(mode=0o600)
            draft.write_text(text, encoding="utf-8")
            draft.replace(target)
    except OSError as error:
        raise Failure(f"--inventory: cannot write {path}: {error.strerror}", BAD_INPUT) from None
