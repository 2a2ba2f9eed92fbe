"""The real API and workers' code in one process, on SQLite, with no thread that acts by itself.

The test runs each operation by hand and moves the clock, so it decides every interleaving.
"""

import asyncio
import sqlite3
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from types import SimpleNamespace

import httpx
import pytest
from sqlalchemy import event, select

from lifecycle.hardware import Clock, MemoryDriver, Server, Write
from rackspread.api.app import create_app
from rackspread.config.settings import Settings
from rackspread.control.context import AppContext
from rackspread.control.machines import readiness
from rackspread.control.machines.readiness import Finding
from rackspread.control.snapshot_cache import SnapshotCache
from rackspread.models.records import ClaimRecord, OperationRecord
from rackspread.store import claims, leases, machines, nodes, operations, outbox, ready_checks
from rackspread.store.db import schema
from rackspread.store.db.statements import Prepared
from rackspread.tasks import runner
from rackspread.tasks.audits import schedule
from rackspread.tasks.engine import driver_pool, node_run, watch
from rackspread.tasks.engine.runtime import Runtime
from rackspread.tasks.nodes import power_sequence, remediation
from support.manifests import SLICE, WHOLE, node, rack_of

SET = "db"
"""The set whose machines a `View` shows."""
NODES = ("r1-n1", "r1-n2", "r2-n1", "r2-n2", "r3-n1", "r3-n2", "r4-n1")

AUDIT_SECONDS = 20
REMEDIATE_AFTER_SECONDS = 30
_TOKEN = "the-token-of-the-rig"
_MOST_TURNS = 300
_OPEN = Prepared(select(schema.operations).where(operations.OPEN))
_LOST = Prepared(select(schema.nodes.c.name).where(schema.nodes.c.outage.is_not(None)))
_FENCINGS = Prepared(
    select(schema.events.c["id", "subject"]).where(schema.events.c.type == "rackspread.node.fenced")
)


@dataclass(frozen=True)
class View:
    """What any user can see: where the machines are, and which operations have not ended."""

    machines: frozenset[str]
    """Those that are not being removed."""
    claims: dict[str, ClaimRecord]
    """By node."""
    maintenance: frozenset[str]
    lost: frozenset[str]
    """The nodes inside an outage."""
    open: dict[str, OperationRecord]


@dataclass(frozen=True)
class Request:
    path: str
    body: dict
    query: dict
    reply: dict


@dataclass(frozen=True)
class Step:
    """An accepted request, a worker's turn on an operation, or neither as time passes."""

    before: View
    after: View
    request: Request | None = None
    operation: OperationRecord | None = None
    writes: list[Write] = field(default_factory=list)
    readings: dict[str, str] = field(default_factory=dict)
    ended: list[OperationRecord] = field(default_factory=list)
    fenced: list[str] = field(default_factory=list)


@contextmanager
def open_rig(folder):
    settings = Settings(
        _env_file=None,
        data_dir=folder,
        database_url=f"sqlite:///{folder / 'rig.db'}",
        admin_token=_TOKEN,
        secret_key="the-secret-key-of-the-rig",
        lease_seconds=3600,
        max_attempts=2,
        power_timeout_seconds=30,
        disruption_wait_seconds=90,
        power_audit_seconds=AUDIT_SECONDS,
        reconcile_seconds=AUDIT_SECONDS,
        housekeeping_seconds=0,
        health_audit_seconds=0,
        label_audit_seconds=0,
        remediate_after_seconds=REMEDIATE_AFTER_SECONDS,
        remediate_max_failed_percent=100,
    )
    context = AppContext(settings)
    with (
        closing(context.database),
        pytest.MonkeyPatch.context() as patch,
        closing(Rig(context, folder / "rig.db", patch)) as rig,
    ):
        yield rig


