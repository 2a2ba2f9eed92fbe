"""Importing from a running NetBox, whose recorded replies are replayed."""

import copy
import json
import ssl
from urllib.parse import parse_qs, urlsplit

import pytest
import trustme
import yaml
from typer.testing import CliRunner

from rackspread.cli.main import app
from rackspread.importers import netbox_api
from rackspread.models.errors import Invalid
from support import netbox as replay
from support.importing import imported, saved
from support.manifests import WHOLE, machine_set
from support.netbox import OLD_TOKEN, TOKEN, NetBox, Reply
from support.waiting import LOOPBACK, free_port

R01 = ["DC One/A/R01", "DC One/B/R01"]
R03 = ["DC One/A/R03", "DC One/B/R03"]


@pytest.fixture
def netbox(monkeypatch):
    monkeypatch.setattr(netbox_api, "RETRY_SECONDS", (0, 0))
    with NetBox() as server:
        yield server


@pytest.fixture(scope="module")
def everything():
    with NetBox() as server:
        return server.imported()


def run(*arguments, token=TOKEN):
    return CliRunner().invoke(app, ["import", *map(str, arguments)], env={"NETBOX_TOKEN": token})


def failure(url, *arguments, status=1, **options):
    done = run("--netbox-url", url, *arguments, **options)
    assert (done.exit_code, done.stdout) == (status, ""), done.output
    assert TOKEN.partition(".")[2] not in done.stderr
    return " ".join(done.stderr.split())


def limits_of(result):
    """The least that any PowerLimit allows on each feed."""
    least = {}
    for limit in result.of("PowerLimit").values():
        for values in result.label(limit["topology_key"]):
            for feed in [values] if isinstance(values, str) else values or ():
                least[feed] = min(limit["max_watts"], least.get(feed, limit["max_watts"]))
    return least


def editing(collection, edit):
    """Alters each object in the replies for one list."""

    def alter(path, reply):
        body = copy.deepcopy(reply.body)
        for each in body["results"] if f"/{collection}/" in path else ():
            edit(each)
        return reply._replace(body=body)

    return alter


def test_a_dual_corded_server_gets_what_its_cables_lead_to(everything):
    node = everything.nodes["web-1"]
    assert (node["watts"], node["host"]) == (800, "web-1.localhost")
    assert everything.nodes["db-1"]["host"] == "127.0.2.2"
    assert {key: node["labels"][key] for key in ("region", "feed", "power_panel", "pdu")} == {
        "region": "North",
        "feed": R01,
        "power_panel": ["DC One/A", "DC One/B"],
        "pdu": ["DC One/pdu-r01-a", "DC One/pdu-r01-b"],
    }


def test_it_agrees_with_an_import_of_saved_pages(netbox, tmp_path):
    live = netbox.imported()
    paths = [each for each in netbox.paths if "/devices/?fields" in each]
    pages = [replay.recorded()["before", each].body for each in paths]
    assert len(pages) > 2

    from_file = imported(saved(tmp_path, pages), credential="bmc")
    assert {name: replay.as_in_a_file(each) for name, each in live.nodes.items()} == from_file.nodes
    assert live.in_maintenance == ["spare-1"]


def test_switches_are_those_of_data_cables(everything):
    both, one = ["DC One/leaf-1", "DC One/leaf-2"], "DC One/leaf-1"
    switches = dict(zip(everything.nodes, everything.label("switch"), strict=True))
    assert {name: each for name, each in switches.items() if each} == {
        "web-1": both,  # Through a patch panel, and without its management port.
        "web-2": both,  # Without its iDRAC.
        "web-3": one,  # Without its cable to db-1.
        "db-1": one,
        "gpu-1": one,  # Without its disabled port.
        "blade-1": one,
        "blade-2": one,
    }


