"""Mixed operations under random faults, then a check of the fleet. Exits 1 if that fails.

    python tests/chaos/run.py [--operations 2000] [--seed 1] [--keep FOLDER]

The seed fixes the requests and the faults, but not how the two interleave.
"""

import argparse
import pickle
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from random import Random

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).parents[1])

from chaos import checks, faults, safety
from chaos.evidence import Evidence, Span
from chaos.workload import Workload
from chaos.world import PATCHED, PATCHED_NODES, World
from support.servers import Postgres, RabbitMQ
from support.waiting import wait_for

PAUSE_SECONDS = 0.04
SETTLE_SECONDS = 240
AUDIT_SECONDS = 3


def run(world, *, seed, operations, deck=faults.ALL, per_fault=40, say=print):
    """Gives the complaints, and the evidence that they came from."""
    workload = Workload(world, seed)
    random = Random(f"faults {seed}")
    for asked in faults.wake_a_stale_worker(world):
        workload.note(asked)
    workload.begin()
    dealt, hand = Counter(), []
    with ThreadPoolExecutor(1) as saboteur:
        while len(workload.accepted) < operations:
            hand = hand or random.sample(deck, len(deck))
            fault = hand.pop()
            dealt[fault.__name__] += 1
            say(f"{len(workload.accepted):5} operations: {fault.__name__}")
            struck = saboteur.submit(_strike, fault, world, workload, random)
            _send(workload, until=min(len(workload.accepted) + per_fault, operations))
            struck.result()
    workload.finish()

    problems, evidence = _settle(world, workload)
    problems += workload.problems
    _report(say, evidence, workload.tally, dealt)
    return problems + checks.complaints(evidence), evidence


def _strike(fault, world, workload, random):
    time.sleep(random.uniform(0.3, 1))
    fault(world, workload, random)
    world.await_workers()


def _send(workload, until):
    for _ in range(10 * (until - len(workload.accepted)) + 100):
        if len(workload.accepted) >= until:
            return
        workload.send_one()
        time.sleep(PAUSE_SECONDS)
    raise AssertionError("nearly every request is being refused")


def _settle(world, workload):
    """Housekeeping is not run, so that it cannot revive an operation that was dropped."""
    api = world.api
    audited_at = time.monotonic()

    def is_at_rest():
        nonlocal audited_at
        # An operation may be waiting for a server that only an audit will switch back on.
        if time.monotonic() > audited_at + AUDIT_SECONDS:
            api.audit("power")
            audited_at = time.monotonic()
        known = {operation["id"] for operation in api.list("operations", routine=False)}
        # Surveys after a stale request are put off for a while; the audit below stands in.
        busy = [each for each in api.open_operations() if each["type"] != "survey"]
        return known >= set(workload.accepted) and not busy and not world.requests_in_flight()

    def is_patched_set_whole():
        """With nothing left drained, as its hook sees it."""
        told = {call.event["machine"]: call.event["point"] for call in list(world.hook.calls)}
        is_up = api.status("machine-sets", "patched")["available"] == PATCHED["replicas"]
        return is_at_rest() and is_up and "before_stop" not in told.values()

    def still_evidence():
        """Remediation goes by the clock, so it may begin while the evidence is being read."""
        newest = api.get("events", order="newest", limit=1)["items"]
        evidence = is_at_rest() and _gather(world, workload)
        return evidence and evidence.events[-1:] == newest and evidence

    try:
        wait_for(lambda: api.http.get("operations?limit=1").is_success, "the API to recover")
        # The first power audit finds the BMCs mended, the second restores what drifted, and the
        # third sees the result.
        for audit in ("power", "placement", "power", "power"):
            wait_for(is_at_rest, "every operation to end", SETTLE_SECONDS)
            api.audit(audit)
            audited_at = time.monotonic()
        wait_for(is_patched_set_whole, "the patched set to be whole", SETTLE_SECONDS)
        evidence = wait_for(still_evidence, "every operation to end", SETTLE_SECONDS)
    except AssertionError as error:
        return [str(error)], _gather(world, workload)
    dead = (worker for worker in world.workers.values() if not worker.alive)
    return [f"a worker died:\n{worker.output[-2000:]}" for worker in dead], evidence


def _gather(world, workload):
    api, log = world.api, world.simulator.log
    power = {name: bmc.power.lower() for name, bmc in world.simulator.bmcs.items()}
    reads = [each for each in log.requests() if each.method == "GET" and each.status == 200]
    writes, transitions = log.writes(), log.transitions()
    operations = api.list("operations", routine=False)
    machines, nodes = api.list("machines"), api.list("nodes")
    events, clock_offset = api.events(), time.time() - time.monotonic()
    with suppress(AssertionError):
        wait_for(lambda: world.subscriber.has_all(events), "every event to be published")
    return Evidence(
        accepted=workload.accepted,
        asked=workload.asked,
        interference=workload.hardware.interference,
        freezes=[Span(*each) for each in world.freezes],
        operations=operations,
        events=events,
        published=world.subscriber.events,
        machines=machines,
        nodes=nodes,
        dead_letters=api.list("dead-letters"),
        labels=world.labels,
        power=power,
        reads=reads,
        writes=writes,
        transitions=transitions,
        hosts={name: list(world.simulator.hosts[name].changes) for name in PATCHED_NODES},
        agreements=[(call.at + clock_offset, call.event) for call in world.hook.accepted],
    )


def _report(say, evidence, requests, dealt):
    outcomes = Counter(
        f"{o['state']} ({o['error']['code']})" if o["error"] else o["state"]
        for o in evidence.operations
    )
    events = Counter(kind for kind, _ in evidence.history())
    tallies = {"Requests": requests, "Faults": dealt, "Outcomes": outcomes, "Events": events}
    tallies["Stops that BMCs received"] = safety.stops_by_cause(evidence)
    for title, tally in tallies.items():
        say(f"\n{title}: {tally.total()}")
        for name, count in sorted(tally.items()):
            say(f"  {count:6} {name}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--operations", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a new folder for the logs and the evidence")
    options = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    started = time.monotonic()
    with tempfile.TemporaryDirectory(prefix="rackspread-chaos-") as scratch:
        folder = (options.keep or Path(scratch)).absolute()
        with (
            Postgres(folder / "postgres") as postgres,
            RabbitMQ(folder / "rabbitmq") as rabbitmq,
            World(folder / "site", postgres, rabbitmq) as world,
        ):
            complaints, evidence = run(world, seed=options.seed, operations=options.operations)
        (folder / "evidence.pickle").write_bytes(pickle.dumps(evidence))
    print(f"\nSeed {options.seed}, {time.monotonic() - started:.0f} s: {len(complaints)} problems")
    for complaint in complaints:
        print(f"  {complaint}")
    return 1 if complaints else 0


if __name__ == "__main__":
    sys.exit(main())
