"""The Celery app, and the exchanges and queues on the broker."""

from typing import Any

from celery import Celery
from kombu import Exchange, Queue

from ..config.settings import Settings
from ..config.tls import broker_tls
from ..models.operations import QUEUE_NAMES, QUEUES, TASK_PREFIX

EXCHANGE = Exchange("rackspread", type="topic")
EVENTS = Exchange("rackspread.events", type="topic")
DEAD_EXCHANGE = Exchange("rackspread.dead", type="topic")
DEAD_LETTERS = Queue(
    "rackspread.dead", DEAD_EXCHANGE, routing_key="#", queue_arguments={"x-queue-type": "quorum"}
)

# RabbitMQ refuses to declare a queue again with other arguments: these can never change.
_QUORUM = {
    "x-queue-type": "quorum",
    "x-delivery-limit": 20,
    "x-dead-letter-exchange": DEAD_EXCHANGE.name,
    "x-dead-letter-strategy": "at-least-once",
    "x-overflow": "reject-publish",
}
TASK_QUEUES = [
    Queue(name, EXCHANGE, routing_key=name, queue_arguments=_QUORUM) for name in QUEUE_NAMES
]

WAKE_UP = "rackspread_wake_up"
"""A header of our own messages, whose operation exists already."""


def own_queue(worker: str) -> Queue:
    """A worker's queue for the wake-ups routed to it. It ends with the worker's connection."""
    name = f"rackspread.worker.{worker}"
    return Queue(name, EXCHANGE, routing_key=name, durable=False, exclusive=True)


def create_app(settings: Settings) -> Celery:
    embedded = settings.broker_is_embedded
    app = Celery("rackspread", broker=settings.broker, set_as_current=False)
    options: dict[str, Any] = {
        # CELERY_BROKER_URL, set for some other program, outranks `broker` but not these.
        "broker_read_url": settings.broker,
        "broker_write_url": settings.broker,
        "accept_content": ["json"],
        "task_queues": TASK_QUEUES,
        "task_routes": {TASK_PREFIX + kind: {"queue": queue} for kind, queue in QUEUES.items()},
        "task_default_queue": QUEUE_NAMES[0],
        "task_default_exchange": EXCHANGE.name,
        "task_default_exchange_type": EXCHANGE.type,
        "task_create_missing_queues": False,
        "task_ignore_result": True,
        # A message from outside must outlive a worker that dies before recording it. Memory
        # outlives nothing, and its transport is slow to act on acknowledgements.
        "task_acks_late": not embedded,
        "task_reject_on_worker_lost": True,
        "worker_prefetch_multiplier": 0 if embedded else 1,
        "worker_enable_prefetch_count_reduction": False,
        "worker_cancel_long_running_tasks_on_connection_loss": False,
        "worker_send_task_events": not embedded,
        "worker_enable_remote_control": not embedded,
        "worker_hijack_root_logger": False,
        "broker_connection_max_retries": None,
        "broker_connection_retry_on_startup": True,
        "broker_channel_error_retry": True,
        "broker_use_ssl": broker_tls(settings),
        "broker_heartbeat": 10,
        # No `confirm_publish` here: with threads and task events it hangs the worker. Whoever
        # needs confirms asks for them on a connection of its own.
        "broker_transport_options": {"polling_interval": 0.01} if embedded else {},
    }
    app.conf.update(options)
    return app
