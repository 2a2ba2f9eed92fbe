"""Each known way in which real BMCs depart from Redfish, met by the real driver."""

import re
from pathlib import Path

import pytest

from rackspread.drivers.base import BmcBusy, BmcError, BmcUnreachable, LoginRefused, Unsupported
from rackspread.simulator.inventory import RESOURCES
from rackspread.simulator.quirks import QUIRKS

pytestmark = pytest.mark.anyio

IMAGE = "https://images.example.com/installer.iso"


def statuses(requests):
    return [request.status for request in requests]


def test_every_quirk_has_a_test():
    assert set(re.findall(r'"(Q\d+[a-z]?)"', Path(__file__).read_text())) == QUIRKS.keys()
    assert {f"Q{number}" for number in range(1, 46)} <= QUIRKS.keys()


async def test_a_gpu_board_is_not_a_host(simulate):
    rig = simulate("Q1")
    rig.settings["address"] = rig.bmc.origin
    [host] = await rig.discover()
    assert (host.address, host.hardware.resources()) == (rig.bmc.address, RESOURCES)
    assert await rig.reach("on") == ["on"]


async def test_two_hosts_share_one_session_and_are_never_guessed_between(simulate):
    rig = simulate("Q2")
    first, second = await rig.discover()
    assert first.hardware.serial == second.hardware.serial
    rig.settings["address"] = rig.bmc.origin
    with pytest.raises(Unsupported, match=r"2 hosts.*/Systems/1, /redfish/v1/Systems/2"):
        await rig.power("on")
    rig.settings["address"] = second.address
    await rig.power("on")
    assert (rig.bmc.power, rig.bmc.neighbour.power) == ("Off", "On")
    assert len(rig.log.logins()) == 1
    with pytest.raises(Unsupported, match="no boot override"):
        await rig.set_boot(device="pxe")
    await rig.clear_boot()
    await rig.eject()
    assert len(rig.log.writes()) == 1


@pytest.mark.parametrize("quirk", ["Q3", "Q4", "Q40", "Q40b", "Q41", "Q42", "Q42b", "Q43"])
async def test_inspection_finds_the_same_server(simulate, quirk):
    rig = simulate(quirk)
    hardware = await rig.inspect()
    assert hardware.resources() == RESOURCES | ({"gpu": 2} if quirk == "Q40" else {})
    assert (hardware.cpu_sockets, len(hardware.disks), hardware.macs) == (2, 2, rig.bmc.macs)
    assert hardware.cpu_cores == (None if quirk == "Q41" else 32)
    assert (hardware.manufacturer, hardware.model) == ("Rackspread", "Simulated server")
    assert rig.log.writes() == []


@pytest.mark.parametrize(("quirk", "status"), [("Q4", 308), ("Q4b", 401), ("Q18b", 406)])
async def test_a_fussy_bmc_costs_nothing_once_known(simulate, quirk, status):
    rig = simulate(quirk)
    await rig.reach("on")
    assert status in statuses(rig.log.requests())
    rig.log.clear()
    assert await rig.read() == "on"
    assert statuses(rig.log.requests()) == [200]


async def test_reset_types_are_read_from_action_info_once(simulate):
    rig = simulate("Q6")
    rig.bmc.has_graceful_shutdown = False
    await rig.reach("on")
    await rig.reach("off")
    assert sum(request.path.endswith("ActionInfo") for request in rig.log.requests()) == 1
    await rig.reach("on")
    with pytest.raises(Unsupported, match="GracefulShutdown"):
        await rig.power("soft-off")
    assert statuses(rig.log.writes()) == [204] * 3


async def test_a_graceful_request_is_never_turned_into_a_forced_one(simulate):
    rig = simulate("Q7")
    await rig.power("soft-off")
    await rig.reach("on")
    with pytest.raises(Unsupported, match=r"r1-n1.*offers On, Off, ForceOff"):
        await rig.power("soft-off")
    await rig.reach("off")
    assert [write.reset_type for write in rig.log.writes()] == ["On", "ForceOff"]


@pytest.mark.parametrize("quirk", ["Q8", "Q10", "Q13", "Q14"])
async def test_a_reboot_from_levels_avoids_odd_restarts(simulate, quirk):
    rig = simulate(quirk)
    for request in ("on", "soft-off", "on"):
        await rig.reach(request)
    assert rig.log.resets() == ["On", "GracefulShutdown", "On"]
    assert (len(rig.bmc.boots), rig.bmc.hard_stops) == (2, 0)


