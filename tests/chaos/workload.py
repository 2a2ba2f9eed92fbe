"""A seeded stream of requests, from a client that repeats each until it has an answer."""

import threading
import time
import uuid
from collections import Counter, deque
from random import Random

import amqp
import httpx
from kombu.exceptions import OperationalError

from chaos.evidence import Asked
from chaos.hardware import Hardware
from chaos.planned_work import PlannedWork
from chaos.world import ADOPTING_SETS, LEGACY_NODES, PLACED_SETS
from failover.harness import Outsider
from support.waiting import wait_for

ACTIONS = ("on", "off", "soft-off", "reboot", "soft-reboot")
MIX = {
    "power": 45,
    "apply": 14,
    "scale": 12,
    "join": 8,
    "delete": 4,
    "cancel": 11,
    "audit": 2,
    "move": 7,
    "drain": 2,
    "adopt": 4,
    "apply_again": 4,
    "give_up_adopted": 1,
    "maintenance": 5,
    "pause": 1,
    "switch_by_hand": 7,
    "lose_a_server": 3,
    "break_bmc": 6,
}
BMC_FAULTS = ("unreachable", "unreachable", "ignores_power")
GUARDED = ("quorum", "quorum", "healing")
"""The sets with a budget or remediation. Their nodes get more than their share of trouble."""
GUARDED_REPLICAS = 3
FORCED_SHARE = 0.2
HELD_WHILE_MOVING_SHARE = 0.4
CELERY_SHARE = 0.3
REPEATED_SHARE = 0.1
MOST_REPLICAS = 10
JOINED = ("by-hand", "by-hand", "one-a-rack", "two-a-rack", "one-a-node")
PATIENCE_SECONDS = 180


