"""Requests to learn what a server is. They only ever read from a BMC."""

from ..models.bmc import Bmc
from ..models.errors import Flaw, Invalid, refuse
from ..models.parsing import parse
from ..models.requests import Discover, NodeChoice
from ..store import credentials, operations
from ..store.operations import Request, node_lane
from ..store.transaction import Tx
from . import lookup, power


def inspect(tx: Tx, node: str) -> str:
    power.with_bmcs(tx, NodeChoice.model_construct(nodes=[node]))
    new = Request("inspect", node, {"node": node}, node_lane(node))
    operations.add(tx, new)
    return new.id


def discover(tx: Tx, request: Discover) -> str:
    bmcs = bmcs_of(request)
    if not credentials.get_many(tx, [request.credential]):
        raise lookup.missing("Credential", request.credential)
    target = lookup.listed([bmc.address for bmc in bmcs])
    new = Request("discover", target, request.model_dump(mode="json"))
    operations.add(tx, new)
    return new.id


def bmcs_of(request: Discover) -> list[Bmc]:
    """A bare host name means HTTPS."""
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