async def test_a_conflict_over_the_present_state_is_success(simulate):
    rig = simulate("Q9")
    await rig.power("on")
    await rig.power("on")
    assert statuses(rig.log.writes()) == [204, 409]


@pytest.mark.parametrize(
    ("quirk", "starting", "stopping"),
    [("Q11", "powering_on", "powering_off"), ("Q12", "unknown", "unknown")],
)
async def test_a_passing_state_is_neither_on_nor_off(simulate, quirk, starting, stopping):
    rig = simulate(quirk)
    rig.bmc.power_delay_seconds = 600
    await rig.power("on")
    assert await rig.read() == starting
    rig.bmc.power = "On"
    await rig.power("off")
    assert await rig.read() == stopping


@pytest.mark.parametrize("quirk", ["Q15", "Q15b"])
async def test_a_task_is_followed_to_its_end(simulate, quirk):
    rig = simulate(quirk)
    await rig.power("on")
    assert statuses(rig.log.requests())[-3:] == [202, 202, 204]
    rig.bmc.ignores_power = True
    with pytest.raises(BmcError, match=r"r1-n1: POST .*task failed.*did not respond"):
        await rig.power("off")


@pytest.mark.parametrize(
    ("quirk", "patches"),
    [
        ("Q16", [204]),
        ("Q17", [412, 204]),
        ("Q17b", [412, 412, 412, 204]),
        ("Q18", [204]),
        ("Q19", [204]),
        ("Q20", [204]),
        ("Q22", [204]),
        ("Q22b", [204]),
        ("Q22c", [400, 204]),
    ],
)
async def test_the_boot_override_is_set_and_cleared(simulate, quirk, patches):
    rig = simulate(quirk)
    await rig.set_boot(device="pxe", always=True)
    assert statuses(rig.log.writes()) == patches
    await rig.power("on")
    assert rig.start() == "Pxe"
    await rig.clear_boot()
    assert (rig.start(), rig.bmc.boot_mode) == ("Hdd", "UEFI")
    assert rig.guarded == len(rig.log.writes())


async def test_a_spoiled_etag_is_repaired_when_compression_cannot_be_declined(simulate):
    rig = simulate("Q18", "Q18b")
    await rig.set_boot(device="pxe")
    assert rig.start() == "Pxe"


async def test_the_boot_override_waits_out_post(simulate):
    rig = simulate("Q21")
    await rig.read()
    rig.start()
    await rig.set_boot(device="pxe")
    assert rig.start() == "Pxe"


async def test_always_falls_back_to_once(simulate):
    rig = simulate("Q23")
    await rig.set_boot(device="pxe", always=True)
    assert (rig.bmc.boot_enabled, statuses(rig.log.writes())) == ("Once", [204])


@pytest.mark.parametrize(
    "quirk", ["Q5", "Q5b", "Q24", "Q26", "Q27", "Q27b", "Q28", "Q29", "Q30", "Q31", "Q32"]
)
async def test_an_image_is_inserted_booted_and_ejected(simulate, quirk):
    rig = simulate(quirk)
    rig.bmc.media = IMAGE
    await rig.set_boot(image=IMAGE)
    assert any(w.body.get("Image") == IMAGE and w.status == 204 for w in rig.log.writes())
    assert (rig.bmc.media, rig.start()) == (IMAGE, "Cd")
    await rig.eject()
    assert rig.bmc.media is None
    assert rig.guarded == len(rig.log.writes())
    await rig.eject()
    assert rig.guarded == len(rig.log.writes())


async def test_the_operator_can_choose_the_media_boot_target(simulate):
    rig = simulate("Q24")
    rig.settings["media_boot_target"] = "Cd"
    await rig.set_boot(image=IMAGE)
    assert rig.bmc.boot_target == "Cd"


async def test_an_old_idrac_is_told_to_upgrade(simulate):
    rig = simulate("Q25")
    with pytest.raises(Unsupported, match=r"5\.10\.50\.00 .* upgrade to 6\.00"):
        await rig.set_boot(image=IMAGE)
    assert rig.log.writes() == []
    await rig.set_boot(device="pxe")
    assert rig.start() == "Pxe"


async def test_a_full_session_table_is_not_a_bad_password(simulate, aim, brief_pauses):
    rig = simulate("Q33")
    for _ in range(8):
        await aim(rig.settings, rig.password).read()
    assert await rig.read() == "off"
    assert rig.log.logins()[-1].status == 503
    rig.settings["auth"] = "session"
    with pytest.raises(BmcBusy, match="RAC0218"):
        await rig.read()
    assert not rig.gate.refused


