"""Webhooks get the events that they chose: signed, in order, and at least once."""

import json
import uuid
from contextlib import ExitStack, closing
from itertools import pairwise

import pytest
import yaml
from prometheus_client.parser import text_string_to_metric_families
from standardwebhooks import WebhookVerificationError

from rackspread.config.settings import Settings
from rackspread.models.events import AutomationPaused, AutomationResumed
from rackspread.store.db.database import Database
from support.api import Api
from support.manifests import WHOLE, machine_set, node
from support.receiver import SECRET, Receiver
from support.waiting import LOOPBACK, free_port, wait_for

OTHER_SECRET = "whsec_" + "A" * 32


@pytest.fixture
def new_receiver():
    with ExitStack() as stack:
        yield lambda: stack.enter_context(Receiver())


@pytest.fixture
def receiver(new_receiver):
    return new_receiver()


def emit(api, reason):
    """Cause two events, the first of which has this reason."""
    api.post("pause", {"reason": reason})
    api.post("resume")


def emit_many(site, count):
    """Store a burst of events, of which every other one is `automation.paused`."""
    settings = Settings(data_dir=site.settings["data_dir"], database_url=site.database_url)
    with closing(Database(settings)) as database, database.write() as tx:
        for number in range(count):
            tx.emit("automation", AutomationPaused(by=None, reason=str(number)))
            tx.emit("automation", AutomationResumed(by=None))


def reasons(events):
    return [each["data"]["reason"] for each in events if each["type"].endswith(".paused")]


def status_when(api, name="pager", **expected):
    def reached():
        status = api.status("webhooks", name)
        return expected.items() <= status.items() and status

    return wait_for(reached, f"webhook {name} to have {expected}")


def metric(site, name, webhook="pager"):
    families = text_string_to_metric_families(site.api.http.get(f"{site.url}/metrics").text)
    wanted = (f"rackspread_webhook_{name}", {"webhook": webhook})
    [value] = (s.value for each in families for s in each.samples if (s.name, s.labels) == wanted)
    return value


def test_it_gets_the_chosen_events_from_its_creation_on(api, receiver):
    emit(api, "before")
    patterns = ["rackspread.automation.paused", "rackspread.machine.*"]
    api.run(receiver.manifest(events=patterns), node("n"), WHOLE, machine_set())
    emit(api, "étape ✓")

    got = receiver.wait_for(3)

    assert got == api.events("machine.placed") + api.events("machine.running") + [
        api.events("automation.paused")[-1]
    ]
    call = receiver.calls[0]
    assert call.headers["webhook-id"] == got[0]["id"]
    assert call.headers["Content-Type"] == "application/cloudevents+json"
    with pytest.raises(WebhookVerificationError):
        call.verify(OTHER_SECRET)
    assert wait_for(lambda: status_when(api, state="ok", pending=0)["delivered_at"], "its time")
    assert SECRET not in json.dumps(api.list("webhooks"))


def test_a_refused_event_is_repeated_with_back_off_before_any_later_one(api, receiver):
    refusals = [(500, {}), (307, {"Location": "/elsewhere"}), (400, {}), (503, {})]
    refusals += [(429, {"Retry-After": "2"})]
    receiver.answer = lambda _: refusals.pop(0) if refusals else (200, {})
    api.apply(receiver.manifest())
    emit(api, "first")

    first, second = receiver.wait_for(2)

    ids = [call.headers["webhook-id"] for call in receiver.calls]
    assert ids == [first["id"]] * 6 + [second["id"]]
    assert {call.path for call in receiver.calls} == {"/events"}
    gaps = [later.at - earlier.at for earlier, later in pairwise(receiver.calls[:6])]
    assert all(gap >= least for gap, least in zip(gaps, (0.03, 0.07, 0.15, 0.3, 1.9), strict=True))
    assert len({call.headers["webhook-timestamp"] for call in receiver.calls}) > 1
    status_when(api, state="ok", failures=0, error=None, pending=0)


def test_dead_and_hanging_endpoints_delay_nothing_else(site, new_receiver):
    api, hanging, healthy = site.api, new_receiver(), new_receiver()
    hanging.open.clear()
    dead = healthy.manifest("dead", url=f"http://{LOOPBACK}:{free_port()}/")
    api.apply(dead, *(hanging.manifest(f"hangs-{n}") for n in range(20)), healthy.manifest())
    emit(api, "first")
    wait_for(lambda: len(hanging.calls) >= 20, "every call to hang")

    emit(api, "second")
    api.run(node("n"), WHOLE, machine_set())

    assert reasons(healthy.wait_for(4)) == ["first", "second"]
    assert api.status("webhooks", "hangs-0")["failures"] == 0  # Its first call has not timed out.
    assert "cannot be reached" in status_when(api, "dead", state="failing", pending=4)["error"]
    assert (metric(site, "failing", "dead"), metric(site, "failing")) == (1, 0)
    assert metric(site, "lag_seconds", "dead") > 0
    wait_for(lambda: metric(site, "lag_seconds") == 0, "the healthy one to have no lag")


