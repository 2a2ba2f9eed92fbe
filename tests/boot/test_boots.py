"""Which host gets a script, how long its token lives, and when its machine is available."""

import socket
from uuid import UUID

import httpx
import pytest

from support.booting import PASSWORD, Host, booting, profile
from support.manifests import PXE, WHOLE
from support.waiting import LOOPBACK, free_port, wait_for


def boot_of(api, machine="db-0"):
    status = api.status("machines", machine)
    return status["availability"], status["boot"]["state"], status["boot"]["step"]


def audit_until(api, event):
    def happened():
        api.audit("placement")
        return api.events(event)

    wait_for(happened, f"a {event} event")


@pytest.fixture
def host(hosts):
    return hosts["r1-n1"]


def test_a_boot_goes_from_script_to_report_and_then_the_disk(api, site, host):
    assert host.script() is None
    api.run(profile(), booting())
    assert host.bmc.boots == ["Pxe"]
    assert boot_of(api) == ("down", "booting", "started")

    script = host.script()
    files = f"{host.listener.base_url}/files"
    assert script.splitlines()[2:] == [
        f"kernel {files}/vmlinuz initrd=initrd0 ds=nocloud-net;s={host.seed_url}",
        f"initrd --name initrd0 {files}/initrd",
        "boot",
    ]
    assert host.script() == script
    assert host.fetch("missing").status_code == 404
    assert boot_of(api) == ("down", "booting", "script")

    assert host.fetch().text == host.fetch().text == f"db-0 on r1-n1: {PASSWORD}\n"
    assert boot_of(api) == ("down", "booting", "files")
    assert host.script() is None, "the installer's own reboot must not start it again"

    assert host.report().is_success
    assert boot_of(api) == ("up", "done", "reported")
    assert api.status("machine-sets", "db")["available"] == 1
    assert host.is_shut_out

    api.succeed("nodes/r1-n1/power", {"action": "reboot"})
    assert (host.bmc.boots, host.script()) == (["Pxe", "Hdd"], None)
    assert boot_of(api) == ("up", "done", "reported")
    assert len(api.events("machine.booted")) == 1
    everything = [api.events(), api.list("operations"), api.list("machines"), host.fetch().text]
    assert host.token[16:] not in str(everything) + site.output
    assert PASSWORD not in str(everything) + site.output


def test_a_token_opens_only_its_own_machine(api, hosts):
    api.run(profile(), booting(2))
    first, second = (hosts[node] for node in api.nodes_of("db").values())
    first.script(), second.script()

    assert second.fetch().text.startswith(f"db-1 on {second.bmc.name}")
    assert first.report().is_success
    assert (boot_of(api, "db-0")[0], boot_of(api, "db-1")[0]) == ("up", "down")
    second.seed_url = second.seed_url.replace(second.token[16:], first.token[16:])
    assert second.is_shut_out


def test_a_host_is_known_by_mac_serial_or_uuid_unless_in_doubt(api, simulator, hosts, host):
    _, first, second, third = simulator.manifests()
    api.apply({**third, "labels": {"serial": "0123456789"}})
    for node in (first, second):
        api.succeed(f"nodes/{node['name']}/inspect")
    api.run(profile(), booting(2, selector={"node": ["r1-n1", "r1-n3"]}))
    bmc, other, stranger = host.bmc, hosts["r1-n2"].bmc, "02:00:00:00:00:99"

    assert host.script(mac=bmc.macs[1].upper())
    assert host.script(mac=stranger, serial=f" {bmc.serial.lower()}")
    assert host.script(uuid=bmc.uuid.upper())
    assert host.script(uuid=str(UUID(bytes=UUID(bmc.uuid).bytes_le)))
    for names in (
        {"mac": stranger},
        {"mac": "", "serial": "", "uuid": ""},
        {"mac": "nonsense", "serial": "\x00", "uuid": "nonsense"},
        {"mac": stranger, "serial": "0123456789"},
        {"mac": other.macs[0], "serial": bmc.serial},
        {"mac": bmc.macs[0], "uuid": other.uuid},
        {"serial": bmc.serial, "uuid": str(UUID(int=7))},
    ):
        assert host.script(**names) is None, names
    api.apply({**third, "labels": {"serial": "CHASSIS-7"}})
    assert hosts["r1-n3"].script(serial="CHASSIS-7")
    assert host.script(mac=stranger, serial="CHASSIS-7", uuid=str(UUID(int=7))) is None
    api.apply({**second, "macs": bmc.macs})
    assert host.script() is None
    assert host.script(mac=bmc.macs[0], uuid=bmc.uuid)


