"""The demo: the whole job on a simulated fleet, through the real API and worker."""

import os
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from ..client import Client
from ..config.logs import configure_logging
from ..config.secrets import admin_token
from ..config.settings import PREFIX, Settings
from ..models.explanation import BlastRadius
from ..models.fields import natural_key
from ..models.placement import SetPlan
from ..models.status import Machine, NodeView
from ..simulator.service import Simulator
from . import racks
from .bootstrap import running_server
from .failures import Failure
from .terminal import Format, note, print_document
from .wait import await_sets

NODES, RACKS, ZONES = 48, 12, 3
REPLICAS = {"db": 5, "web": 9}
SICK = "r1-n1"
"""It has a failed disk, and would otherwise be the first to be chosen."""

_ONE_PER_RACK = {"kind": "AffinityGroup", "policy": "anti-affinity", "topology_key": "rack"}
_SET = {"kind": "MachineSet", "flavor": "server", "boot": {"device": "pxe"}}
REQUEST = [
    {"kind": "Flavor", "name": "server", "resources": {"cpu": 32}},
    {**_ONE_PER_RACK, "name": "db-apart"},
    {
        **_SET,
        "name": "db",
        "replicas": REPLICAS["db"],
        "affinity_groups": ["db-apart"],
        "spread": [{"topology_key": "feed"}],
    },
    {**_SET, "name": "web", "replicas": REPLICAS["web"], "spread": [{"topology_key": "zone"}]},
]
TOO_MUCH = [
    {**_ONE_PER_RACK, "name": "cache-apart"},
    {**_SET, "name": "cache", "replicas": RACKS + 1, "affinity_groups": ["cache-apart"]},
]


@dataclass
class Findings:
    nodes: list[NodeView]
    machines: list[Machine]
    boots: Mapping[str, Sequence[str]]
    """By the simulator's own account, what each server that is on was started from."""
    losses: dict[str, BlastRadius]
    too_much: SetPlan

    def spread(self, machine_set: str, key: str) -> Counter[str]:
        """Machines in each domain, the empty ones included."""
        found = Counter({str(node.labels[key]): 0 for node in self.nodes})
        held = {machine.node for machine in self.machines if machine.machine_set == machine_set}
        found.update(str(node.labels[key]) for node in self.nodes if node.name in held)
        return found

    def worst_loss(self, machine_set: str, key: str) -> int:
        losses = (loss for item in self.losses[key].items for loss in item.machine_sets)
        return max((loss.lost for loss in losses if loss.name == machine_set), default=0)

    def untruths(self) -> list[str]:
        """What the demo would say that is not so."""
        running = Counter(m.machine_set for m in self.machines if m.status.phase == "running")
        claims = {
            "every machine is running": running == REPLICAS,
            "just the machines' servers are on, each started once from PXE": (
                self.boots == {machine.node: ["Pxe"] for machine in self.machines}
                and len(self.boots) == len(self.machines)
            ),
            "the server with a failed disk is critical, and got no machine": (
                [node.name for node in self.nodes if node.status.health.state == "critical"]
                == [SICK]
                and SICK not in self.boots
            ),
            "no rack has two of db": max(self.spread("db", "rack").values()) == 1,
            "db is even across feeds": _skew(self.spread("db", "feed")) <= 1,
            "web is even across zones": _skew(self.spread("web", "zone")) <= 1,
            "the blast radius agrees with the racks": all(
                self.worst_loss(name, key) == max(self.spread(name, key).values())
                for name in REPLICAS
                for key in self.losses
            ),
            "one cache machine too many is pending, with a reason": (
                self.too_much.pending == 1 and self.too_much.reason is not None
            ),
        }
        return [claim for claim, holds in claims.items() if not holds]


def run_demo(output: Format, keep_until: Callable[[], threading.Event] | None) -> None:
    console = Console(highlight=False, quiet=output != "table")
    console.print(Text("Rackspread demo: simulated servers, real API, worker and Redfish", "bold"))
    with _private_site() as (client, token, simulator):
        found = _do_the_job(console, client, simulator)
        if untruths := found.untruths():
            raise Failure("\n".join(f"it is not true that {claim}" for claim in untruths))
        _show(console, found)
        ended = keep_until and keep_until()
        if output != "table":
            document = {
                "machines": [machine.model_dump(mode="json") for machine in found.machines],
                **({"url": client.url, "token": token} if ended else {}),
            }
            print_document(document, output)
        _show_next_steps(console, client.url, token if ended else None)
        if ended:
            note("Ctrl-C ends the demo and removes its files.")
            ended.wait()


