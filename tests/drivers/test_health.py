"""Health, draw, the hardware log and the locator, on the simulator and on recorded replies."""

import json
from pathlib import Path

import pytest
from aiohttp import web

from rackspread.drivers.base import BmcError, Unsupported

CAPTURES = Path(__file__).resolve().parents[3] / "shared/data/captures"
SYSTEM, CHASSIS = "/redfish/v1/Systems/1", "/redfish/v1/Chassis/1"
ENTRIES = f"{SYSTEM}/LogServices/SEL/Entries"

pytestmark = pytest.mark.anyio

# The failing parts, watts, redundancy, BMC firmware, and the newest entry of the hardware log.
RECORDED = {
    "dell-poweredge-r750": ([], 614, None, "6.00.30.00", "1024"),
    "hpe-proliant-dl385-gen10plus-v2": (["storage"], 531, True, "iLO 5 v2.72", "5"),
    "lenovo-thinksystem-sr670-v2": ([], 708, True, "TGBT42S 2.83 2023-07-05", None),
    "nvidia-dgx-h100": ([], 1950, True, "23.11.20", "75"),
    "nvidia-gb200-nvl": ([], 1073, None, "GB200Nvl-24.12-8", "1014"),
    "supermicro-sys-821ge-tnhr": ([], 2161, True, "11.01.01", "82"),
}


class Counted(dict):
    """Documents that note each request for one."""

    def __init__(self, documents):
        super().__init__(documents)
        self.asked = []

    def get(self, path, default=None):
        self.asked.append(path)
        return super().get(path, default)


def link(path):
    return {"@odata.id": path}


def server(system=(), chassis=(), **others):
    """A running server's documents. `others` are under its chassis."""
    own = {"PowerState": "On", "Links": {"Chassis": [link(CHASSIS)]}, **dict(system)}
    links = {name: link(f"{CHASSIS}/{name}") for name in others}
    documents = {f"{CHASSIS}/{name}": document for name, document in others.items()}
    return {
        "/redfish/v1": {"Systems": link("/redfish/v1/Systems")},
        "/redfish/v1/Systems": {"Members": [link(SYSTEM)]},
        SYSTEM: own,
        CHASSIS: {"Id": "1", **links, **dict(chassis)},
        **documents,
    }


def with_log(pages):
    service = f"{SYSTEM}/LogServices/SEL"
    return server({"LogServices": link(f"{SYSTEM}/LogServices")}) | {
        f"{SYSTEM}/LogServices": {"Members": [link(service)]},
        service: {"Entries": link(ENTRIES)},
        **pages,
    }


def drawing(watts):
    return {"PowerControl": [{"PowerConsumedWatts": watts}]}


def parts(findings):
    return [(problem.part, problem.state) for problem in findings.problems]


async def status(rig):
    return await rig.driver.read_status(rig.target)


async def sensors(rig, sources=None):
    return await rig.driver.read_sensors(rig.target, sources)


async def locate(rig, lit):
    await rig.driver.set_locator(rig.target, lit, rig.guard)


@pytest.mark.skipif(
    not (CAPTURES / "health").is_dir(), reason="the vendor captures are not beside this checkout"
)
@pytest.mark.parametrize("name", RECORDED)
async def test_each_recording_gives_its_state_draw_and_log(replay, name):
    failing, watts, redundant, firmware, newest = RECORDED[name]
    base, more = (json.loads((CAPTURES / d / f"{name}.json").read_text()) for d in ("", "health"))
    rig = await replay(documents := Counted(base | more))
    await rig.read()

    documents.asked.clear()
    found = await status(rig)
    assert len(documents.asked) == 1
    assert found.health.state == ("critical" if failing else "ok")
    assert [problem.part for problem in found.health.problems] == failing
    assert (found.power, found.locator) == ("on", False)

    documents.asked.clear()
    searched = await sensors(rig)
    assert len(documents.asked) <= 16
    assert (searched.watts, searched.redundant_power) == (watts, redundant)
    assert (searched.firmware["bmc"], searched.health.problems) == (firmware, [])

    documents.asked.clear()
    assert await sensors(rig, searched.sources) == searched
    assert len(documents.asked) <= 5

    entries = await rig.driver.read_log(rig.target, 3)
    assert [entry.id for entry in entries[:1]] == ([newest] if newest else [])
    assert len(entries) == (3 if newest else 0)
    assert rig.writes == []


@pytest.mark.parametrize(
    ("reported", "state"),
    [
        ({"Health": "Critical", "HealthRollup": "OK"}, "critical"),
        ({"Health": "OK", "HealthRollup": "Warning"}, "warning"),
        ({"Health": None, "HealthRollup": "OK"}, "ok"),
        ({"Health": "Unknown"}, "unknown"),
        ({"Health": ["OK"], "Conditions": [7]}, "unknown"),
        ("OK", "unknown"),
        (None, "unknown"),
    ],
)
async def test_the_state_is_the_worst_that_is_said_and_silence_is_not_ok(replay, reported, state):
    found = (await status(await replay(server({"Status": reported}), SYSTEM))).health
    assert found.state == state
    assert parts(found) == ([] if state in ("ok", "unknown") else [("system", state)])


async def test_a_failed_part_is_named_and_logged(simulate):
    rig = simulate()
    rig.bmc.fail("fan2", "Warning")
    rig.bmc.fail("disk1", message=f"login admin:{rig.password}\x1b[2J")

    found = (await status(rig)).health
    assert (found.state, parts(found)) == ("critical", [("fan2", "warning"), ("disk1", "critical")])
    newest, older = await rig.driver.read_log(rig.target, 10)
    assert (newest.severity, newest.message) == ("critical", "login admin:*** [2J")
    assert older.message == "fan2 has failed"


