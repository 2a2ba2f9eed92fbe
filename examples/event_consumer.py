"""Print each machine event as it happens, with nothing but kombu. Ctrl-C ends it.

RACKSPREAD_BROKER_URL=amqp://... python examples/event_consumer.py
"""

import json
import os
from contextlib import suppress

from kombu import Connection, Exchange, Queue

# This queue goes with its connection. Use a durable one to keep what comes while you are away.
queue = Queue(
    exchange=Exchange("rackspread.events", type="topic"),
    routing_key="rackspread.machine.*",
    exclusive=True,
    durable=False,
)


def show(message):
    event = json.loads(message.body)
    # An event may come twice: its `sequence` tells.
    print(event["sequence"], event["type"], event["subject"], event["data"]["node"], flush=True)
    message.ack()


with (
    Connection(os.environ["RACKSPREAD_BROKER_URL"]) as connection,
    connection.Consumer(queue, on_message=show),
    suppress(KeyboardInterrupt),
):
    print("listening", flush=True)
    while True:
        connection.drain_events()