@pytest.mark.parametrize("always", [False, True])
def test_an_adopted_server_boots_its_disk_until_it_is_rolled_out(api, host, always):
    host.bmc.power = "On"
    api.audit("power")
    api.run(profile(), booting(always=always, adopt={"db-0": "r1-n1"}))
    assert host.script() is None
    status = api.status("machines", "db-0")
    assert (status["availability"], status["boot"], status["up_to_date"]) == ("up", None, False)

    api.succeed("machines/db-0/reprovision")
    assert host.script()


@pytest.mark.parametrize(
    ("step", "said"),
    [("started", "did not fetch its script"), ("script", "no file"), ("files", "did not report")],
)
def test_a_boot_that_stalls_fails_naming_its_step(api, host, step, said):
    # Its clock stands still in maintenance, so the host has time for its steps.
    api.run(profile(), booting())
    api.post("maintenance", {"nodes": ["r1-n1"], "enabled": True})
    api.apply(profile(timeout_seconds=0.01))
    api.succeed("machines/db-0/reprovision")
    if step != "started":
        assert host.script()
    if step == "files":
        assert host.fetch().is_success
    api.post("maintenance", {"nodes": ["r1-n1"], "enabled": False})

    wait_for(lambda: boot_of(api) == ("down", "failed", step), "the boot to fail")
    status = api.status("machines", "db-0")
    assert status["error"]["code"] == "boot_stalled"
    assert said in status["error"]["message"]
    assert host.script() is None
    assert step == "started" or host.is_shut_out
    api.audit("placement"), api.audit("placement")
    assert [each["data"]["step"] for each in api.events("machine.boot.failed")] == [step]
    assert api.events("machineset.degraded")

    api.post("machines/db-0/ready")
    assert boot_of(api) == ("up", "done", "reported")
    assert api.status("machines", "db-0")["up_to_date"] == (step != "started")


def test_a_plain_reboot_withdraws_the_script_but_the_host_may_still_report(api, host):
    api.run(profile(), booting())
    assert host.script()
    api.succeed("nodes/r1-n1/power", {"action": "reboot"})

    assert host.script() is None
    assert host.report().is_success
    assert boot_of(api)[0] == "up"


def test_a_plain_reboot_before_the_script_fails_the_boot_at_once(api, host):
    api.run(profile(), booting())
    assert "has yet to fetch" in api.refused("POST", "machines/db-0/ready")["detail"]
    api.succeed("nodes/r1-n1/power", {"action": "reboot"})

    assert (host.script(), boot_of(api)) == (None, ("down", "failed", "started"))
    [event] = api.events("machine.boot.failed")
    assert "restarted" in event["data"]["error"]["message"]


def test_a_hung_diskless_host_whose_reboot_stalls_is_fenced(api, simulator, host):
    api.apply({**simulator.manifests()[1], "host": LOOPBACK})
    with socket.create_server((LOOPBACK, 0)) as service:
        ready = {"port": service.getsockname()[1], "period_seconds": 0.05, "timeout_seconds": 0.2}
        api.run(profile(), booting(always=True, ready=ready, remediate=True))
        host.install()
        wait_for(lambda: boot_of(api)[0] == "up", "its probe to pass")
    api.apply(profile(timeout_seconds=0.01))

    audit_until(api, "node.fenced")
    assert simulator.log.resets("r1-n1") == ["On", "GracefulShutdown", "On", "ForceOff"]


def test_a_reprovision_has_a_new_token_once_the_old_system_is_off(api, simulator, host):
    api.run(profile(), booting())
    host.script()
    host.fetch()
    old_url, old_instance = host.seed_url, host.fetch("meta-data").json()["instance-id"]
    with simulator.hold("r1-n1", reset="GracefulShutdown") as hold:
        operation = api.post("machines/db-0/reprovision")
        hold.wait()
        assert host.script() is None
    assert api.ended(operation)["state"] == "succeeded"

    assert host.is_shut_out
    assert host.script()
    assert host.seed_url != old_url
    assert host.fetch("meta-data").json()["instance-id"] != old_instance

    api.apply(booting(boot=PXE))
    api.succeed("machines/db-0/reprovision")
    assert (host.script(), host.is_shut_out) == (None, True)
    assert api.status("machines", "db-0")["availability"] == "up"
    api.delete("boot-profiles/linux")


def test_always_gives_each_boot_a_token_of_its_own(api, host):
    api.run(profile(), booting(always=True, ready={"report": True}))
    host.install()
    tokens = {host.token}

    api.succeed("nodes/r1-n1/power", {"action": "reboot"})
    assert boot_of(api) == ("down", "booting", "started")
    host.install()
    tokens.add(host.token)
    assert boot_of(api)[0] == "up"

    host.bmc.restart()
    assert host.script()
    assert boot_of(api) == ("down", "booting", "script")
    host.install()
    assert (len(tokens | {host.token}), host.bmc.boots) == (3, ["Pxe"] * 3)
    assert boot_of(api)[0] == "up"


