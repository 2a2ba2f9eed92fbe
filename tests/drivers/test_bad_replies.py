"""Whatever a BMC sends, a call ends soon, with an error that is clear and holds no secret."""

import asyncio
import copy
import gzip
import json
import logging
import traceback

import pytest
from aiohttp import web

from rackspread.drivers.base import (
    BmcBusy,
    BmcError,
    BmcUnreachable,
    DiscoveryIncomplete,
    LoginRefused,
    Untrusted,
)

pytestmark = [pytest.mark.anyio, pytest.mark.usefixtures("brief_pauses")]

ROOT = "/redfish/v1"
SYSTEM = f"{ROOT}/Systems/1"
SESSIONS = f"{ROOT}/Sessions"
PASSWORD = 'pl"ant<ed/pässword'


def link(path):
    return {"@odata.id": path}


def small_bmc(**replaced):
    system = {
        "PowerState": "Off",
        "Manufacturer": "Dell",
        "Actions": {"#ComputerSystem.Reset": {"target": f"{ROOT}/reset"}},
        "Boot": {"BootSourceOverrideTarget": "Cd", "BootSourceOverrideEnabled": "Once"},
        "Links": {"ManagedBy": [link(f"{ROOT}/part")], "Chassis": [link(f"{ROOT}/part")]},
        "MemorySummary": {"TotalSystemMemoryGiB": 0.5},
        "VirtualMedia": link(f"{ROOT}/parts"),
        **dict.fromkeys(["Processors", "Memory", "Storage"], link(f"{ROOT}/parts")),
        "EthernetInterfaces": link(f"{ROOT}/parts"),
    }
    part = {
        "Model": "15G",
        "TotalThreads": 8,
        "CapacityBytes": 10**9,
        "MACAddress": "52-54-00-AA-BB-CC",
        "Drives": [link(f"{ROOT}/part")],
        "MediaTypes": ["CD"],
        "Actions": {"#VirtualMedia.InsertMedia": {"target": f"{ROOT}/insert"}},
    }
    return {
        ROOT: {"Systems": link(f"{ROOT}/Systems"), "Links": {"Sessions": link(SESSIONS)}},
        f"{ROOT}/Systems": {"Members": [link(SYSTEM)]},
        SYSTEM: system,
        f"{ROOT}/parts": {"Members": [link(f"{ROOT}/part")]},
        f"{ROOT}/part": part,
    } | {f"{ROOT}/{name}": found for name, found in replaced.items()}


def answers(status=200, **response):
    async def handle(_):
        return web.Response(status=status, **response)

    return handle


@pytest.mark.parametrize("warm", [True, False])
@pytest.mark.parametrize(
    ("fault", "value", "seen"),
    [
        ("garbles", "html", "expected JSON, got HTML.*Please sign in"),
        ("garbles", "truncated", "cut short"),
        ("garbles", "endless", "longer than 4 MiB"),
        ("garbles", "dripping", "no whole reply within 1 s"),
        ("hanging", True, "no whole reply within 1 s"),
        ("unreachable", True, "connection closed"),
        ("missing_fields", ["PowerState"], "no PowerState, only .*Name"),
    ],
)
async def test_a_bad_reply_names_the_node_request_and_cause(simulate, warm, fault, value, seen):
    rig = simulate(request_seconds=1)
    if warm:
        await rig.read()
    healthy = getattr(rig.bmc, fault)
    setattr(rig.bmc, fault, value)
    with pytest.raises(BmcError, match=f"node r1-n1: GET {rig.bmc.origin}/redfish/v1.*{seen}"):
        await rig.read()
    setattr(rig.bmc, fault, healthy)
    assert await rig.read() == "off"


async def test_a_web_page_is_not_an_accepted_command(simulate):
    rig = simulate()
    await rig.read()
    rig.bmc.garbles = "html"
    with pytest.raises(BmcError, match=r"POST .*Reset: expected JSON, got HTML"):
        await rig.power("on")


async def test_a_system_without_actions_cannot_be_powered(simulate):
    rig = simulate()
    rig.bmc.missing_fields = ["Actions"]
    with pytest.raises(BmcError, match=r"r1-n1: GET .*no ComputerSystem\.Reset action"):
        await rig.power("on")


async def test_a_wrong_system_path_is_named(simulate):
    rig = simulate()
    rig.settings["address"] += "7"
    with pytest.raises(BmcError, match=r"Systems/17: there is no such system; check bmc\.address"):
        await rig.read()


