"""Pausing, adopting and holding, as an operator types them."""

import pytest

from support.manifests import machine_set


@pytest.fixture(autouse=True)
def _resumed(api):
    yield
    api.post("resume")


def test_resume_reads_the_fleet_lists_what_it_would_switch_and_asks(cli, api, fleet):
    api.run(machine_set("db", 1, selector={"node": "r1-n1"}))
    assert "is paused" in cli("pause", "--reason", "network work").stdout
    assert "already paused" in cli("pause").stdout
    cli("apply", "--no-wait", "-f", cli.file(machine_set("web", 1, selector={"node": "r2-n1"})))
    fleet.bmcs["r1-n1"].power = "Off"
    fleet.log.clear()

    asked = cli("resume", status=2).stderr
    rows = [line.split()[:3] for line in asked.splitlines()]
    assert ["on", "-", "r1-n1"] in rows
    assert ["place", "web-0", "r2-n1"] in rows
    assert "--yes" in asked
    assert (api.get("pause")["reason"], fleet.log.writes()) == ("network work", [])

    cli("resume", "--yes")
    api.settled("web")
    api.come_to_rest()
    assert sorted(write.node for write in fleet.log.writes()) == ["r1-n1", "r2-n1"]
    assert "was not paused" in cli("resume").stdout


def test_adopt_takes_machine_names_and_a_selector_that_can_be_repeated(cli, api, fleet):
    api.run(machine_set("db", 0))
    assert cli.rows("adopt", "db", "db-7=r3-n2")[1] == ["db-7", "r3-n2"]
    for _ in range(2):
        cli("adopt", "db", "-l", "rack=r1")
    assert api.nodes_of("db") == {"db-0": "r1-n1", "db-1": "r1-n2", "db-7": "r3-n2"}

    assert "not a machine of db" in cli("adopt", "db", "web-0=r2-n1", status=2).stderr
    assert "two nodes" in cli("adopt", "db", "db-2=r2-n1", "db-2=r2-n2", status=2).stderr
    assert "name some nodes" in cli("adopt", "db", status=2).stderr
    assert fleet.log.writes() == []


@pytest.mark.parametrize("output", ["yaml", "json"])
@pytest.mark.parametrize("what", [["nodes"], ["node", "r1-n1"]], ids=" ".join)
def test_applying_what_get_printed_ends_no_later_hold(cli, api, fleet, output, what):
    printed = cli("get", *what, "-o", output).stdout
    assert ("maintenance: false" in printed, '"maintenance": false' in printed) == (
        False,
        output == "json",
    )
    cli("maintenance", "on", "r1-n1", "--reason", "bad DIMM")
    cli("apply", "-f", "-", stdin=printed)
    assert "bad DIMM (by admin" in cli("get", "node", "r1-n1").stdout
    assert "bad DIMM" in cli("maintenance", "off", "r1-n1").stderr


def test_replace_warns_when_the_server_said_to_be_off_is_on(cli, api, fleet):
    api.run(machine_set("db", 1))
    assert "shows On" in cli("replace", "db-0", "--confirm-off").stderr


def test_tables_show_what_is_available(cli, api, fleet):
    api.run(machine_set("db", 2, selector={"rack": "r1"}))
    cli("power", "off", "r1-n1")
    assert cli.rows("get", "machine-sets")[1][:5] == ["db", "whole", "2/2", "0", "1"]
    assert [row[6] for row in cli.rows("get", "machines")[1:]] == ["down", "up"]
