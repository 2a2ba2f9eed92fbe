"""What the driver keeps open to a BMC, and how it logs in."""

import asyncio
import socket
import ssl
from dataclasses import replace

import pytest
import trustme

from rackspread.drivers.base import BmcBusy, BmcUnreachable, LoginRefused, Untrusted

pytestmark = pytest.mark.anyio


def methods(rig):
    return [request.method for request in rig.log.requests()]


@pytest.mark.parametrize("auth", ["session", "basic"])
async def test_a_warm_read_or_reset_is_one_request_on_the_open_connection(simulate, auth):
    rig = simulate()
    rig.settings |= {"address": rig.bmc.origin, "auth": auth}
    await rig.read()
    rig.log.clear()
    await rig.power("on")
    assert await rig.read() == "on"
    assert (methods(rig), rig.bmc.connections, rig.gate.entries) == (["POST", "GET"], 1, 1)


async def test_many_calls_share_one_session_and_two_slots(simulate):
    rig = simulate()
    rig.bmc.latency_seconds = 0.005
    assert set(await asyncio.gather(*(rig.read() for _ in range(30)))) == {"off"}
    rig.bmc.sessions.clear()
    assert set(await asyncio.gather(*(rig.read() for _ in range(30)))) == {"off"}
    assert (len(rig.log.logins()), len(rig.bmc.sessions), rig.bmc.most_in_flight) == (2, 1, 2)


async def test_idle_sessions_and_connections_are_closed(simulate):
    rig = simulate(idle_seconds=0.1)
    await rig.read()
    await rig.until(lambda: not rig.bmc.sessions and not rig.bmc.connections)
    assert await rig.read() == "off"


async def test_close_logs_out_and_hangs_up(simulate):
    rig = simulate()
    await rig.read()
    await rig.driver.close()
    assert rig.bmc.sessions == {}
    await rig.until(lambda: not rig.bmc.connections)


async def test_close_ends_the_calls_under_way_and_opens_nothing_more(simulate):
    rig = simulate()
    await rig.read()
    with rig.simulator.hold(method="GET") as hold:
        call = asyncio.create_task(rig.read())
        await rig.until(lambda: hold.arrived)
        await rig.driver.close()
        with pytest.raises(BmcUnreachable):
            await call
    assert rig.bmc.sessions == {}


async def test_a_new_password_replaces_the_session(simulate):
    rig = simulate()
    await rig.read()
    old = set(rig.bmc.sessions)
    rig.password = rig.bmc.password = 'pässword: with "everything"'
    await rig.read()
    assert len(rig.bmc.sessions) == 1
    assert old.isdisjoint(rig.bmc.sessions)


async def test_two_accounts_on_one_bmc_never_hold_two_sessions(simulate):
    rig = simulate()
    other = replace(rig.target, bmc=rig.target.bmc.model_copy(update={"auth": "session"}))
    await asyncio.gather(*(rig.driver.read_power(target) for target in [rig.target, other] * 5))
    turns = [request.method for request in rig.log.requests() if request.is_session]
    assert len(turns) > 1
    assert set(turns[::2]) == {"POST"}
    assert set(turns[1::2]) == {"DELETE"}


@pytest.mark.parametrize("auth", ["session", "basic"])
async def test_a_password_changed_on_the_bmc_is_refused_through_the_gate(simulate, auth):
    rig = simulate()
    rig.settings["auth"] = auth
    await rig.read()
    rig.bmc.password = "changed by somebody"
    rig.bmc.sessions.clear()
    results = await asyncio.gather(*(rig.read() for _ in range(10)), return_exceptions=True)
    assert all(isinstance(result, LoginRefused) for result in results)
    assert rig.gate.refused == {rig.password}
    assert rig.bmc.failed_logins <= (1 if auth == "session" else 2)


async def test_a_bmc_without_sessions_gets_basic(simulate):
    rig = simulate(tls=False)
    rig.bmc.has_sessions = False
    assert await rig.read() == "off"
    assert set(methods(rig)) == {"GET"}


async def test_a_login_outlives_its_cancelled_caller(simulate):
    rig = simulate()
    with rig.simulator.hold(method="POST", path="Sessions", after=True) as hold:
        call = asyncio.create_task(rig.read())
        await rig.until(lambda: hold.arrived)
        call.cancel()
        await asyncio.wait([call])
    assert await rig.read() == "off"
    assert len(rig.log.logins()) == 1


