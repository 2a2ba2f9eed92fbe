"""What a reading of health writes, when it stops counting, and drivers that give none."""

import asyncio

import pytest
from sqlalchemy import select, update

from rackspread.control import views
from rackspread.control.manifests.apply import apply
from rackspread.control.nodes import inspection, power_draw, servicing
from rackspread.control.operations import triggers
from rackspread.drivers.health import Sensors
from rackspread.drivers.redfish.driver import RedfishDriver
from rackspread.models.health import Findings, HardwareProblem
from rackspread.models.parsing import parse_manifests
from rackspread.store import clusters, node_health, nodes, operations
from rackspread.store.db import schema
from rackspread.tasks import runner
from rackspread.tasks.engine import driver_pool
from rackspread.tasks.engine.runtime import Runtime

NODE = "r1-n1"


class Rig:
    """One enrolled server. Operations are run by hand."""

    def __init__(self, runtime, fleet):
        self.runtime, self.fleet, self.bmc = runtime, fleet, fleet.bmcs[NODE]
        self.do(lambda tx: apply(runtime.context, tx, parse_manifests(fleet.manifests())))

    def do(self, change):
        with self.runtime.database.write() as tx:
            change(tx)
        return [runner.run(self.runtime, self.read(operations.get, id)) for id in tx.recorded]

    def read(self, query, *arguments):
        with self.runtime.database.read() as tx:
            return query(tx, *arguments)

    def audit_power(self):
        assert self.do(lambda tx: triggers.survey(tx, [NODE]))[0].result["read"] == 1

    def audit_health(self):
        return self.do(lambda tx: triggers.survey_health(tx, [NODE]))[0].result

    def age(self, seconds):
        table = schema.node_health
        earlier = {name: table.c[name] - seconds for name in ("expires_at", "sensors_expire_at")}
        self.do(lambda tx: tx.run(update(table).values(earlier)))

    @property
    def health(self):
        return self.read(views.one, "Node", NODE).status.health

    @property
    def rows(self):
        return self.read(lambda tx: list(tx.run(select(schema.node_health))))

    @property
    def versions(self):
        generation = self.read(clusters.progress, "default").generation
        return self.read(nodes.get, NODE).revision, generation


@pytest.fixture
def rig(context, simulate):
    runtime = Runtime(context)
    yield Rig(runtime, simulate(1, powered_on=True))
    runtime.drivers.close()


def test_only_an_alarm_reaches_the_planner_and_nothing_revises_the_node(rig):
    rig.audit_power()
    (revision, generation), rows = rig.versions, rig.rows
    rig.audit_power()
    assert rig.rows == rows

    for rig.bmc.watts in (310, 320, 900):
        rig.audit_health()
        assert (rig.health.watts, rig.versions) == (rig.bmc.watts, (revision, generation))
    rig.bmc.fail("fan1")
    rig.audit_power()
    assert rig.versions == (revision, generation + 1)


def test_an_old_reading_is_unknown_everywhere_until_an_audit_renews_it(rig):
    rig.audit_health()
    rig.age(800)
    assert (rig.health.state, rig.health.watts) == ("ok", 300)
    assert [each.measured_watts for each in rig.read(power_draw.by_domain)] == [300, 300]

    rig.age(101)
    assert (rig.health.state, rig.health.watts) == ("unknown", None)
    assert (rig.read(node_health.counts), rig.read(power_draw.by_domain)) == ({"unknown": 1}, [])

    rig.audit_power()
    assert (rig.health.state, rig.health.watts) == ("ok", None)


def test_a_slow_reading_does_not_overwrite_a_later_one(rig, monkeypatch):
    rig.audit_power()
    read_sensors = RedfishDriver.read_sensors

    async def overtaken(driver, target, sources):
        found = await read_sensors(driver, target, sources)
        rig.bmc.fail("fan1")
        await asyncio.to_thread(rig.audit_power)
        return found

    monkeypatch.setattr(RedfishDriver, "read_sensors", overtaken)
    rig.audit_health()
    assert (rig.health.state, rig.health.watts) == ("critical", 300)


class FirstRelease:
    """Has only the methods that the first release asked of a driver."""

    def __init__(self, context):
        inner = RedfishDriver(context)
        self.read_power, self.inspect, self.close = inner.read_power, inner.inspect, inner.close


class AlwaysOff(RedfishDriver):
    async def read_power(self, target):
        return "off"


def test_a_driver_with_no_health_methods_works_as_before(rig, monkeypatch):
    monkeypatch.setattr(driver_pool, "load_driver", lambda name: FirstRelease)
    rig.audit_power()
    assert rig.audit_health() == {"read": 1, "failed": 0, "changed": 0}
    assert rig.do(lambda tx: inspection.inspect(tx, NODE))[0].state == "succeeded"
    (locate,) = rig.do(lambda tx: servicing.locate(tx, NODE, True))
    (log,) = rig.do(lambda tx: servicing.read_log(tx, NODE))

    assert locate.cause.message == "r1-n1: driver redfish cannot set a locator LED"
    assert log.cause.code == "bmc_unsupported"
    node = rig.read(nodes.get, NODE)
    assert (node.observed, node.fault_code, rig.health.state) == ("on", None, "unknown")


class Careless(FirstRelease):
    async def read_sensors(self, target, sources):
        problem = HardwareProblem(part="fan\x00", state="warning")
        health = Findings(state="warning", problems=[problem])
        return Sensors(watts=2**40, health=health, firmware={"bmc": "1.0\x00"})


def test_what_a_driver_reports_is_made_storable(rig, monkeypatch):
    monkeypatch.setattr(driver_pool, "load_driver", lambda name: Careless)
    rig.audit_health()
    found = rig.health
    assert (found.state, found.watts, found.firmware) == ("warning", None, {"bmc": "1.0\ufffd"})
    assert found.problems[0].part == "fan\ufffd"


def test_a_subclass_keeps_its_own_reading_of_power(rig, monkeypatch):
    monkeypatch.setattr(driver_pool, "load_driver", lambda name: AlwaysOff)
    rig.audit_power()
    assert rig.read(nodes.get, NODE).observed == "off"


def test_a_locator_request_is_bound_to_the_bmc_that_the_node_had(rig, simulate):
    other = simulate(1)
    moved = {**other.manifests()[1], "maintenance": True}

    def change(tx):
        servicing.locate(tx, NODE, True)
        apply(rig.runtime.context, tx, parse_manifests([moved]))

    assert rig.do(change)[0].state == "cancelled"
    assert other.log.writes() + rig.fleet.log.writes() == []
