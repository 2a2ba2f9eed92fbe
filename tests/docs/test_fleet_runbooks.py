"""The runbooks about taking over a fleet and replacing a dead server work as written."""

import csv
import re

from docs.pages import blocks

from support.manifests import WHOLE, machine_set
from support.runbooks import follows
from support.scenarios import ONE_AT_A_TIME, acting_as, audit, availability


@follows("take-over-a-fleet")
def test_taking_over_a_fleet_writes_to_no_bmc(runbook, embedded, simulate, tmp_path):
    import_, enrol, adopt, end_maintenance, check = runbook.steps
    api, fleet = embedded.api, simulate(3, nodes_per_rack=1, powered_on=True)
    rows = list(csv.DictReader(blocks(runbook.text, "csv")[0].splitlines()))
    with (tmp_path / "servers.csv").open("w") as file:
        table = csv.DictWriter(file, rows[0])
        table.writeheader()
        table.writerows(row | {"bmc": fleet.bmcs[row["name"]].address} for row in rows)
    (tmp_path / "db.yaml").write_text(*blocks(runbook.text, "yaml"))

    runbook.run(embedded, import_, BMC_PASSWORD=fleet.password, BMC_CA_FILE=str(fleet.ca_file))
    assert len(re.findall(r"^r\d-n1 +on ", runbook.run(embedded, enrol), re.MULTILINE)) == 3
    runbook.run(embedded, adopt)
    assert availability(api) == ["unknown"] * 3
    runbook.run(embedded, end_maintenance)
    audit(api, "power", "placement")

    assert re.search(r"3/3 +0 +3.*r2 +db +1 +2", runbook.run(embedded, check), re.DOTALL)
    assert api.nodes_of("db") == {f"db-{n}": f"r{n + 1}-n1" for n in range(3)}
    fleet.bmcs["r1-n1"].power = "Off"
    audit(api, "power")
    assert fleet.log.writes() == []


@follows("replace-a-dead-server")
def test_replacing_a_dead_server_with_and_without_its_bmc(runbook, embedded, simulate):
    switch_off, replace, confirm_off, check, bring_back = runbook.steps
    api, fleet = embedded.api, simulate(3, nodes_per_rack=1)
    api.run(*fleet.manifests(), WHOLE, machine_set(disruption=ONE_AT_A_TIME))
    assert api.nodes_of("db") == {"db-0": "r1-n1"}

    with acting_as(embedded, "operator") as operator:
        token = {"RACKSPREAD_TOKEN": operator.http.headers["Authorization"].split()[1]}
        said = runbook.run(embedded, switch_off, replace, check, **token)
        assert re.search(r"db-0 +db +r2-n1 +running", said)
        assert api.get("nodes/r1-n1")["maintenance"]
        runbook.run(embedded, bring_back, **token)
        audit(api, "power")
        assert [bmc.power for bmc in fleet.bmcs.values()] == ["Off", "On", "Off"]

        unplugged = fleet.bmcs["r2-n1"]
        unplugged.power, unplugged.unreachable = "Off", True
        fleet.log.clear()
        said = runbook.run(embedded, confirm_off, check, **token)

    assert re.search(r"db-0 +db +r1-n1 +running", said)
    assert api.get("nodes/r2-n1")["maintenance"]
    assert fleet.log.writes("r2-n1") == []
