"""Requests to learn what a server is. They only ever read from a BMC."""

from ...models.bmc import Bmc
from ...models.errors import Flaw, Invalid, refuse
from ...models.operation_data import NodeArgs, NoStep
from ...models.operation_types import DISCOVER, INSPECT
from ...models.parsing import parse
from ...models.requests import Discover, NodeChoice
from ...store import credentials, operations
from ...store.db.transaction import Tx
from ...store.operations import Op, Request
from .. import lookup
from ..operations.handlers import Abort, on_abort
from . import power, transitions


def inspect(tx: Tx, node: str) -> str:
    power.with_bmcs(tx, NodeChoice.model_construct(nodes=[node]))
    new = Request(INSPECT, node, NodeArgs(node=node))
    operations.add(tx, new)
    return new.id


@on_abort(INSPECT)
def inspection_aborted(tx: Tx, op: Op[NodeArgs, NoStep], abort: Abort) -> None:
    if node := lookup.locked_if_any(tx, lookup.node, op.args.node):
        transitions.record_fault(tx, node, abort.cause)


def discover(tx: Tx, request: Discover) -> str:
    bmcs = bmcs_of(request)
    if not credentials.get_many(tx, [request.credential]):
        raise lookup.missing("Credential", request.credential)
    target = lookup.listed([bmc.address for bmc in bmcs])
    new = Request(DISCOVER, target, request)
    operations.add(tx, new)
    return new.id


def bmcs_of(request: Discover) -> list[Bmc]:
    """Return the BMC at each address. A bare host name means HTTPS."""
    shared = request.model_dump(exclude={"addresses"})
    found: dict[str, Bmc] = {}
    flaws: list[Flaw] = []
    for index, given in enumerate(request.addresses):
        address = given if "://" in given else f"https://{given}"
        try:
            found[address] = parse(Bmc, {**shared, "address": address})
        except Invalid as error:
            flaws.append(Flaw(field=f"addresses[{index}]", message=error.message))
    refuse(flaws)
    return list(found.values())
