"""Other services need only Celery and kombu, and none of our code."""

import json
import uuid

import pytest
from celery import Celery
from kombu import Connection, Consumer, Exchange, Queue

from rackspread.tasks.intake import PUBLIC
from support.manifests import WHOLE, apart, machine_set, racks
from support.waiting import wait_for

QUEUES = {"power": "power", "start": "power", "audit": "audit"}


class Outsider:
    def __init__(self, app, connection):
        self.app = app
        self.connection = connection
        self.events = []
        exchange = Exchange("rackspread.events", type="topic")
        queue = Queue(f"test-{uuid.uuid4()}", exchange, routing_key="#", exclusive=True)
        Consumer(connection, [queue], on_message=self._receive, no_ack=True).consume()

    def _receive(self, message):
        event = json.loads(message.body)
        assert message.content_type == "application/cloudevents+json"
        assert message.delivery_info["routing_key"] == event["type"]
        self.events.append(event)

    def send(self, /, task, task_id=None, args=(), **kwargs):
        route = {"exchange": "rackspread", "routing_key": QUEUES.get(task, "placement")}
        return self.app.send_task(f"rackspread.{task}", args, kwargs, task_id=task_id, **route).id

    def receive(self, wanted):
        def arrived():
            try:
                self.connection.drain_events(timeout=0.05)
            except TimeoutError:
                return next(filter(wanted, self.events), None)

        return wait_for(arrived, "an event on the exchange")

    def outcome(self, task_id):
        ending = "rackspread.operation."
        return self.receive(
            lambda e: e.get("operation") == task_id and e["type"].startswith(ending)
        )


@pytest.fixture
def outsider(distributed):
    url = distributed.broker_url
    with Celery(broker=url, set_as_current=False) as app, Connection(url) as connection:
        yield Outsider(app, connection)


def test_each_task_can_be_sent_and_its_events_arrive(distributed, outsider, simulate):
    fleet = simulate(1)
    distributed.api.apply(*fleet.manifests(), WHOLE, apart())

    def succeeds(task, **kwargs):
        assert outsider.outcome(outsider.send(task, **kwargs))["type"].endswith(".succeeded")

    succeeds("place", machine_set=machine_set())
    running = outsider.receive(lambda event: event["type"] == "rackspread.machine.running")
    succeeds("join", group="apart", machine="db-0")
    succeeds("power", node="r1-n1", action="reboot")
    succeeds("audit", name="power")
    succeeds("release", machine_set="db")

    assert (running["specversion"], running["subject"]) == ("1.0", "db-0")
    assert running["data"]["node"] == "r1-n1"
    assert fleet.log.resets() == ["On", "ForceOff", "On", "GracefulShutdown"]
    stored = distributed.api.events()
    outsider.receive(lambda event: event["id"] == stored[-1]["id"])
    published = [e for e in outsider.events if e["sequence"] >= stored[0]["sequence"]]
    assert [{**e, "time": ""} for e in published] == [{**e, "time": ""} for e in stored]


def test_a_task_sent_twice_acts_once(distributed, outsider, simulate):
    fleet = simulate(1, powered_on=True)
    distributed.api.apply(*fleet.manifests())
    task_id = f"ticket/{uuid.uuid4()}"

    for _ in range(2):
        for _ in range(3):
            outsider.send("power", task_id, node="r1-n1", action="reboot")
        outsider.outcome(task_id)
    outsider.outcome(outsider.send("power", node="r1-n1", action="on"))

    assert fleet.log.resets() == ["ForceOff", "On"]
    assert distributed.api.get(f"operations/{task_id}")["state"] == "succeeded"
    assert len(distributed.api.events("operation.succeeded", operation=task_id)) == 1


@pytest.mark.parametrize(
    ("task", "arguments", "code", "complaint"),
    [
        ("power", {"node": "r1-n1", "action": "explode"}, "invalid", "action"),
        ("power", {"node": "absent", "action": "on"}, "not_found", "absent"),
        ("power", {"args": ["r1-n1", "on"]}, "invalid", "kwargs"),
        ("release", {"machine_set": "db", "self": 1}, "invalid", "self: unknown field"),
        ("place", {"machine_set": "db"}, "invalid", "must be a mapping"),
        ("place", {"machine_set": WHOLE}, "invalid", "MachineSet"),
        ("place", {"machine_set": {"name": "x\0", "flavor": "whole"}}, "invalid", "NUL"),
        ("place", {"machine_set": machine_set(), "create_only": True}, "already_exists", "db"),
        ("join", {"group": "absent", "machine": "db-0"}, "affinity_group_not_found", "absent"),
        ("start", {"node": "r1-n1"}, "invalid", "only Rackspread"),
    ],
)
def test_bad_arguments_give_a_failed_operation_and_its_event(
    distributed, outsider, task, arguments, code, complaint
):
    distributed.api.run(*racks(1), WHOLE, machine_set())

    task_id = outsider.send(task, **arguments)

    error = outsider.outcome(task_id)["data"]["error"]
    assert (error["code"], complaint in error["message"]) == (code, True)
    assert distributed.api.get(f"operations/{task_id}")["error"] == error


def test_tasks_are_in_the_change_log(distributed, outsider, simulate):
    api = distributed.api
    api.apply(*simulate(1).manifests(), WHOLE, apart())
    [last] = api.get("changes", order="newest", limit=1)["items"]
    sent = {
        "place": {"machine_set": machine_set()},
        "join": {"group": "apart", "machine": "db-0"},
        "power": {"node": "r1-n1", "action": "on"},
        "audit": {"name": "power"},
        "release": {"machine_set": "db", "force": True},
    }
    assert sent.keys() == {kind.name for kind in PUBLIC}

    for task, kwargs in sent.items():
        outsider.outcome(task_id := outsider.send(task, **kwargs))
        outsider.send(task, task_id, **kwargs)
        assert api.get("changes", order="newest", limit=1)["items"][0]["operation"] == task_id
    outsider.outcome(outsider.send("power", node="absent", action="on"))
    route = {"exchange": "rackspread", "routing_key": "audit"}
    soon, late = (
        outsider.app.send_task("rackspread.audit", (), {"name": "placement"}, countdown=s, **route)
        for s in (1, 3600)
    )
    outsider.outcome(soon.id)
    late.revoke()
    outsider.outcome(late.id)

    entries = api.list("changes", after=last["id"])
    assert {each["by"] for each in entries} == {"broker"}
    assert [(e["action"], e["kind"], e["name"], e["arguments"]) for e in entries] == [
        ("create", "MachineSet", "db", {}),
        ("join", "AffinityGroup", "apart", {"machine": "db-0"}),
        ("power", "Node", "r1-n1", {"action": "on"}),
        ("audit", "Audit", "power", {}),
        ("delete", "MachineSet", "db", {"force": True}),
        ("audit", "Audit", "placement", {}),
        ("cancel", "Operation", late.id, {"type": "audit", "target": "placement"}),
    ]
