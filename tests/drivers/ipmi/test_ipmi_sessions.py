"""Logins, silence and lost datagrams."""

import asyncio
import logging
import socket
from dataclasses import replace

import pytest

from rackspread.drivers.base import BmcBusy, BmcUnreachable, Forbidden, LoginRefused, Unsupported
from rackspread.drivers.contract import check_driver
from rackspread.drivers.ipmi import channels
from rackspread.drivers.ipmi.driver import IpmiDriver
from rackspread.models.bmc import Bmc

pytestmark = pytest.mark.anyio


@pytest.fixture
def brief_sessions(monkeypatch):
    monkeypatch.setattr(channels, "LINGER_SECONDS", 0.01)


@pytest.mark.parametrize(
    ("offered", "chosen", "used"), [((3, 17), None, 17), ((3,), None, 3), ((3, 17), 3, 3)]
)
async def test_the_contract_holds_on_the_best_suite_allowed(ipmi_rig, offered, chosen, used):
    rig = ipmi_rig()
    rig.ipmi.cipher_suites, rig.settings["cipher_suite"] = offered, chosen
    assert await check_driver(IpmiDriver, rig.target, image="http://a/b.iso") == ["virtual media"]
    assert set(rig.ipmi.suites_used) == {used}
    await rig.until(lambda: not rig.ipmi.sessions)


async def test_a_suite_without_encryption_is_never_used(ipmi_rig):
    rig = ipmi_rig()
    rig.ipmi.cipher_suites = (1, 2, 15, 16)
    with pytest.raises(Unsupported, match="does not offer cipher suite 17 or 3"):
        await rig.read_power()


@pytest.mark.parametrize(
    ("field", "value", "said", "tries"),
    [
        ("password", "hunter2", "password of 'admin' is wrong; check Credential lab", 1),
        ("username", "root", "no user 'root'", 1),
        ("password", "é" * 11, "password of Credential lab is over IPMI's 20 bytes", 0),
        ("username", "u" * 17, "user name of Credential lab is over IPMI's 16 bytes", 0),
    ],
)
async def test_a_wrong_login_is_tried_at_most_once(ipmi_rig, field, value, said, tries):
    rig = ipmi_rig()
    setattr(rig, field, value)
    with pytest.raises(LoginRefused, match=said) as caught:
        await rig.read_power()
    assert rig.password not in caught.value.message
    await rig.until(lambda: not rig.ipmi.sessions)
    assert (rig.gated, rig.bmc.failed_logins) == (["refused"], tries)


async def test_a_proven_password_skips_the_gate_until_it_is_refused(ipmi_rig, brief_sessions):
    rig = ipmi_rig()
    for _ in range(2):
        await rig.read_power()
        await rig.until(lambda: not rig.ipmi.sessions)
    assert (len(rig.log.logins()), rig.gated) == (2, ["let in"])
    rig.bmc.password = "changed"
    with pytest.raises(LoginRefused):
        await rig.read_power()
    await rig.until(lambda: not rig.ipmi.sessions)
    assert (rig.gated, rig.bmc.failed_logins) == (["let in", "refused"], 1)


async def test_calls_at_once_share_one_session(ipmi_rig):
    rig = ipmi_rig()
    assert await asyncio.gather(*(rig.read_power() for _ in range(20))) == ["off"] * 20
    assert len(rig.log.logins()) == 1


async def test_a_write_follows_a_new_login_when_the_bmc_has_restarted(ipmi_rig):
    rig = ipmi_rig()
    await rig.read_power()
    rig.ipmi.sessions.clear()
    await rig.request_power("on", rig.guard)
    assert (len(rig.log.logins()), rig.log.resets()) == (2, ["On"])


async def test_a_login_whose_caller_was_cancelled_is_still_logged_out(ipmi_rig, brief_sessions):
    rig = ipmi_rig()
    rig.bmc.latency_seconds = 0.05
    call = asyncio.create_task(rig.read_power())
    await rig.until(lambda: rig.ipmi.sessions)
    call.cancel()
    await rig.until(lambda: not rig.ipmi.sessions)
    assert [each.path for each in rig.log.requests()][-1] == "Close Session"


