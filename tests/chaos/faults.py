"""What goes wrong. Each fault mends itself before it returns, so that the next starts afresh."""

import time
from contextlib import suppress

import amqp
from kombu import Connection

from chaos.evidence import Asked
from chaos.world import WORKERS
from failover.harness import LEASE_SECONDS, tapping
from support.waiting import wait_for


def kill_worker(world, _, random):
    world.workers[slot := random.randrange(WORKERS)].kill()
    world.start_worker(slot)


def stop_worker(world, _, random):
    world.workers[slot := random.randrange(WORKERS)].terminate()
    world.start_worker(slot)


def freeze_worker(world, _, random):
    with world.frozen(world.workers[random.randrange(WORKERS)]):
        _linger(random)


def kill_mid_batch(world, _, random):
    world.workers[slot := _busiest(world, random)].kill()
    world.start_worker(slot)


def freeze_mid_batch(world, _, random):
    with world.frozen(world.workers[_busiest(world, random)]):
        _linger(random)


def _busiest(world, random):
    """The slot of a worker that holds several nodes now, or of any if none does for a while."""
    query = """SELECT holder FROM leases WHERE holder IS NOT NULL AND starts_with(key, 'node/')
               GROUP BY holder HAVING count(*) > 1 ORDER BY count(*) DESC"""
    with suppress(AssertionError, StopIteration):
        ((holder,), *_) = wait_for(lambda: world.site.sql(query), "a batch", 5)
        return next(slot for slot, worker in world.workers.items() if worker.name == holder)
    return random.randrange(WORKERS)


def cut_worker_off(world, _, random):
    world.database_link.cut()
    _linger(random)
    world.database_link.mend()


def kill_api(world, _, random):
    world.site.server.kill()
    world.site.start_server()


def restart_database(world, _, random):
    random.choice([world.postgres.stop, world.postgres.kill])()
    _linger(random)
    world.postgres.start()


def double_messages(world, _, random):
    with tapping(world.broker_url, echo=True):
        _linger(random)


def kill_broker(world, _, random):
    world.rabbitmq.kill()
    world.rabbitmq.start()


def wipe_broker(world, workload, _):
    with workload.broker_in_use:
        # The subscriber's queue is wiped too: empty it first, and have it back before the relay.
        world.broker_link.cut()
        world.subscriber.receive()
        world.rabbitmq.kill()
        world.rabbitmq.wipe()
        workload.note_wipe()
        world.rabbitmq.start()
        world.subscriber.subscribe()
        world.broker_link.mend()
        wait_for(lambda: _is_declared(world.broker_url), "the workers to declare their queues")


QUICK = (
    kill_worker,
    stop_worker,
    freeze_worker,
    cut_worker_off,
    kill_api,
    restart_database,
    double_messages,
)
ALL = (*QUICK, kill_mid_batch, kill_mid_batch, freeze_mid_batch, kill_broker, wipe_broker)


def wake_a_stale_worker(world):
    """The one fault that is staged, since chance seldom finds it. Gives what it asked for.

    A worker freezes just as it sees its power-on done. It wakes after a newer power-off, and
    while another worker holds the node's lease, so that only the token tells the two apart.
    """
    api, hold, node = world.api, world.simulator.hold, world.spare_node
    bmc = world.simulator.bmcs[node]
    bmc.power_delay_seconds = 0
    start = time.time()
    with hold(node, reset="On", after=True) as request:
        older = api.power(node, "on")
        request.wait()
        reading = hold(node, method="GET", after=True)
    with reading:
        reading.wait()
        (stale := world.site.worker_on(older)).freeze()
    newer = api.ended(api.power(node, "off"))
    with hold(node, path="Processors") as inspecting:
        inspection = api.post(f"nodes/{node}/inspect")
        inspecting.wait()
        stale.thaw()
        wait_for(
            lambda: (
                api.events("node.power.stale_request", subject=node)
                or api.status("nodes", node)["power"]["wanted"] != "off"
            ),
            "the stale worker to try its write",
        )
    return [
        Asked("power", {"action": "on"}, [older["id"]], start, time.time()),
        Asked("power", {"action": "off"}, [newer["id"]], start, time.time()),
        Asked("inspect", {}, [inspection["id"]], start, time.time()),
    ]


def _linger(random):
    time.sleep(random.uniform(0.5, 2) * LEASE_SECONDS)


def _is_declared(broker_url):
    """Of the queues, a worker declares this one last."""
    try:
        with Connection(broker_url) as connection:
            connection.default_channel.queue_declare("audit", passive=True)
    except amqp.NotFound:
        return False
    return True
