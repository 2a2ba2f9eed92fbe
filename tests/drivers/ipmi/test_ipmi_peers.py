"""The driver on OpenIPMI's simulator, and our simulator under ipmitool."""

import pytest

from rackspread.drivers.contract import check_driver
from rackspread.drivers.ipmi.driver import IpmiDriver
from rackspread.models.bmc import Boot
from rackspread.simulator.ipmi.controller import Event
from support.ipmi import OpenIpmi, ipmitool

pytestmark = [pytest.mark.anyio, pytest.mark.integration]


@pytest.fixture
def peer(tmp_path):
    with OpenIpmi(tmp_path) as bmc:
        yield bmc


@pytest.mark.parametrize("user", ["admin", "operator"])
async def test_the_contract_holds_on_openipmi(peer, aim, user):
    rig = aim(peer.address, peer.password)
    rig.username = user
    assert await check_driver(IpmiDriver, rig.target) == []
    powered = ["power 1", "shutdown 1", "power 1", "power 0"]
    assert peer.writes == [*powered, "boot pxe", "boot pxe", "boot none"]
    assert peer.ipmitool("power status") == "Chassis Power is off"


async def test_ipmitool_and_the_driver_agree_about_openipmi(peer, aim):
    rig = aim(peer.address, peer.password)
    await rig.set_boot(Boot(device="pxe"), rig.guard)
    assert "Force PXE" in peer.ipmitool("chassis bootparam get 5")
    await rig.request_power("on", rig.guard)
    assert peer.ipmitool("power status") == "Chassis Power is on"
    peer.ipmitool("power off")
    assert await rig.read_power() == "off"

    found = await rig.inspect()
    fru = f"Manufacturer : {found.manufacturer} Product Name : {found.model} Product Serial : "
    assert fru + found.serial in peer.ipmitool("fru print 0")
    (entry,) = await rig.read_log(10)
    assert (entry.severity, entry.message) == ("critical", "Power supply sensor 0x01: failed")
    assert "Power Supply #0x01 | Failure detected" in peer.ipmitool("sel list")
    sensors = await rig.read_sensors(None)
    assert sensors.watts is None
    assert f"Firmware Revision : {sensors.firmware['bmc']} " in peer.ipmitool("mc info")

    await rig.set_locator(True, rig.guard)
    peer.ipmitool("chassis identify force")
    await rig.set_locator(False, rig.guard)
    peer.ipmitool("chassis identify 0")
    ours, theirs = peer.writes[-4::2], peer.writes[-3::2]
    assert ours == theirs
    assert ours[0].startswith("identify")


async def test_no_session_is_left_in_openipmis_table(peer, aim):
    rig = aim(peer.address, peer.password)
    await rig.read_power()
    assert "active sessions : 2 " in peer.ipmitool("session info active")
    await rig.driver.close()
    assert "active sessions : 1 " in peer.ipmitool("session info active")


@pytest.mark.parametrize("suite", [3, 17, None])
async def test_ipmitool_drives_our_simulator(ipmi_rig, suite):
    def tool(command, **options):
        return ipmitool(rig.ipmi.address, rig.password, command, suite=suite, **options)

    rig = ipmi_rig()
    bmc = rig.bmc
    tool("chassis bootdev pxe options=efiboot")
    assert (bmc.boot_target, bmc.boot_enabled, bmc.boot_mode) == ("Pxe", "Once", "UEFI")
    for action in ("on", "soft", "on"):
        tool(f"power {action}")
    assert (rig.log.resets(), bmc.boots) == (["On", "GracefulShutdown", "On"], ["Pxe", "Hdd"])
    tool("chassis identify force")
    assert bmc.locator

    bmc.fail("storage")
    rig.ipmi.events.append(Event(0x0C, 1))
    status = tool("chassis status")
    assert "System Power : on" in status
    assert "Drive Fault : true Cooling/Fan Fault : false" in status
    assert "Product Serial : SIM0000001" in tool("fru print 0")
    assert "Instantaneous power reading: 300 Watts" in tool("dcmi power reading")
    assert "Memory #0x01 | Uncorrectable ECC" in tool("sel list")
    assert (set(rig.ipmi.suites_used), rig.ipmi.sessions) == ({suite or 17}, {})

    rig.password = "wrong"
    assert "Unable to establish" in tool("power off", check=False)
    assert bmc.power == "On"


@pytest.mark.parametrize(
    ("always", "mode", "flags"),
    [
        (False, None, "only next boot - BIOS EFI boot"),
        (True, "legacy", "all future boots - BIOS PC Compatible (legacy) boot"),
    ],
)
async def test_ipmitool_reads_the_boot_flags_that_the_driver_set(ipmi_rig, always, mode, flags):
    rig = ipmi_rig()
    rig.settings["boot_mode"] = mode
    await rig.set_boot(Boot(device="pxe", always=always), rig.guard)
    shown = ipmitool(rig.ipmi.address, rig.password, "chassis bootparam get 5", suite=17)
    assert f"Flag Valid - Options apply to {flags} - Boot Device Selector : Force PXE" in shown
