"""The CPU that OpenStack Nova's filter scheduler spends to choose one host."""

import json
import statistics
from pathlib import Path

from metering import Figure
from support import environments
from support.daemons import Programs
from workload import labels

VERSION = "34.0.0"
PLANS_PER_ROUND = 10
_HERE = Path(__file__).parent


def install(cache):
    environments.from_pypi(cache / "nova", [f"nova=={VERSION}"], _HERE / "constraints.txt")


def measure(workload, cache, folder):
    with Programs(folder / "nova") as programs:
        job, answer = programs.folder / "job.json", programs.folder / "answer.json"
        hosts = [labels(index) for index in range(workload.nodes)]
        job.write_text(json.dumps({"hosts": hosts, "plans": PLANS_PER_ROUND * workload.rounds}))
        programs.run("plan", [cache / "nova/bin/python", "-I", _HERE / "plan.py", job, answer])
    samples = json.loads(answer.read_text())
    seconds = statistics.median(samples["constrained"])
    notes = {
        "version": VERSION,
        "plans": len(samples["constrained"]),
        "plain_request_seconds": statistics.median(samples["plain"]),
    }
    yield "plan", Figure(1, seconds, {"product": seconds}, notes)