@pytest.mark.parametrize(
    ("name", "feed", "pdu", "watts", "note"),
    [
        ("gpu-1", R03, ["DC One/pdu-r03-a", "DC One/pdu-r03-b"], 3200, None),
        ("blade-1", R03, ["DC One/pdu-r03-a", "DC One/pdu-r03-b"], 500, None),
        ("half-1", "DC Two/A/F1", "DC Two/main", 200, "a power port leads to no feed"),
        ("planned-1", "DC Two/A/F1", "DC Two/main", 200, "a power port leads to no feed"),
        ("chained-1", "DC Two/A/F1", "DC Two/strip", 100, None),
        ("looped-1", None, "DC Two/loop-a", 100, "no power cable leads to a feed"),
        ("offline-1", "DC Two/A/F1", ["DC Two/dead", "DC Two/main"], 200, "is not active"),
        ("dark-1", "DC Two/A/F2", "DC Two/dead", 100, None),
        ("direct-1", "DC Two/A/F4", None, 500, None),
        ("switched-1", ["DC Two/A/F1", "DC Two/A/F3"], "DC Two/ats", 100, "names no inlet"),
    ],
)
def test_power_is_traced_through_odd_cabling(everything, name, feed, pdu, watts, note):
    node = everything.nodes[name]
    assert (node["labels"].get("feed"), node["labels"].get("pdu")) == (feed, pdu)
    assert node["watts"] == watts
    said = [line for line in everything.summary.partition("Notes:")[2].split("\n") if name in line]
    assert [note in line for line in said] == ([True] if note else [])


def test_each_feed_is_limited_to_its_rating_less_its_other_loads(everything):
    assert limits_of(everything) == {
        **dict.fromkeys(R01, 2944 - 200),  # A switch of 120 W.
        **dict.fromkeys(["DC One/A/R02", "DC One/B/R02"], 2944),
        **dict.fromkeys(R03, 8867),  # Three phases.
        "DC Two/A/F1": 2944 - 100,  # 30 W behind a second PDU.
        "DC Two/A/F2": 2944,
        "DC Two/A/F3": 2944,
        "DC Two/A/F4": 480,  # -48 V.
    }
    assert "DC Two/A/F4: cannot carry all its servers" in everything.summary


def test_a_chassis_counts_for_what_its_blades_do_not(netbox):
    def give_blades_small_ports(path, reply):
        if "/power-ports/" not in path or "id__gt=0" not in path or not blades:
            return reply
        ports = [{"id": n, "device": {"id": blades.pop()}, "allocated_draw": 100} for n in (1, 2)]
        return reply._replace(body={**reply.body, "results": ports + reply.body["results"]})

    pages = (reply.body for (_, path), reply in replay.recorded().items() if "/devices/" in path)
    devices = (each for page in pages for each in page.get("results", ()))
    blades = {each["id"] for each in devices if each.get("parent_device")}
    netbox.alter = give_blades_small_ports
    result = netbox.imported()
    assert result.nodes["blade-1"]["watts"] == 100
    assert limits_of(result)[R03[0]] == 8867 - 800


def test_a_blade_that_is_filtered_out_keeps_its_share_of_the_chassis(netbox):
    result = netbox.imported(replay.ONE_BLADE)
    assert result.nodes["blade-1"]["watts"] == 500
    assert limits_of(result)[R03[0]] == 8867 - 3200 - 500


def test_a_chassis_that_is_a_server_does_not_count_its_blades_twice(netbox, everything):
    as_server = {"role": {"name": "Server"}}
    netbox.alter = editing("devices", lambda d: d["name"] == "chassis-1" and d.update(as_server))
    result = netbox.imported()
    watts = [result.nodes[name].get("watts") for name in ("chassis-1", "blade-1", "blade-2")]
    assert watts == [None, 500, 500]
    assert limits_of(result) == limits_of(everything)


def test_of_two_devices_with_one_bmc_the_active_one_is_kept(netbox):
    def retire_web_1(device):
        if device["name"] == "web-1":
            device["status"] = {"value": "decommissioning"}
            device["custom_fields"]["bmc_url"] = replay.stand_in(replay.BMCS["db-1"])

    netbox.alter = editing("devices", retire_web_1)
    result = netbox.imported()
    assert "web-1" not in result.nodes
    assert result.nodes["db-1"]["labels"]["rack"] == "DC One/Hall A/R02"
    assert "has the same BMC system as db-1" in result.summary


