"""A write is guarded, sent once, and checked."""

import asyncio

import pytest

from rackspread.drivers.base import BmcBusy, BmcError, BmcUnreachable, Forbidden, Unsupported
from rackspread.models.bmc import Boot

pytestmark = pytest.mark.anyio

IMAGE = "https://images.example.com/installer.iso"
WRITES = {
    "power": lambda rig, guard: rig.driver.request_power(rig.target, "on", guard),
    "boot": lambda rig, guard: rig.driver.set_boot(rig.target, Boot(device="pxe"), guard),
    "image": lambda rig, guard: rig.driver.set_boot(rig.target, Boot(image=IMAGE), guard),
    "clear": lambda rig, guard: rig.driver.clear_boot(rig.target, guard),
    "eject": lambda rig, guard: rig.driver.eject_media(rig.target, guard),
}


def give_it_something_to_undo(rig):
    rig.bmc.boot_target, rig.bmc.boot_enabled, rig.bmc.media = "Cd", "Continuous", IMAGE


@pytest.mark.parametrize("write", WRITES)
@pytest.mark.parametrize("kind", [TimeoutError, ConnectionResetError, ValueError, BmcBusy])
async def test_a_guards_refusal_stops_the_write_and_comes_back_untouched(simulate, write, kind):
    rig, refusal = simulate(), kind("the lease is lost")
    give_it_something_to_undo(rig)

    def guard():
        rig.guard()
        raise refusal

    with pytest.raises(kind) as raised:
        await WRITES[write](rig, guard)
    assert (raised.value, rig.guarded, rig.log.writes()) == (refusal, 1, [])
    assert await rig.read() == "off"


async def test_the_guard_is_asked_after_the_wait_for_a_slot(simulate):
    rig = simulate()
    await rig.read()
    with rig.simulator.hold(method="GET") as first, rig.simulator.hold(method="GET") as second:
        calls = asyncio.gather(rig.read(), rig.read(), rig.power("on"))
        await rig.until(lambda: first.arrived and second.arrived)
        assert rig.guarded == 0
    await calls
    assert rig.guarded == 1


async def test_the_guard_is_asked_again_after_a_new_login(simulate):
    rig, logins = simulate(), []
    await rig.read()
    rig.bmc.sessions.clear()
    await WRITES["power"](rig, lambda: logins.append(len(rig.log.logins())))
    assert (logins, rig.log.resets()) == ([1, 2], ["On"])


@pytest.mark.parametrize("write", WRITES)
async def test_a_write_whose_reply_is_lost_is_not_sent_again(simulate, write):
    rig = simulate()
    give_it_something_to_undo(rig)
    await rig.read()
    hold = rig.simulator.hold(method="PATCH" if write in ("boot", "clear") else "POST", after=True)
    call = asyncio.create_task(WRITES[write](rig, rig.guard))
    await rig.until(lambda: hold.arrived)
    hold.drop()
    with pytest.raises(BmcUnreachable, match="may have taken effect"):
        await call
    assert len(rig.log.writes()) == 1


async def test_once_is_once_and_always_is_always(simulate):
    rig = simulate()
    await rig.set_boot(device="pxe")
    assert [rig.start(), rig.start()] == ["Pxe", "Hdd"]
    await rig.clear_boot()
    assert len(rig.log.writes()) == 1
    await rig.set_boot(device="cd", always=True)
    assert [rig.start(), rig.start()] == ["Cd", "Cd"]


async def test_clearing_keeps_a_bmc_that_ignores_once_out_of_the_installer(simulate):
    rig = simulate()
    rig.bmc.ignores_once = True
    await rig.set_boot(device="pxe")
    assert [rig.start(), rig.start()] == ["Pxe", "Pxe"]
    await rig.clear_boot()
    assert rig.start() == "Hdd"


@pytest.mark.parametrize(
    ("write", "fault", "seen"),
    [
        ("boot", "ignores_boot", "PATCH .*/Systems/1: accepted Pxe, but .* reads Cd, Continuous"),
        ("clear", "ignores_boot", "PATCH .*/Systems/1: .* cannot be cleared, and reads Cd"),
        ("eject", "ignores_media", "POST .*EjectMedia: accepted, but .* still holds an image"),
        ("image", "ignores_media", "POST .*InsertMedia: accepted, but .* is still empty"),
    ],
)
async def test_a_write_that_is_accepted_and_ignored_is_an_error(simulate, write, fault, seen):
    rig = simulate(request_seconds=1)
    give_it_something_to_undo(rig)
    rig.bmc.media = None if write == "image" else IMAGE
    setattr(rig.bmc, fault, True)
    with pytest.raises(BmcError, match=f"node r1-n1: {seen}"):
        await WRITES[write](rig, rig.guard)


async def test_a_shutdown_that_is_no_longer_offered_is_unsupported(simulate):
    rig = simulate()
    await rig.reach("on")
    rig.bmc.has_graceful_shutdown = False
    with pytest.raises(Unsupported, match="does not take GracefulShutdown"):
        await rig.power("soft-off")
    rig.bmc.has_graceful_shutdown = True
    assert await rig.reach("soft-off") == ["off"]


async def test_a_shutdown_refused_at_the_end_of_post_is_not_called_unsupported(simulate):
    rig = simulate()
    await rig.reach("on")
    rig.bmc.quirks = ["Q21c"]
    with rig.simulator.hold(reset="GracefulShutdown", after=True) as refused:
        call = asyncio.create_task(rig.power("soft-off"))
        await rig.until(lambda: refused.arrived)
        assert rig.bmc.power == "On"
        rig.bmc.settle_seconds = 0
    await call
    assert await rig.read() == "off"


async def test_a_read_only_account_is_not_a_wrong_password(simulate):
    rig = simulate()
    rig.bmc.read_only = True
    with pytest.raises(Forbidden, match="InsufficientPrivilege"):
        await rig.power("on")
    assert await rig.read() == "off"


async def test_a_boot_target_that_is_not_offered_changes_nothing(simulate):
    rig = simulate()
    rig.settings["media_boot_target"] = "Floppy"
    with pytest.raises(Unsupported, match="cannot boot from Floppy; it offers None, Pxe"):
        await rig.set_boot(image=IMAGE)
    assert rig.log.writes() == []
