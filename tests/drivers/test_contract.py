"""The shipped contract, on our simulator and on an independent Redfish service."""

from importlib.metadata import EntryPoint

import pytest
from aiohttp import web

from rackspread.drivers import registry
from rackspread.drivers.base import Unsupported
from rackspread.drivers.contract import ContractBroken, check_driver
from rackspread.drivers.redfish.driver import RedfishDriver
from support.sushy import sushy_emulator

pytestmark = pytest.mark.anyio

IMAGE = "https://images.example.com/installer.iso"


@pytest.fixture(scope="module")
def sushy(tmp_path_factory):
    with sushy_emulator(tmp_path_factory.mktemp("emulator")) as sushy:
        yield sushy


@pytest.fixture
async def image(serve):
    async def download(_):
        return web.Response(body=b"not really a disc")

    return await serve(download) + "/installer.iso"


@pytest.mark.parametrize("tls", [True, False])
async def test_our_driver_keeps_the_contract_on_the_simulator(simulate, tls):
    rig = simulate(tls=tls)
    assert await check_driver(registry.load_driver("redfish"), rig.target, image=IMAGE) == []
    assert (rig.bmc.power, rig.bmc.sessions) == ("Off", {})


async def test_the_contract_names_what_a_bmc_cannot_do(simulate):
    target = simulate("Q2", "Q7").target
    assert await check_driver(RedfishDriver, target) == ["soft-off", "boot override"]


@pytest.mark.integration
async def test_our_driver_keeps_the_contract_on_sushy(sushy, aim, image):
    rig = aim(sushy.manifests()[1]["bmc"], sushy.password)
    assert await check_driver(RedfishDriver, rig.target, image=image) == []


@pytest.mark.integration
async def test_sushy_shows_each_change_and_ends_up_booting_from_disk(sushy, aim, image):
    def boot_target():
        return sushy.system("node2")["Boot"]["BootSourceOverrideTarget"]

    node = sushy.manifests()[2]
    rig = aim(node["bmc"], sushy.password)
    await rig.set_boot(device="pxe")
    assert boot_target() == "Pxe"
    await rig.set_boot(image=image)
    await rig.reach("on")
    assert (boot_target(), sushy.system("node2")["PowerState"]) == ("Cd", "On")
    assert sushy.system("node2", "/VirtualMedia/Cd")["Inserted"]
    await rig.clear_boot()
    await rig.eject()
    assert boot_target() == "Hdd"
    assert not sushy.system("node2", "/VirtualMedia/Cd")["Inserted"]
    hardware = await rig.inspect()
    assert (hardware.macs, hardware.resources()) == (node["macs"], {})


class SkipsTheGuard(RedfishDriver):
    async def request_power(self, target, request, guard):
        await super().request_power(target, request, lambda: None)


class NeverClearsBoot(RedfishDriver):
    async def clear_boot(self, target, guard):
        pass


class AlwaysEjects(RedfishDriver):
    async def eject_media(self, target, guard):
        guard()


class KeepsItsFirstPassword(RedfishDriver):
    async def read_power(self, target):
        return await super().read_power(vars(self).setdefault("first", target))


@pytest.mark.parametrize(
    ("driver", "promise"),
    [
        (SkipsTheGuard, "request_power calls the guard"),
        (NeverClearsBoot, "clear_boot calls the guard"),
        (AlwaysEjects, "eject_media writes nothing"),
        (KeepsItsFirstPassword, "changed password takes effect"),
    ],
)
async def test_the_contract_catches_a_broken_driver(simulate, driver, promise):
    with pytest.raises(ContractBroken, match=promise):
        await check_driver(driver, simulate().target)


def test_an_unknown_driver_is_named_beside_the_installed_ones():
    assert "redfish" in registry.driver_names()
    with pytest.raises(Unsupported, match=r"'redfsh' is installed.*did you mean 'redfish'"):
        registry.load_driver("redfsh")


def test_a_driver_that_cannot_be_imported_says_why(monkeypatch):
    entry = EntryPoint("ipmi", "absent_package:Driver", registry.GROUP)
    monkeypatch.setattr(registry, "_registered", lambda: {"ipmi": entry})
    with pytest.raises(Unsupported, match=r"'ipmi'.*No module named 'absent_package'"):
        registry.load_driver("ipmi")