class Rig:
    def __init__(self, context, path, patch):
        self._context, self._path = context, path
        self._loop = asyncio.new_event_loop()
        self._client = httpx.AsyncClient(
            transport=httpx.ASGITransport(create_app(context, {})),
            base_url="http://localhost/v1/",
            headers={"Authorization": f"Bearer {_TOKEN}"},
        )
        self._database, self.settings = context.database, context.settings
        self.clock = Clock()
        self._driver = MemoryDriver({})
        self._runtime = Runtime(context)
        patch.setattr(driver_pool, "load_driver", lambda _: lambda _: self._driver)
        for module in (node_run, power_sequence):
            patch.setattr(module, "time", SimpleNamespace(monotonic=lambda: self.clock.now))
        # A watch would take the next turn by itself.
        patch.setattr(watch, "MOST_SERVERS", 0)
        patch.setattr(remediation, "probe_once", self._probe_again)
        event.listen(self._database.engine, "connect", self._prepare)
        context.migrate()

        self._forget()
        login = {"kind": "Credential", "name": "lab", "username": "root", "password": "secret"}
        assert self.apply(login, WHOLE, SLICE, *map(enrolled, NODES))
        self._enrolled = sqlite3.connect(":memory:")
        with closing(sqlite3.connect(path)) as stored:
            stored.backup(self._enrolled)

    def reset(self):
        """Go back to a fleet that has just been enrolled, with every server off and unread."""
        with closing(sqlite3.connect(self._path)) as stored:
            stored.execute("PRAGMA synchronous = OFF")
            self._enrolled.backup(stored)
        self._forget()

    def close(self):
        self._runtime.drivers.close()
        self._enrolled.close()
        self._loop.close()

    # Requests

    def post(self, path, body=None, method="POST", **query):
        """Return the reply, or None if the request was refused."""
        self.clock.now += 0.01
        sending = self._client.request(method, path, json=body, params=query)
        response = self._loop.run_until_complete(sending)
        self._note(f"{method} {path} {body or ''} {query or ''}: {response.status_code}")
        assert response.status_code < 500, response.text
        if response.is_error:
            return None
        self._record(request=Request(path, body or {}, query, response.json()))
        return response.json()

    def apply(self, *items, **query):
        return self.post("apply", {"items": list(items)}, **query)

    # Workers and time

    def due(self):
        """Return the operations that a worker could be given now, oldest first."""
        now = self.clock.now + 0.005
        lanes = {op.lane for op in self.view.open.values() if op.due_at and op.due_at <= now}
        self.clock.now += 0.01
        with self._database.read() as tx:
            ready = [op for lane in lanes for op in outbox.ready_in(tx, lane, 1)]
        return sorted(ready, key=lambda op: (op.created_at, op.type, op.target, op.number))

    def run(self, operation):
        ran = runner.run(self._runtime, operation)
        writes = [f"{write.request} to {write.node}" for write in self._driver.writes]
        outcome = ran.waiting_for or (ran.cause and ran.cause.message) or ""
        if writes or operation.type not in ("audit", "survey", "reconcile"):
            routine = "routine " * ran.routine
            self._note(f"  {routine}{ran.type} {ran.target}: {ran.state} {outcome} {writes or ''}")
        assert not (ran.cause and ran.cause.code == "internal"), ran.cause.message
        self._record(operation=operation)

    def die_on(self, operation):
        """A worker takes the operation's lane and is killed. Its lease then expires."""
        assert runner._begin(self._runtime, operation.lane, in_quarantine=True)
        self.advance(self.settings.lease_seconds + 1)
        with self._database.write() as tx:
            outbox.take_back(tx, leases.sweep(tx))
        self._record()

    def work(self):
        """Run operations until none is due."""
        for _ in range(_MOST_TURNS):
            if not (due := self.due()):
                return
            self.run(due[0])
        raise AssertionError(f"{due[0].type} {due[0].target} is due again and again")

    def record_probe(self, problem):
        """Store what a probe of each checked host would have found."""
        self._probe_problem = problem
        with self._database.write() as tx:
            readiness.record(tx, [Finding(each, problem) for each in ready_checks.due(tx)])

    def advance(self, seconds):
        """Let time pass while no worker runs."""
        self.clock.now += seconds
        self.note(f"{seconds} s pass")

    def run_audits(self, periods=1):
        """Let time pass with the workers and their scheduled audits running."""
        for _ in range(periods):
            self.advance(AUDIT_SECONDS)
            schedule.start_due(self._runtime)
            self._record()
            self.work()

    def note(self, line):
        """Record something that happened outside Rackspread."""
        self._note(line)
        self.on_step(Step(self.view, self.view))

    async def _probe_again(self, checked, ready):
        return self._probe_problem

    def _note(self, line):
        self.story.append(f"{self.clock.now - Clock.now:7.2f} {line}")

    def _record(self, **facts):
        before, driver = self.view, self._driver
        with self._database.read() as tx:
            self.view = _look(tx)
            gone = before.open.keys() - self.view.open.keys()
            ended = operations.get_many(tx, gone) if gone else []
            fencings = {row.id: row.subject for row in tx.run(_FENCINGS)}
        fenced = [node for event_id, node in fencings.items() if event_id not in self._fencings]
        self._fencings = fencings
        for name in fenced:
            self._note(f"  {name} is fenced")
        facts |= {"writes": driver.writes, "readings": dict(driver.readings)}
        driver.writes, driver.readings = [], []
        self.on_step(Step(before, self.view, ended=ended, fenced=fenced, **facts))

    def _forget(self):
        self.clock.now = Clock.now
        self.servers = self._driver.servers = {name: Server(name, self.clock) for name in NODES}
        self._driver.writes, self._driver.readings = [], []
        for owner in (self._context, self._runtime):
            owner.snapshots = SnapshotCache(self._database, "match")
        self.story = []
        self.on_step = lambda step: None
        self._fencings = {}
        self._probe_problem = None
        with self._database.read() as tx:
            self.view = _look(tx)

    def _prepare(self, connection, _):
        connection.create_function("julianday", 1, lambda _: self.clock.now / 86400 + 2440587.5)
        connection.execute("PRAGMA synchronous = OFF")


def enrolled(name, **fields):
    bmc = {"driver": "memory", "address": f"memory://{name}", "credential": "lab"}
    return {**node(name, rack=rack_of(name)), "bmc": bmc, **fields}


def _look(tx):
    return View(
        frozenset(each.name for each in machines.of_set(tx, SET) if not each.stopping),
        {claim.node: claim for claim in claims.of_set(tx, SET)},
        frozenset(nodes.in_maintenance(tx, NODES)),
        frozenset(tx.column(_LOST)),
        {each.id: each for each in tx.records(OperationRecord, _OPEN)},
    )
