"""Each stated limit gives a clear refusal, and stores nothing."""

import json
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rackspread.api.bodies import check_collections, check_memory, check_values
from rackspread.config.settings import Settings
from rackspread.control import dry_run
from rackspread.control.context import AppContext
from rackspread.control.manifests import limits
from rackspread.control.manifests.apply import apply
from rackspread.control.placement import queries
from rackspread.models.access import ADMIN
from rackspread.models.errors import RackspreadError
from rackspread.models.limits import MAX_PARSED_BYTES, count_values, parsed_bytes
from rackspread.models.operation_types import PLACE
from rackspread.models.parsing import parse_manifests
from rackspread.tasks import intake
from support.manifests import SLICE, WHOLE, apart, machine_set, node
from support.site import SECRET_KEY, TOKEN
from support.waiting import LOOPBACK, wait_for

WORDY = {**SLICE, "extra_specs": {"a:b": "x" * 999}}


def nested(depth):
    return {"a": nested(depth - 1)} if depth else "leaf"


@pytest.mark.parametrize(
    ("items", "complaint"),
    [
        (lambda: [0] * 250_001, "at most 250000"),
        (lambda: [WHOLE, machine_set(replicas=200_001)], "200000"),
        (lambda: [{**node("n"), "capabilities": nested(17)}], "nested more than 16"),
    ],
    ids=["items", "replicas", "nesting"],
)
def test_too_much_is_refused_with_the_limit(embedded, items, complaint):
    assert complaint in embedded.api.refused("POST", "apply", {"items": items()})["detail"]
    assert embedded.api.list("flavors") == []


def test_too_large_a_body_is_refused_before_it_is_sent(embedded):
    head = f"POST /v1/apply HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {TOKEN}\r\n"
    with socket.create_connection((LOOPBACK, embedded.port), timeout=60) as connection:
        connection.sendall(f"{head}Content-Length: {2**26 + 1}\r\n\r\n".encode())

        assert connection.recv(4096).startswith(b"HTTP/1.1 413")


def test_a_slash_in_a_name_leads_to_no_other_route(embedded):
    embedded.api.run(WHOLE, machine_set(replicas=0))

    assert embedded.api.refused("GET", "machine-sets/db%2Fexplain")["status"] == 404


