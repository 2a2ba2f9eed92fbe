"""Holds what Rackspread says in the demo against the simulator's own account.

Each check takes Rackspread's answers and an `Account`, and raises `Failure` naming each claim
that is untrue. None of them uses the scheduler.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, combinations
from typing import Self

from ...models.capacity import Headroom
from ...models.explanation import BlastRadius
from ...models.health import DomainDraw
from ...models.operations import Operation
from ...models.placement import SetPlan
from ...models.status import Machine, NodeView
from ...simulator.health import STANDBY_WATTS
from ...simulator.hosts import Change
from ...simulator.service import WATTS, Simulator
from ..failures import Failure
from .scenario import MAX_UNAVAILABLE, NODES, RACK_WATTS, RACKS, REPLICAS, ROLLED, SICK, ZONES

_ON_PER_RACK = RACK_WATTS // WATTS


@dataclass
class Server:
    labels: dict[str, str]
    is_on: bool
    is_sick: bool
    watts: int
    boots: list[str]
    resets: list[str]
    host_changes: list[Change]


@dataclass
class Account:
    """What the simulator knows of its servers at one moment."""

    servers: dict[str, Server]

    @classmethod
    def of(cls, simulator: Simulator) -> Self:
        _, *nodes = simulator.manifests()
        labels = {node["name"]: node["labels"] for node in nodes}
        return cls(
            {
                name: Server(
                    labels=labels[name],
                    is_on=bmc.power == "On",
                    is_sick=bool(bmc.faults),
                    watts=(bmc.watts or 0) if bmc.power == "On" else STANDBY_WATTS,
                    boots=list(bmc.boots),
                    resets=simulator.log.resets(name),
                    host_changes=list(simulator.hosts[name].changes),
                )
                for name, bmc in simulator.bmcs.items()
            }
        )

    def spread(self, names: Iterable[str], key: str, without: Iterable[str] = ()) -> Counter[str]:
        """Count these servers in each domain, the empty ones included. `without` are lost."""
        left = self.servers.keys() - set(without)
        found = Counter({self.servers[name].labels[key]: 0 for name in left})
        found.update(self.servers[name].labels[key] for name in names)
        return found


def enrolment(account: Account, nodes: Sequence[NodeView]) -> None:
    servers = account.servers
    sizes = [len(servers), *(len(account.spread((), key)) for key in ("zone", "rack", "feed"))]
    _require(
        {
            "every server is enrolled, in its zone and rack and on its feed": (
                {node.name: node.labels for node in nodes}
                == {name: server.labels for name, server in servers.items()}
                and sizes == [NODES, ZONES, RACKS, 2 * ZONES]
            ),
            "enrolling switched no server": not any(each.resets for each in servers.values()),
            "just the server with a failed disk is critical": (
                [node.name for node in nodes if node.status.health.state == "critical"]
                == [name for name, server in servers.items() if server.is_sick]
                == [SICK]
            ),
        }
    )


def placement(account: Account, machines: Sequence[Machine]) -> None:
    db, web = nodes_of(machines, "db"), nodes_of(machines, "web")
    started = {name: each.boots for name, each in account.servers.items() if each.is_on}
    _require(
        {
            "every machine is up": (
                Counter(m.machine_set for m in machines if m.status.availability == "up")
                == REPLICAS
            ),
            "just the machines' servers are on, each started once from PXE": (
                started == {name: ["Pxe"] for name in db + web} and len(started) == len(machines)
            ),
            "every host answers": all(_is_serving(account.servers[name]) for name in db + web),
            "the server with a failed disk got no machine": SICK not in db + web,
            "no rack has two of db": max(account.spread(db, "rack").values()) <= 1,
            "db is even across feeds": _is_even(account.spread(db, "feed")),
            "web is even across zones": _is_even(account.spread(web, "zone")),
        }
    )


def power(account: Account, racks: Sequence[DomainDraw]) -> None:
    drawn: Counter[str] = Counter()
    for server in account.servers.values():
        drawn[server.labels["rack"]] += server.watts
    _require(
        {
            "each rack draws what was measured": (
                {rack.domain: rack.measured_watts for rack in racks} == dict(drawn)
            ),
            "each rack is within its limit": (
                all(list(rack.limits.values()) == [RACK_WATTS] for rack in racks)
                and max(drawn.values()) <= RACK_WATTS
            ),
        }
    )


def failure(
    account: Account, machines: Sequence[Machine], key: str, radius: BlastRadius, room: Headroom
) -> None:
    said = {(i.domain, loss.name): loss.lost for i in radius.items for loss in i.machine_sets}
    counted = {
        (domain, name): count
        for name in REPLICAS
        for domain, count in account.spread(nodes_of(machines, name), key).items()
        if count
    }
    fits = {each: _has_room(account, machines, key, each) for each in account.spread((), key)}
    _require(
        {
            f"the blast radius of each {key} is the machines in it": said == counted,
            f"the headroom of each {key} is as Rackspread says": (
                {item.domain: item.fits for item in room.items} == fits
            ),
        }
    )


def too_much(account: Account, plan: SetPlan) -> None:
    on = [name for name, server in account.servers.items() if server.is_on]
    fitting = account.spread([*on, *plan.placements], "rack")
    _require(
        {
            "one more machine fits in each rack": (
                list(account.spread(plan.placements, "rack").values()) == [1] * RACKS
                and not plan.placements.keys() & set(on)
                and max(fitting.values()) <= _ON_PER_RACK
            ),
            "one machine too many would wait, with a reason": (
                plan.pending == 1 and plan.reason is not None
            ),
        }
    )


def rollout(account: Account, machines: Sequence[Machine], operation: Operation) -> None:
    """`machines` are as they were when the rollout had ended."""
    rolled = {name: account.servers[name] for name in nodes_of(machines, ROLLED)}
    others = [server for name, server in account.servers.items() if name not in rolled]
    # Each host's first change is its first boot.
    changes = sorted(change for server in rolled.values() for change in server.host_changes[1:])
    most_down = max(accumulate((-1 if each.serving else 1 for each in changes), initial=0))
    _require(
        {
            "the rollout succeeded": operation.state == "succeeded",
            f"each server of {ROLLED} was shut down gracefully, and started from its disk": (
                len(rolled) == REPLICAS[ROLLED]
                and all(
                    (each.resets, each.boots) == (["On", "GracefulShutdown", "On"], ["Pxe", "Hdd"])
                    for each in rolled.values()
                )
            ),
            "no other server was rebooted": all(each.resets in ([], ["On"]) for each in others),
            "no more hosts were down at once than the budget allows": (
                most_down <= MAX_UNAVAILABLE[ROLLED]
            ),
            "every host answers again": all(map(_is_serving, rolled.values())),
        }
    )


def nodes_of(machines: Sequence[Machine], machine_set: str) -> list[str]:
    return [each.node for each in machines if each.node and each.machine_set == machine_set]


def _has_room(account: Account, machines: Sequence[Machine], key: str, domain: str) -> bool:
    """Whether the domain's machines fit on free servers elsewhere, by trying every choice."""
    lost = {name for name, server in account.servers.items() if server.labels[key] == domain}
    free = [name for name, each in account.servers.items() if not (each.is_on or name in lost)]
    kept = {name: [n for n in nodes_of(machines, name) if n not in lost] for name in REPLICAS}

    def choices(name: str, spread_key: str, taken: Sequence[str]) -> Iterable[list[str]]:
        candidates = [each for each in free if each not in taken]
        for added in combinations(candidates, REPLICAS[name] - len(kept[name])):
            if _is_even(account.spread(chosen := [*kept[name], *added], spread_key, lost)):
                yield chosen

    return any(
        max(account.spread(db + web, "rack").values()) <= _ON_PER_RACK
        for db in choices("db", "feed", ())
        if max(account.spread(db, "rack").values()) == 1
        for web in choices("web", "zone", db)
    )


def _is_even(counts: Counter[str]) -> bool:
    return max(counts.values()) - min(counts.values()) <= 1


def _is_serving(server: Server) -> bool:
    return bool(server.host_changes) and server.host_changes[-1].serving


def _require(claims: Mapping[str, bool]) -> None:
    if untrue := [claim for claim, holds in claims.items() if not holds]:
        raise Failure("\n".join(f"it is not true that {claim}" for claim in untrue))
