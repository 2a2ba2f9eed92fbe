"""What the demo does and says. Each answer is checked before it is shown."""

import time
from collections.abc import Callable, Sequence

from ...client import Client
from ...models.fields import natural_key
from ...models.operations import Operation
from ...models.requests import AuditName
from ...models.status import Machine, NodeView
from ...simulator.service import Simulator
from ..failures import Failure
from . import checks, racks, scenario
from .checks import Account
from .scenario import KEYS, MAX_UNAVAILABLE, NODES, RACK_WATTS, RACKS, REPLICAS, ROLLED, SICK, ZONES
from .screen import Screen

_PATIENCE_SECONDS = 120
_PAUSE_SECONDS = 0.1
_RULES = {"db": "never two in a rack, and even across feeds", "web": "even across zones"}


class Story:
    def __init__(self, screen: Screen, client: Client, simulator: Simulator):
        self._screen = screen
        self._client = client
        self._simulator = simulator

    def tell(self) -> list[Machine]:
        """Return the machines as they are at the end."""
        nodes = self._enrol()
        machines = self._place()
        self._measure_power()
        console = self._screen.console
        console.print()
        console.print(racks.draw(console, nodes, machines, list(REPLICAS)))
        self._weigh_failures(machines)
        self._ask_for_too_much()
        return self._reboot(machines)

    def _enrol(self) -> list[NodeView]:
        self._client.apply([*self._simulator.manifests(), scenario.LIMIT])
        self._audit("health")
        nodes = sorted(self._client.nodes.list(), key=lambda node: natural_key(node.name))
        checks.enrolment(self._account(), nodes)
        step = self._screen.step
        step(f"Enrolled {NODES} servers: {ZONES} zones, {RACKS} racks, two power feeds a zone")
        step(f"Read their health: {SICK} has a failed disk, so it will be chosen last")
        return nodes

    def _place(self) -> list[Machine]:
        screen, wanted = self._screen, sum(REPLICAS.values())
        screen.step("Asked for two machine sets")
        for number, (name, rule) in enumerate(_RULES.items()):
            badge = racks.badge(screen.console, f"{name:<5}", number)
            screen.detail("  ", badge, f"{REPLICAS[name]} machines, {rule}")

        def still_down() -> str | None:
            up = sum(each.status.available for each in self._client.machine_sets.list())
            return f"{up} of {wanted} hosts answer" if up < wanted else None

        began = time.monotonic()
        for operation in self._client.apply(scenario.machine_sets(self._simulator)).operations:
            self._require_success(operation)
        self._wait("the hosts to answer", still_down)
        seconds = time.monotonic() - began
        machines = self._machines()
        checks.placement(self._account(), machines)
        screen.step(
            f"Placed and booted {wanted} over Redfish; every host answered in {seconds:.1f} s"
        )
        return machines

    def _measure_power(self) -> None:
        self._audit("health")
        draws = [each for each in self._client.state().power if each.key == "rack"]
        checks.power(self._account(), draws)
        most = max(draws, key=lambda each: each.measured_watts or 0)
        self._screen.step(
            f"Measured their power: rack {most.domain} draws the most, "
            f"{most.measured_watts:,} W of its {RACK_WATTS:,} W limit"
        )

    def _weigh_failures(self, machines: Sequence[Machine]) -> None:
        self._screen.heading(
            "What can one failure do?", "blast-radius rack; rackspread headroom rack"
        )
        for key in KEYS:
            radius, room = self._client.blast_radius(key), self._client.headroom(key)
            checks.failure(self._account(), machines, key, radius, room)
            losses = [loss for item in radius.items for loss in item.machine_sets]
            worst = " and ".join(
                f"{max(loss.lost for loss in losses if loss.name == name)} of {replicas} {name}"
                for name, replicas in REPLICAS.items()
            )
            tight = [item.domain for item in room.items if not item.fits]
            verdict = f"there is no room to lose {tight[0]}" if tight else "they all fit elsewhere"
            self._screen.detail(f"A {key} takes at most {worst}, and {verdict}")
        # This stores the same answers for the metrics.
        self._audit("headroom")

    def _ask_for_too_much(self) -> None:
        [plan] = self._client.plan(scenario.TOO_MUCH).machine_sets
        checks.too_much(self._account(), plan)
        assert plan.reason is not None
        self._screen.heading(f"What if we ask for {RACKS + 1} more, one per rack?", "plan -f FILE")
        fitting = sum(plan.placements.values())
        self._screen.detail(f"{fitting} fit, and {plan.pending} would wait: {plan.reason.message}")
        for suggestion in plan.reason.suggestions:
            self._screen.detail(f"try: {suggestion}")

    def _reboot(self, machines: Sequence[Machine]) -> list[Machine]:
        screen, budget = self._screen, MAX_UNAVAILABLE[ROLLED]
        screen.heading(
            f"Reboot {ROLLED}, with at most {budget} down at a time", f"rollout {ROLLED} --reboot"
        )
        members = [each for each in machines if each.machine_set == ROLLED]
        shown: set[str] = set()
        operation = self._client.rollout(ROLLED, "reboot")

        def still_rolling() -> str | None:
            nonlocal operation
            operation = self._client.operations.get(operation.id)
            self._show_returns(members, shown)
            if operation.ended:
                return None
            waits = operation.progress.working_on if operation.progress else {}
            return "; ".join(f"{machine}: {why}" for machine, why in waits.items()) or "starting"

        self._wait("the rollout to end", still_rolling)
        self._require_success(operation)
        after = self._machines()
        checks.rollout(self._account(), after, operation)
        screen.step(
            f"Rebooted all {len(members)}. Each host answered before the next was shut down"
        )
        return after

    def _show_returns(self, members: Sequence[Machine], shown: set[str]) -> None:
        """Give a line to each host that has come back, from the simulator's record of it."""
        for index, machine in enumerate(members):
            reboot = self._simulator.hosts[machine.node or ""].changes[1:3]
            if len(reboot) == 2 and machine.name not in shown:
                shown.add(machine.name)
                self._screen.detail(
                    self._screen.lamps(len(members), down=index),
                    f"  {machine.name} on {machine.node}: shut down, started, and answered again "
                    f"after {reboot[1].time - reboot[0].time:.1f} s",
                )

    def _wait(self, what: str, unfinished: Callable[[], str | None]) -> None:
        """Ask until `unfinished` returns None, and meanwhile show what it returns."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        with self._screen.waiting() as show:
            while (line := unfinished()) is not None:
                if time.monotonic() > deadline:
                    raise Failure(f"waited {_PATIENCE_SECONDS} s for {what}: {line}")
                show(line)
                time.sleep(_PAUSE_SECONDS)

    def _audit(self, name: AuditName) -> None:
        self._require_success(self._client.audit(name))

    def _require_success(self, operation: Operation | str) -> None:
        ended = self._client.wait(operation, timeout_seconds=_PATIENCE_SECONDS)
        if ended.error:
            raise Failure(f"{ended.type} {ended.target} {ended.state}: {ended.error.message}")

    def _machines(self) -> list[Machine]:
        return sorted(self._client.machines.list(), key=lambda each: natural_key(each.name))

    def _account(self) -> Account:
        return Account.of(self._simulator)
