"""What an ordinary Celery producer may do: revoke, delay, let expire, and choose any id."""

import uuid
from datetime import UTC, datetime, timedelta, timezone

import psycopg
import pytest

from failover.harness import FailingSite, Fleet, Outsider, endings, recorded, tapping
from support.manifests import machine_set
from support.waiting import wait_for

pytestmark = [pytest.mark.integration, pytest.mark.xdist_group("celery-options")]

HOUR = 3600
CONCURRENCY = 2


@pytest.fixture(scope="module")
def site(tmp_path_factory, postgres, rabbitmq):
    urls = {"database_url": postgres.create_database(), "broker_url": rabbitmq.create_vhost()}
    with FailingSite(
        tmp_path_factory.mktemp("options"), **urls, workers=0, lease_seconds=6
    ) as site:
        with Outsider(site.broker_url) as outsider:
            site.early = outsider.send("rackspread.audit", "audit", {"name": "housekeeping"})
        site.start_worker("--concurrency", CONCURRENCY)
        yield site
        print(site.output)
        assert "Traceback" not in site.output


@pytest.fixture(scope="module")
def fleet(site):
    with Fleet.of(site, 24) as fleet:
        yield fleet


@pytest.fixture
def outsider(site):
    with Outsider(site.broker_url) as outsider:
        yield outsider


def stored(api, task_id):
    wait_for(lambda: api.http.get(f"operations/{task_id}").is_success, f"task {task_id}")
    return api.get(f"operations/{task_id}")


def pass_time(site, *task_ids, seconds=HOUR):
    """Move the times of these delayed tasks back, as if so long had gone by."""
    for task_id in task_ids:
        stored(site.api, task_id)
        assert site.sql(
            """UPDATE operations SET due_at = due_at - %s, args = args::jsonb || jsonb_build_object(
                   'eta', (args->>'eta')::float - %s, 'expires', (args->>'expires')::float - %s)
               WHERE id = %s RETURNING id""",
            *[seconds] * 3,
            task_id,
        )


def outcome(operation):
    return operation["state"], operation["error"] and operation["error"]["code"]


def test_task_sent_after_serve_and_before_the_first_worker_is_kept(site, api):
    assert recorded(api, site.early)["state"] == "succeeded"


@pytest.mark.parametrize("terminate", [False, True])
def test_revoke_cancels_running_and_queued_operations_and_frees_the_node(
    site, api, fleet, outsider, terminate
):
    node = fleet.node("On")
    with fleet.hold(node, reset="ForceOff", after=True) as hold:
        running = outsider.power(node, "reboot")
        hold.wait()
        queued = api.power(node, "reboot")["id"]
        outsider.revoke([running, queued], workers=1, terminate=terminate)
        assert outcome(api.ended(queued)) == ("cancelled", "cancelled")
        asked = "SELECT 1 FROM operations WHERE id = %s AND cancelling"
        wait_for(lambda: site.sql(asked, running), "the cancel to be stored")

    assert outcome(api.ended(running)) == ("cancelled", "cancelled")
    assert fleet.log.resets(node) == ["ForceOff"]
    assert api.ended(api.power(node, "on"))["state"] == "succeeded"


def test_revoke_before_the_task_cancels_it_when_it_comes(api, fleet, outsider):
    node, task_id = fleet.node(), str(uuid.uuid4())
    outsider.revoke([task_id, "x" * 201, "\x00"], workers=1)
    outsider.power(node, "on", task_id)

    ended = recorded(api, task_id)
    assert (*outcome(ended), ended["type"], ended["target"]) == (
        "cancelled", "cancelled", "power", node
    )  # fmt: skip
    assert fleet.log.resets(node) == []


def test_revoked_stop_still_finishes(site, api, fleet, outsider):
    node = fleet.node()
    api.run(machine_set("stopped", selector={"node": [node]}))
    with fleet.hold(node, reset="GracefulShutdown") as hold:
        api.delete("machine-sets/stopped")
        hold.wait()
        [stop] = api.list("operations", type="stop", target=node)
        outsider.revoke(stop["id"], workers=1)
        site.living[0].wait_for_output("a revoke was refused")

    assert api.ended(stop)["state"] == "succeeded"
    assert fleet.bmcs[node].power == "Off"


