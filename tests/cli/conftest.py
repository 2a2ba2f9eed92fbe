"""Running commands in this process, which is quicker. `site.run` starts a real one."""

import json
import os

import pytest
from typer.testing import CliRunner

from rackspread.cli.main import app
from support.manifests import WHOLE
from support.site import TOKEN
from support.waiting import LOOPBACK, free_port


class Commands:
    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *arguments, status=0, stdin=None, **settings):
        environment = {f"RACKSPREAD_{name.upper()}": value for name, value in settings.items()}
        result = CliRunner().invoke(
            app, list(map(str, arguments)), stdin, environment, catch_exceptions=False
        )
        assert result.exit_code == status, result.output
        return result

    def json(self, *arguments, **options):
        return json.loads(self(*arguments, "-o", "json", **options).stdout)

    def rows(self, *arguments, **options):
        return [line.split() for line in self(*arguments, **options).stdout.splitlines()]

    def file(self, *items, name="items.json"):
        (self.folder / name).write_text(json.dumps(items, indent=1))
        return name

    def apply(self, *items, **options):
        return self("apply", "-f", self.file(*items), **options)


@pytest.fixture
def serverless(tmp_path, monkeypatch):
    """Commands whose URL is a port that nothing listens on."""
    for name in [name for name in os.environ if name.startswith("RACKSPREAD_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("RACKSPREAD_URL", f"http://{LOOPBACK}:{free_port()}")
    monkeypatch.setenv("RACKSPREAD_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)
    return Commands(tmp_path)


@pytest.fixture
def cli(serverless, embedded, monkeypatch):
    monkeypatch.setenv("RACKSPREAD_URL", embedded.url)
    monkeypatch.setenv("RACKSPREAD_TOKEN", TOKEN)
    return serverless


@pytest.fixture
def api(embedded):
    return embedded.api


@pytest.fixture
def fleet(simulate, api):
    """Three racks of two simulated servers, enrolled, with the flavor `whole`."""
    simulator = simulate(6, nodes_per_rack=2)
    api.apply(*simulator.manifests(), WHOLE)
    return simulator