def test_a_set_that_wants_reports_wants_one_after_a_plain_reboot_too(api, host):
    api.run(profile(), booting(ready={"report": True}))
    host.install()
    assert boot_of(api)[0] == "up"
    api.succeed("nodes/r1-n1/power", {"action": "reboot"})
    assert boot_of(api) == ("down", "done", "reported")
    assert api.post("machines/db-0/ready")["status"]["availability"] == "up"


def test_a_report_counts_though_it_comes_before_the_bmcs_reply(api, simulator, host):
    with simulator.hold("r1-n1", reset="On", after=True) as hold:
        api.apply(profile(), booting(ready={"report": True}))
        hold.wait()
        host.install()
    api.settled("db")
    assert boot_of(api) == ("up", "done", "reported")


def test_a_system_that_cannot_report_is_done_once_it_has_its_files(api, host):
    api.run(profile(reports=False), booting())
    host.script()
    assert boot_of(api)[0] == "down"
    assert host.fetch().is_success
    assert boot_of(api) == ("up", "done", "files")
    assert (host.fetch().is_success, host.script()) == (True, None)
    assert "phone_home" not in host.fetch("vendor-data").text


def test_a_probe_counts_only_once_the_boot_is_done(api, site, simulator, host):
    api.apply({**simulator.manifests()[1], "host": LOOPBACK})
    ready = {"port": site.port, "period_seconds": 0.05}
    other = booting(boot=PXE, ready=ready, selector={"node": "r1-n2"}) | {"name": "web"}
    api.apply({**simulator.manifests()[2], "host": LOOPBACK})
    api.run(profile(reports=False), booting(ready=ready))
    host.script()
    api.run(other)
    assert api.wait_for_event("machine.ready")["subject"] == "web-0"
    assert boot_of(api) == ("down", "booting", "script")

    host.fetch()
    wait_for(lambda: boot_of(api) == ("up", "done", "files"), "its probe to pass")
    assert [each["subject"] for each in api.events("machine.ready")] == ["web-0", "db-0"]


def test_a_released_machines_token_is_dead_before_its_server_is_off(api, simulator, host):
    api.run(profile(), booting(always=True))
    host.script()
    with simulator.hold("r1-n1", reset="GracefulShutdown") as hold:
        api.delete("machines/db-0")
        hold.wait()
        assert (host.script(), host.is_shut_out) == (None, True)
    api.come_to_rest()

    old_url = host.seed_url
    api.succeed("machine-sets/db/scale", {"replicas": 1})
    api.settled("db")
    assert host.is_shut_out
    assert host.script()
    assert host.seed_url != old_url


@pytest.mark.parametrize("kind", ["start", "reprovision"])
def test_a_cancel_ends_the_boot(api, simulator, host, kind):
    if kind == "reprovision":
        api.run(profile(), booting())
        host.install()
    with simulator.hold("r1-n1", reset="On", after=True) as hold:
        api.apply(profile(), booting()) if kind == "start" else api.post(
            "machines/db-0/reprovision"
        )
        hold.wait()
        assert host.script()
        [operation] = {each["id"] for each in api.open_operations() if each["type"] == kind}
        api.post(f"operations/{operation}/cancel")
    assert api.ended(operation)["state"] == "cancelled"

    assert (host.script(), host.is_shut_out) == (None, True)
    assert api.status("machines", "db-0")["availability"] == "down"
    with simulator.hold("r1-n1", reset="GracefulShutdown") as hold:
        again = api.post("machines/db-0/reprovision")
        hold.wait()
        assert (host.script(), host.is_shut_out) == (None, True)
    assert len(api.events("machine.boot.failed")) == 1
    assert api.ended(again)["state"] == "succeeded"
    host.install()
    assert boot_of(api)[0] == "up"


def test_a_move_keeps_the_old_server_until_the_new_one_reports(api, hosts, host):
    api.run(profile(), booting(selector={"node": ["r1-n1", "r1-n2"]}))
    old = hosts[api.nodes_of("db")["db-0"]]
    new = hosts["r1-n2" if old is host else "r1-n1"]
    old.script()
    move = api.post("machines/db-0/move", {"to": new.bmc.name})
    wait_for(new.script, "the new server's script")
    wait_for(lambda: api.status("machines", "db-0")["phase"] == "running", "its start")

    assert old.report().is_success
    assert (boot_of(api), old.bmc.power) == (("down", "booting", "script"), "On")
    new.install()
    assert api.ended(move)["state"] == "succeeded"
    assert (boot_of(api)[0], old.bmc.power, old.script()) == ("up", "Off", None)


