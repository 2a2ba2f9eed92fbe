"""A seeded stream of requests, from a client that repeats each until it has an answer."""

import threading
import uuid
from collections import Counter

import amqp
import httpx
from kombu.exceptions import OperationalError

from chaos.world import SETS
from failover.harness import Outsider
from support.waiting import wait_for

ACTIONS = ("on", "off", "soft-off", "reboot", "soft-reboot")
MIX = {"power": 45, "apply": 16, "scale": 14, "join": 8, "delete": 4, "cancel": 11, "audit": 2}
CELERY_SHARE = 0.3
REPEATED_SHARE = 0.1
MOST_REPLICAS = 10
JOINED = ("by-hand", "by-hand", "one-a-rack", "two-a-rack", "one-a-node")
PATIENCE_SECONDS = 180


class Workload:
    def __init__(self, world, random):
        self._world, self._random = world, random
        self._outsider = Outsider(world.broker_url)
        self.accepted = {}
        """The kind of request that made each operation, by id."""
        self.tally = Counter()
        self.problems = []
        self.broker_in_use = threading.Lock()
        self._tasks = {}
        self._wiped = {}

    def send_one(self):
        (kind,) = self._random.choices(list(MIX), list(MIX.values()))
        by_celery = self._random.random() < CELERY_SHARE
        getattr(self, f"_{kind}")(by_celery)

    def note_wipe(self):
        """A task is accepted once it is recorded. Until then, a wiped broker loses it."""
        self._wiped |= self._tasks

    def finish(self):
        for task_id, task in self._wiped.items():
            if self._world.api.http.get(f"operations/{task_id}").status_code == 404:
                self.tally["sent again after a wipe"] += 1
                self._publish(task, task_id)
        self._outsider.__exit__()

    def _power(self, by_celery):
        node = self._random.choice(self._world.nodes)
        body = {"action": self._random.choice(ACTIONS), "force": self._random.random() < 0.2}
        if by_celery:
            self._task("power", "power", {"node": node, **body})
        else:
            self._request("power", "POST", f"nodes/{node}/power", body)

    def _apply(self, by_celery):
        manifest = {**SETS[self._set()], "replicas": self._random.randint(1, MOST_REPLICAS)}
        if by_celery:
            self._task("place", "placement", {"machine_set": manifest})
        else:
            self._request("apply", "POST", "apply", {"items": [manifest]})

    def _scale(self, _):
        body = {"replicas": self._random.randint(0, MOST_REPLICAS)}
        self._request("scale", "POST", f"machine-sets/{self._set()}/scale", body)

    def _delete(self, by_celery):
        if by_celery:
            self._task("release", "placement", {"machine_set": self._set()})
        else:
            self._request("delete", "DELETE", f"machine-sets/{self._set()}")

    def _join(self, by_celery):
        group = self._random.choice(JOINED)
        body = {"machine": f"{self._set()}-{self._random.randrange(3)}"}
        if by_celery:
            self._task("join", "placement", {"group": group, **body})
        else:
            self._request("join", "POST", f"affinity-groups/{group}/members", body)

    def _cancel(self, _):
        recent, pick = list(self.accepted)[-4:], self._random.randrange(4)
        if recent:
            self._request("cancel", "POST", f"operations/{recent[pick % len(recent)]}/cancel")

    def _audit(self, _):
        name = self._random.choice(("power", "placement", "housekeeping"))
        self._request("audit", "POST", f"audits/{name}")

    def _set(self):
        return self._random.choice(list(SETS))

    def _new_id(self):
        return str(uuid.UUID(int=self._random.getrandbits(128), version=4))

    def _request(self, kind, method, path, body=None):
        headers = {"Idempotency-Key": self._new_id()}
        repeat = self._random.random() < REPEATED_SHARE

        def answer():
            try:
                response = self._world.api.http.request(method, path, json=body, headers=headers)
            except httpx.TransportError:
                return None
            return response.status_code != 503 and response

        response = wait_for(answer, f"an answer to {method} {path}", PATIENCE_SECONDS)
        if response.is_server_error:
            self.problems.append(f"{method} {path} gave {response.status_code}: {response.text}")
        if not response.is_success:
            self.tally["refused"] += 1
            return
        reply = response.json()
        if repeat and wait_for(answer, "a second answer", PATIENCE_SECONDS).json() != reply:
            self.problems.append(f"{method} {path} gave two replies to one idempotency key")
        self.tally[f"{kind} by HTTP"] += 1
        if kind != "cancel":
            self.accepted |= dict.fromkeys(reply.get("operations") or _id_of(reply), kind)

    def _task(self, kind, queue, kwargs):
        task, task_id = (f"rackspread.{kind}", queue, kwargs), self._new_id()
        for _ in range(2 if self._random.random() < REPEATED_SHARE else 1):
            self._publish(task, task_id)
        self.accepted[task_id] = kind
        self.tally[f"{kind} by Celery"] += 1

    def _publish(self, task, task_id):
        def confirmed():
            try:
                with self.broker_in_use:
                    self._outsider.send(*task, task_id)
                    self._tasks[task_id] = task
            except (OSError, OperationalError, amqp.AMQPError):
                return False
            return True

        wait_for(confirmed, "the broker to take a task", PATIENCE_SECONDS)


def _id_of(reply):
    """An apply that changes nothing has no operation."""
    return [reply["id"]] if "id" in reply else []
