"""Messages that come twice, come by the thousand, or can never be handled."""

import uuid

import pytest
from kombu import Connection, Exchange, Queue

from failover.harness import FailingSite, Fleet, Outsider, Subscriber, endings, recorded, tapping
from support.manifests import PXE, machine_set
from support.waiting import wait_for

pytestmark = [pytest.mark.integration, pytest.mark.xdist_group("messages")]


@pytest.fixture(scope="module")
def site(tmp_path_factory, postgres, rabbitmq):
    urls = {"database_url": postgres.create_database(), "broker_url": rabbitmq.create_vhost()}
    with FailingSite(tmp_path_factory.mktemp("messages"), **urls, lease_seconds=6) as site:
        yield site


def test_every_message_delivered_twice_acts_once(site, api):
    subscriber = Subscriber(site.broker_url)
    with (
        Fleet.of(site, 8) as fleet,
        tapping(site.broker_url, echo=True) as echoed,
        Outsider(site.broker_url) as outsider,
    ):
        rebooted, placed = [fleet.node("On") for _ in range(4)], fleet.nodes(4)
        ours = machine_set("ours", 2, selector={"node": placed[:2]}, boot=PXE)
        theirs = machine_set("theirs", 2, selector={"node": placed[2:]}, boot=PXE)
        operations = [
            *(api.power(node, "reboot")["id"] for node in rebooted[:2]),
            *(outsider.power(node, "reboot") for node in rebooted[2:]),
            *api.apply(ours)["operations"],
            outsider.send(
                "rackspread.place", "placement", {"machine_set": theirs, "create_only": True}
            ),
        ]
        assert {recorded(api, each)["state"] for each in operations} == {"succeeded"}
        api.come_to_rest()
        wait_for(lambda: all(echoed[each] for each in operations), "a copy of each message")
        wait_for(lambda: not messages_waiting(site), "the copies to be delivered")

        assert [fleet.log.resets(node) for node in rebooted] == [["ForceOff", "On"]] * 4
        assert [fleet.log.resets(node) for node in placed] == [["On"]] * 4
    events = api.events()
    assert set(endings(events).values()) == {1}
    assert set(endings(events)) >= set(operations)
    assert len(api.events("machine.placed")) == 4
    wait_for(lambda: subscriber.has_all(events), "every event to be published")


def messages_waiting(site):
    with Connection(site.broker_url) as connection:
        declare = connection.default_channel.queue_declare
        return sum(declare(name, passive=True).message_count for name in ("power", "placement"))


def dead_letter(api, task_id):
    def find():
        return [each for each in api.list("dead-letters") if each["task_id"] == task_id]

    return wait_for(find, f"task {task_id} to be dead-lettered")[0]


def test_unknown_task_is_a_dead_letter(site, api):
    with Outsider(site.broker_url) as outsider:
        sent = outsider.send("rackspread.powre", "power", {"node": "r1-n1"})

    letter = dead_letter(api, sent)
    assert (letter["task"], letter["queue"]) == ("rackspread.powre", "power")
    assert letter["reason"] == "rejected"
    assert '"r1-n1"' in letter["body"]


def test_task_whose_id_is_too_long_is_a_dead_letter_and_no_crash_in_the_log(site, api):
    with Outsider(site.broker_url) as outsider:
        sent = outsider.send("rackspread.audit", "audit", {"name": "power"}, task_id="x" * 201)

    assert dead_letter(api, sent)["reason"] == "rejected"
    assert "the task id cannot be an operation's id" in site.output
    assert "celery.exceptions.Reject" not in site.output


def test_message_that_is_not_json_is_a_dead_letter(site, api):
    headers = {"task": "rackspread.power", "id": str(uuid.uuid4())}
    with Connection(site.broker_url) as connection:
        connection.Producer().publish(
            "[[], {",
            exchange="rackspread",
            routing_key="power",
            headers=headers,
            content_type="application/json",
            content_encoding="utf-8",
        )

    assert dead_letter(api, headers["id"])["body"] == "[[], {"


def test_thousands_of_tasks_with_task_events_do_not_hang_the_workers(site, api):
    """Celery's threads share one connection for these events, and can deadlock on it."""
    count = 3000
    with Connection(site.broker_url) as connection, Outsider(site.broker_url) as outsider:
        watcher = Queue("watcher", Exchange("celeryev", "topic"), "task.#")
        watcher = watcher(connection.default_channel)
        watcher.declare()
        done = api.succeed("audits/housekeeping")["id"]
        with Outsider(site.broker_url, confirm=False) as burst:
            for _ in range(count):
                burst.send("rackspread.audit", "audit", {"name": "housekeeping"}, done)
        last = outsider.send("rackspread.audit", "audit", {"name": "housekeeping"})
        assert recorded(api, last)["state"] == "succeeded"

        succeeded = []

        def note(body, _message):
            events = body if isinstance(body, list) else [body]
            succeeded.extend(event for event in events if event["type"] == "task-succeeded")

        with connection.Consumer(watcher, callbacks=[note], no_ack=True, accept=["json"]):
            while len(succeeded) <= count:
                connection.drain_events(timeout=60)
    assert len(site.living) == 2


def test_message_past_the_delivery_limit_is_a_dead_letter(site, api):
    for worker in site.living:
        worker.terminate()
    site.start_worker("--queues", "audit")
    with Outsider(site.broker_url) as outsider:
        sent = outsider.power("r1-n1", "on")

    def take_it_and_die():
        with Connection(site.broker_url) as connection:
            connection.default_channel.basic_get("power")
        return any(each["task_id"] == sent for each in api.list("dead-letters"))

    wait_for(take_it_and_die, "the broker to give up")
    assert dead_letter(api, sent)["reason"] == "delivery_limit"
