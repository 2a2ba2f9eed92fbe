"""The dispatcher: Celery messages for the operations that are due. Every worker runs one."""

import threading
from collections import defaultdict
from typing import Any

from celery import Celery
from kombu import Producer

from ..models.operation_data import NodeArgs, SurveyArgs
from ..models.operation_types import HARDWARE_LOG, HEALTH_SURVEY, LOCATE, OPERATION_TYPES, SURVEY
from ..store import outbox
from ..store.db import notifications
from ..store.db.transaction import Tx, batches
from ..store.operations import CLUSTER_LANE, NODE_LANE
from ..store.routing import Routes
from ..tasks import messages
from ..tasks.engine.batcher import LARGEST_BATCH
from ..tasks.engine.runtime import Runtime
from . import broker

BATCH = 1000
LONGEST_SLEEP_SECONDS = 1
GATHER_SECONDS = 0.08
"""The pause while requests queue for a planner, so that more share each message and round."""
LOCKED_SECONDS = 0.02
"""The pause when another transaction has the due rows locked."""


def dispatch(app: Celery, runtime: Runtime) -> None:
    """Publish wake-ups until the worker stops, or the broker or the database goes away.

    Wake-ups are not confirmed: one that is lost is still due, and is sent again.
    """
    database = runtime.database
    woken = threading.Event()
    with (
        broker.connect(runtime.settings) as connection,
        database.notifications.watching(notifications.DUE, woken.set),
    ):
        broker.declare(connection.default_channel)
        producer = Producer(connection.default_channel)
        with database.write() as tx:
            outbox.send_all_again(tx)
        while not runtime.stopping.is_set():
            woken.clear()
            broker.notice_closing(connection)
            with database.write_singly() as tx:
                due = outbox.claim_due(tx, BATCH)
                routed = _route(tx, due)
            for worker, (first, *rest) in routed:
                lanes = [row.lane for row in rest if row.lane != first.lane]
                messages.publish_wake_up(
                    app, producer, first.type, first.id, first.args, lanes, worker
                )
            if len(due) < BATCH and any(row.lane_is_busy for row in due):
                runtime.stopping.wait(GATHER_SECONDS)
            _await_due(runtime, woken, at_least=0 if due else LOCKED_SECONDS)


def _await_due(runtime: Runtime, woken: threading.Event, at_least: float) -> None:
    """Sleep until an operation is due, but for a second at most."""
    with runtime.database.read() as tx:
        seconds = outbox.seconds_until_due(tx)
    seconds = LONGEST_SLEEP_SECONDS if seconds is None else max(seconds, at_least)
    woken.wait(min(seconds, LONGEST_SLEEP_SECONDS))


def _route(tx: Tx, due: list[Any]) -> list[tuple[str | None, list[Any]]]:
    """Return each message's worker and operations. What is sent again goes to any worker."""
    if not due:
        return []
    routes = Routes(tx)
    node_of = {row.id: node for row in due if (node := _node_of(row))}
    keys = routes.keys_of(node_of.values())
    groups: defaultdict[tuple[str | None, str], list[Any]] = defaultdict(list)
    for row in due:
        kind = OPERATION_TYPES[row.type]
        key = keys[node_of[row.id]] if row.id in node_of else row.lane
        routed = row.sent == 1 and (row.id in node_of or row.lane.startswith(CLUSTER_LANE))
        worker = routes.of(kind.queue, key) if routed else None
        # One round takes a cluster's whole lane, and one batch many nodes.
        together = kind.switches_power and row.lane.startswith(NODE_LANE)
        groups[worker, row.type if together else row.lane].append(row)
    return [
        (worker, rows)
        for (worker, _), group in groups.items()
        for rows in batches(group, LARGEST_BATCH)
    ]


def _node_of(row: Any) -> str | None:
    """Return the node whose BMC the operation will ask. A survey's nodes share one worker."""
    if row.lane.startswith(NODE_LANE):
        return row.lane.removeprefix(NODE_LANE)
    if row.type in (SURVEY.name, HEALTH_SURVEY.name):
        return SurveyArgs.model_validate(row.args).nodes[0]
    if row.type in (HARDWARE_LOG.name, LOCATE.name):
        return NodeArgs.model_validate(row.args).node
    return None
