"""Requests of somebody who repairs a server: its hardware log, and its locator LED.

Each has a lane of its own, so that it does not wait behind a power action that is itself waiting.
"""

from ...models.health import HardwareLog
from ...models.operation_data import LocateArgs, NodeArgs
from ...models.operation_types import HARDWARE_LOG, LOCATE
from ...models.requests import NodeChoice
from ...store import node_health, operations
from ...store.db.transaction import Tx
from ...store.operations import Request
from .. import lookup
from . import power


def read_log(tx: Tx, node: str) -> str:
    power.with_bmcs(tx, NodeChoice.model_construct(nodes=[node]))
    new = Request(HARDWARE_LOG, node, NodeArgs(node=node))
    operations.add(tx, new)
    return new.id


def saved_log(tx: Tx, node: str) -> HardwareLog:
    return node_health.saved_log(tx, lookup.node(tx, node).name)


def locate(tx: Tx, node: str, lit: bool) -> str:
    (found,) = power.with_bmcs(tx, NodeChoice.model_construct(nodes=[node]))
    system = (found.bmc_origin, found.bmc_path)
    new = Request(LOCATE, node, LocateArgs(node=node, lit=lit, system=system))
    operations.add(tx, new)
    return new.id