def test_countdown_is_kept_and_the_task_then_runs_once(api, fleet, outsider):
    node = fleet.node()
    eta = datetime.now(timezone(timedelta(hours=-7))) + timedelta(seconds=1)
    ended = recorded(api, outsider.power(node, "on", eta=eta))

    assert (ended["state"], ended["type"], ended["requested_by"]) == (
        "succeeded",
        "power",
        "broker",
    )
    assert datetime.fromisoformat(ended["created_at"]) >= eta
    assert endings(api.events())[ended["id"]] == 1
    assert fleet.log.resets(node) == ["On"]


def test_delayed_tasks_hold_up_neither_their_queue_nor_their_node(site, api, fleet, outsider):
    node = fleet.node()
    delayed = [outsider.power(node, "off", countdown=HOUR) for _ in range(CONCURRENCY + 1)]
    waiting = [stored(api, each) for each in delayed]
    assert {(each["type"], each["state"], each["waiting_for"]) for each in waiting} == {
        ("power", "queued", "the task's eta")
    }
    assert recorded(api, outsider.power(node, "on"))["state"] == "succeeded"
    assert fleet.log.resets(node) == ["On"]

    pass_time(site, *delayed)
    assert {api.ended(each)["state"] for each in delayed} == {"succeeded"}
    assert fleet.log.resets(node) == ["On", "ForceOff"]


def test_due_task_waits_behind_what_its_node_began_meanwhile(site, api, fleet, outsider):
    node = fleet.node("On")
    delayed = outsider.power(node, "off", countdown=HOUR)
    stored(api, delayed)
    with fleet.hold(node, reset="ForceOff") as hold:
        api.power(node, "reboot")
        hold.wait()
        pass_time(site, delayed)
        wait_for(lambda: stored(api, delayed)["waiting_for"] is None, "it to be accepted")

    assert api.ended(delayed)["state"] == "succeeded"
    assert fleet.log.resets(node) == ["ForceOff", "On", "ForceOff"]


def test_delayed_changes_to_sets_take_effect_only_when_due(site, api, fleet, outsider):
    def send(task, **kwargs):
        task_id = outsider.send(f"rackspread.{task}", "placement", kwargs, countdown=HOUR)
        assert stored(api, task_id)["state"] == "queued"
        return task_id

    def members():
        return [event["data"]["machine"] for event in api.events("group.joined")]

    api.apply({"kind": "AffinityGroup", "name": "later", "policy": "anti-affinity"})
    place = send("place", machine_set=machine_set("later", selector={"node": fleet.nodes(1)}))
    join = send("join", group="later", machine="later-0")
    release = send("release", machine_set="later")
    assert api.http.get("machine-sets/later").status_code == 404

    pass_time(site, place)
    assert api.ended(place)["state"] == "succeeded"
    api.settled("later")
    assert members() == []
    pass_time(site, join)
    assert api.ended(join)["state"] == "succeeded"
    assert members() == ["later-0"]
    pass_time(site, release)
    assert api.ended(release)["state"] == "succeeded"
    assert api.http.get("machine-sets/later").status_code == 404


def test_cancelling_a_delayed_task_changes_nothing(api, fleet, outsider):
    wanted = machine_set("kept", 2, selector={"node": fleet.nodes(1)})
    api.place(wanted)
    before = api.get("machine-sets/kept")["replicas"]
    kwargs = {"machine_set": {**wanted, "replicas": 3}}
    revoked, cancelled = (
        outsider.send("rackspread.place", "placement", kwargs, countdown=HOUR) for _ in range(2)
    )
    stored(api, revoked), stored(api, cancelled)

    outsider.revoke(revoked, workers=1)
    assert (
        api.post(f"operations/{cancelled}/cancel", dry_run=True)["steps"][0]["action"] == "cancel"
    )
    api.post(f"operations/{cancelled}/cancel")

    assert {api.ended(each)["state"] for each in (revoked, cancelled)} == {"cancelled"}
    assert api.get("machine-sets/kept")["replicas"] == before == 2


