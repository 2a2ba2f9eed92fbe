"""The simulator, seen by a plain HTTP client."""

import socket
import ssl
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

from rackspread.models.manifests import Credential, Node
from rackspread.simulator.log import Log, Request
from rackspread.simulator.quirks import QUIRKS
from rackspread.simulator.service import Simulator
from support.waiting import wait_for

SYSTEM = "/redfish/v1/Systems/1"
DRIVE = "/redfish/v1/Managers/1/VirtualMedia/2/Actions/VirtualMedia."
RESET = f"{SYSTEM}/Actions/ComputerSystem.Reset"


@contextmanager
def connected(**options):
    with Simulator(2, **options) as simulator:
        bmc = simulator.bmcs["r1-n1"]
        with httpx.Client(
            base_url=bmc.origin,
            auth=(bmc.username, bmc.password),
            verify=ssl.create_default_context(cafile=simulator.ca_file),
            trust_env=False,
        ) as client:
            yield simulator, bmc, client


def reset(client, kind):
    return client.post(RESET, json={"ResetType": kind}).status_code


def until(condition):
    wait_for(condition, "the simulator", seconds=20)


def test_the_manifests_describe_zones_racks_and_crossing_feeds(tmp_path):
    with Simulator(48, directory=tmp_path / "new") as simulator:
        credential, *items = simulator.manifests()
    assert Credential(**credential).name == "simulator"
    nodes = [Node(**item) for item in items]
    assert [node.name for node in nodes[3:5]] == ["r1-n4", "r2-n1"]
    assert [node.labels["zone"] for node in nodes] == ["a"] * 16 + ["b"] * 16 + ["c"] * 16
    assert [node.labels["feed"] for node in nodes[14:18]] == ["a1", "a2", "b1", "b2"]
    assert set(Counter(node.labels["rack"] for node in nodes).values()) == {4}
    assert len({node.bmc.system.origin for node in nodes}) == 48
    assert len({mac for node in nodes for mac in node.macs}) == 96
    assert simulator.ca_file.parent == tmp_path.resolve() / "new"


def test_a_taken_port_is_named_and_a_freed_one_is_usable_at_once():
    with Simulator(1, tls=False) as first:
        origin = first.bmcs["r1-n1"].origin
        port = int(origin.rpartition(":")[2])
        with pytest.raises(OSError, match=f"cannot listen on 127.0.0.1:{port} "):
            Simulator(1, port=port).__enter__()
    with Simulator(1, port=port, tls=False) as second:
        assert second.bmcs["r1-n1"].origin == origin
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", port))


@pytest.mark.parametrize(
    "options",
    [{"nodes": 0}, {"zones": 0}, {"port": 65_535}, {"latency_seconds": -1}, {"quirks": ["Q99"]}],
)
def test_bad_options_are_refused(options):
    with pytest.raises(ValueError, match=r"at least 1|do not fit|negative|no such quirk: Q99"):
        Simulator(**{"nodes": 2} | options)


def test_a_mistyped_fault_is_an_error():
    with pytest.raises(AttributeError):
        Simulator(1).bmcs["r1-n1"].unreachble = True


@pytest.mark.parametrize(("hard_limit", "output"), [(2048, "served"), (256, "ulimit -n")])
def test_the_open_file_limit_is_raised_or_explained(hard_limit, output):
    script = (
        "import resource; from rackspread.simulator.service import Simulator\n"
        f"resource.setrlimit(resource.RLIMIT_NOFILE, (128, {hard_limit}))\n"
        "with Simulator(500): print('served')"
    )
    ran = subprocess.run([sys.executable, "-Ic", script], capture_output=True, text=True)
    assert output in (ran.stdout or ran.stderr.splitlines()[-1])


def test_power_changes_after_its_delay_and_is_logged():
    with connected(power_delay_seconds=0.05) as (simulator, bmc, client):
        reset(client, "On")
        until(lambda: bmc.power == "On")
        reset(client, "ForceRestart")
        until(lambda: len(simulator.log.transitions()) == 3)
        changes = simulator.log.transitions("r1-n1")
        assert [change.after for change in changes] == ["On", "Off", "On"]
        assert changes[0].time - simulator.log.writes()[0].time >= 0.049
        assert simulator.log.resets("r1-n1") == ["On", "ForceRestart"]
        assert (bmc.boots, simulator.log.writes("r1-n2")) == (["Hdd", "Hdd"], [])


@pytest.mark.parametrize(
    ("fault", "kind"),
    [("ignores_power", "ForceOff"), ("ignores_graceful_shutdown", "GracefulShutdown")],
)
def test_an_ignored_command_is_accepted_and_does_nothing(fault, kind):
    with connected(powered_on=True) as (_, bmc, client):
        setattr(bmc, fault, True)
        assert (reset(client, kind), bmc.power) == (204, "On")