async def test_an_ended_session_is_opened_again_through_the_gate(simulate):
    rig = simulate("Q34")
    for request in ("on", "off") * 7:
        await rig.reach(request)
    assert rig.log.resets() == ["On", "ForceOff"] * 7
    assert rig.gate.entries == len(rig.log.logins()) == 3


@pytest.mark.parametrize("auth", ["auto", "session", "basic"])
async def test_a_wrong_password_does_not_lock_the_account(simulate, auth):
    rig = simulate("Q35")
    rig.settings["auth"] = auth
    rig.password = "mistyped"
    for _ in range(5):
        with pytest.raises(LoginRefused):
            await rig.read()
    assert rig.bmc.failed_logins == 1
    rig.password = rig.bmc.password
    assert await rig.read() == "off"


async def test_a_root_that_needs_a_login_is_no_obstacle(simulate):
    rig = simulate("Q36")
    rig.settings["address"] = rig.bmc.origin
    assert await rig.read() == "off"
    assert statuses(rig.log.logins()) == [201]


async def test_old_ciphers_are_used_only_when_asked_for(simulate):
    rig = simulate("Q37")
    with pytest.raises(BmcUnreachable, match=r"TLS handshake.*bmc\.ciphers"):
        await rig.read()
    rig.settings["ciphers"] = "AES256-SHA"
    assert await rig.read() == "off"


async def test_short_busy_spells_are_ridden_out(simulate, brief_pauses):
    rig = simulate("Q38")
    await rig.set_boot(device="pxe")
    await rig.reach("on")
    assert (await rig.inspect()).resources() == RESOURCES
    assert (rig.bmc.boots, rig.log.resets()) == (["Pxe"], ["On"])
    assert {400, 429, 500, 503} <= set(statuses(rig.log.requests()))


@pytest.mark.parametrize("quirks", [(), ("Q39",)])
async def test_a_long_wait_is_handed_to_the_caller(simulate, quirks):
    rig = simulate(*quirks)
    await rig.read()
    rig.bmc.busy = True
    with pytest.raises(BmcBusy, match="SYS518 The BMC is not ready") as raised:
        await rig.power("on")
    assert (raised.value.retry_after_seconds, len(rig.log.writes())) == (30, 1)


@pytest.mark.parametrize(("quirks", "rack"), [((), "r1"), (("Q44",), None)])
async def test_only_a_named_rack_is_a_hint(simulate, quirks, rack):
    assert [host.rack for host in await simulate(*quirks).discover()] == [rack]


async def test_a_gpu_board_that_is_dark_hides_only_its_gpus(simulate):
    rig = simulate("Q1b")
    rig.settings["address"] = rig.bmc.origin
    [host] = await rig.discover()
    assert host.hardware.resources() == RESOURCES
    assert await rig.reach("on") == ["on"]
    assert (await rig.inspect()).resources() == RESOURCES | {"gpu": 8}


async def test_hosts_that_share_a_drive_leave_each_other_their_image(simulate, aim):
    first = simulate("Q2b")
    second = aim(first.settings | {"address": first.bmc.address[:-1] + "2"}, first.password)
    await first.set_boot(image=IMAGE)
    with pytest.raises(Unsupported, match="shared with another host"):
        await second.set_boot(image="https://images.example.com/other.iso")
    await second.eject()
    await second.set_boot(image=IMAGE)
    await second.clear_boot()
    assert first.start() == "Cd"
    await second.eject()
    assert [w.path.rpartition(".")[2] for w in first.log.writes() if w.method == "POST"] == [
        "InsertMedia"
    ]
    first.bmc.power = "Off"
    await first.eject()
    assert first.bmc.media is None


@pytest.mark.parametrize(
    ("quirk", "power", "call"),
    [
        ("Q10b", "Off", lambda rig: rig.power("on")),
        ("Q21b", "Off", lambda rig: rig.set_boot(device="pxe")),
        ("Q21c", "On", lambda rig: rig.power("soft-off")),
    ],
)
@pytest.mark.parametrize("warm", [True, False])
async def test_a_refusal_that_will_pass_is_busy(simulate, brief_pauses, quirk, power, call, warm):
    rig = simulate(quirk)
    if warm:
        await rig.read()
    rig.start()
    rig.bmc.power = power
    with pytest.raises(BmcBusy):
        await call(rig)
    rig.bmc.settle_seconds = 0
    await call(rig)
    assert statuses(rig.log.writes()).count(204) == 1