async def test_closing_logs_out_of_a_session_that_is_in_use(ipmi_rig):
    rig = ipmi_rig(request_seconds=1)
    with rig.simulator.hold(reset="On") as hold:
        call = asyncio.create_task(rig.request_power("on", rig.guard))
        await rig.until(lambda: hold.arrived)
        await rig.driver.close()
        await rig.until(lambda: not rig.ipmi.sessions)
        with pytest.raises(BmcUnreachable):
            await call


async def test_a_full_table_of_sessions_is_waited_for(ipmi_rig):
    rig = ipmi_rig()
    rig.ipmi.session_limit = 0
    with pytest.raises(BmcBusy, match="no room for another session"):
        await rig.read_power()


async def test_an_account_below_operator_is_told_so(ipmi_rig):
    rig = ipmi_rig()
    rig.ipmi.role = "user"
    with pytest.raises(Forbidden, match="neither an administrator nor an operator"):
        await rig.read_power()


@pytest.mark.parametrize("carried_out", [False, True])
async def test_a_write_with_no_reply_is_not_sent_again(ipmi_rig, carried_out):
    rig = ipmi_rig(request_seconds=1)
    with rig.simulator.hold(reset="On", after=carried_out) as hold:
        call = asyncio.create_task(rig.request_power("on", rig.guard))
        await rig.until(lambda: hold.arrived)
        hold.drop()
        with pytest.raises(BmcUnreachable, match=r"node n1: Chassis Control.*may have taken"):
            await call
    assert await rig.read_power() == ("on" if carried_out else "off")
    assert (rig.log.resets(), rig.guarded) == (["On"] * carried_out, 1)


async def test_a_read_is_sent_again_and_its_late_reply_misleads_no_other(ipmi_rig):
    rig = ipmi_rig(request_seconds=1.5)
    with rig.simulator.hold(path="Get Chassis Status", after=True):
        assert await rig.read_power() == "off"
        rig.bmc.power = "On"
    assert [await rig.read_power() for _ in range(2)] == ["on", "on"]


async def test_silent_bmcs_delay_no_other_and_take_no_turn_at_the_gate(ipmi_rig, ipmi_fleet):
    rig, others = ipmi_rig(request_seconds=300), ipmi_fleet(100)
    calls = []
    for each in others.ipmi.values():
        each.bmc.unreachable = True
        target = replace(rig.target, bmc=Bmc(address=each.address, credential="lab"))
        calls.append(asyncio.create_task(rig.driver.read_power(target)))
    await asyncio.sleep(0)
    assert await rig.read_power() == "off"
    assert not any(call.done() for call in calls)
    assert rig.gated == ["let in"]
    for call in calls:
        call.cancel()


@pytest.mark.parametrize("noise", [None, b"", b"\x06", b"\x06\0\xff\x07", b"\x06\0\xff\x07\x06ab"])
async def test_silence_or_noise_is_not_a_refused_login(aim, noise):
    def answer():
        _, client = udp.recvfrom(1024)
        if noise is not None:
            udp.sendto(noise, client)

    with socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.1", 0))
        asyncio.get_running_loop().add_reader(udp, answer)
        rig = aim(f"ipmi://127.0.0.1:{udp.getsockname()[1]}", "secret", request_seconds=0.1)
        with pytest.raises(BmcUnreachable, match=r"node n1: .*no reply in 0.1 s"):
            await rig.read_power()
        asyncio.get_running_loop().remove_reader(udp)
    assert rig.gated == []


async def test_a_name_is_looked_up(ipmi_rig):
    rig = ipmi_rig()
    rig.settings["address"] = rig.ipmi.address.replace("127.0.0.1", "localhost")
    assert await rig.read_power() == "off"


@pytest.mark.parametrize("spelling", ["https://{}", "ipmi://{}/blade/2"])
async def test_an_address_of_another_form_is_refused(ipmi_rig, spelling):
    rig = ipmi_rig()
    address = spelling.format(rig.ipmi.address.removeprefix("ipmi://"))
    rig.settings |= {"driver": "ipmi", "address": address}
    with pytest.raises(Unsupported, match="like ipmi://HOST"):
        await rig.read_power()


async def test_the_library_logs_no_password_even_at_debug(ipmi_rig, caplog):
    caplog.set_level(logging.DEBUG, logger="pyipmi")
    rig = ipmi_rig()
    await rig.read_power()
    await rig.driver.close()
    assert "Close Session" in caplog.text
    assert rig.password not in caplog.text
