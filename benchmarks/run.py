"""Measure Rackspread and its peers in one run: `make bench`.

It writes figures.json, report.md and comparison.svg. It needs Linux, and an otherwise idle machine.
"""

import argparse
import dataclasses
import functools
import json
import sys
import tempfile
import traceback
from pathlib import Path

ROOT = Path(__file__).parents[1]
sys.path.insert(1, str(ROOT / "tests"))

import chart  # noqa: E402
import deployment  # noqa: E402
import diffs  # noqa: E402
import ipmi  # noqa: E402
import joint  # noqa: E402
import listings  # noqa: E402
import locality  # noqa: E402
import ours  # noqa: E402
import pending  # noqa: E402
import probes  # noqa: E402
import report  # noqa: E402
import room  # noqa: E402
import scale  # noqa: E402
import sharing  # noqa: E402
from peers import ironic, kube, nova  # noqa: E402
from support.environments import Unavailable  # noqa: E402
from workload import QUICK, Workload  # noqa: E402

PEERS_FOLDER = ROOT / ".venv/peers"


def rackspread(scenarios, workload, folder):
    with deployment.servers(folder) as servers:
        for scenario in scenarios:
            yield from scenario(servers, workload)


def peer(module, workload, folder):
    module.install(PEERS_FOLDER)
    yield from module.measure(workload, PEERS_FOLDER, folder)


PARTS = {
    "rackspread": functools.partial(rackspread, ours.SCENARIOS),
    "nova": functools.partial(peer, nova),
    "kube": functools.partial(peer, kube),
    "ironic": functools.partial(peer, ironic),
    "room": room.measure,
    "scale": functools.partial(rackspread, scale.SCENARIOS),
    "sharing": functools.partial(rackspread, sharing.SCENARIOS),
    "ipmi": functools.partial(rackspread, ipmi.SCENARIOS),
    "probes": functools.partial(rackspread, probes.SCENARIOS),
    "diffs": functools.partial(rackspread, diffs.SCENARIOS),
    "listings": functools.partial(rackspread, listings.SCENARIOS),
    "pending": functools.partial(rackspread, pending.SCENARIOS),
    "joint": joint.measure,
    "locality": functools.partial(locality.measure, PEERS_FOLDER),
}


def measure(part, workload, figures):
    """Says whether all went well. A part that fails keeps the figures that it had."""
    try:
        with tempfile.TemporaryDirectory() as folder:
            for key, figure in PARTS[part](workload, Path(folder)):
                figures[key] = figure
                print(f"{part} {key}: {figure.seconds:.4g} s", file=sys.stderr)
    except Unavailable as error:
        print(f"{part} cannot run here: {error}", file=sys.stderr)
    except Exception:
        traceback.print_exc()
    else:
        return True
    return False


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--quick", action="store_true", help="tiny fleets, to see that it runs")
    parser.add_argument("--out", type=Path, default=ROOT / "build/bench", metavar="FOLDER")
    options = parser.parse_args()
    workload = QUICK if options.quick else Workload()
    options.out.mkdir(parents=True, exist_ok=True)
    figures = {part: {} for part in PARTS}
    failed = [part for part in options.only if not measure(part, workload, figures[part])]

    stored = json.dumps({"workload": workload, **figures}, default=dataclasses.asdict, indent=1)
    (options.out / "figures.json").write_text(stored)
    (options.out / "report.md").write_text(text := report.render(workload, figures))
    chart.draw(workload, figures, options.out / "comparison.svg")
    print(f"{text}\nWritten to {options.out}")
    if failed:
        sys.exit(f"These did not finish: {', '.join(failed)}")


if __name__ == "__main__":
    main()
