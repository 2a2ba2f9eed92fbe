"""A turn on a node's lane that runs on the event loop, and shares its transactions with others."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from ...control import lookup
from ...control.nodes import power_limits
from ...drivers.base import BmcError, LoginRefused, PowerReading, Target
from ...models.errors import Invalid, Unavailable
from ...models.operation_types import A, S
from ...models.records import ClaimRecord, NodeRecord
from ...store import claims, clusters, leases, machine_sets, nodes, operations, outbox
from ...store.db.transaction import Tx
from ...store.lease_renewer import Lease, fenced
from ...store.operations import NODE_LANE, Op
from .attempt import Run, interruption, undone_on_error
from .runtime import Runtime
from .watch import Watch

T = TypeVar("T")


class NodeRun(Run[A, S]):
    """`load` must be called before its handler is."""

    def __init__(self, runtime: Runtime, lease: Lease, op: Op[A, S]):
        super().__init__(runtime, lease, op)
        self.node_name = op.record.lane.removeprefix(NODE_LANE)
        self.found: NodeRecord | None = None
        self.claims: list[ClaimRecord] = []
        """Those on the node. Like it, they are read anew for each transaction."""
        self.domains: power_limits.Domains | None = None
        """Locked, in a transaction that `powers_on`."""
        self.last_look: PowerReading | BmcError | None = None
        """What ended the watch that came before this turn."""
        self.may_watch = False
        self.watch: Watch | None = None
        """Set by a turn that has stored its wait, and kept the lease."""
        self.login: Target | LoginRefused | None = None
        self.clock_offset = 0.0

    @property
    def node(self) -> NodeRecord:
        if self.found is None:
            raise lookup.missing("Node", self.node_name)
        return self.found

    @property
    def target(self) -> Target:
        if self.login is None:
            raise Invalid(f"there is no BMC in the manifest of {self.node.name}", code="no_bmc")
        if isinstance(self.login, LoginRefused):
            raise self.login
        return self.login

    @property
    def subjects(self) -> list[str]:
        """The names of its node, machines and sets."""
        return [self.node_name, *(name for c in self.claims for name in (c.machine, c.machine_set))]

    @property
    def now(self) -> float:
        """The database's clock, without asking it again."""
        return time.monotonic() + self.clock_offset

    async def transact(
        self,
        change: Callable[[Tx], T],
        *,
        lock_cluster: bool = False,
        powers_on: bool = False,
        interruptible: bool = True,
        keep_lease: bool = False,
    ) -> T:
        """Make a change in a fenced transaction, which other nodes' changes may share.

        It may touch the node, its claims' states and their sets. Anything more needs
        `lock_cluster`. If another change fails it is run again, so it must keep what it has to
        say for its result.
        """
        write = _Write(self, change, lock_cluster, powers_on, interruptible, keep_lease)
        # The database may refuse this very change every time, and with it the whole batch.
        cause = self.operation.cause
        apart = self.op.id if cause and cause.code == Unavailable.code else None
        return await self.runtime.batcher.submit(
            _commit, write, (self.cluster, lock_cluster, apart)
        )


def load(tx: Tx, runs: Sequence[NodeRun[Any, Any]]) -> None:
    """Give each run its node, its claims, its BMC's login and the time."""
    if not runs:
        return
    _read_nodes(tx, runs)
    bmcs = ((run.node_name, bmc) for run in runs if (bmc := run.found and run.found.bmc))
    logins = runs[0].runtime.drivers.targets(tx, bmcs)
    offset = tx.now - time.monotonic()
    for run in runs:
        run.cluster = run.found and run.found.cluster
        run.login, run.clock_offset = logins.get(run.node_name), offset


def _read_nodes(tx: Tx, runs: Sequence[NodeRun[Any, Any]]) -> None:
    by_node = {run.node_name: run for run in runs}
    found = nodes.get_many(tx, by_node)
    for name, run in by_node.items():
        run.found, run.claims = found.get(name), []
    for claim in claims.on_nodes(tx, by_node):
        by_node[claim.node].claims.append(claim)


@dataclass(frozen=True, eq=False)
class _Write(Generic[T]):
    run: NodeRun[Any, Any]
    change: Callable[[Tx], T]
    lock_cluster: bool
    powers_on: bool
    interruptible: bool
    keep_lease: bool


def _commit(writes: list[_Write[Any]]) -> list[Any]:
    """Commit the writes together or, if one of them fails, each by itself."""
    try:
        return _commit_together(writes)
    except Exception as error:
        if len(writes) == 1 or isinstance(error, Unavailable):
            return [error] * len(writes)
    return [result for write in writes for result in _commit([write])]


def _commit_together(writes: list[_Write[Any]]) -> list[Any]:
    runtime = writes[0].run.runtime
    results: dict[_Write[Any], Any] = {}
    with (
        undone_on_error([write.run for write in writes]),
        fenced(runtime.database, [write.run.lease for write in writes]) as (tx, ours),
    ):
        live = [write for write in writes if write.run.lease in ours]
        live.sort(key=lambda write: write.run.operation.number)
        _lock(tx, live)
        found = operations.interruptions(tx, [write.run.op.id for write in live])
        with tx.batch():
            for write in live:
                write.run.unreported_request = False
                tx.operation = write.run.op.id
                stop = write.interruptible and interruption(write.run.held, found)
                results[write] = stop or write.change(tx)
            tx.operation = None
            # A set's events go to the last operation that ended for it.
            for run in sorted((write.run for write in live), key=lambda run: not run.held):
                tx.operation_by_subject |= dict.fromkeys(run.subjects, run.op.id)
        done = [write.run for write in live if not (write.run.held or write.keep_lease)]
        leases.release(tx, [run.lease.grant for run in done])
        outbox.requeue_nodes(tx, [run.operation.lane for run in done])
        for run in done:
            run.released = True
    for write in live:
        write.run.made_progress()
    return [results[write] if write in results else write.run.lease.lost() for write in writes]


def _lock(tx: Tx, writes: Sequence[_Write[Any]]) -> None:
    """Lock what the writes use. A node needs no lock but its lease, if its cluster is shared."""
    if not writes or (cluster := writes[0].run.cluster) is None:
        return
    (clusters.lock if writes[0].lock_cluster else clusters.share)(tx, cluster)
    runs = [write.run for write in writes]
    _read_nodes(tx, runs)
    machine_sets.lock(tx, (claim.machine_set for run in runs for claim in run.claims))
    starting = [write.run.node for write in writes if write.powers_on]
    domains = power_limits.lock(tx, starting) if starting else {}
    for run in runs:
        run.domains = domains.get(run.node_name)
