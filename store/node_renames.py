"""Moves every row that has a node's name to a new name, and remembers the former one.

Each function takes a map from old names to new ones. No new name may be in use.
"""

from collections.abc import Iterable, Mapping

from sqlalchemy import Text, and_, bindparam, case, delete, or_, select, update

from ..models.events import EVENT_PREFIX
from ..models.fields import NODE_KEY
from ..models.operation_data import NodeArgs
from ..models.operation_types import OPERATION_TYPES
from ..models.records import Document
from . import boots, nodes
from .db import schema
from .db.dialects import among
from .db.insertions import Insertion, Upsert
from .db.schema import events, former_names, operations, outages, sources
from .db.statements import Prepared
from .db.transaction import Tx, batches
from .operations import NODE_LANE

_OLD, _NEW = (bindparam(name, type_=Text()) for name in ("old", "new"))
_WITH_NODE_COLUMN = (
    schema.claims,
    schema.usage,
    schema.node_health,
    schema.hardware_logs,
    schema.hook_calls,
    schema.power_starts,
    former_names,
)
_MOVES = [
    *(Prepared(update(t).where(t.c.node == _OLD).values(node=_NEW)) for t in _WITH_NODE_COLUMN),
    Prepared(
        update(sources).where(sources.c.kind == "Node", sources.c.name == _OLD).values(name=_NEW)
    ),
]
_ADD_NODES = Insertion(schema.nodes)
_SAVE_FORMER = Upsert(former_names)
_PRESENT_NAMES = Prepared(
    select(former_names.c.name, former_names.c.node).where(among(former_names.c.name))
)
_ON_ONE_NODE = [name for name, kind in OPERATION_TYPES.items() if issubclass(kind.args, NodeArgs)]
_NAMES_PER_SCAN = 500


def rename(tx: Tx, names: Mapping[str, str]) -> None:
    for batch in batches(names):
        _move_rows(tx, {old: names[old] for old in batch})
    _edit_holds(tx, names)
    _edit_outages(tx, names)
    for batch in batches(names, _NAMES_PER_SCAN):
        _move_history(tx, {old: names[old] for old in batch})


def present_names(tx: Tx, former: Iterable[str]) -> dict[str, str]:
    """Return what the node that once had each of these names is called now."""
    return dict(tx.run_among(_PRESENT_NAMES, former))


def forget(tx: Tx, former: Iterable[str]) -> None:
    tx.run_among(delete(former_names).where(among(former_names.c.name)), former)


def _move_rows(tx: Tx, names: Mapping[str, str]) -> None:
    """No foreign key follows an update, so each node is copied, and deleted once it is unused."""
    named = among(schema.nodes.c.name)
    copies = [
        {**vars(node), "name": names[old], "spec": {**node.spec, "name": names[old]}}
        for old, node in nodes.get_many(tx, names).items()
    ]
    tx.run_among(update(schema.nodes).where(named).values(bmc_origin=None), names)
    tx.add(_ADD_NODES, copies)
    booted = boots.on_nodes(tx, names)
    tx.run_among(delete(schema.boots).where(among(schema.boots.c.node)), booted)
    for move in _MOVES:
        tx.run_many(move, ({"old": old, "new": new} for old, new in names.items()))
    boots.save(tx, (boot.model_copy(update={"node": names[old]}) for old, boot in booted.items()))
    tx.run_among(delete(schema.nodes).where(named), names)
    forget(tx, names.values())
    tx.add(_SAVE_FORMER, ({"name": old, "node": new} for old, new in names.items()))


def _edit_holds(tx: Tx, names: Mapping[str, str]) -> None:
    table = schema.nodes
    for name, holds in tx.run(select(table.c.name, table.c.holds).where(table.c.maintenance)):
        edited = [{**hold, "selector": _edited(hold.get("selector"), names)} for hold in holds]
        if [hold["selector"] for hold in edited] != [hold.get("selector") for hold in holds]:
            tx.run(update(table).where(table.c.name == name).values(holds=edited))


def _edit_outages(tx: Tx, names: Mapping[str, str]) -> None:
    for name, domains in tx.run(select(outages.c.name, outages.c.domains)):
        if (edited := _edited(domains, names)) != domains:
            tx.run(update(outages).where(outages.c.name == name).values(domains=edited))


def _edited(selector: Document | None, names: Mapping[str, str]) -> Document | None:
    if not selector or NODE_KEY not in selector:
        return selector
    return {**selector, NODE_KEY: sorted({names.get(name, name) for name in selector[NODE_KEY]})}


def _move_history(tx: Tx, names: dict[str, str]) -> None:
    """Have the new name find operations and events. What they say stays as it was at the time."""
    target = case(names, value=operations.c.target)
    lane = case(
        (operations.c.lane.startswith(NODE_LANE), NODE_LANE + target), else_=operations.c.lane
    )
    on_the_nodes = (operations.c.type.in_(_ON_ONE_NODE), operations.c.target.in_(names))
    tx.run(update(operations).where(*on_the_nodes).values(target=target, lane=lane))
    of_a_node = or_(
        events.c.type.startswith(f"{EVENT_PREFIX}node."),
        and_(
            events.c.type.startswith(f"{EVENT_PREFIX}operation."),
            events.c.data["type"].as_string().in_(_ON_ONE_NODE),
        ),
    )
    subject = case(names, value=events.c.subject)
    tx.run(update(events).where(events.c.subject.in_(names), of_a_node).values(subject=subject))