async def test_a_failed_supply_ends_redundancy(simulate):
    rig = simulate()
    before = await sensors(rig)
    rig.bmc.failed_supplies = {2}
    after = await sensors(rig, before.sources)
    assert (before.redundant_power, after.redundant_power) == (True, False)
    assert parts(after.health) == [("power supply 2", "warning"), ("power supplies", "warning")]


async def test_a_power_subsystem_names_its_failed_supply(replay):
    bays = f"{CHASSIS}/PowerSubsystem/PowerSupplies"
    subsystem = {"Status": {"Health": "Critical"}, "PowerSupplies": link(bays)}
    documents = server(PowerSubsystem=subsystem) | {
        bays: {"Members": [link(f"{bays}/a"), link(f"{bays}/b")]},
        f"{bays}/a": {"Status": {"Health": "Critical", "State": "Absent"}},
        f"{bays}/b": {"Status": {"Health": "Critical"}},
    }
    found = await sensors(await replay(documents, SYSTEM))
    assert parts(found.health) == [("power supply 2", "critical")]


async def test_a_chassis_that_is_worse_than_its_system_counts(replay):
    documents = server({"Status": {"Health": "OK"}}, {"Status": {"HealthRollup": "Critical"}})
    assert parts((await sensors(await replay(documents, SYSTEM))).health) == [
        ("chassis", "critical")
    ]


@pytest.mark.parametrize("reading", [0, -1, None, "N/A", True, 65535, 1e300])
async def test_a_running_server_with_no_real_reading_has_no_watts(replay, reading):
    assert (await sensors(await replay(server(Power=drawing(reading)), SYSTEM))).watts is None


async def test_the_draw_of_a_shared_chassis_is_no_single_servers(simulate):
    found = await sensors(simulate("Q2b"))
    assert (found.watts, found.redundant_power) == (None, True)


async def test_a_meter_that_was_hidden_while_off_or_has_moved_is_found(replay):
    documents = server({"PowerState": "Off"}, Power=drawing(None), EnvironmentMetrics={"Id": "e"})
    rig = await replay(documents, SYSTEM)
    off = await sensors(rig)
    documents[SYSTEM]["PowerState"] = "On"
    documents[f"{CHASSIS}/Power"] = drawing(410)
    on = await sensors(rig, off.sources)
    del documents[f"{CHASSIS}/Power"]
    documents[f"{CHASSIS}/EnvironmentMetrics"] = {"PowerWatts": {"Reading": 420.5}}
    assert [off.watts, on.watts, (await sensors(rig, on.sources)).watts] == [None, 410, 420]


async def test_a_long_log_is_read_from_its_end(replay):
    def page(skip):
        more = {"Members@odata.nextLink": f"{ENTRIES}?$skip={skip + 4}"} if skip < 996 else {}
        members = [{"Id": str(n + 1), "Created": "1970-01-01T00:00:09Z"} for n in range(skip, 1000)]
        return {"Members": members[:4], "Members@odata.count": 1000, **more}

    pages = {f"{ENTRIES}?$skip={skip}": page(skip) for skip in range(1000)}
    rig = await replay(documents := Counted(with_log({ENTRIES: page(0), **pages})), SYSTEM)
    entries = await rig.driver.read_log(rig.target, 6)
    assert [(each.id, each.time) for each in entries] == [(f"{1000 - n}", None) for n in range(6)]
    assert sum(ENTRIES in path for path in documents.asked) == 3


async def test_entries_that_are_only_linked_are_fetched(replay):
    entries = {f"{ENTRIES}/{n}": {"Id": str(n), "Message": f"fault {n}"} for n in (1, 2, 3)}
    listing = {ENTRIES: {"Members": list(map(link, entries))}}
    rig = await replay(with_log(listing | entries), SYSTEM)
    assert [e.message for e in await rig.driver.read_log(rig.target, 2)] == ["fault 3", "fault 2"]


async def test_a_bmc_with_no_log_or_locator_says_so(replay):
    rig = await replay(server(), SYSTEM)
    with pytest.raises(Unsupported, match="no hardware log"):
        await rig.driver.read_log(rig.target, 5)
    with pytest.raises(Unsupported, match="no locator LED"):
        await locate(rig, True)
    assert rig.writes == []


@pytest.mark.parametrize("quirk", ["Q16", "Q17", "Q19"])
async def test_the_locator_is_written_only_when_it_differs(simulate, quirk):
    rig = simulate(quirk)
    await locate(rig, True)
    writes = len(rig.log.writes())
    await locate(rig, True)
    assert (rig.bmc.locator, (await status(rig)).locator) == (True, True)
    assert len(rig.log.writes()) == writes == rig.guarded


@pytest.mark.parametrize(
    ("maker", "takes", "on", "off"),
    [
        ("Dell Inc.", ("Lit", "Blinking"), "Blinking", "Lit"),
        ("Other", ("Lit", "Off"), "Lit", "Off"),
    ],
)
async def test_the_older_led_gets_a_value_that_the_bmc_takes(replay, maker, takes, on, off):
    documents = server({"Manufacturer": maker, "IndicatorLED": off})
    system = documents[SYSTEM]

    async def handle(request):
        change = await request.json() if request.method == "PATCH" else {}
        if change and change["IndicatorLED"] not in takes:
            return web.Response(status=400)
        system.update(change)
        return web.json_response(system)

    rig = await replay(documents | {SYSTEM: handle}, SYSTEM)
    for lit, value in ((True, on), (False, off)):
        await locate(rig, lit)
        assert system["IndicatorLED"] == value


async def test_a_locator_change_that_is_ignored_is_an_error(replay):
    with pytest.raises(BmcError, match="accepted, but the locator LED is not on"):
        await locate(await replay(server({"IndicatorLED": "Off"}), SYSTEM), True)
