import inspect
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, HTTPServer

import httpx
import pytest

from rackspread.client import (
    BadArgument,
    BadReply,
    Client,
    ClientError,
    Conflict,
    Invalid,
    NotFound,
    StillRunning,
    Unauthorized,
    Unreachable,
)
from rackspread.client.client import Collection
from rackspread.models.manifests import COLLECTIONS, Credential, Flavor, MachineSet, Node
from support.manifests import WHOLE, machine_set, node, racks
from support.site import TOKEN
from support.waiting import LOOPBACK, free_port


@pytest.fixture
def client(embedded):
    with Client(embedded.url, TOKEN) as client:
        yield client


@contextmanager
def answering(*replies):
    """A server that gives these statuses and bodies in turn, then the last for ever."""
    left, asked = list(replies), []

    class Handler(BaseHTTPRequestHandler):
        def answer(self):
            self.rfile.read(int(self.headers.get("content-length", 0)))
            asked.append((self.command, self.path))
            status, body = left.pop(0) if len(left) > 1 else left[0]
            self.send_response(status)
            self.end_headers()
            self.wfile.write(body.encode())

        do_GET = do_POST = do_DELETE = answer

    with HTTPServer((LOOPBACK, 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://{LOOPBACK}:{server.server_port}", asked
        finally:
            server.shutdown()


def test_a_credential_given_as_a_model_opens_its_bmc(client, simulate):
    simulator = simulate(1)
    credential, server = simulator.manifests()
    client.apply([Credential(**credential), Node(**server)])
    assert client.wait(client.power("r1-n1", "on")).state == "succeeded"
    assert simulator.bmcs["r1-n1"].power == "On"


def test_a_field_left_unset_keeps_its_stored_value_and_a_view_applies_again(client, embedded):
    embedded.api.run(*racks(2), WHOLE, machine_set("db", 2))
    same = [MachineSet(name="db", flavor="whole"), *client.nodes.list(), Flavor(name="whole")]
    assert {item.result for item in client.apply(same).items} == {"unchanged"}


def test_listings_page_and_filter(client):
    client.apply(racks(3, 2))
    assert len({each.name for each in client.nodes.list(page_size=4)}) == 6
    chosen = client.nodes.list(selector={"rack": ["r1", "r3"]}, page_size=1)
    assert [each.name for each in chosen] == ["r1-n1", "r1-n2", "r3-n1", "r3-n2"]
    for unsendable in ({"rack": []}, {"rack": "r1,rack=r2"}):
        with pytest.raises(BadArgument):
            client.nodes.list(selector=unsendable)


def test_a_dry_run_changes_nothing(client, embedded):
    embedded.api.run(*racks(2), WHOLE, machine_set("db", 1))
    assert [step.machine for step in client.dry_run.scale("db", 2).steps] == ["db-1"]
    assert client.machine_sets.get("db").replicas == 1


def test_a_change_repeated_with_its_key_acts_once(client, embedded):
    embedded.api.run(*racks(2), WHOLE, machine_set("db", 1))
    first = client.once("grow-db").scale("db", 2)
    client.wait(first)
    client.wait(client.scale("db", 1))
    assert client.once("grow-db").scale("db", 2) == first
    assert client.machine_sets.get("db").replicas == 1
    with pytest.raises(Conflict) as refused:
        client.once("grow-db").scale("db", 0)
    assert refused.value.code == "idempotency_conflict"


def test_refusals_are_typed_and_carry_the_problem(client, embedded):
    with pytest.raises(Invalid) as refused:
        client.apply([WHOLE, {"kind": "Node", "name": "n1", "watts": "many"}])
    [flaw] = refused.value.problem.errors
    assert (flaw.item, flaw.field) == (1, "watts")
    with Client(embedded.url, "wrong") as stranger, pytest.raises(Unauthorized):
        stranger.state()
    with Client(f"http://{LOOPBACK}:{free_port()}") as lost, pytest.raises(Unreachable):
        lost.health()


@pytest.mark.parametrize(
    "name", ["..", ".", "../nodes/n1", "n1?x=", "n1#", "n1/", "n1/power", "\udcff"]
)
def test_no_name_reaches_another_route(client, name):
    client.apply([node("n1")])
    for collection in ("nodes", "flavors"):
        with pytest.raises(BadArgument if "/" in name else NotFound):
            client.delete(collection, name)
    assert client.nodes.get("n1").name == "n1"


def test_a_wait_can_time_out_and_reports_progress(client, simulate):
    simulator = simulate(1)
    client.apply(simulator.manifests())
    held = simulator.hold(reset="On")
    started = client.power("r1-n1", "on")
    with pytest.raises(StillRunning) as waited:
        client.wait(started, timeout_seconds=0.1)
    assert not waited.value.operation.ended
    assert client.wait(started.id, on_progress=lambda _: held.release()).state == "succeeded"


def test_a_wait_bears_with_a_server_that_is_down_for_a_while(client):
    ended = client.wait(client.audit("housekeeping"))
    with answering((502, "<html>"), (200, ended.model_dump_json())) as (url, _), Client(url) as c:
        assert c.wait(ended.id) == ended


def test_following_begins_at_the_call_and_keeps_order(client, embedded):
    embedded.api.run(*racks(3), WHOLE, machine_set("before"))
    events = client.follow_events(type="machine.running")
    with ThreadPoolExecutor(1) as pool:
        heard = pool.submit(lambda: [next(events).subject, next(events).subject])
        embedded.api.run(machine_set("first"))
        embedded.api.run(machine_set("second"))
        assert heard.result(60) == ["first-0", "second-0"]


@pytest.mark.parametrize("reply", [(200, "<html>"), (200, "{}"), (404, "no"), (500, "[]")])
def test_another_kind_of_server_is_said_to_be_one(reply):
    with answering(reply) as (url, _), Client(url) as client, pytest.raises(BadReply, match=url):
        client.state()


def test_a_proxy_in_the_environment_never_sees_a_loopback_request(embedded, monkeypatch):
    with answering((502, "")) as (proxy, asked):
        for name in ("http_proxy", "HTTP_PROXY", "ALL_PROXY"):
            monkeypatch.setenv(name, proxy)
        monkeypatch.setenv("no_proxy", "")
        for host in (LOOPBACK, "localhost"):
            with Client(f"http://{host}:{embedded.port}", TOKEN) as client:
                assert client.readiness().ready
        assert asked == []


def test_every_route_has_a_method(embedded):
    document = httpx.get(f"{embedded.url}/openapi.json", trust_env=False).json()
    routes = {(verb.upper(), path) for path, verbs in document["paths"].items() for verb in verbs}
    # These are for Prometheus and the dashboard.
    routes = {each for each in routes if not each[1].startswith(("/metrics", "/v1/map"))}
    with answering((200, "[]")) as (url, asked), Client(url) as client:
        owners = [client, *(v for v in vars(client).values() if isinstance(v, Collection))]
        for owner in owners:
            for name in set(dir(type(owner))) - {"close", "once", "follow_events"}:
                if not name.startswith("_"):
                    call_somehow(getattr(owner, name))
        with suppress(BadReply):
            client.headroom("rack", items=[WHOLE])
        with suppress(BadReply):
            client.capacity(flavor="whole", items=[WHOLE])
        for collection in set(COLLECTIONS) - {"machine-sets"}:
            with suppress(BadReply):
                client.delete(collection, "x")
    reached = {(verb, path.partition("?")[0]) for verb, path in asked}
    assert {(v, re.sub(r"{\w+}", "x", path)) for v, path in routes} - reached == set()


def call_somehow(method):
    parameters = inspect.signature(method).parameters.values()
    needed = [p for p in parameters if p.default is p.empty and p.kind is p.POSITIONAL_OR_KEYWORD]
    with suppress(ClientError):
        list(method(*["x"] * len(needed)))