def test_a_change_of_status_swaps_no_names(netbox):
    def racks(status):
        def twins(device):
            if device["name"] == "web-1":
                device["status"] = {"value": status}
            if device["name"] in ("web-1", "db-1"):
                device["name"] = "twin"

        netbox.alter = editing("devices", twins)
        return {name: node["labels"].get("rack") for name, node in netbox.imported().nodes.items()}

    assert racks("offline") == racks("active")


def test_two_locations_of_one_name_stay_two(netbox):
    elsewhere = {"location": {"id": 77, "name": "Hall A"}}
    netbox.alter = editing("devices", lambda d: d["name"] == "db-1" and d.update(elsewhere))
    nodes = netbox.imported().nodes
    locations = [nodes[name]["labels"]["location"] for name in ("web-1", "db-1")]
    assert locations == ["DC One/Hall A #1", "DC One/Hall A #77"]


def test_a_renamed_feed_label_keeps_its_limit(netbox, everything):
    result = netbox.imported(renamed_labels={"feed": "supply"})
    assert result.of("PowerLimit")["netbox-feeds"]["topology_key"] == "supply"
    assert limits_of(result) == limits_of(everything)


def test_cables_overrule_a_custom_field(netbox):
    netbox.alter = editing("devices", lambda each: each["custom_fields"].update(feed="by hand"))
    result = netbox.imported()
    assert result.nodes["web-1"]["labels"]["feed"] == R01
    assert result.nodes["looped-1"]["labels"]["feed"] == "by hand"
    assert "custom_fields.feed: the cables give this label" in result.summary


def test_two_pdus_of_one_name_stay_two(netbox):
    netbox.alter = editing("devices", lambda d: d["name"].startswith("pdu") and d.update(name="p"))
    assert netbox.imported().nodes["web-1"]["labels"]["pdu"] == ["DC One/p #1", "DC One/p #2"]


@pytest.mark.parametrize("filters", replay.FILTERS)
def test_a_filter_cuts_off_no_pdu_switch_or_chassis(netbox, everything, filters):
    nodes = netbox.imported(filters).nodes
    assert "web-1" in nodes
    assert "half-1" not in nodes
    for name, node in nodes.items():
        for key in ("feed", "pdu", "switch"):
            assert node["labels"][key] == everything.nodes[name]["labels"][key]


def test_a_server_that_is_filtered_out_keeps_its_share_of_a_feed(netbox):
    result = netbox.imported("site=dc-one&name=web-1")
    assert limits_of(result) == dict.fromkeys(R01, 2944 - 1000)
    assert list(result.of("PowerLimit")) == ["netbox-feeds"]


@pytest.mark.parametrize(
    "written", [*replay.BAD_FILTERS, "site", "site=", "q=\udc80", "limit=5", "id__gt=3"]
)
def test_a_filter_that_would_not_work_is_refused(netbox, written):
    said = failure(netbox.url, "--filter", written, status=2)
    assert "--filter" in said
    assert written.partition("=")[0] in said


@pytest.mark.parametrize(
    ("token", "login"),
    [
        (TOKEN, f"Bearer {TOKEN}"),
        (f"Bearer {TOKEN}\n", f"Bearer {TOKEN}"),
        (OLD_TOKEN, f"Token {OLD_TOKEN}"),
    ],
)
def test_both_forms_of_token_are_sent_as_netbox_wants_them(netbox, everything, token, login):
    done = run("--netbox-url", f"{netbox.url}/api/", "--credential", "bmc", token=token)
    assert list(yaml.safe_load_all(done.stdout)) == everything.items
    assert netbox.logins == {login}


def test_bad_arguments_are_refused_before_any_request(netbox, tmp_path):
    for token in ("", "two\nlines", "tøken"):
        assert "NETBOX_TOKEN" in failure(netbox.url, token=token, status=2)
    for url in (
        "",
        "netbox",
        "http://a..b",
        netbox.url.replace("//", "//me:pw@"),
        f"{netbox.url}/?site=a",
    ):
        assert "home page" in failure(url, status=2)
    assert "no FILE" in failure(netbox.url, "devices.csv", status=2)
    for path in (tmp_path / "missing.pem", saved(tmp_path, "text")):
        assert path.name in failure(netbox.url, "--netbox-ca-file", path, status=2)
    assert "need --netbox-url" in run("devices.csv", "--filter", "site=a").stderr
    assert "give a FILE" in run().stderr
    assert netbox.paths == []


