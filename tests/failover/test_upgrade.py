"""Upgrading from schema 0001 keeps every fault and maintenance, and switches no server."""

import json
from pathlib import Path

import pytest
from compatibility import databases

from support.site import Site

STORED = Path(__file__).parent / "stored/0001"

# What that release left behind. Its audits would have shut down all four servers.
LEFT_BEHIND = {
    "r1-n1": "wanted = 'off', fault_code = 'power_timeout', fault_message = 'still on'",
    "r2-n1": "wanted = 'soft-off', fault_code = 'bmc_unreachable', fault_message = 'no answer'",
    "r3-n1": "wanted = 'off', fenced = true",
    "r4-n1": "wanted = 'off', maintenance = true, maintenance_reason = 'db-9 was replaced'",
}


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_faults_become_conditions_and_no_failed_stop_is_carried_out(
    kind, request, simulate, tmp_path
):
    if kind == "sqlite":
        database = databases.Sqlite(tmp_path)
    else:
        database = databases.Postgresql(request.getfixturevalue("postgres"))
    url = database.create((STORED / f"{kind}.sql").read_text(encoding="utf-8"))
    fleet = simulate(4, nodes_per_rack=1, powered_on=True)
    specs = dict(databases.execute(url, "SELECT name, CAST(spec AS TEXT) FROM nodes"))
    for server in fleet.manifests()[1:]:
        name = server["name"]
        spec = json.dumps({**json.loads(specs[name]), "bmc": server["bmc"]})
        change = f"UPDATE nodes SET spec = :spec, observed = 'on', {LEFT_BEHIND[name]}"
        databases.execute(url, f"{change} WHERE name = :name", spec=spec, name=name)

    with Site(tmp_path / "site", database_url=url) as site:
        api = site.api
        status = {node["name"]: node["status"] for node in api.list("nodes")}
        conditions = [[each["type"] for each in status[name]["conditions"]] for name in LEFT_BEHIND]
        assert conditions == [["power_timeout"], ["bmc_unreachable"], ["fenced"], []]
        assert status["r1-n1"]["fault"] == {"code": "power_timeout", "message": "still on"}
        assert [hold["reason"] for hold in status["r4-n1"]["holds"]] == ["db-9 was replaced"]
        assert api.status("machine-sets", "db")["available"] == 1

        api.post("maintenance", {"enabled": False, "nodes": ["r4-n1"]})
        for name in ("power", "placement", "power", "housekeeping"):
            api.audit(name)
            api.come_to_rest()
        assert api.status("machine-sets", "db")["available"] == 2
    assert fleet.log.writes() == []
