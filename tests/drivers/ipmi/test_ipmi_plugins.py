"""What was stored or installed for a plugin named `ipmi` keeps working beside our driver."""

import json
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest
from compatibility import databases

from rackspread.drivers import registry
from rackspread.models.bmc import system_key
from support.site import Site

STORED = Path(__file__).parents[2] / "failover/stored/0001"


@pytest.mark.parametrize("order", [1, -1])
def test_a_plugin_of_the_same_name_wins(monkeypatch, order):
    values = ["rackspread_ipmi:IpmiDriver", "rackspread.drivers.ipmi.driver:IpmiDriver"]
    entries = [EntryPoint("ipmi", value, registry.GROUP) for value in values[::order]]
    monkeypatch.setattr(registry, "entry_points", lambda group: entries)
    assert registry._registered.__wrapped__()["ipmi"].value == values[0]


@pytest.mark.parametrize(
    "kind", ["sqlite", pytest.param("postgresql", marks=pytest.mark.integration)]
)
def test_an_upgrade_makes_port_623_the_same_system_as_no_port(request, tmp_path, kind):
    stored = {
        "r1-n1": ("ipmi://a.invalid:623", "a.invalid 623"),
        "r2-n1": ("ipmi://b.invalid:623", "b.invalid 623"),
        "r3-n1": ("ipmi://b.invalid", "b.invalid"),
        "r4-n1": ("https://c.invalid:623", "c.invalid 623"),
    }
    if kind == "sqlite":
        database = databases.Sqlite(tmp_path)
    else:
        database = databases.Postgresql(request.getfixturevalue("postgres"))
    url = database.create((STORED / f"{kind}.sql").read_text(encoding="utf-8"))
    specs = dict(databases.execute(url, "SELECT name, CAST(spec AS TEXT) FROM nodes"))
    for name, (address, origin) in stored.items():
        spec = json.loads(specs[name])
        spec["bmc"] |= {"driver": "ipmi", "address": address}
        change = "UPDATE nodes SET spec = :spec, bmc_origin = :at, bmc_path = '' WHERE name = :n"
        databases.execute(url, change, spec=json.dumps(spec), at=origin, n=name)

    Site(tmp_path / "site", database_url=url).run("migrate").check_returncode()

    origins = dict(databases.execute(url, "SELECT name, bmc_origin FROM nodes"))
    assert origins["r1-n1"] == system_key("ipmi://a.invalid:623").origin == "a.invalid"
    for name in ("r2-n1", "r3-n1", "r4-n1"):
        assert origins[name] == stored[name][1]