def test_the_token_follows_no_next_link_redirect_or_proxy(netbox, everything, monkeypatch):
    with NetBox() as other:
        monkeypatch.setenv("http_proxy", other.url)
        netbox.alter = lambda path, reply: reply._replace(
            body=json.dumps(reply.body).replace("http://netbox.invalid", other.url).encode()
        )
        assert netbox.imported().items == everything.items

        netbox.alter = lambda path, reply: Reply(302, b"", {"Location": other.url + path})
        assert f"HTTP 302 to {other.url}" in failure(netbox.url)
        assert other.paths == []


def test_plain_http_exposes_the_token_except_on_loopback():
    urls = ["http://netbox.invalid", "https://netbox.invalid", "http://localhost:8000"]
    assert [netbox_api.Api(url, TOKEN).is_exposed for url in urls] == [True, False, False]


def test_a_private_ca_is_trusted_only_when_given(tmp_path):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert(LOOPBACK).configure_cert(tls)
    authority.cert_pem.write_to_path(path := tmp_path / "ca.pem")
    with NetBox(tls) as netbox:
        assert "give --netbox-ca-file" in failure(netbox.url, "--no-verify-tls")
        assert netbox.paths == []
        assert run("--netbox-url", netbox.url, "--netbox-ca-file", path).exit_code == 0


@pytest.mark.parametrize("collection", ["devices", "power-feeds"])
def test_a_refusal_names_the_list_and_netboxs_reason(netbox, collection):
    refusals = {
        path: each for (stage, path), each in replay.recorded().items() if stage == "refused"
    }
    [(refused, refusal)] = (each for each in refusals.items() if f"/{collection}/" in each[0])
    netbox.alter = lambda path, reply: refusal if path == refused else reply
    said = failure(netbox.url)
    assert f"/{collection}/: HTTP 403: {refusal.body['detail'].rstrip('.')}. NETBOX_TOKEN" in said


def test_nothing_is_printed_whichever_request_fails(netbox):
    netbox.imported()
    for failing in list(netbox.paths):
        broken = Reply(500, {"detail": f"no such token: {TOKEN}"})
        netbox.alter = lambda path, reply, b=broken, f=failing: b if path == f else reply
        assert "HTTP 500" in failure(netbox.url)


SPOILED = {
    "cut off": lambda body: Reply(200, json.dumps(body).encode()[:900], {"Content-Length": "9999"}),
    "cut off by a proxy": lambda body: Reply(200, json.dumps(body).encode()[:900]),
    "a login page": lambda body: Reply(200, b"<html>Log in</html>"),
    "ends early": lambda body: Reply(200, {**body, "next": None}),
    "empty": lambda body: Reply(200, {**body, "results": []}),
    "unordered": lambda body: Reply(200, {**body, "results": body["results"][::-1]}),
    "busy": lambda body: Reply(503, b""),
}


@pytest.mark.parametrize("how", SPOILED)
def test_a_spoiled_page_fails_the_import(netbox, how):
    netbox.alter = lambda path, reply: SPOILED[how](reply.body) if "gt=12&" in path else reply
    assert "/api/dcim/devices/: " in failure(netbox.url)


@pytest.mark.parametrize("how", ["cut off", "ends early", "busy"])
def test_a_page_is_asked_for_again(netbox, everything, how):
    netbox.alter = lambda path, reply: SPOILED[how](reply.body) if len(netbox.paths) == 2 else reply
    assert netbox.imported().items == everything.items
    assert netbox.paths[1] == netbox.paths[2]


def test_a_netbox_that_is_down_fails_the_import(netbox):
    assert "refused" in failure(f"http://{LOOPBACK}:{free_port()}")