@contextmanager
def _private_site() -> Generator[tuple[Client, str, Simulator]]:
    # Celery reads these for itself, and they may name a real broker.
    for name in [name for name in os.environ if name.startswith("CELERY_")]:
        del os.environ[name]
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="rackspread-demo-")))
        # Constructed, not loaded: it reads no variable and no file.
        settings = Settings.model_construct(data_dir=folder, log_level="warning")
        configure_logging(settings)
        simulator = Simulator(NODES, zones=ZONES, nodes_per_rack=NODES // RACKS, directory=folder)
        stack.enter_context(simulator)
        url = stack.enter_context(running_server(settings, "127.0.0.1", 0, with_worker=True))
        token = admin_token(settings)
        yield stack.enter_context(Client(url, token)), token, simulator


def _do_the_job(console: Console, client: Client, simulator: Simulator) -> Findings:
    simulator.bmcs[SICK].fail("disk2", message="Drive 2 in bay 1 has failed")
    client.apply(simulator.manifests())
    _step(
        console, f"Enrolled {NODES} servers: {ZONES} zones, {RACKS} racks, two power feeds a zone"
    )
    client.wait(client.audit("health").id, timeout_seconds=60)
    _step(console, f"Read their health: {SICK} has a failed disk, so it will be chosen last")
    _step(console, "Asked for two machine sets")
    rules = {"db": "never two in a rack, and even across feeds", "web": "even across zones"}
    for number, (name, rule) in enumerate(rules.items()):
        console.print(
            Text.assemble(
                "    ",
                racks.badge(console, f"{name:<5}", number),
                f"{REPLICAS[name]} machines, {rule}",
            )
        )
    began = time.monotonic()
    for operation in client.apply(REQUEST).operations:
        client.wait(operation, timeout_seconds=60)
    settled = await_sets(client, list(REPLICAS))
    seconds = time.monotonic() - began
    machines = [machine for result in settled for machine in result.machines]
    running = sum(result.machine_set.status.running for result in settled)
    _step(console, f"Placed and booted {running} of them over Redfish in {seconds:.1f} s")
    return Findings(
        nodes=sorted(client.nodes.list(), key=lambda node: natural_key(node.name)),
        machines=machines,
        boots={name: bmc.boots for name, bmc in simulator.bmcs.items() if bmc.power != "Off"},
        losses={key: client.blast_radius(key) for key in ("rack", "feed", "zone")},
        too_much=client.plan(TOO_MUCH).machine_sets[0],
    )


def _show(console: Console, found: Findings) -> None:
    console.print()
    console.print(racks.draw(console, found.nodes, found.machines, list(REPLICAS)))
    _heading(console, "What is the worst that one failure can do?", "blast-radius rack")
    for key in found.losses:
        losses = (f"{found.worst_loss(name, key)} of {n} {name}" for name, n in REPLICAS.items())
        console.print(Text(f"  a {key} takes at most {' and '.join(losses)}"))
    _heading(console, f"What if we ask for {RACKS + 1} more, one per rack?", "plan")
    assert found.too_much.reason is not None
    fitting = sum(found.too_much.placements.values())
    lines = [
        f"{fitting} fit, and {found.too_much.pending} would wait: {found.too_much.reason.message}"
    ]
    lines += (f"try: {suggestion}" for suggestion in found.too_much.reason.suggestions)
    for line in lines:
        console.print(Padding(Text(line), (0, 0, 0, 2), expand=False))


def _show_next_steps(console: Console, url: str, token: str | None) -> None:
    console.print()
    if token is None:
        console.print(Text("To try commands on this fleet: rackspread demo --keep"))
        return
    console.print(Text("It is running. This link opens its dashboard, signed in:", "bold"))
    console.print(Text(f"  {url}/#token={token}"), soft_wrap=True)
    console.print(Text("Or, in another terminal:", "bold"))
    commands = [
        f"export {PREFIX}URL={url}",
        f"export {PREFIX}TOKEN={token}",
        "rackspread get machines",
        "rackspread health",
        "rackspread scale db 7",
        "rackspread blast-radius feed",
    ]
    for line in commands:
        console.print(Text(f"  {line}"), soft_wrap=True)


def _step(console: Console, line: str) -> None:
    tick = "*" if console.options.ascii_only else "✓"
    console.print(Text.assemble((f"{tick} ", "green"), line))


def _heading(console: Console, question: str, command: str) -> None:
    console.print()
    console.print(Text.assemble((question, "bold"), (f"  rackspread {command}", "dim")))


def _skew(counts: Counter[str]) -> int:
    return max(counts.values()) - min(counts.values())