def test_a_move_is_rolled_back_if_its_boot_fails(api, hosts, host):
    api.run(profile(), booting())
    host.install()
    api.apply(profile(timeout_seconds=0.2), booting(selector={"node": ["r1-n1", "r1-n2"]}))

    move = api.post("machines/db-0/move", {"to": "r1-n2"})
    audit_until(api, "machine.boot.failed")
    assert api.ended(move)["state"] == "failed"
    api.come_to_rest()
    assert (api.nodes_of("db"), boot_of(api)[0]) == ({"db-0": "r1-n1"}, "up")


def test_a_rollout_boots_an_edited_profile_one_report_at_a_time(api, hosts):
    api.run(profile(), booting(2))
    first, second = (hosts[node] for node in api.nodes_of("db").values())
    first.install(), second.install()
    assert api.status("machine-sets", "db")["up_to_date"] == 2
    api.apply(profile(files={"user-data": "version 2"}))
    assert api.status("machine-sets", "db")["up_to_date"] == 0
    assert first.script() is None

    rollout = api.post("machine-sets/db/rollout", {"action": "reprovision"})
    for host in (first, second):
        wait_for(host.script, "its turn")
        assert host.fetch().text == "version 2"
        assert host is second or second.bmc.boots == ["Pxe"]
        host.report()
    assert api.ended(rollout)["state"] == "succeeded"
    assert api.status("machine-sets", "db")["up_to_date"] == 2


def test_a_rollout_halts_at_a_boot_that_fails_and_goes_on_once_it_is_mended(api, hosts):
    api.run(profile(), booting(2))
    first, second = (hosts[node] for node in api.nodes_of("db").values())
    first.install(), second.install()
    api.apply(profile(args="{{ labels.missing }}"))
    rollout = api.post("machine-sets/db/rollout", {"action": "reprovision"})
    wait_for(lambda: first.bmc.boots[1:], "its start")
    assert first.script() is None

    error = api.ended(rollout)["error"]
    assert "db-0" in error["message"]
    assert second.bmc.boots == ["Pxe"]
    assert api.status("machine-sets", "db")["up_to_date"] == 0

    api.apply(profile())
    rollout = api.post("machine-sets/db/rollout", {"action": "reprovision"})
    for host in (first, second):
        wait_for(host.script, "its turn")
        host.report()
    assert api.ended(rollout)["state"] == "succeeded"


@pytest.mark.integration
@pytest.mark.parametrize("site", ["distributed"], indirect=True)
def test_the_token_outlives_a_worker_that_is_killed_mid_start(api, site, simulator, host):
    # The BMC goes on reading Off, so the next worker asks for the start again.
    host.bmc.ignores_power = True
    with simulator.hold("r1-n1", reset="On", after=True) as hold:
        api.apply(profile(), booting())
        hold.wait()
        script = host.script()
        site.workers[-1].kill()
    host.bmc.ignores_power = False
    site.start_worker()
    api.settled("db")

    assert simulator.log.resets("r1-n1") == ["On", "On"]
    assert script
    assert host.script() == script
    host.install()
    assert boot_of(api)[0] == "up"


@pytest.mark.integration
def test_a_restored_boot_keeps_its_token_but_offers_no_script(own_site, simulate, tmp_path):
    port, simulator = free_port(), simulate(2)
    first = own_site(boot_port=port)
    late = booting(selector={"node": "r1-n2"}) | {"name": "web"}
    first.api.run(*simulator.manifests(), WHOLE, profile(), booting(), late)
    simulator.bmcs["r1-n1"].fail("fan1")
    first.api.audit("health")
    first.api.come_to_rest()
    health = first.api.status("nodes", "r1-n1")["health"]
    log = first.api.get("nodes/r1-n1/hardware-log")
    assert (health["state"], len(log["entries"])) == ("critical", 1)
    with httpx.Client(base_url=f"http://{LOOPBACK}:{port}", trust_env=False) as listener:
        host = Host(listener, simulator.bmcs["r1-n1"])
        assert host.script()
        assert first.run("backup", tmp_path / "backup").returncode == 0
        first.server.terminate()
        assert first.run("restore", tmp_path / "backup", data_dir=tmp_path / "new").returncode == 0
        first.start_server(data_dir=tmp_path / "new")

        assert host.script() is None
        assert PASSWORD in host.fetch().text
        assert host.report().is_success
    assert boot_of(first.api)[0] == "up"
    assert first.api.post("machines/web-0/ready")["status"]["availability"] == "up"
    assert first.api.status("nodes", "r1-n1")["health"] == health
    assert first.api.get("nodes/r1-n1/hardware-log") == log