def test_an_edit_keeps_its_place_and_is_tried_at_once(api, new_receiver):
    old, new = new_receiver(), new_receiver()
    old.answer = lambda _: (503, {"Retry-After": "3000"})
    api.apply(old.manifest())
    emit(api, "missed")
    status_when(api, state="failing", error="it answered 503")
    assert api.apply(old.manifest())["items"][0]["result"] == "unchanged"

    api.apply(new.manifest(secret=None))

    assert reasons(new.wait_for(2)) == ["missed"]
    assert len(old.calls) == 1


def test_one_that_is_made_again_starts_at_the_present(api, new_receiver):
    old, new = new_receiver(), new_receiver()
    old.open.clear()
    api.apply(old.manifest())
    emit(api, "skipped")
    wait_for(lambda: old.calls, "a call to hang")

    api.delete("webhooks/pager")
    api.apply(new.manifest())
    emit(api, "later")

    assert reasons(new.wait_for(2)) == ["later"]
    assert len(old.calls) == 1


def test_410_disables_it_until_an_admin_applies_it_again(site, new_receiver):
    api, gone, other = site.api, new_receiver(), new_receiver()
    gone.answer = lambda _: (410, {})
    api.apply(gone.manifest(), other.manifest("other"))
    emit(api, "first")
    status_when(api, state="disabled", retry_at=None)
    token = api.post("tokens", {"name": str(uuid.uuid4()), "role": "operator"})["token"]

    with closing(Api(site.url, token)) as operator:
        assert "stays disabled" in operator.apply(gone.manifest(secret=None))["warnings"][0]
        for item in (other.manifest(), gone.manifest("new"), gone.manifest(secret="")):
            assert operator.refused("POST", "apply", {"items": [item]})["status"] == 403
    api.apply(gone.manifest(), dry_run=True)
    emit(api, "second")
    other.wait_for(4)
    assert len(gone.calls) == 1

    gone.answer = lambda _: (204, {})
    assert api.apply(gone.manifest())["items"][0]["result"] == "updated"
    assert reasons(gone.wait_for(4)) == ["first", "second"]


@pytest.mark.parametrize(
    ("pattern", "hint"),
    [
        ("rackspread.machineset.degarded", "'rackspread.machineset.degraded'?"),
        ("node.*", "'rackspread.node.*'?"),
        ("rackspread.node.#", "'rackspread.node.*'?"),
        ("rackspread.node.faul?", "'rackspread.node.fault'?"),
        ("%", "no type of event"),
    ],
)
def test_a_pattern_that_matches_no_type_is_refused(embedded, receiver, pattern, hint):
    item = receiver.manifest(events=["*", pattern])
    detail = embedded.api.refused("POST", "apply", {"items": [item]})["detail"]
    assert "events[1]" in detail
    assert detail.endswith(hint)
    assert embedded.api.list("webhooks") == []


def test_thousands_of_events_arrive_once_and_in_order(site, receiver):
    site.api.apply(receiver.manifest(events=["*.paused"]))
    emit_many(site, 2000)
    assert reasons(receiver.wait_for(2000)) == [str(number) for number in range(2000)]


def test_the_commands(embedded, receiver, tmp_path, monkeypatch):
    receiver.answer = lambda _: (503, {})
    monkeypatch.setenv("PAGER_SECRET", SECRET)
    (tmp_path / "secret").write_text(SECRET + "\n")
    items = [
        receiver.manifest(secret=None, secret_env="PAGER_SECRET"),
        receiver.manifest("chat", secret=None, secret_file="secret"),
    ]
    (tmp_path / "webhooks.yaml").write_text(yaml.safe_dump(items))

    assert embedded.run("apply", "-f", tmp_path / "webhooks.yaml").returncode == 0
    emit(embedded.api, "first")
    for name in ("pager", "chat"):
        status_when(embedded.api, name, state="failing")

    assert all(call.verify() for call in receiver.calls)
    row = embedded.run("get", "webhooks").stdout.splitlines()[-1]
    assert " ".join(row.split()) == f"pager {receiver.url} automation.* failing 2 it answered 503"
    printed = embedded.run("get", "webhooks", "-o", "yaml").stdout
    assert embedded.run("apply", "-f", "-", stdin=printed).stdout.count("unchanged") == 2