@pytest.mark.parametrize("step", range(11))
async def test_cancelling_at_any_request_leaks_no_slot_or_session(simulate, step):
    rig = simulate()
    with rig.simulator.hold(skip=step, after=True) as hold:
        call = asyncio.create_task(rig.set_boot(image="https://images.example.com/a.iso"))
        await rig.until(lambda: hold.arrived)
        call.cancel()
        await asyncio.wait([call])
    await rig.set_boot(image="https://images.example.com/a.iso")
    assert rig.start() == "Cd"
    await rig.driver.close()
    assert rig.bmc.sessions == {}


async def test_an_untrusted_certificate_shows_how_to_pin_it(simulate):
    rig = simulate()
    del rig.settings["ca_file"]
    with pytest.raises(Untrusted, match=f"r1-n1.*`fingerprint: {rig.simulator.fingerprint}`"):
        await rig.read()
    assert rig.log.requests() == []
    rig.settings["fingerprint"] = rig.simulator.fingerprint
    assert await rig.read() == "off"


@pytest.mark.parametrize("verify_tls", [True, False])
async def test_a_wrong_pin_is_sent_nothing(simulate, verify_tls):
    rig = simulate()
    rig.settings |= {"ca_file": None, "fingerprint": "ab" * 32, "verify_tls": verify_tls}
    with pytest.raises(Untrusted, match=f"not the pinned one.*{rig.simulator.fingerprint}"):
        await rig.read()
    assert rig.log.requests() == []


async def test_a_changed_trust_setting_applies_to_the_next_call(simulate):
    rig = simulate()
    rig.settings |= {"ca_file": None, "verify_tls": False}
    await rig.read()
    rig.settings["verify_tls"] = True
    with pytest.raises(Untrusted):
        await rig.read()


async def test_a_ca_file_is_read_again_when_it_changes(simulate, tmp_path):
    rig = simulate()
    ca_file = tmp_path / "ca.pem"
    rig.settings["ca_file"] = str(ca_file)
    for content, reason in [
        (None, "No such file"),
        (b"hello", "no PEM certificate"),
        (trustme.CA().cert_pem.bytes(), "not trusted"),
    ]:
        if content:
            ca_file.write_bytes(content)
        with pytest.raises(Untrusted, match=f"r1-n1.*{reason}"):
            await rig.read()
    ca_file.write_bytes(ca_file.read_bytes() + rig.simulator.ca_file.read_bytes())
    assert await rig.read() == "off"


async def test_a_bad_cipher_list_is_named(simulate):
    rig = simulate()
    rig.settings["ciphers"] = "NONSENSE"
    with pytest.raises(Untrusted, match="'NONSENSE' selects no cipher"):
        await rig.read()


async def test_a_closed_port_is_unreachable(aim):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        rig = aim({"address": f"https://127.0.0.1:{reserved.getsockname()[1]}"}, request_seconds=2)
        with pytest.raises(BmcUnreachable, match=r"r1-n1: GET https://127.0.0.1:\d+/redfish/v1/"):
            await rig.read()
    assert rig.gate.entries == 0


async def test_https_to_a_plain_port_says_so(simulate):
    rig = simulate(tls=False)
    rig.settings["address"] = rig.bmc.address.replace("http:", "https:")
    with pytest.raises(BmcUnreachable, match="may speak plain http"):
        await rig.read()


async def test_a_busy_gate_is_not_waited_for_twice(simulate, monkeypatch):
    rig, entries = simulate(), []

    def gate(_, target):
        entries.append(target)
        raise BmcBusy("another worker is logging in")

    monkeypatch.setattr(type(rig.gate), "__call__", gate)
    with pytest.raises(BmcBusy, match="another worker"):
        await rig.read()
    assert (len(entries), rig.log.logins()) == (1, [])


async def test_the_bmcs_own_certificate_serves_as_a_ca_file(simulate, tmp_path):
    rig = simulate()
    port = int(rig.bmc.origin.rpartition(":")[2])
    (tmp_path / "bmc.pem").write_text(ssl.get_server_certificate(("127.0.0.1", port)))
    rig.settings["ca_file"] = str(tmp_path / "bmc.pem")
    assert await rig.read() == "off"
