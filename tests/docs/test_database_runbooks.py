"""Backups, restores and upgrades work as written, and switch no server before `resume`."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from docs.pages import blocks, page

from support.api import Api
from support.manifests import WHOLE, machine_set, node
from support.runbooks import follows, shell
from support.site import Site
from support.waiting import wait_for

pytestmark = pytest.mark.integration

BACK_UP, RESTORE, *_ = blocks(page("back-up-and-restore"), "sh")
AUDITS = ("power", "placement", "housekeeping")


@pytest.fixture
def urls(request):
    def make(distributed):
        if not distributed:
            return {}
        return {
            "database_url": request.getfixturevalue("postgres").create_database(),
            "broker_url": request.getfixturevalue("rabbitmq").create_vhost(),
        }

    return make


@pytest.mark.parametrize("distributed", [False, True])
@follows("back-up-and-restore")
def test_a_restored_site_reads_but_writes_to_no_bmc_until_resume(
    distributed, runbook, own_site, urls, simulate, tmp_path
):
    back_up, restore, look, resume, check = runbook.steps
    fleet = simulate(6, nodes_per_rack=1)
    old = own_site(**urls(distributed), workers=1)
    old.api.run(
        *fleet.manifests(),
        WHOLE,
        machine_set("db", selector={"rack": "r1"}),
        machine_set("web", selector={"rack": ["r2", "r3"]}, remediate=True),
    )
    web = old.api.nodes_of("web")["web-0"]
    for name in ("r4-n1", "r6-n1"):
        old.api.succeed(f"nodes/{name}/power", {"action": "on"})
    with fleet.hold("r4-n1", method="GET") as first, fleet.hold("r5-n1", method="GET") as second:
        running = old.api.power("r4-n1", "off")
        first.wait()
        queued = old.api.power("r4-n1", "on")
        old.api.apply(machine_set("late", selector={"rack": "r5"}))
        second.wait()
        runbook.run(old, back_up)
    old.api.come_to_rest()
    for process in old.processes:
        process.terminate()
    for name in ("r1-n1", web, "r5-n1", "r6-n1"):
        fleet.bmcs[name].power = "Off"
    fleet.log.clear()

    new = Site(tmp_path / "new", **urls(distributed), workers=1, remediate_after_seconds=0.01)
    assert "Automation is paused" in runbook.run(new, restore)
    with new:
        api = new.api
        preview = runbook.run(new, look)
        for name in AUDITS * 2:
            api.audit(name)

        def is_waiting(operation):
            return "resumed" in (api.get(f"operations/{operation['id']}")["waiting_for"] or "")

        [start] = [each for each in api.list("operations") if each["target"] == "r5-n1"]
        wait_for(lambda: is_waiting(running) and is_waiting(start), "the stored work to wait")
        seen = {each["name"]: each["status"]["power"]["observed"] for each in api.list("nodes")}
        assert seen == {name: bmc.power.lower() for name, bmc in fleet.bmcs.items()}
        assert fleet.log.writes() == []
        assert api.nodes_of("web") == {"web-0": web}
        assert "r1-n1" in preview

        for stale in (queued, running):
            api.post(f"operations/{stale['id']}/cancel")
            assert api.ended(stale)["state"] == "cancelled"
        api.succeed("nodes/r6-n1/power", {"action": "off"})
        api.succeed(f"nodes/{web}/power", {"action": "on"})
        assert (fleet.log.resets(), fleet.log.resets(web)) == (["On"], ["On"])

        runbook.run(new, resume)
        api.audit("power")
        api.come_to_rest()
        switched = {name: resets for name in fleet.bmcs if (resets := fleet.log.resets(name))}
        assert switched == {"r1-n1": ["On"], web: ["On"], "r5-n1": ["On"]}
        assert runbook.run(new, check).count("1/1") == 3
        assert "Traceback" not in new.output


@follows("move-to-postgresql")
def test_embedded_moves_to_postgresql_with_its_data_tokens_and_passwords(
    runbook, own_site, urls, simulate
):
    copy, resume, check = runbook.steps
    fleet, target = simulate(2), urls(True)
    old = own_site(admin_token=None, secret_key=None)
    data = old.settings["data_dir"]
    token, key = ((data / name).read_text().strip() for name in ("admin-token", "secret-key"))
    api = Api(old.url, token)
    api.run(*fleet.manifests(), WHOLE, machine_set())
    operator = api.post("tokens", {"name": "ci", "role": "operator"})["token"]
    before = {name: api.list(name) for name in ("nodes", "machines", "machine-sets")}
    events = api.list("events")
    api.close()
    old.server.terminate()
    fleet.log.clear()

    given = {name.upper(): url for name, url in target.items()}
    runbook.run(old, copy, DATA_DIR=str(data), **given)

    new = own_site(**target, workers=1, secret_key=key)
    assert {name: new.api.list(name) for name in before} == before
    assert new.workers[0].name in runbook.run(new, resume, check)
    assert fleet.log.writes() == []
    assert new.run("scale", "db", 2, token=operator).returncode == 0
    assert fleet.log.resets() == ["On"]
    now = new.api.list("events")
    assert now[: len(events)] == events
    assert [each["sequence"] for each in now] == list(range(1, len(now) + 1))


@follows("upgrade")
def test_an_upgrade_keeps_the_fleet_and_switches_no_server(runbook, own_site, simulate, tmp_path):
    """tests/compatibility has the migrations from earlier releases."""
    back_up, migrate, check = runbook.steps
    site, fleet = own_site(), simulate(1)
    site.api.run(*fleet.manifests(), WHOLE, machine_set())
    site.server.terminate()
    fleet.log.clear()

    runbook.run(site, back_up, migrate)
    worker = site.start_server().name

    said = runbook.run(site, check)
    assert worker in said
    assert "1/1" in said
    assert (tmp_path / "before.backup").is_file()
    assert fleet.log.writes() == []


def test_a_backup_under_load_has_each_change_whole_or_not_at_all(site, own_site, tmp_path):
    def load():
        for number in range(300):
            if backing_up.done():
                break
            flavor = {"kind": "Flavor", "name": f"n{number}"}
            site.api.apply(flavor, node(f"n{number}"))
            yield number

    site.api.apply({"kind": "Flavor", "name": "first"}, node("first"))
    with ThreadPoolExecutor(1) as pool:
        backing_up = pool.submit(shell, site, BACK_UP, tmp_path)
        applied = list(load())
    backing_up.result()

    new = Site(tmp_path / "new")
    shell(new, RESTORE, tmp_path)
    with new:
        nodes, flavors = ({each["name"] for each in new.api.list(c)} for c in ("nodes", "flavors"))
    assert nodes == flavors
    assert 1 < len(nodes) <= len(applied) + 1