def test_a_start_can_fall_back_to_off():
    with connected(quirks=["Q11"], power_delay_seconds=0.01) as (simulator, bmc, client):
        bmc.fails_to_start = True
        reset(client, "On")
        until(lambda: bmc.power == "Off")
        assert [change.after for change in simulator.log.transitions()] == ["PoweringOn", "Off"]


@pytest.mark.parametrize(("after", "while_held"), [(False, "Off"), (True, "On")])
def test_a_hold_stops_one_request_at_its_step(after, while_held):
    with connected() as (simulator, bmc, client), ThreadPoolExecutor() as pool:
        with simulator.hold("r1-n1", reset="On", after=after) as hold:
            assert reset(client, "ForceOff") == 204
            status = pool.submit(reset, client, "On")
            assert hold.wait() == "r1-n1"
            assert client.get(SYSTEM).json()["PowerState"] == while_held
            assert not status.done()
        assert (status.result(), bmc.power, reset(client, "On")) == (204, "On", 204)


def test_a_held_request_lands_after_its_sender_has_gone():
    with connected() as (simulator, bmc, client):
        with simulator.hold(reset="On") as hold:
            client.get(SYSTEM)
            with pytest.raises(httpx.ReadTimeout):
                client.post(RESET, json={"ResetType": "On"}, timeout=httpx.Timeout(5, read=0.1))
            hold.wait()
            until(lambda: not bmc.connections)
        until(lambda: bmc.power == "On")
        assert simulator.log.resets() == ["On"]


def test_a_hold_that_catches_nothing_says_what_it_waited_for():
    with pytest.raises(TimeoutError, match="r1-n1 PATCH"):
        Simulator(1).hold("r1-n1", method="PATCH").wait(0)


def test_the_log_holds_no_password():
    with connected() as (simulator, bmc, client):
        login = {"UserName": bmc.username, "Password": bmc.password}
        assert client.post("/redfish/v1/SessionService/Sessions", json=login).status_code == 201
        client.post(f"{DRIVE}InsertMedia", json={"Image": f"http://me:{bmc.password}@host/a.iso"})
        assert len(simulator.log.requests()) == 2
        assert len(simulator.log.writes()) == 1
        assert bmc.password not in repr(simulator.log.requests())


def test_polling_pushes_no_write_out_of_the_log():
    log = Log(limit=3)
    for moment, method in enumerate(["POST"] + ["GET"] * 10):
        log.add(Request(moment, "r1-n1", method, SYSTEM, None, 200))
    assert [request.time for request in log.requests()] == [0, 8, 9, 10]


PXE = {"Boot": {"BootSourceOverrideTarget": "Pxe", "BootSourceOverrideEnabled": "Continuous"}}


@pytest.mark.parametrize(
    ("quirk", "method", "path", "body", "status"),
    [
        ("Q7", "POST", RESET, {"ResetType": "ForceRestart"}, 400),
        ("Q8", "POST", RESET, {"ResetType": "PowerCycle"}, 400),
        ("Q10", "POST", RESET, {"ResetType": "ForceRestart"}, 400),
        ("Q16", "PATCH", SYSTEM, PXE, 428),
        ("Q19", "PATCH", SYSTEM, PXE, 400),
        ("Q23", "PATCH", SYSTEM, PXE, 400),
        ("Q27", "POST", f"{DRIVE}InsertMedia", {"Image": "http://host/a"}, 400),
        ("Q28", "POST", f"{DRIVE}InsertMedia", {"Image": "http://host/a", "Inserted": True}, 400),
        ("Q29", "POST", f"{DRIVE}InsertMedia", {"Image": "http://host/a"}, 405),
        ("Q32", "POST", f"{DRIVE}EjectMedia", None, 415),
        ("Q32", "POST", f"{DRIVE}EjectMedia", {}, 400),
    ],
)
def test_a_quirk_trips_a_naive_client(quirk, method, path, body, status):
    with connected() as (_, bmc, client):
        bmc.quirks = [quirk]
        assert client.request(method, path, json=body).status_code == status
        bmc.quirks = []
        assert client.request(method, path, json=body).status_code == 204


def test_restarts_go_wrong_as_on_real_servers():
    with connected(powered_on=True, quirks=["Q13"]) as (_, bmc, client):
        assert (reset(client, "ForceRestart"), bmc.boots) == (204, [])
        bmc.quirks = ["Q14"]
        assert (reset(client, "GracefulRestart"), bmc.hard_stops) == (204, 1)


def test_three_bad_logins_lock_the_account():
    with connected(quirks=["Q35"]) as (_, _, client):
        for _ in range(3):
            assert client.get(SYSTEM).status_code == 200
            client.get(SYSTEM, auth=("admin", "wrong"))
        assert client.get(SYSTEM).status_code == 401


def test_the_manual_lists_every_quirk():
    page = (Path(__file__).parents[2] / "docs/reference/simulator.md").read_text()
    assert [name for name, text in QUIRKS.items() if f"| {name} | {text} |" not in page] == []
