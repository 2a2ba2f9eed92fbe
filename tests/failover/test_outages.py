"""The broker and the database go away, and each accepted operation still ends exactly once."""

from contextlib import ExitStack

import httpx
import pytest

from failover.harness import (
    FailingSite,
    Fleet,
    Outsider,
    Subscriber,
    endings,
    recorded,
    tapping,
    through,
)
from support.manifests import machine_set
from support.proxy import TcpProxy
from support.servers import Postgres, RabbitMQ
from support.waiting import wait_for

pytestmark = [pytest.mark.integration, pytest.mark.xdist_group("outages")]


class World:
    """Servers of its own, since it breaks them."""

    def __init__(self, directory, stack):
        self.postgres = stack.enter_context(Postgres(directory / "postgres"))
        self.rabbitmq = stack.enter_context(RabbitMQ(directory / "rabbitmq"))
        self.link = stack.enter_context(TcpProxy(self.rabbitmq.port))
        self.subscriber = Subscriber(self.rabbitmq.url)
        urls = {
            "database_url": self.postgres.create_database(),
            "broker_url": through(self.link, self.rabbitmq.url),
        }
        self.site = stack.enter_context(FailingSite(directory / "site", **urls))
        self.fleet = stack.enter_context(Fleet.of(self.site, 24))
        self.api = self.site.api

    def readiness(self):
        response = httpx.get(f"{self.site.url}/readyz", trust_env=False, timeout=30)
        down = [name for name, said in response.json()["checks"].items() if said != "ok"]
        return response.status_code, down

    def accept_work(self, name):
        """Gives the operations' ids, and the nodes that must each be started once."""
        nodes = self.fleet.nodes(4)
        placing = self.api.apply(machine_set(name, 2, selector={"node": nodes[:2]}))["operations"]
        return placing + [self.api.power(node, "on")["id"] for node in nodes[2:]], nodes

    def assert_done_once(self, operations, started):
        api = self.api
        assert {recorded(api, each)["state"] for each in operations} == {"succeeded"}
        wait_for(lambda: all(self.fleet.bmcs[n].power == "On" for n in started), "power")
        api.come_to_rest()
        assert [self.fleet.log.resets(node) for node in started] == [["On"]] * len(started)
        events = api.events()
        assert [event["sequence"] for event in events] == list(range(1, len(events) + 1))
        assert {endings(events)[each] for each in operations} == {1}
        wait_for(lambda: self.subscriber.has_all(events), "every event to be published")
        assert self.readiness() == (200, [])
        assert len(self.site.living) == 2
        assert not api.list("dead-letters")


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with ExitStack() as stack:
        yield World(tmp_path_factory.mktemp("outages"), stack)


@pytest.fixture
def world(shared):
    yield shared
    print(shared.site.output)
    shared.postgres.start()
    shared.rabbitmq.start()
    shared.link.mend()


@pytest.mark.parametrize("crash", [False, True], ids=["stopped", "killed"])
def test_database_restart_loses_no_work_and_no_message(world, crash):
    api, fleet = world.api, world.fleet
    interrupted, outside = fleet.nodes(2)
    with fleet.hold(interrupted, reset="On", after=True) as hold:
        running = api.power(interrupted, "on")["id"]
        hold.wait()
        world.postgres.kill() if crash else world.postgres.stop()

    refusal = api.http.post(f"nodes/{outside}/power", json={"action": "reboot"})
    assert (refusal.status_code, refusal.json()["code"]) == (503, "unavailable")
    assert world.readiness() == (503, ["database"])
    with Outsider(world.rabbitmq.url) as outsider, tapping(world.rabbitmq.url) as seen:
        sent = outsider.power(outside, "on")
        wait_for(lambda: seen[sent] >= 3, "the workers to pass the message on twice")
    world.postgres.start()

    wait_for(lambda: world.readiness() == (200, []), "the API to recover")
    world.assert_done_once([running, sent], [interrupted, outside])


def test_api_accepts_work_while_the_broker_is_dead(world):
    api, fleet = world.api, world.fleet
    interrupted = fleet.node()
    with fleet.hold(interrupted, reset="On") as hold:
        running = api.power(interrupted, "on")["id"]
        hold.wait()
        world.rabbitmq.kill()
    assert api.ended(running)["state"] == "succeeded"

    assert world.readiness() == (503, ["broker"])
    operations, nodes = world.accept_work("killed")
    assert {api.get(f"operations/{each}")["state"] for each in operations} == {"queued"}
    world.rabbitmq.start()

    world.assert_done_once([running, *operations], [interrupted, *nodes])


def test_work_whose_messages_were_wiped_is_sent_again(world):
    site = world.site
    for worker in site.living:
        worker.terminate()
    publisher = site.start_worker("--queues", "audit")
    operations, nodes = world.accept_work("wiped")
    unsent = "SELECT 1 FROM operations WHERE finished_at IS NULL AND sent = 0"
    wait_for(lambda: not site.sql(unsent), "the wake-ups to be published")
    wait_for(lambda: world.subscriber.has_all(world.api.events()), "the events so far")

    world.rabbitmq.kill()
    world.rabbitmq.wipe()
    # The link stays down until the subscriber has its queue again.
    world.link.cut()
    world.rabbitmq.start()
    world.subscriber.subscribe()
    world.link.mend()
    site.start_worker("--queues", "placement,power")

    audit = world.api.post("audits/housekeeping")
    assert world.api.ended(audit)["worker"] == publisher.name
    world.assert_done_once(operations, nodes)