@pytest.mark.parametrize(
    "body", [b"", b"[]", b"null", b'{"PowerState": "O', b"\xff\x00\x1b[2J", b"[" * 100_000], ids=len
)
async def test_a_body_that_is_no_json_object_is_quoted_safely(replay, body):
    rig = await replay(small_bmc() | {SYSTEM: answers(body=body)}, SYSTEM)
    with pytest.raises(BmcError, match="expected a whole JSON object") as raised:
        await rig.read()
    assert raised.value.message.isprintable()
    assert len(raised.value.message) < 500


async def test_the_size_limit_holds_after_decompression(replay):
    reply = answers(body=gzip.compress(b" " * 2**24), headers={"Content-Encoding": "gzip"})
    rig = await replay(small_bmc() | {SYSTEM: reply}, SYSTEM)
    with pytest.raises(BmcError, match="longer than 4 MiB"):
        await rig.read()


async def test_something_other_than_http_is_named(aim, stack):
    async def greet(reader, writer):
        await reader.readline()
        writer.write(b"SSH-2.0-dropbear\r\n\r\n")
        writer.close()

    server = await stack.enter_async_context(await asyncio.start_server(greet, "127.0.0.1", 0))
    rig = aim({"address": f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"})
    with pytest.raises(BmcError, match="not valid HTTP"):
        await rig.read()


def places(value, trail=()):
    children = value.items() if isinstance(value, dict) else enumerate(value)
    for key, child in children:
        yield (*trail, key)
        if isinstance(child, dict | list):
            yield from places(child, (*trail, key))


@pytest.mark.parametrize("junk", [None, "\ud800\x00 x", -1e999, 10**30, [[]], {"a": {}}], ids=ascii)
async def test_any_field_may_hold_anything(replay, junk):
    documents = small_bmc()
    rig = await replay(documents, write_status=400)
    healthy = small_bmc()
    assert (await rig.inspect()).resources() == {"cpu": 8, "memory_mb": 512, "disk_gb": 1}
    for *trail, last in places(healthy):
        documents.update(parent := json.loads(json.dumps(healthy)))
        if not trail:
            continue
        for key in trail:
            parent = parent[key]
        parent[last] = copy.deepcopy(junk)
        await rig.driver.close()
        calls = rig.inspect(), rig.power("on"), rig.set_boot(image="http://images.example.com/a")
        for result in await asyncio.gather(*calls, return_exceptions=True):
            if isinstance(result, BmcError):
                assert result.message.encode().startswith(b"node r1-n1: ")
            elif isinstance(result, BaseException):
                raise result
            elif result:
                assert "\\u0000" not in result.model_dump_json()


async def test_a_page_loop_ends_and_repeats_count_once(replay):
    page = {"Members": [link(f"{ROOT}/part/")], "Members@odata.nextLink": f"{ROOT}/parts?p=2"}
    rig = await replay(small_bmc(**{"parts": page, "parts?p=2": page}))
    assert (await rig.inspect()).cpu_threads == 8


async def test_endless_pages_are_an_error(replay):
    pages = {
        f"parts?p={n}": {"Members": [], "Members@odata.nextLink": f"{ROOT}/parts?p={n + 1}"}
        for n in range(200)
    }
    rig = await replay(small_bmc(parts=pages["parts?p=0"], **pages))
    with pytest.raises(BmcError, match="100 pages"):
        await rig.inspect()


async def test_a_part_that_cannot_be_read_makes_the_total_unknown(replay):
    rig = await replay(small_bmc(parts={"Members": [link(f"{ROOT}/part"), link(f"{ROOT}/gone")]}))
    hardware = await rig.inspect()
    assert (hardware.cpu_threads, hardware.disks, len(hardware.macs)) == (None, None, 1)


async def test_a_busy_part_fails_the_inspection(replay):
    rig = await replay(small_bmc(part=answers(503, headers={"Retry-After": "86400"})))
    with pytest.raises(BmcBusy) as raised:
        await rig.inspect()
    assert raised.value.retry_after_seconds == 300


async def test_a_call_of_many_slow_replies_ends(replay):
    async def slowly(_):
        await asyncio.sleep(0.02)
        return web.json_response({"Id": "1"})

    parts = {f"part{n}": slowly for n in range(500)}
    listing = {"Members": [link(f"{ROOT}/{name}") for name in parts]}
    rig = await replay(small_bmc(parts=listing, **parts), request_seconds=0.1)
    with pytest.raises(BmcUnreachable, match=r"node r1-n1: .*(not done after 2 s|within 0.1 s)"):
        await rig.inspect()


@pytest.mark.parametrize("status", [302, 303, 500, 502, 504])
async def test_a_write_that_may_have_happened_is_not_repeated(replay, status):
    rig = await replay(small_bmc(reset=answers(status, headers={"Location": f"{ROOT}/reset"})))
    with pytest.raises(BmcError, match=f"POST .*HTTP {status}"):
        await rig.power("on")
    assert len(rig.writes) == 1


async def test_a_lasting_conflict_is_handed_back_as_busy(replay):
    rig = await replay(small_bmc(reset=answers(409)))
    with pytest.raises(BmcBusy):
        await rig.power("on")
    assert len(rig.writes) == 4


async def test_a_redirect_loop_ends(replay):
    rig = await replay(small_bmc() | {SYSTEM: answers(307, headers={"Location": SYSTEM})}, SYSTEM)
    with pytest.raises(BmcError, match="more than 3 redirects"):
        await rig.read()


@pytest.mark.parametrize("way", ["redirect", "login", "member", "action", "page", "task", "logout"])
@pytest.mark.parametrize("scheme", ["http:", ""])
async def test_credentials_never_leave_the_origin(replay, serve, way, scheme):
    strays = []

    async def record(request):
        strays.append(request.path)
        return web.Response()

    elsewhere = scheme + (await serve(record)).removeprefix("http:") + SYSTEM
    location = {"Location": elsewhere}
    documents = small_bmc()
    if way == "action":
        documents[SYSTEM]["Actions"]["#ComputerSystem.Reset"]["target"] = elsewhere
    documents |= {
        "redirect": {SYSTEM: answers(307, headers=location)},
        "login": {SESSIONS: answers(307, headers=location)},
        "member": {f"{ROOT}/Systems": {"Members": [link(elsewhere)]}},
        "page": {f"{ROOT}/Systems": {"Members": [], "Members@odata.nextLink": elsewhere}},
        "task": {f"{ROOT}/reset": answers(202, headers=location | {"Retry-After": "0"})},
        "logout": {SESSIONS: answers(201, headers=location | {"X-Auth-Token": "token"})},
    }.get(way, {})
    rig = await replay(documents)
    if way in ("logout", "task"):
        await rig.power("on")
    else:
        with pytest.raises(Untrusted, match="may not leave"):
            await rig.power("on")
    await rig.driver.close()
    assert strays == []


@pytest.mark.parametrize("shape", ["json", "text"])
@pytest.mark.parametrize("echoing", ["Sessions", "Systems", "insert"])
@pytest.mark.parametrize("auth", ["session", "basic"])
async def test_a_bmc_that_echoes_secrets_gets_none_into_an_error_or_log(
    replay, caplog, shape, echoing, auth
):
    secrets = ["ant<ed", "ant&lt;ed", "replayed-token", "YWRtaW46", "image-pass", "signature-of"]

    async def echo(request):
        said = f"{await request.text()} {list(request.headers.values())[::-1]}"
        if shape == "json":
            return web.json_response({"error": {"message": said}}, status=400)
        return web.Response(text=said, status=400)

    caplog.set_level(logging.DEBUG)
    rig = await replay(
        small_bmc(**{echoing: echo, **({} if auth == "session" else {"insert": echo})})
    )
    rig.password, rig.settings["auth"] = PASSWORD, auth
    image = "https://me:image-pass%21@images.example.com/a.iso?sig=signature-of-url"
    with pytest.raises(BmcError, match="HTTP 400") as raised:
        await rig.set_boot(image=image)
    told = "".join(traceback.format_exception(raised.value)) + caplog.text
    assert "***" in raised.value.message
    assert [secret for secret in secrets if secret in told] == []


async def test_an_image_password_is_kept_out_of_the_url_that_the_bmc_shows(simulate):
    rig = simulate()
    await rig.set_boot(image="https://me:image-pass@images.example.com/a.iso")
    assert rig.bmc.media == "https://images.example.com/a.iso"
    assert rig.log.writes()[0].body["UserName"] == "me"


async def test_a_first_password_that_must_be_changed_is_explained(replay):
    body = {"@Message.ExtendedInfo": [{"MessageId": "Base.1.12.PasswordChangeRequired"}]}
    reply = answers(201, text=json.dumps(body), headers={"X-Auth-Token": "limited"})
    rig = await replay(small_bmc(Sessions=reply))
    with pytest.raises(LoginRefused, match="change its first password"):
        await rig.read()


async def test_a_settings_object_that_exists_only_once_written_is_used(replay):
    pending = {}

    async def system(request):
        if request.method == "PATCH":
            code = "Ami.1.0.OperationSupportedInFutureStateURI"
            return web.json_response({"error": {"code": code}}, status=400)
        settings = {"@Redfish.Settings": {"SettingsObject": link(f"{ROOT}/SD")}}
        return web.json_response(small_bmc()[SYSTEM] | settings)

    async def settings(request):
        if request.method == "PATCH":
            pending.update(await request.json())
        return web.json_response(pending, status=200 if pending else 404)

    rig = await replay(small_bmc(SD=settings) | {SYSTEM: system})
    await rig.set_boot(device="pxe")
    assert pending["Boot"]["BootSourceOverrideTarget"] == "Pxe"


async def test_one_bmc_cannot_send_its_session_on_to_another(simulate):
    rig, other = simulate(), simulate()
    rig.bmc.redirects_to = other.bmc.origin
    with pytest.raises(Untrusted, match="may not leave"):
        await rig.read()
    assert other.log.requests() == []


def says(status, message_id):
    return answers(status, text=json.dumps({"error": {"code": f"Base.1.12.{message_id}"}}))


@pytest.mark.parametrize(
    "reply",
    [
        answers(409),
        answers(400, headers={"Retry-After": "30"}),
        says(400, "InvalidOperationForSystemState"),
        says(400, "ResourceInStandby"),
        says(401, "ServiceTemporarilyUnavailable"),
    ],
)
@pytest.mark.parametrize("write", ["power", "clear", "insert"])
async def test_a_passing_refusal_of_any_write_is_busy_and_nothing_else_is_tried(
    replay, reply, write
):
    documents = small_bmc(reset=reply, insert=reply)
    document = documents[SYSTEM]

    async def system(request):
        return web.json_response(document) if request.method == "GET" else await reply(request)

    rig = await replay(documents | {SYSTEM: system})
    calls = {
        "power": lambda: rig.power("on"),
        "clear": rig.clear_boot,
        "insert": lambda: rig.set_boot(image="http://images.example.com/a"),
    }
    with pytest.raises(BmcBusy):
        await calls[write]()
    assert all(each == rig.writes[0] for each in rig.writes)


@pytest.mark.parametrize("status", [500, 502, 504])
async def test_a_read_that_fails_as_under_load_is_busy(replay, status):
    rig = await replay(small_bmc() | {SYSTEM: answers(status)}, SYSTEM)
    with pytest.raises(BmcBusy, match=f"HTTP {status}"):
        await rig.read()


async def test_a_member_that_may_be_a_host_is_reported_and_never_guessed_away(replay):
    listing = {"Members": [link(f"{ROOT}/other"), link(SYSTEM)]}
    rig = await replay(small_bmc(Systems=listing, other=answers(503)))
    with pytest.raises(DiscoveryIncomplete, match=r"other: the BMC is busy") as raised:
        await rig.discover()
    [host] = raised.value.hosts
    with pytest.raises(BmcBusy, match=f"may be a second host.*{SYSTEM}"):
        await rig.power("on")
    assert rig.writes == []
    rig.settings["address"] = host.address
    await rig.power("on")
    assert len(rig.writes) == 1


async def test_a_slot_that_cannot_be_read_does_not_hide_the_drive(replay):
    listing = {"Members": [link(f"{ROOT}/broken"), link(f"{ROOT}/part")]}
    rig = await replay(small_bmc(parts=listing, broken=answers(500), insert=answers(400)))
    with pytest.raises(BmcError, match=r"POST .*/insert: HTTP 400"):
        await rig.set_boot(image="http://images.example.com/a")


@pytest.mark.parametrize("monitor", [answers(403), answers(307, headers={"Location": "task"})])
async def test_an_accepted_write_is_not_failed_by_a_task_that_cannot_be_read(replay, monitor):
    accepted = answers(202, headers={"Location": f"{ROOT}/task", "Retry-After": "0"})
    rig = await replay(small_bmc(reset=accepted, task=monitor))
    await rig.power("on")
    assert len(rig.writes) == 1


@pytest.mark.parametrize(
    "refusal",
    [says(403, "ServiceDisabled"), answers(401, text="Use Basic"), answers(200), answers(503)],
)
async def test_auto_uses_basic_where_a_session_fails_for_another_cause(replay, refusal):
    rig = await replay(small_bmc(Sessions=refusal))
    assert await rig.read() == "off"
    assert not rig.gate.refused
