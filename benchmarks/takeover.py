"""How long a node stays locked after its worker is killed, with default settings.

    python benchmarks/takeover.py [--trials 10] [--freeze]

Two workers share private PostgreSQL and RabbitMQ servers. In each trial a simulated BMC keeps a
power-on waiting, and the worker that sent it gets SIGKILL, at a random point between two renewals
of its lease. With --freeze it gets SIGSTOP, which like a host that loses power closes no
connection. Exits 1 if a takeover after SIGKILL misses the target.
"""

import argparse
import random
import statistics
import sys
import tempfile
import time
from datetime import datetime
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from rackspread.simulator.service import Simulator
from support.servers import Postgres, RabbitMQ
from support.site import QUICK, Site

TARGET_SECONDS = 7.5


def trial(site, simulator, node, *, freeze):
    """Seconds from the signal to another worker holding the node, and to the action's end."""
    api = site.api
    with simulator.hold(node, reset="On") as hold:
        operation = api.power(node, "on")["id"]
        hold.wait()
        victim = site.worker_named(api.get(f"operations/{operation}")["worker"])
        time.sleep(random.uniform(0, 1))
        struck_at = time.time()
        victim.freeze() if freeze else victim.kill()
        ended = api.ended(operation)
        hold.drop()
    victim.kill()
    (takeover,) = api.events("lease.taken_over", operation=operation)
    assert ended["state"] == "succeeded", ended
    assert ended["worker"] == takeover["data"]["holder"] != victim.name
    assert (simulator.log.resets(node), simulator.bmcs[node].power) == (["On"], "On")
    moments = takeover["time"], ended["finished_at"]
    return [datetime.fromisoformat(moment).timestamp() - struck_at for moment in moments]


def measure(folder, trials, *, freeze):
    with (
        Postgres(folder / "postgres", durable=True) as postgres,
        RabbitMQ(folder / "rabbitmq") as rabbitmq,
        Simulator(trials) as simulator,
        Site(
            folder / "site",
            database_url=postgres.create_database(),
            broker_url=rabbitmq.url,
            **dict.fromkeys(QUICK),
        ) as site,
    ):
        site.api.apply(*simulator.manifests())
        site.api.come_to_rest()
        for node in simulator.bmcs:
            yield trial(site, simulator, node, freeze=freeze)
            site.start_worker()


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--trials", type=int, default=10)
    parser.add_argument("--freeze", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        results = list(measure(Path(folder), options.trials, freeze=options.freeze))
    held, finished = zip(*results, strict=True)
    print(f"{'SIGSTOP' if options.freeze else 'SIGKILL'}, {options.trials} trials")
    for title, seconds in {"another worker holds the node": held, "finished": finished}.items():
        least, median, most = min(seconds), statistics.median(seconds), max(seconds)
        print(f"  {title:30} least {least:.2f} s, median {median:.2f} s, most {most:.2f} s")
    return int(not options.freeze and max(held) >= TARGET_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
