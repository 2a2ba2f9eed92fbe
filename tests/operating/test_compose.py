"""The Compose files, with no Docker engine: validated, and their services run as processes."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from support.api import Api
from support.manifests import WHOLE, machine_set
from support.processes import Janitor
from support.waiting import LOOPBACK, free_port, wait_for

pytestmark = pytest.mark.integration

COMPOSE = Path(__file__).resolve().parents[2] / "compose"
FILES = ["compose.yaml", "compose.simulator.yaml"]


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(COMPOSE, tmp_path / "compose", ignore=shutil.ignore_patterns(".env"))


def make_secrets(folder):
    subprocess.run([folder / "make-secrets.sh"], check=True, capture_output=True)
    return dict(line.split("=") for line in (folder / ".env").read_text().splitlines())


def compose_command():
    for command in (["docker", "compose"], ["docker-compose"]):
        if shutil.which(command[0]):
            asked = subprocess.run([*command, "version"], capture_output=True)
            if asked.returncode == 0:
                return command
    pytest.skip("Docker Compose is not installed")


def test_compose_accepts_the_files_only_once_there_are_secrets(folder):
    command = [*compose_command(), *(f"--file={name}" for name in FILES), "config"]

    def config():
        return subprocess.run(command, cwd=folder, capture_output=True, text=True)

    assert "run make-secrets.sh" in config().stderr
    make_secrets(folder)
    services = yaml.safe_load(config().stdout)["services"]
    assert len(services) == 7
    assert all("healthcheck" in service for service in services.values())


def test_the_services_commands_and_settings_work_as_plain_processes(folder, postgres, rabbitmq):
    secrets = make_secrets(folder)
    assert len(set(secrets.values())) == 5
    api_port = free_port()
    # Only what a container would provide is replaced: addresses, ports and the shared folder.
    local = {
        r"\$\{(\w+):\?[^}]*\}": lambda found: secrets[found[1]],
        r"postgresql://\S+": postgres.create_database(),
        r"amqp://\S+": rabbitmq.create_vhost(),
        r"0\.0\.0\.0": LOOPBACK,
        "8480": str(api_port),
        "5555": str(free_port()),
        '"48", --port, "9000"': '"1", --port, "9000"',
        "9000": str(free_port()),
        r"(?<= )/simulator": str(folder),
    }
    services = {}
    for name in reversed(FILES):
        text = (folder / name).read_text()
        for pattern, replacement in local.items():
            text = re.sub(pattern, replacement, text)
        services |= {n: s for n, s in yaml.safe_load(text)["services"].items() if "command" in s}
    assert set(services) == {"api", "worker-1", "worker-2", "flower", "simulator"}

    def inside(service):
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        image = {"PATH": path, "RACKSPREAD_DATA_DIR": str(folder / "data")}
        return {"env": {**image, **service["environment"]}, "cwd": folder / "data"}

    def is_healthy(service):
        check = service["healthcheck"]["test"][1:]
        return subprocess.run(check, capture_output=True, **inside(service)).returncode == 0

    (folder / "data").mkdir()
    janitor = Janitor()
    try:
        for name, service in services.items():
            command = ["rackspread", *service["command"]]
            janitor.spawn(command, log=folder / f"{name}.log", **inside(service))
        for name in ("api", "flower", "simulator", "worker-1"):
            wait_for(lambda name=name: is_healthy(services[name]), f"{name} to be healthy", 120)
        wait_for((folder / "fleet.yaml").exists, "the simulator's inventory")
        api = Api(f"http://{LOOPBACK}:{api_port}", secrets["RACKSPREAD_ADMIN_TOKEN"])
        inventory = inside(services["api"])
        inventory["env"]["RACKSPREAD_URL"] = f"http://{LOOPBACK}:{api_port}"
        subprocess.run(
            ["rackspread", "apply", "-f", folder / "fleet.yaml"], check=True, **inventory
        )

        api.run(WHOLE, machine_set())
        wait_for(lambda: len(api.list("workers")) == 2, "both workers")
    finally:
        janitor.close()
    assert list((folder / "data").iterdir()) == []