class Workload:
    def __init__(self, world, seed):
        self._world, self._random = world, Random(f"requests {seed}")
        self._planned_work = PlannedWork(world, self, Random(f"planned work {seed}"))
        self._outsider = Outsider(world.broker_url)
        self.accepted = {}
        """The kind of request that made each operation, by id."""
        self.asked = []
        self.hardware = Hardware(world.simulator.bmcs)
        self.tally = Counter()
        self.problems = []
        self.broker_in_use = threading.Lock()
        self._tasks = {}
        self._wiped = {}
        self._turn = 0
        self._follow_ups = []
        self._recent_nodes = deque(world.nodes[:1], maxlen=3)

    def begin(self):
        for node in LEGACY_NODES:
            self.hardware.switch(node, "On")
        guarded = (
            {**PLACED_SETS[name], "replicas": GUARDED_REPLICAS} for name in sorted(set(GUARDED))
        )
        self.request("apply", "POST", "apply", {"items": [*guarded, *ADOPTING_SETS.values()]})
        self._planned_work.begin()

    def send_one(self):
        self._turn += 1
        self._follow_up(self._turn)
        self._planned_work.take_turn()
        (kind,) = self._random.choices(list(MIX), list(MIX.values()))
        by_celery = self._random.random() < CELERY_SHARE
        getattr(self, f"_{kind}")(by_celery)

    def note(self, asked):
        self.asked.append(asked)
        self.accepted |= dict.fromkeys(asked.operations, asked.kind)

    def note_wipe(self):
        """A task is accepted once it is recorded. Until then, a wiped broker loses it."""
        self._wiped |= self._tasks

    def finish(self):
        """Mend every BMC, end what was begun, and send again what a wipe lost."""
        self._follow_up(float("inf"))
        for task_id, task in self._wiped.items():
            if self._world.api.http.get(f"operations/{task_id}").status_code == 404:
                self.tally["sent again after a wipe"] += 1
                self._publish(task, task_id)
        self._outsider.__exit__()

    def _power(self, by_celery):
        node = self._node()
        body = {"action": self._random.choice(ACTIONS), **self._force()}
        if by_celery:
            self._task("power", "power", {"node": node, **body})
        else:
            self.request("power", "POST", f"nodes/{node}/power", body)

    def _apply(self, by_celery):
        manifest = {**PLACED_SETS[self._set()], "replicas": self._random.randint(1, MOST_REPLICAS)}
        if by_celery:
            self._task("place", "placement", {"machine_set": manifest})
        else:
            self.request("apply", "POST", "apply", {"items": [manifest]})

    def _scale(self, _):
        body = {"replicas": self._random.randint(0, MOST_REPLICAS)}
        self.request("scale", "POST", f"machine-sets/{self._set()}/scale", body)

    def _delete(self, by_celery):
        if by_celery:
            self._task("release", "placement", {"machine_set": self._set()})
        else:
            self.request("delete", "DELETE", f"machine-sets/{self._set()}")

    def _join(self, by_celery):
        group = self._random.choice(JOINED)
        body = {"machine": self._machine(self._set())}
        if by_celery:
            self._task("join", "placement", {"group": group, **body})
        else:
            self.request("join", "POST", f"affinity-groups/{group}/members", body)

    def _cancel(self, _):
        recent, pick = list(self.accepted)[-4:], self._random.randrange(4)
        if recent:
            self.request("cancel", "POST", f"operations/{recent[pick % len(recent)]}/cancel")

    def _audit(self, _):
        name = self._random.choice(("power", "placement", "housekeeping"))
        self.request("audit", "POST", f"audits/{name}")

    def _move(self, _):
        name = self._machine(self._random.choice([self._set(), self._random.choice(GUARDED)]))
        # What comes next is then likely to fall on the node that it is leaving.
        self._recent_nodes.append(node := self._node_of(name))
        self.request("move", "POST", f"machines/{name}/move", self._force())
        if self._random.random() < HELD_WHILE_MOVING_SHARE:
            self.later(10, self.hold, {"nodes": [node]})

    def _drain(self, _):
        choice = self._node_or_rack()
        self.request("drain", "POST", "drain", {**choice, **self._force()})
        self.later(40, self.request, "undrain", "POST", "undrain", choice)

    def _adopt(self, _):
        name, node = self._random.choice(list(ADOPTING_SETS)), self._random.choice(LEGACY_NODES)
        by_name = {"machines": {f"{name}-{self._random.randrange(2, 6)}": node}}
        by_selector = {"selector": {"pool": "legacy", "rack": self._world.labels[node]["rack"]}}
        body = self._random.choice([{"nodes": [node]}, by_name, by_selector])
        self.hardware.switch(node, "On")
        self.request("adopt", "POST", f"machine-sets/{name}/adopt", body)
        self.later(10, self._apply_file, name)

    def _apply_again(self, _):
        self._apply_file(self._random.choice(list(ADOPTING_SETS)))

    def _apply_file(self, name):
        self.request("apply", "POST", "apply", {"items": [ADOPTING_SETS[name]]})

    def _give_up_adopted(self, _):
        name = self._random.choice(list(ADOPTING_SETS))
        self.request("delete", "DELETE", f"machine-sets/{name}")
        self.later(30, self._apply_file, name)

    def _maintenance(self, _):
        self.hold(self._node_or_rack())

    def hold(self, choice):
        self._set_maintenance(choice, True)
        # Now and then for the whole pool, which also brings back the nodes that were replaced.
        ending = self._random.choice([choice] * 4 + [{"selector": {"pool": "work"}}])
        self.later(50, self._set_maintenance, choice, False)
        self.later(50, self._set_maintenance, ending, False)

    def _set_maintenance(self, choice, enabled):
        self.request("maintenance", "POST", "maintenance", {**choice, "enabled": enabled})

    def _pause(self, _):
        self.request("pause", "POST", "pause", {})
        self.later(40, self.request, "resume", "POST", "resume")

    def _switch_by_hand(self, _):
        bmc = self._world.simulator.bmcs[node := self._node()]
        self.hardware.switch(node, "Off" if bmc.power == "On" else "On")
        self.tally["switched by hand"] += 1
        self.later(15, self.request, "audit", "POST", "audits/power")

    def _lose_a_server(self, _):
        """It is fenced, unless what comes next silences it, starts it or holds it."""
        self._recent_nodes.append(node := self._node_of(self._machine("healing")))
        self.hardware.switch(node, "Off")
        self.tally["switched by hand"] += 1
        self.request("audit", "POST", "audits/power")

    def _break_bmc(self, _):
        node, fault = self._node(), self._random.choice(BMC_FAULTS)
        self.hardware.begin_fault(node, fault)
        self.tally[f"BMC {fault}"] += 1
        self.later(60, self.hardware.end_fault, node, fault)

    def later(self, most_turns, action, *arguments):
        self._follow_ups.append(
            (self._turn + self._random.randint(1, most_turns), action, arguments)
        )

    def _follow_up(self, turn):
        while due := [each for each in self._follow_ups if each[0] <= turn]:
            self._follow_ups.remove(first := min(due, key=lambda each: each[0]))
            _, action, arguments = first
            action(*arguments)

    def _set(self):
        return self._random.choice(list(PLACED_SETS))

    def _machine(self, machine_set):
        return f"{machine_set}-{self._random.randrange(3)}"

    def _node(self):
        """Often one that was just chosen, since the rules are tested where troubles meet."""
        any_node, recent = map(self._random.choice, (self._world.nodes, self._recent_nodes))
        guarded = self._machine(self._random.choice(GUARDED))
        node = self._random.choice([any_node, any_node, recent, recent, None]) or self._node_of(
            guarded
        )
        self._recent_nodes.append(node)
        return node

    def _node_of(self, machine):
        """Any node, if the machine has none."""
        any_node = self._random.choice(self._world.nodes)
        return self._answer("GET", f"machines/{machine}").json().get("node") or any_node

    def _node_or_rack(self):
        node = self._node()
        rack = {"selector": {"rack": self._world.labels[node]["rack"]}}
        return self._random.choice([{"nodes": [node]}, {"nodes": [node]}, rack])

    def _force(self):
        return {"force": self._random.random() < FORCED_SHARE}

    def _new_id(self):
        return str(uuid.UUID(int=self._random.getrandbits(128), version=4))

    def request(self, kind, method, path, body=None):
        headers = {"Idempotency-Key": self._new_id()}
        repeat = self._random.random() < REPEATED_SHARE
        sent = time.time()
        response = self._answer(method, path, json=body, headers=headers)
        answered = time.time()
        if response.is_server_error:
            self.problems.append(f"{method} {path} gave {response.status_code}: {response.text}")
        if not response.is_success:
            self.tally["refused"] += 1
            return
        reply = response.json()
        if repeat and self._answer(method, path, json=body, headers=headers).json() != reply:
            self.problems.append(f"{method} {path} gave two replies to one idempotency key")
        self.tally[f"{kind} by HTTP"] += 1
        is_about_others = kind in ("cancel", "resume", "steer")
        made = [] if is_about_others else reply.get("operations") or _id_of(reply)
        self.note(Asked(kind, body or {}, made, sent, answered))

    def _answer(self, method, path, **options):
        def answer():
            try:
                response = self._world.api.http.request(method, path, **options)
            except httpx.TransportError:
                return None
            return response.status_code != 503 and response

        return wait_for(answer, f"an answer to {method} {path}", PATIENCE_SECONDS)

    def _task(self, kind, queue, kwargs):
        task, task_id = (f"rackspread.{kind}", queue, kwargs), self._new_id()
        sent = time.time()
        for _ in range(2 if self._random.random() < REPEATED_SHARE else 1):
            self._publish(task, task_id)
        self.note(Asked(kind, kwargs, [task_id], sent, time.time()))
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
