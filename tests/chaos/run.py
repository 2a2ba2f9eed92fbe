"""Mixed operations under random faults, then a check of the fleet. Exits 1 if that fails.

    python tests/chaos/run.py [--operations 2000] [--seed 1] [--keep FOLDER]

The seed fixes the requests and the faults, but not how the two interleave.
"""

import argparse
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

from chaos import checks, faults
from chaos.workload import Workload
from chaos.world import World
from support.servers import Postgres, RabbitMQ
from support.waiting import wait_for

PAUSE_SECONDS = 0.04
SETTLE_SECONDS = 240


def run(world, *, seed, operations, deck=faults.ALL, per_fault=40, say=print):
    """Gives the complaints, and the evidence that they came from."""
    workload = Workload(world, Random(f"requests {seed}"))
    random = Random(f"faults {seed}")
    workload.accepted |= faults.wake_a_stale_worker(world)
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

    problems = workload.problems + _settle(world, workload)
    evidence = _gather(world, workload)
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

    def is_at_rest():
        known = {operation["id"] for operation in api.list("operations", routine=False)}
        # Surveys after a stale request are put off for a while; the audit below stands in.
        busy = [each for each in api.open_operations() if each["type"] != "survey"]
        return known >= set(workload.accepted) and not busy

    try:
        wait_for(lambda: api.http.get("operations?limit=1").is_success, "the API to recover")
        # One power audit restores what drifted, and the next sees the result.
        for audit in ("placement", "power", "power"):
            wait_for(is_at_rest, "every operation to end", SETTLE_SECONDS)
            api.audit(audit)
        wait_for(is_at_rest, "every operation to end", SETTLE_SECONDS)
    except AssertionError as error:
        return [str(error)]
    return [f"a worker died:\n{w.output[-2000:]}" for w in world.workers.values() if not w.alive]


def _gather(world, workload):
    api = world.api
    operations = api.list("operations", routine=False)
    events = api.events()
    with suppress(AssertionError):
        wait_for(lambda: world.subscriber.has_all(events), "every event to be published")
    return checks.Evidence(
        accepted=workload.accepted,
        operations=operations,
        events=events,
        published=world.subscriber.events,
        machines=api.list("machines"),
        nodes=api.list("nodes"),
        dead_letters=api.list("dead-letters"),
        labels=world.labels,
        power={name: bmc.power.lower() for name, bmc in world.simulator.bmcs.items()},
    )


def _report(say, evidence, requests, dealt):
    outcomes = Counter(
        f"{o['state']} ({o['error']['code']})" if o["error"] else o["state"]
        for o in evidence.operations
    )
    events = Counter(kind for kind, _ in evidence.history())
    tallies = {"Requests": requests, "Faults": dealt, "Outcomes": outcomes, "Events": events}
    for title, tally in tallies.items():
        say(f"\n{title}: {tally.total()}")
        for name, count in sorted(tally.items()):
            say(f"  {count:6} {name}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--operations", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave the logs")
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
            complaints, _ = run(world, seed=options.seed, operations=options.operations)
    print(f"\nSeed {options.seed}, {time.monotonic() - started:.0f} s: {len(complaints)} problems")
    for complaint in complaints:
        print(f"  {complaint}")
    return 1 if complaints else 0


if __name__ == "__main__":
    sys.exit(main())