def test_delayed_task_fails_at_once_if_malformed_and_when_due_if_refused(site, api, outsider):
    malformed = outsider.power("nowhere", "explode", countdown=HOUR)
    assert outcome(recorded(api, malformed)) == ("failed", "invalid")

    refused = outsider.power("nowhere", "on", countdown=HOUR)
    pass_time(site, refused)
    ended = api.ended(refused)
    assert (ended["state"], ended["type"]) == ("failed", "power")
    assert "nowhere" in ended["error"]["message"]


def test_expired_task_is_cancelled_and_does_nothing(site, api, fleet, outsider):
    node = fleet.node()
    past = (datetime.now(UTC) - timedelta(seconds=1)).isoformat()
    # In the header alone, or the broker might expire it first.
    came_late = outsider.power(node, "on", headers={"expires": past})
    never_due = outsider.power(node, "on", countdown=2 * HOUR, expires=HOUR)
    overdue = outsider.power(node, "on", countdown=HOUR, expires=2 * HOUR)
    pass_time(site, overdue, seconds=3 * HOUR)

    for each in (came_late, never_due, overdue):
        ended = recorded(api, each)
        assert ended["state"] == "cancelled"
        assert "expired" in ended["error"]["message"]
    assert fleet.log.resets(node) == []
    assert recorded(api, outsider.power(node, "on", expires=HOUR))["state"] == "succeeded"


def test_id_too_long_for_a_correlation_id_is_woken_like_any_other(api, outsider):
    options = {"task_id": "é" * 200, "correlation_id": "short"}
    sent = outsider.send("rackspread.audit", "audit", {"name": "placement"}, **options)

    assert recorded(api, sent)["state"] == "succeeded"
    api.succeed("audits/housekeeping")


def test_read_only_database_is_an_outage_that_loses_nothing(site, api, fleet, outsider):
    def set_read_only(value):
        server, _, name = site.database_url.rpartition("/")
        with psycopg.connect(f"{server}/postgres", autocommit=True) as admin:
            admin.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = {value}")
            if value == "on":
                ending = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = %s"
                admin.execute(ending, [name])

    def readiness():
        return api.http.get(f"{site.url}/readyz").json()["checks"]["database"]

    now, later, revoked = fleet.nodes(3)
    doomed = outsider.power(revoked, "on", countdown=HOUR)
    stored(api, doomed)
    set_read_only("on")
    try:
        wait_for(lambda: "read-only" in readiness(), "/readyz to tell")
        refusal = api.http.post(f"nodes/{now}/power", json={"action": "reboot"})
        assert (refusal.status_code, refusal.json()["code"]) == (503, "unavailable")
        outsider.revoke(doomed, workers=1)
        with tapping(site.broker_url) as seen:
            sent = outsider.power(now, "on")
            delayed = outsider.power(later, "on", countdown=HOUR)
            wait_for(lambda: min(seen[sent], seen[delayed]) >= 2, "the messages to be passed on")
    finally:
        # The sessions that began read-only stay so, as on a primary that was demoted.
        set_read_only("off")

    wait_for(lambda: readiness() == "ok", "the API to recover")
    assert recorded(api, sent)["state"] == "succeeded"
    assert stored(api, delayed)["waiting_for"] == "the task's eta"
    assert api.ended(doomed)["state"] == "cancelled"
    assert not api.list("dead-letters")


def test_delay_and_early_revoke_outlive_the_worker(site, api, fleet, outsider):
    node, revoked = fleet.node(), str(uuid.uuid4())
    delayed = outsider.power(node, "on", countdown=HOUR)
    outsider.revoke(revoked, workers=1)
    stored(api, delayed)
    wait_for(lambda: site.sql("SELECT 1 FROM replies WHERE key LIKE %s", f"%{revoked}"), "storing")
    site.living[0].kill()
    outsider.power(node, "reboot", revoked)
    pass_time(site, delayed)
    site.start_worker("--concurrency", CONCURRENCY)

    assert api.ended(delayed)["state"] == "succeeded"
    assert recorded(api, revoked)["state"] == "cancelled"
    assert fleet.log.resets(node) == ["On"]