def test_events_that_expire_undelivered_are_counted(own_site, new_receiver):
    site, dead, healthy = own_site(retention_days=1e-9), new_receiver(), new_receiver()
    api = site.api
    dead.answer = lambda _: (410, {})
    api.apply(dead.manifest(events=["*.paused"]), healthy.manifest("healthy"))
    emit(api, "first")
    emit(api, "second")
    last = healthy.wait_for(4)[2]["sequence"]
    status_when(api, "healthy", pending=0)
    status_when(api, state="disabled")

    wait_for(lambda: api.audit("housekeeping") and not api.events("automation.paused"), "a purge")

    status_when(api, dropped=2, dropped_through=last, pending=0)
    assert metric(site, "dropped_events_total") == 2
    assert metric(site, "dropped_events_total", "healthy") == 0


@pytest.mark.integration
def test_a_restore_keeps_its_place_and_a_lost_secret_stops_it(own_site, receiver, tmp_path):
    old = own_site()
    receiver.answer = lambda _: (503, {"Retry-After": "1"})
    old.api.apply(receiver.manifest())
    emit(old.api, "before the backup")
    assert old.run("backup", tmp_path / "backup").returncode == 0
    old.server.terminate()
    elsewhere = {"data_dir": tmp_path / "restored", "secret_key": "another key than the backup's"}
    restored = old.run("restore", tmp_path / "backup", "--forget-passwords", **elsewhere)
    assert restored.returncode == 0, restored.stderr
    receiver.answer = lambda _: (204, {})
    api = own_site(**elsewhere).api

    def is_lost():
        return "secret is lost" in (api.status("webhooks", "pager")["error"] or "")

    wait_for(is_lost, "its status to say so")
    api.apply(receiver.manifest(secret=None, url=f"{receiver.url}/edited"))
    wait_for(is_lost, "its status to say so again")
    assert receiver.accepted == []

    api.apply(receiver.manifest())
    assert reasons(receiver.wait_for(2))[0] == "before the backup"
    api.apply(receiver.manifest(secret=""))
    api.post("resume")
    wait_for(lambda: "webhook-signature" not in receiver.calls[-1].headers, "an unsigned call")


@pytest.mark.integration
def test_order_holds_through_a_frozen_a_killed_and_a_stopped_worker(own_site, receiver):
    site = own_site(distributed=True, workers=3, lease_seconds=3)
    api = site.api
    api.apply(receiver.manifest(events=["*.paused"]))
    hang_at = {"50", "150", "250"}

    def hang_once(call):
        if (reason := call.event["data"]["reason"]) in hang_at:
            hang_at.remove(reason)
            receiver.open.clear()
        return 204, {}

    def sender():
        holders = [w for w in api.list("workers") for x in w["leases"] if x["key"] == "webhooks"]
        return holders and site.worker_named(holders[0]["name"])

    receiver.answer = hang_once
    emit_many(site, 300)
    for fault in ("freeze", "kill", "terminate"):
        wait_for(lambda: not receiver.open.is_set(), "a call to hang")
        struck = wait_for(sender, "a worker to hold the lease")
        getattr(struck, fault)()
        receiver.open.set()
        if fault == "freeze":
            wait_for(lambda: "150" not in hang_at, "another worker to go on")
            struck.thaw()
    status_when(api, state="ok", pending=0)

    arrived = [int(call.verify()["data"]["reason"]) for call in receiver.calls]
    assert list(dict.fromkeys(arrived)) == list(range(300))
    # A killed or frozen worker's batch is sent again. A stopped one stores its progress.
    went_back = [later for earlier, later in pairwise(arrived) if later <= earlier]
    assert went_back[2:] == [250]
    assert "Traceback" not in site.output


@pytest.mark.integration
def test_it_needs_no_broker_and_gives_up_on_a_call_that_hangs(own_site, new_receiver):
    site = own_site(distributed=True, broker_url=f"amqp://{LOOPBACK}:{free_port()}", workers=0)
    api, hanging, healthy = site.api, new_receiver(), new_receiver()
    hanging.open.clear()
    emit(api, "before, and not numbered yet")
    api.apply(hanging.manifest("hangs"), healthy.manifest())
    emit(api, "after")

    site.start_worker(wait=False)

    assert reasons(healthy.wait_for(2)) == ["after"]
    status_when(api, "hangs", state="failing", error="it did not answer in 15 s", pending=2)
