"""What the failover tests share: a site to break, an outside client, and a consumer of events."""

import json
import os
import threading
import uuid
from collections import Counter
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import amqp
import psycopg
from celery import Celery
from kombu import Connection, Exchange, Queue

from rackspread.simulator.service import Simulator
from support.api import ENDED
from support.site import Site
from support.waiting import LOOPBACK, wait_for

LEASE_SECONDS = 2
PLUGINS = Path(__file__).parent / "plugins"


class FailingSite(Site):
    """Short leases, the plugins of these tests, and BMC requests that outlast any hold."""

    def __init__(self, directory, *, workers=2, **settings):
        patient = {"power_timeout_seconds": 90, "bmc_request_seconds": 120}
        settings = {"lease_seconds": LEASE_SECONDS, **patient, **settings}
        super().__init__(directory, workers=workers, **settings)
        self.size = workers

    def environment(self, **settings):
        environment = super().environment(**settings)
        folders = filter(None, [environment.get("PYTHONPATH"), str(PLUGINS)])
        return {**environment, "PYTHONPATH": os.pathsep.join(folders)}

    @property
    def living(self):
        return [worker for worker in self.workers if worker.alive]

    def replace_the_dead(self):
        for _ in range(self.size - len(self.living)):
            self.start_worker(wait=False)

    def restore(self):
        """As many workers as at first, all awake and ready."""
        self.replace_the_dead()
        for worker in self.living:
            worker.thaw()
            worker.wait_for_output("worker ready")

    def worker_on(self, operation):
        id = operation if isinstance(operation, str) else operation["id"]
        name = wait_for(lambda: self.api.get(f"operations/{id}")["worker"], "a worker to begin")
        return self.worker_named(name)

    def sql(self, query, *parameters):
        with psycopg.connect(self.database_url, autocommit=True) as connection:
            return connection.execute(query, parameters or None).fetchall()

    @contextmanager
    def cluster_locked(self):
        """Stops every fenced write about a node or a set, half-way through its transaction."""
        with psycopg.connect(self.database_url) as connection:
            connection.execute("SELECT 1 FROM clusters FOR UPDATE")
            yield

    def sessions_waiting_for_the_cluster(self):
        query = """SELECT count(*) FROM pg_stat_activity
                   WHERE datname = current_database() AND wait_event_type = 'Lock'
                     AND query LIKE '%FROM clusters%'"""
        return self.sql(query)[0][0]


class Fleet:
    """Simulated servers, enrolled. Each test takes fresh ones, so their logs are its own."""

    def __init__(self, site, simulator):
        self.log, self.bmcs, self.hold = simulator.log, simulator.bmcs, simulator.hold
        self._unused = iter(simulator.bmcs)
        site.api.apply(*simulator.manifests(), {"kind": "Flavor", "name": "whole"})
        site.api.come_to_rest()

    @classmethod
    @contextmanager
    def of(cls, site, nodes):
        with Simulator(nodes) as simulator:
            yield cls(site, simulator)

    def node(self, power="Off"):
        name = next(self._unused)
        self.bmcs[name].power = power
        return name

    def nodes(self, count):
        return [self.node() for _ in range(count)]

    def changes(self, node, since=0):
        return [change.after for change in self.log.transitions(node)][since:]


def trap(name, **args):
    """A policy whose filter is plugins/traps.py."""
    return {"kind": "Policy", "name": name, "filters": [{"name": "Trap", "args": args}]}


def through(proxy, url):
    return url.replace(f"{LOOPBACK}:{proxy.target_port}", f"{LOOPBACK}:{proxy.port}")


def port_of(url):
    return urlsplit(url).port


class Outsider:
    """A Celery client with no Rackspread code."""

    def __init__(self, broker_url, *, confirm=True):
        self._app = Celery(broker=broker_url, set_as_current=False)
        # Its own default queue would take the tasks, were it declared.
        self._app.conf.task_queues = [Queue("celery", Exchange("rackspread", "topic"))]
        self._options = {"confirm_publish": confirm, "read_timeout": 20, "write_timeout": 20}
        self._connection = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self._connection:
            with suppress(OSError, amqp.AMQPError):
                self._connection.release()
        self._app.close()

    def send(self, task, queue, kwargs, task_id=None, **options):
        task_id = task_id or str(uuid.uuid4())
        connection, self._connection = self._connection, None
        connection = connection or self._app.connection_for_write(transport_options=self._options)
        connection.ensure_connection(max_retries=0)
        route = {"exchange": "rackspread", "routing_key": queue, "declare": [], **options}
        self._app.send_task(
            task, kwargs=kwargs, task_id=task_id, connection=connection, retry=False, **route
        )
        self._connection = connection
        return task_id

    def power(self, node, action, task_id=None, **options):
        kwargs = {"node": node, "action": action}
        return self.send("rackspread.power", "power", kwargs, task_id, **options)

    def revoke(self, task_id, *, workers, **options):
        """Returns once so many workers have heard."""
        replies = self._app.control.revoke(
            task_id, reply=True, limit=workers, timeout=60, **options
        )
        assert len(replies) == workers


def recorded(api, task_id):
    """The operation of an outsider's task, once it has ended."""
    wait_for(lambda: api.http.get(f"operations/{task_id}").is_success, f"task {task_id}", 90)
    return api.ended(task_id)


class Subscriber:
    """A durable queue of every event, as any consumer would have."""

    QUEUE = Queue("subscriber", Exchange("rackspread.events", "topic"), "#")

    def __init__(self, broker_url):
        self._url = broker_url
        self.events = {}
        self.subscribe()

    def subscribe(self):
        with Connection(self._url) as connection:
            self.QUEUE(connection.default_channel).declare()

    def receive(self):
        with Connection(self._url) as connection:
            queue = self.QUEUE(connection.default_channel)
            while message := queue.get(no_ack=True):
                event = json.loads(message.body)
                self.events[event["sequence"]] = event

    def has_all(self, events):
        self.receive()
        return all(self.events.get(e["sequence"], {}).get("id") == e["id"] for e in events)


@contextmanager
def tapping(broker_url, *, echo=False):
    """Counts the messages of each task, by id. With `echo`, each is also delivered twice."""
    seen, stop = Counter(), threading.Event()
    with Connection(broker_url) as connection:
        channel = connection.default_channel
        queue = channel.queue_declare(exclusive=True).queue
        channel.queue_bind(queue, "rackspread", "#")

        def note(message):
            if echo:
                # Straight to the queue, so that the copy does not come back here.
                channel.basic_publish(message, "", message.delivery_info["routing_key"])
            seen[message.headers["id"]] += 1

        def listen():
            with suppress(OSError, amqp.AMQPError):
                while not stop.is_set():
                    with suppress(TimeoutError):
                        connection.drain_events(timeout=0.1)

        channel.basic_consume(queue, callback=note, no_ack=True)
        thread = threading.Thread(target=listen)
        thread.start()
        try:
            yield seen
        finally:
            stop.set()
            thread.join()


def endings(events):
    """How often each operation ended, by id."""
    kinds = {f"rackspread.operation.{state}" for state in ENDED}
    return Counter(event["data"]["id"] for event in events if event["type"] in kinds)
