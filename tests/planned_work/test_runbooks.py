"""The runbooks of planned work, as they are written."""

import re
import time

import pytest
from docs.pages import blocks

from support.manifests import WHOLE, machine_set
from support.planned_work import becomes, most_down_at_once, probing
from support.runbooks import follows
from support.scenarios import ONE_AT_A_TIME
from support.waiting import wait_for

pytestmark = pytest.mark.integration

OLD, NEW = (f"https://images.example.com/web-v{number}.iso" for number in (1, 2))


@follows("roll-out-an-image")
def test_roll_out_an_image(runbook, distributed, simulate, tmp_path):
    api, fleet = distributed.api, simulate(4, hosts=True, boot_seconds=0.5)
    api.run(*fleet.manifests(), WHOLE, machine_set("web", 4, boot={"image": OLD}))
    wait_for(lambda: all(host.is_serving for host in fleet.hosts.values()), "the hosts")
    [manifest] = blocks(runbook.text, "yaml")
    (tmp_path / "web.yaml").write_text(manifest.replace("8080", str(fleet.host_port)))
    look, try_one, roll_out, check = runbook.steps
    fleet.log.clear()
    began = time.time()

    assert len(re.findall(r"^reprovision +web-", runbook.run(distributed, look), re.M)) == 4
    assert fleet.log.writes() == []
    assert "rollout web: 4 done" in runbook.run(distributed, try_one, roll_out)
    assert "web" in runbook.run(distributed, check)
    status = api.status("machine-sets", "web")
    assert (status["available"], status["up_to_date"]) == (4, 4)

    assert [(bmc.boots, bmc.media) for bmc in fleet.bmcs.values()] == [(["Cd", "Cd"], NEW)] * 4
    assert most_down_at_once(fleet.hosts.values(), began) == 1


@follows("swap-a-pdu")
def test_swap_a_pdu(runbook, distributed, simulate, hook):
    api, fleet = distributed.api, simulate(3, hosts=True)
    credential, *nodes = fleet.manifests()
    for node, feed in zip(nodes, ("a1", ["a1", "a2"], "a2"), strict=True):
        node["labels"]["feed"] = feed
    guards = {"ready": probing(fleet), "hooks": ["ask"], "disruption": ONE_AT_A_TIME}
    api.run(credential, *nodes, WHOLE, hook.manifest(), machine_set(replicas=3, **guards))
    becomes(api, "up", "up", "up")
    look, begin, end, check = runbook.steps
    lost = fleet.bmcs["r1-n1"]

    assert re.search(r"keep.*r1-n2 +on one cord", runbook.run(distributed, look))
    said = runbook.run(distributed, begin)
    assert "1 server lost: r1-n1" in said
    assert "The lost servers are off" in said
    assert [bmc.power for bmc in fleet.bmcs.values()] == ["Off", "On", "On"]
    assert hook.heard("before_stop")["node"] == lost.name
    assert "1 server started" in runbook.run(distributed, end)

    becomes(api, "up", "up", "up")
    assert re.search(r"3/3 +0 +3", runbook.run(distributed, check))
    assert lost.hard_stops == 0


def test_a_rollout_is_paused_and_resumed_by_command(embedded, simulate):
    api, fleet = embedded.api, simulate(2, hosts=True, boot_seconds=3600)
    api.run(*fleet.manifests(), WHOLE, machine_set(replicas=2, ready=probing(fleet)))
    accepted = embedded.run("rollout", "db", "--reboot", "--yes", "--no-wait")
    id = accepted.stdout.split()[1]
    wait_for(lambda: any(len(bmc.boots) == 2 for bmc in fleet.bmcs.values()), "the first reboot")

    assert "rollout db is paused" in embedded.run("pause", id).stdout
    assert re.search("paused.*1 in progress", embedded.run("get", "operation", id).stdout, re.S)
    assert "rollout db is resumed" in embedded.run("resume", id).stdout
    assert not api.get("pause")["paused"]
    bad = embedded.run("outage", "start", "work", "rack=r1", "--until", "tomorrow")
    assert (bad.returncode, "neither a span" in bad.stderr) == (2, True)