def text_of(size):
    """A mapping that takes exactly `size` bytes as JSON."""
    mapping = {f"k{n:05}": "x" * 200 for n in range(size // 212 - 1)}
    for key in ("y", "z"):
        mapping[key] = "x"
    left = size - len(json.dumps(mapping, separators=(",", ":")))
    return {**mapping, "y": "x" * (1 + left // 2), "z": "x" * (1 + left - left // 2)}


def many_sets(count, replicas):
    return [machine_set(f"s{n}", replicas) for n in range(count)]


@pytest.mark.parametrize("path", ["plan", "apply", "apply?dry_run=true"])
@pytest.mark.parametrize(
    ("items", "complaint"),
    [
        (lambda: many_sets(100, 200_000), "20,000,000 new machines"),
        (lambda: many_sets(3, 66_667), "200,000 at most"),
        (
            lambda: [machine_set(spread=[{"topology_key": f"k{n}"} for n in range(17)])],
            "16 at most",
        ),
        (lambda: [machine_set(affinity_groups=[f"g{n}" for n in range(65)])], "64 at most"),
        (lambda: [machine_set(metadata=text_of(2**18 + 1))], "metadata: has 262,145 bytes"),
        (lambda: [node("n", **text_of(2**16 + 1))], "labels: has 65,537 bytes"),
        (lambda: [machine_set(selector=text_of(2**16 + 1))], "64 KiB at most"),
        (lambda: [apart(node_rule={"selector": text_of(2**16 + 1)})], "64 KiB at most"),
        (lambda: [{**SLICE, "extra_specs": text_of(2**16 + 1)}], "64 KiB at most"),
        (
            lambda: [
                WORDY,
                machine_set("db", 40_000, "slice"),
            ],
            "32 MiB at most",
        ),
        (lambda: [{**node("n"), "traits": [0] * 250_000}], "250,000 at most"),
        (lambda: [{"kind": "Flavor", "name": "f", "x": [0] * 170_000}] * 3, "500,000 values"),
    ],
)
def test_every_way_to_send_manifests_has_the_same_limits(embedded, path, items, complaint):
    reply = embedded.api.http.post(path, json={"items": [WHOLE, *items()]})

    assert reply.status_code == 422
    assert complaint in reply.json()["detail"]
    assert embedded.api.list("flavors") == []


def test_too_many_items_beside_nodes_are_refused():
    flavors = [{"kind": "Flavor", "name": f"f{n}"} for n in range(20_001)]

    assert len(parse_manifests([*flavors[1:], node("n")])) == 20_001
    with pytest.raises(RackspreadError, match="20,000 items"):
        parse_manifests(flavors)


def test_a_field_may_fill_its_limit(embedded):
    labels, metadata = text_of(2**16), text_of(2**18)

    embedded.api.run(WHOLE, node("n", **labels), machine_set(metadata=metadata))

    assert embedded.api.get("machines/db-0")["metadata"] == metadata


@pytest.mark.integration
def test_a_long_selector_is_not_copied_into_many_holds(own_site):
    api, names = own_site().api, [f"n{n:0100}" for n in range(600)]
    api.apply(*map(node, names))

    problem = api.refused("POST", "maintenance", {"enabled": True, "selector": {"node": names}})

    assert "32 MiB" in problem["detail"]
    assert not api.get(f"nodes/{names[0]}")["maintenance"]


def test_other_requests_have_their_limits(embedded):
    api = embedded.api
    api.apply(WORDY, machine_set("db", 0, "slice"))
    credential = {"kind": "Credential", "name": "c", "username": "u", "password": "x" * 65_537}

    def complaint(*request, **query):
        return api.refused(*request, **query)["detail"]

    assert "32 MiB" in complaint("POST", "machine-sets/db/scale", {"replicas": 40_000})
    assert "64 KiB" in complaint("POST", "drain", {"selector": text_of(2**16 + 1)})
    assert "64 KiB" in complaint("POST", "apply", {"items": [credential]})
    metadata = text_of(2**18)
    wordy_sets = [{**each, "metadata": metadata} for each in many_sets(64, 0)]
    assert "16 MiB" in complaint("POST", "plan", {"items": wordy_sets})
    assert "8 labels" in complaint("GET", "blast-radius", key=["node"] * 9)


@pytest.mark.parametrize(
    ("path", "count", "encoding"),
    [("plan", 3_000_000, "utf-8"), ("drain", 250_000, "utf-8"), ("drain", 250_000, "utf-16")],
)
def test_a_body_of_too_many_values_is_refused_unparsed(embedded, path, count, encoding):
    # In UTF-16, one byte of the first character is that of a quote.
    cut_short = '{"\u2200": [' + "[]," * count

    reply = embedded.api.http.post(path, content=cut_short.encode(encoding))

    assert (reply.status_code, reply.json()["code"]) == (413, "too_large")
    assert f"{count:,} values" in reply.json()["detail"]


TEXT = st.text('a,[]{}"\\: ', max_size=5)
JSON = st.recursive(
    st.none() | st.integers() | TEXT, lambda inner: st.lists(inner) | st.dictionaries(TEXT, inner)
)


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(st.lists(JSON, max_size=4), st.sampled_from([None, 1]))
def test_values_are_counted_exactly_whatever_the_strings_hold(document, indent):
    body = json.dumps(document, indent=indent).encode()

    check_values(body, count_values(document))
    with pytest.raises(RackspreadError):
        check_values(body, count_values(document) - 1)

    collections = sum(isinstance(each, dict | list) for each in values_in(document))
    check_collections(body, collections)
    with pytest.raises(RackspreadError):
        check_collections(body, collections - 1)


def values_in(document):
    yield document
    if isinstance(document, dict | list):
        for each in document.values() if isinstance(document, dict) else document:
            yield from values_in(each)


def test_the_memory_of_a_body_admits_a_fleet_but_not_every_limit_at_once():
    def server(number):
        labels = {key: f"{key}-{number}" for key in ("zone", "room", "row", "rack", "chassis")}
        return {
            **node(f"node-{number}.example.com", **labels, feed=["a", "b"]),
            "resources": {"cpu": 128, "memory_mb": 524_288, "disk_gb": 4096, "gpu": 8},
            "traits": ["CUSTOM_GPU_H100", "HW_CPU_X86_AVX512F"],
            "macs": ["52:54:00:12:34:56", "52:54:00:12:34:57"],
            "watts": 900,
            "capabilities": {"boot_mode": "uefi", "tpm": True},
            "bmc": {"address": f"https://bmc-{number}.example.com", "credential": "lab"},
        }

    def varied(number):
        words = {f"\N{ROCKET}{number}.{n}": f"\N{ROCKET}{n}" for n in range(100_000)}
        return {**node("n"), "capabilities": words}

    assert count_values(server(0)) == 30
    assert sum(parsed_bytes(map(server, range(100)))) * 1000 < MAX_PARSED_BYTES
    with pytest.raises(RackspreadError, match="512 MiB of memory"):
        check_memory([varied(0)] * 29)


def test_a_body_of_too_many_lists_is_refused_unparsed(embedded):
    reply = embedded.api.http.post("plan", content=b'{"items": [' + b"[]," * 1_000_000)

    assert reply.status_code == 413
    assert "1,000,000 mappings and lists" in reply.json()["detail"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_large_body_is_read_as_a_small_one_is(embedded, encoding):
    item = {**node("n"), "capabilities": {"a": ["Zürich \N{ROCKET}", 0.1, 2**70, None]}}
    text = json.dumps({"items": [item]}, ensure_ascii=False) + " " * 2**21

    assert embedded.api.http.post("apply", content=text.encode(encoding)).status_code == 200
    assert embedded.api.get("nodes/n")["capabilities"] == item["capabilities"]
    cut_short = embedded.api.http.post("apply", content=text.replace("]}", "", 1).encode(encoding))
    assert cut_short.status_code == 422
    assert cut_short.json()["detail"].startswith("the body is not JSON: ")


@pytest.mark.integration
def test_a_large_body_waits_for_the_one_before_it_and_a_small_one_does_not(own_site):
    site = own_site()
    padding, replies = b" " * 2**21, []

    def send(path, *items, padding=padding):
        body = json.dumps({"items": items}).encode() + padding
        replies.append(site.api.http.post(path, content=body).json())

    with ThreadPoolExecutor() as pool:  # noqa: SIM117
        with closing(sqlite3.connect(site.settings["data_dir"] / "rackspread.db")) as writer:
            writer.execute("BEGIN IMMEDIATE")
            pool.submit(send, "apply", WHOLE, node("n"))

            def is_kept_waiting():
                # A plan needs no write lock, so only the apply's turn can keep it.
                try:
                    site.api.http.post("plan", content=b'{"items": []}' + padding, timeout=1)
                except httpx.TimeoutException:
                    return True

            wait_for(is_kept_waiting, "a large plan to wait")
            send("plan", WHOLE, machine_set(), padding=b"")
            assert len(replies) == 1
    assert [each["result"] for each in replies[1]["items"]] == ["created"] * 2


def test_a_large_request_may_ask_for_fewer_machines(embedded, context, monkeypatch):
    monkeypatch.setattr(limits, "MAX_NEW_MACHINES_IF_LARGE", 2)
    monkeypatch.setattr(limits, "LARGE_ITEMS", 3)
    monkeypatch.setattr(limits, "LARGE_BYTES", 1000)

    def plan(replicas, *nodes):
        return queries.plan(context, parse_manifests([WHOLE, machine_set("db", replicas), *nodes]))

    plan(3, node("a"))
    for large in ([node("a"), node("b")], [node("a", **text_of(1000))]):
        plan(2, *large)
        with pytest.raises(RackspreadError, match="send the sets apart"):
            plan(3, *large)


def test_the_search_for_flaws_ends(embedded):
    problem = embedded.api.refused("POST", "plan", {"items": [0] * 5000})

    assert problem["detail"].endswith("and at least 980 more")


@pytest.fixture
def context(embedded):
    """The site's database, from this process."""
    opened = AppContext(Settings(data_dir=embedded.settings["data_dir"], secret_key=SECRET_KEY))
    yield opened
    opened.database.close()


def test_the_place_task_has_the_limits_of_an_apply(embedded, context):
    embedded.api.apply(WHOLE)
    kwargs = {"machine_set": machine_set(metadata=text_of(2**18 + 1))}

    operation = intake.record(context, intake.Message(PLACE, "too-large", (), kwargs, None, None))

    assert operation.state == "failed"
    assert "256 KiB at most" in operation.cause.message
    assert embedded.api.list("machine-sets") == []


def test_what_was_stored_past_a_limit_can_still_be_used(embedded, context, monkeypatch):
    api, large = embedded.api, text_of(2**20)
    items = [{**SLICE, "extra_specs": {"a:b": "x" * 65_536}}, node("n", **large)]
    items.append(machine_set("db", 1, "slice", metadata=large))
    monkeypatch.setattr(limits, "check_fields", lambda *_: None)
    with context.database.write() as tx:
        apply(context, tx, parse_manifests(items))

    assert {each["result"] for each in api.apply(*items)["items"]} == {"unchanged"}
    api.succeed("machine-sets/db/scale", {"replicas": 2})
    api.run({**items[2], "replicas": 3})
    assert [each["metadata"] for each in api.list("machines")] == [large] * 3
    edited = {**items[2], "metadata": {**large, "one": "more"}}
    assert "256 KiB" in api.refused("POST", "apply", {"items": [edited]})["detail"]
    assert api.ended(api.delete("machine-sets/db"))["state"] == "succeeded"


def test_stored_sets_are_not_rehearsed_past_the_limit(embedded, context, monkeypatch):
    items = [WHOLE, *many_sets(2, 3)]
    embedded.api.post("pause")
    try:
        embedded.api.apply(*items)
        monkeypatch.setattr(limits, "MAX_NEW_MACHINES", 5)
        manifests = parse_manifests(items)

        with pytest.raises(RackspreadError, match="6 new machines"):
            queries.plan(context, manifests)
        with pytest.raises(RackspreadError, match="6 new machines"):
            dry_run.preview(context, ADMIN, lambda tx: apply(context, tx, manifests))
    finally:
        embedded.api.post("resume")


def test_a_machine_may_have_a_longer_name_than_its_set(embedded):
    api, name = embedded.api, "s" * 200
    nodes = [node(f"n{n}") for n in range(3)]
    api.run(WHOLE, apart(key="node"), *nodes, machine_set(name, 1, adopt={f"{name}-7": "n0"}))
    api.succeed(f"machine-sets/{name}/adopt", {"machines": {f"{name}-8": "n1", f"{name}-9": "n2"}})

    api.succeed("affinity-groups/apart/members", {"machine": f"{name}-7"})
    api.succeed(f"machine-sets/{name}/scale", {"replicas": 2, "remove": [f"{name}-8"]})
    assert api.ended(api.delete(f"machines/{name}-9"))["state"] == "succeeded"

    api.settled(name)
    assert api.nodes_of(name) == {f"{name}-7": "n0"}
