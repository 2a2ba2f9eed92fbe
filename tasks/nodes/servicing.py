"""Reads a server's hardware log, and sets its locator LED. A failure gives the node no fault."""

from ...control import lookup
from ...control.nodes import health
from ...control.operations import cancel
from ...drivers.base import Driver, Target, Unsupported
from ...drivers.health import ReadsLog, SetsLocator
from ...models.health import LOG_ENTRIES, LogEntry
from ...models.operation_data import LocateArgs, NodeArgs, NoStep
from ...models.operation_types import HARDWARE_LOG, LOCATE
from ...store import node_health, operations
from ..engine.attempt import Run
from ..engine.handlers import handles
from ..engine.outcomes import Cancelled, Done, Outcome, Wait

_TURN_SECONDS = 0.5


@handles(HARDWARE_LOG)
def read_log(run: Run[NodeArgs, NoStep]) -> Outcome:
    drivers = run.runtime.drivers
    with run.runtime.database.read() as tx:
        node = lookup.node(tx, run.op.args.node)
        target = drivers.target(tx, node.name, node.bmc)

    async def read(driver: Driver) -> list[LogEntry]:
        if not isinstance(driver, ReadsLog):
            raise _lacking(target, "read a hardware log")
        return await driver.read_log(target, LOG_ENTRIES)

    entries = drivers.call(target, read)
    with run.write(node.cluster) as tx:
        health.record_log(tx, node, entries)
        return run.commit(tx, Done(node_health.saved_log(tx, node.name).model_dump(mode="json")))


@handles(LOCATE)
def locate(run: Run[LocateArgs, NoStep]) -> Outcome:
    drivers, args = run.runtime.drivers, run.op.args
    with run.write() as tx:
        node = lookup.node(tx, args.node)
        if (node.bmc_origin, node.bmc_path) != args.system:
            return run.commit(tx, Cancelled(cancel.superseded("the node's BMC changed")))
        others = (op.record for op in operations.open_of_kind(tx, LOCATE))
        if any(o.target == node.name and o.number < run.operation.number for o in others):
            return run.commit(tx, Wait("an earlier request for the locator", _TURN_SECONDS))
        target = drivers.target(tx, node.name, node.bmc)

    async def switch(driver: Driver) -> None:
        if not isinstance(driver, SetsLocator):
            raise _lacking(target, "set a locator LED")
        await driver.set_locator(target, args.lit, run.guard)

    drivers.call(target, switch)
    with run.write(node.cluster, interruptible=False) as tx:
        health.locator_set(tx, node, args.lit)
        return run.commit(tx, Done({"node": node.name, "locator": args.lit}))


def _lacking(target: Target, ability: str) -> Unsupported:
    return Unsupported(f"{target.node}: driver {target.bmc.driver} cannot {ability}")