@pytest.mark.parametrize("path", ["", "/redfish/v1/Systems/1"])
async def test_a_bmc_that_has_not_found_its_server_yet_is_busy(simulate, path):
    rig = simulate()
    rig.settings["address"] = rig.bmc.origin + path
    rig.bmc.starting = True
    with pytest.raises(BmcBusy, match="lists no system yet"):
        await rig.read()
    rig.bmc.starting = False
    assert await rig.read() == "off"


async def test_a_paused_server_is_on(simulate):
    rig = simulate()
    rig.bmc.power = "Paused"
    assert await rig.read() == "on"
    assert await rig.reach("soft-off") == ["off"]


async def test_only_a_completed_task_is_done(simulate):
    rig = simulate("Q15c")
    await rig.power("on")
    assert rig.bmc.task_polls == 2
    rig.bmc.ignores_power = True
    with pytest.raises(BmcError, match=r"task failed.*Cancelling"):
        await rig.power("off")


async def test_an_override_is_disabled_with_a_real_target_where_none_is_refused(simulate):
    rig = simulate("Q22d")
    await rig.set_boot(device="pxe", always=True)
    await rig.clear_boot()
    assert (rig.bmc.boot_enabled, rig.start()) == ("Disabled", "Hdd")
    rig.log.clear()
    await rig.clear_boot()
    assert rig.log.writes() == []


async def test_idrac_10_gets_no_image_unless_the_operator_names_the_target(simulate):
    rig = simulate("Q25b")
    with pytest.raises(Unsupported, match=r"iDRAC 10 .* bmc\.media_boot_target"):
        await rig.set_boot(image=IMAGE)
    assert rig.log.writes() == []
    rig.settings["media_boot_target"] = "Cd"
    await rig.set_boot(image=IMAGE)
    assert rig.bmc.media == IMAGE


@pytest.mark.parametrize("quirk", ["Q34b", "Q34c"])
@pytest.mark.parametrize("writes", [True, False])
async def test_an_ended_session_is_renewed_within_the_call(simulate, quirk, writes):
    rig = simulate(quirk)
    await rig.read()
    rig.bmc.sessions.clear()
    await (rig.power("on") if writes else rig.read())
    assert (len(rig.log.logins()), rig.log.resets()) == (2, ["On"] * writes)


async def test_a_session_that_fails_in_any_other_way_costs_one_call(simulate):
    rig = simulate("Q34d")
    await rig.read()
    rig.bmc.sessions.clear()
    with pytest.raises(BmcError, match="got HTML"):
        await rig.read()
    assert await rig.read() == "off"


async def test_a_session_given_up_while_the_bmc_was_silent_is_not_left_in_its_table(simulate):
    rig = simulate()
    await rig.read()
    old = set(rig.bmc.sessions)
    rig.bmc.unreachable = True
    for _ in range(5):
        with pytest.raises(BmcUnreachable):
            await rig.read()
    rig.bmc.unreachable = False
    await rig.read()
    assert (len(rig.bmc.sessions), old & set(rig.bmc.sessions), rig.gate.entries) == (1, set(), 2)


@pytest.mark.parametrize("quirk", ["Q45", "Q45b", "Q45d"])
async def test_auto_finds_the_method_that_works_and_a_wrong_password_counts_once(simulate, quirk):
    rig = simulate(quirk, "Q35")
    assert await rig.reach("on") == ["on"]
    assert (rig.bmc.failed_logins, len(rig.bmc.sessions)) == (0, quirk == "Q45d")
    rig.password = "mistyped"
    for _ in range(4):
        with pytest.raises(LoginRefused):
            await rig.read()
    assert rig.bmc.failed_logins == 1


async def test_a_refusal_that_may_be_of_the_password_tries_the_other_method_only_later(simulate):
    rig = simulate("Q45c")
    with pytest.raises(LoginRefused):
        await rig.read()
    assert statuses(rig.log.requests()) == [200, 401]
    rig.gate.refused.clear()
    assert await rig.read() == "off"


async def test_memory_is_reported_as_measured(simulate):
    assert (await simulate("Q41b").inspect()).memory_mib == 250_000


async def test_the_other_method_gets_its_try_after_an_idle_spell(simulate):
    rig = simulate("Q45c", idle_seconds=0.1)
    with pytest.raises(LoginRefused):
        await rig.read()
    await rig.until(lambda: not rig.bmc.connections)
    rig.gate.refused.clear()
    assert await rig.read() == "off"


async def test_a_host_replaces_an_image_that_no_other_host_can_be_using(simulate):
    rig = simulate("Q2b")
    await rig.set_boot(image=IMAGE)
    await rig.set_boot(image="https://images.example.com/other.iso")
    assert rig.bmc.media == "https://images.example.com/other.iso"
