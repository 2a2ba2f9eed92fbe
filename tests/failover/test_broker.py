"""The broker as it really is: empty at first, strict about sizes, and shared by look-alikes."""

import sys

import psycopg
import pytest
from kombu import Connection

from failover.harness import Outsider, Subscriber, through
from support.manifests import WHOLE, machine_set, node
from support.proxy import TcpProxy
from support.servers import RabbitMQ
from support.site import Site
from support.waiting import free_port, wait_for

pytestmark = pytest.mark.integration

LARGEST_MESSAGE = 8192


class StrictRabbitMQ(RabbitMQ):
    def _prepare(self):
        super()._prepare()
        with (self._home / "rabbitmq.conf").open("a") as settings:
            settings.write(f"max_message_size = {LARGEST_MESSAGE}\n")


def queues(broker_url):
    """Those of ours that exist."""
    found = set()
    with Connection(broker_url) as connection:
        for name in ("placement", "power", "audit", "rackspread.dead"):
            try:
                found.add(connection.channel().queue_declare(name, passive=True).queue)
            except connection.channel_errors:
                continue
    return found


def test_migrate_declares_the_queues_and_needs_no_broker(tmp_path, postgres, rabbitmq):
    site = Site(
        tmp_path, database_url=postgres.create_database(), broker_url=rabbitmq.create_vhost()
    )

    alone = site.run("migrate", broker_url=f"amqp://127.0.0.1:{free_port()}")
    assert alone.returncode == 0
    assert "queues were not declared" in alone.stderr

    assert queues(site.broker_url) == set()
    assert site.run("migrate").returncode == 0
    assert len(queues(site.broker_url)) == 4


def test_serve_declares_the_queues_of_a_broker_that_comes_later(own_site, rabbitmq):
    url = rabbitmq.create_vhost()
    with TcpProxy(rabbitmq.port) as link:
        link.cut()
        own_site(distributed=True, workers=0, broker_url=through(link, url))
        assert queues(url) == set()
        link.mend()
        wait_for(lambda: len(queues(url)) == 4, "the queues")


def test_two_workers_with_one_host_name_and_pid_both_work(own_site):
    site = own_site(distributed=True, workers=0)
    as_pid_7 = "import os; os.getpid = lambda: 7; from rackspread.cli.main import main; main()"
    site.command = [sys.executable, "-P", "-c", as_pid_7]
    auditor, placer = (site.start_worker("--queues", name) for name in ("audit", "placement"))

    assert all(":7-" in each.name for each in (auditor, placer))
    assert site.api.succeed("audits/housekeeping")["worker"] == auditor.name
    assert site.api.place(node("a"), WHOLE, machine_set())["worker"] == placer.name
    assert len(site.api.list("workers")) == 2


def test_what_is_too_large_for_the_broker_stops_nothing_else(own_site, tmp_path):
    with StrictRabbitMQ(tmp_path / "rabbitmq") as broker:
        subscriber = Subscriber(broker.url)
        site = own_site(distributed=True, workers=1, broker_url=broker.url)
        api = site.api
        large = {f"note:n{number}": "x" * 200 for number in range(50)}
        flavor = {**WHOLE, "extra_specs": large}
        api.run(node("a"), flavor, machine_set(metadata=large))
        api.succeed("audits/housekeeping")

        events = api.events()
        too_large = [each for each in events if each["data"].get("extra_specs")]
        assert len(too_large) == 2
        rest = [each for each in events if each not in too_large]
        wait_for(lambda: subscriber.has_all(rest), "the other events")
        assert all(each["sequence"] not in subscriber.events for each in too_large)
        assert all(type(number) is int for number in subscriber.events)
        assert site.output.count("an event was not published") == 2
        assert "is waiting" not in site.output


def test_dead_letter_is_held_through_failing_writes(own_site):
    """RabbitMQ 4 would drop it after 20 deliveries."""
    site = own_site(distributed=True, workers=1)
    with psycopg.connect(site.database_url, autocommit=True) as admin:
        admin.execute("""
            CREATE SEQUENCE tries;
            CREATE FUNCTION fill_up() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
                IF nextval('tries') <= 25 THEN RAISE disk_full; END IF;
                RETURN NEW;
            END $$;
            CREATE TRIGGER fill_up BEFORE INSERT ON dead_letters
                FOR EACH ROW EXECUTE FUNCTION fill_up()""")
    with Outsider(site.broker_url) as outsider:
        sent = outsider.send("rackspread.powre", "power", {})

    [letter] = wait_for(lambda: site.api.list("dead-letters"), "the dead letter")
    assert letter["task_id"] == sent
    assert "the dead-letter reader is waiting" not in site.output


def test_task_that_expires_on_the_broker_is_a_dead_letter(own_site):
    site = own_site(distributed=True, workers=0)
    with Outsider(site.broker_url) as outsider:
        sent = outsider.power("r1-n1", "on", expires=0.01)
    site.start_worker("--queues", "audit")

    [letter] = wait_for(lambda: site.api.list("dead-letters"), "the dead letter")
    assert (letter["task_id"], letter["reason"]) == (sent, "expired")