@pytest.mark.parametrize("collection", ["power-outlets", "power-feeds", "power-panels", "sites"])
def test_a_hidden_object_fails_the_import_rather_than_drop_a_label(netbox, collection):
    nothing = Reply(200, {"count": 0, "next": None, "results": []})
    # With no outlets, the import asks for other ports than were recorded.
    netbox.alter = lambda path, reply: (
        nothing if f"/{collection}/" in path or reply.status == 500 else reply
    )
    assert "is referred to, but not listed" in failure(netbox.url)


def test_a_netbox_with_no_servers_gives_no_empty_fleet(netbox):
    with pytest.raises(Invalid, match="has nothing to import"):
        netbox.imported(roles=["Router"])


def test_requests_are_few_and_short_for_many_servers(netbox):
    servers, racks = range(1, 2001), range(10_000, 10_100)

    def cabled(id, device, kind, end, **fields):
        ends = {"connected_endpoints_type": f"dcim.{kind}", "connected_endpoints": [end]}
        ends["connected_endpoints_reachable"] = True
        return {"id": id, "device": {"id": device}, **ends, **fields}

    def device(id, role):
        fields = {"site": {"id": 1, "name": "s"}, "device_type": {}, "role": {"name": role}}
        return {"id": id, "name": f"d{id}", **fields}

    pdu = {id: racks[id % len(racks)] for id in servers}
    feed = {"power_panel": {"id": 1}, "voltage": 400, "amperage": 32, "max_utilization": 100}
    tables = {
        "devices": [
            *(device(id, "Server") for id in servers),
            *(device(id, "PDU") for id in racks),
        ],
        "power-ports": [
            *(cabled(id, id, "poweroutlet", {"id": id, "device": {"id": pdu[id]}}) for id in pdu),
            *(cabled(id, id, "powerfeed", {"id": id}) for id in racks),
        ],
        "power-outlets": [cabled(id, pdu[id], "powerport", {"device": {"id": id}}) for id in pdu],
        "power-feeds": [{"id": id, "name": id, **feed} for id in racks],
        "power-panels": [{"id": 1, "name": "p", "site": {"name": "s"}}],
        "sites": [{"id": 1}],
        "interfaces": [],
    }

    def answer(path, login):
        query = parse_qs(urlsplit(path).query)
        rows = [row for row in tables[path.split("/")[3]] if row["id"] > int(query["id__gt"][0])]
        if devices := set(query.get("device_id", ())):
            rows = [row for row in rows if str(row["device"]["id"]) in devices]
        return Reply(200, {"next": "more" if rows[1000:] else None, "results": rows[:1000]})

    netbox.answer = answer
    assert netbox.imported().label("feed") == [f"s/p/{pdu[id]}" for id in servers]
    assert len(netbox.paths) == 29
    assert max(map(len, netbox.paths)) < 4000


def test_outages_blast_radius_and_limits_follow_the_cables(netbox, embedded):
    api, result = embedded.api, netbox.imported()
    nodes = [{k: v for k, v in each.items() if k != "bmc"} for each in result.nodes.values()]
    api.apply(*nodes, *result.of("PowerLimit").values(), WHOLE)
    api.place(machine_set("all", len(nodes)))
    placed = set(api.nodes_of("all").values()) - {None}
    assert result.nodes.keys() - placed == {"spare-1", "direct-1"}  # 500 W on a feed of 480.

    def lost(**domains):
        api.succeed("outages", {"name": "work", "domains": domains})
        [outage] = api.list("outages")
        api.ended(api.delete("outages/work"))
        return set(outage["lost"])

    assert lost(power_panel="DC One/A") == set()
    assert lost(feed=R03) == {"gpu-1", "blade-1", "blade-2"}
    assert lost(feed="DC Two/A/F1") == {"half-1", "planned-1", "chained-1", "offline-1"}
    radius = api.get("blast-radius", key="switch")["items"]
    losses = {each["domain"]: sum(s["lost"] for s in each["machine_sets"]) for each in radius}
    assert losses == {"DC One/leaf-1": 5, "DC One/leaf-2": 0}


def test_the_runbook_works_as_written(netbox, embedded, simulate):
    fleet = simulate(len(replay.BMCS), tls=False)
    replay.follow_the_runbook(embedded, fleet, netbox, lambda: None)
