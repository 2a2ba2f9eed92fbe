"""Everything in examples/ runs as its comments say."""

import subprocess
import sys
from pathlib import Path

import pytest

from support.site import TOKEN

EXAMPLES = Path(__file__).parents[2] / "examples"
FLEET = EXAMPLES / "fleet.yaml"


def script(site, name):
    return subprocess.Popen(
        [sys.executable, EXAMPLES / name],
        env=site.environment(token=TOKEN),
        cwd=site.directory,
        stdout=subprocess.PIPE,
        text=True,
    )


@pytest.mark.parametrize(
    "path", sorted(set(EXAMPLES.glob("*.yaml")) - {FLEET}), ids=lambda p: p.name
)
def test_each_manifest_plans_offline_and_runs_on_the_example_fleet(cli, api, path):
    [plan] = cli.json("plan", "--offline", "-f", FLEET, "-f", path)["machine_sets"]
    cli("apply", "-f", FLEET, "-f", path)
    assert set(api.nodes_of(plan["name"]).values()) == set(plan["placements"])


def test_no_program_lacks_a_test():
    """`plugin` is run in tests/scheduler, `boot` in tests/boot, and `hooks` in tests/end_to_end."""
    others = {path.name for path in EXAMPLES.glob("[!._]*") if path.suffix != ".yaml"}
    assert others - {"boot", "hooks"} == {
        "typed_client.py",
        "event_consumer.py",
        "celery_producer.py",
        "plugin",
    }


def test_the_typed_client_places_a_machine_in_each_rack(cli, embedded):
    cli("apply", "-f", FLEET)
    with script(embedded, "typed_client.py") as process:
        nodes = [line.split()[-1] for line in process.stdout]
    assert process.returncode == 0
    racks = [embedded.api.get(f"nodes/{name}")["labels"]["rack"] for name in nodes]
    assert sorted(racks) == ["01", "02", "03"]


@pytest.mark.integration
def test_the_bare_consumer_hears_of_the_bare_producers_machines(distributed, serverless):
    files = ["-f", FLEET, EXAMPLES / "database.yaml"]
    serverless("apply", *files, url=distributed.url, token=TOKEN)
    with script(distributed, "event_consumer.py") as consumer:
        try:
            assert consumer.stdout.readline() == "listening\n"
            with script(distributed, "celery_producer.py") as producer:
                operation = producer.stdout.read().strip()
            heard = {}
            while len(heard) < 2:
                _, kind, machine, node = consumer.stdout.readline().split()
                if kind == "rackspread.machine.running" and machine.startswith("batch"):
                    heard[machine] = node
        finally:
            consumer.kill()
    assert distributed.api.ended(operation)["state"] == "succeeded"
    assert heard == distributed.api.nodes_of("batch")
    for name in ("event_consumer.py", "celery_producer.py"):
        assert "from rackspread" not in (EXAMPLES / name).read_text()
