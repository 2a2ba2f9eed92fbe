"""Ask for a machine set with nothing but Celery. Its flavor is in database.yaml.

RACKSPREAD_BROKER_URL=amqp://... python examples/celery_producer.py
"""

import os

from celery import Celery

app = Celery(
    broker=os.environ["RACKSPREAD_BROKER_URL"],
    broker_transport_options={"confirm_publish": True},
)
machine_set = {"name": "batch", "replicas": 2, "flavor": "db"}
sent = app.send_task(
    "rackspread.place",
    kwargs={"machine_set": machine_set},
    exchange="rackspread",
    routing_key="placement",
)

# The task's id is the operation's: `rackspread get operation ID` has the outcome.
print(sent.id)
