"""Declares failure domains down, and up again. Both take every cluster's lock."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from ..config.settings import Settings
from ..models.errors import Cause, Conflict, Invalid
from ..models.events import OutageEnded, OutageStarted
from ..models.fields import natural_key, values_of
from ..models.operation_data import BegunStep, OutageArgs, PowerArgs
from ..models.operation_types import END_OUTAGE, OUTAGE, POWER
from ..models.operations import moment
from ..models.outages import Outage
from ..models.records import NodeRecord, OutageRecord
from ..models.requests import NewOutage, NodeChoice, Preview, Step
from ..scheduler.reports.supplies import effect_on
from ..store import claims, clusters, nodes, operations, outages
from ..store.db.transaction import Tx
from ..store.operations import Op, Request
from . import availability, disruption, hooks, lookup
from .disruption import Stop, StopReason
from .machines import readiness
from .nodes import drift, transitions
from .operations import cancel, triggers
from .operations.handlers import Abort, on_abort, previews

MOST_OUTAGES = 100
BEGAN = Cause(code="outage", message="the node is inside an outage")


def start(tx: Tx, asked: NewOutage) -> str:
    clusters.lock_all(tx)
    domains = {key: sorted(set(values_of(values))) for key, values in asked.domains.items()}
    _check(tx, asked, domains, declared := outages.oldest_first(tx))
    new = Request(OUTAGE, asked.name, OutageArgs(name=asked.name, force=asked.force))
    record = OutageRecord(
        name=asked.name,
        domains=domains,
        shutdown=asked.shutdown,
        since=tx.now,
        until=asked.until and asked.until.timestamp(),
        declared_by=tx.actor and tx.actor.name,
        operation=new.id,
    )
    shown = _view(record, touched := _touched(tx, [record]), [*declared, record])
    held = claims.on_nodes(tx, shown.lost)
    if over := disruption.admit(tx, Stop(StopReason.OUTAGE, held, asked.force)):
        raise Conflict(f"outage {asked.name} is refused: {over.message}", code="disruption_budget")
    if record.until:
        timer = Request(END_OUTAGE, asked.name, OutageArgs(name=asked.name))
        timer.delay_seconds, record.timer = record.until - tx.now, timer.id
        operations.add(tx, timer)
    outages.add(tx, record)
    _mark(tx, touched, [*declared, record])
    tx.emit(asked.name, OutageStarted.model_validate(shown.model_dump()), new.id)
    new.args.lost, new.args.one_cord = shown.lost, shown.one_cord
    lost = nodes.get_many(tx, shown.lost).values() if asked.shutdown else ()
    stops = _shutdowns(tx, new, sorted(lost, key=lambda node: natural_key(node.name)))
    operations.add(tx, new, *stops)
    return new.id


def _check(
    tx: Tx, asked: NewOutage, domains: dict[str, list[str]], declared: Sequence[OutageRecord]
) -> None:
    if any(each.name == asked.name for each in declared):
        raise Conflict(f"outage {asked.name} has begun already", code="already_exists")
    if len(declared) >= MOST_OUTAGES:
        raise Conflict(f"there may be {MOST_OUTAGES} outages at most: end one first")
    if asked.until and asked.until.timestamp() <= tx.now:
        raise Invalid(f"until: {asked.until.isoformat()} has passed")
    for key, values in domains.items():
        for value in values:
            lookup.matching(tx, NodeChoice(selector={key: value}))


def _shutdowns(
    tx: Tx, parent: Request[OutageArgs], lost: Sequence[NodeRecord]
) -> list[Request[PowerArgs]]:
    """Return a graceful stop for each server that may be on. Warn of those that are left on."""
    # One that is off in the middle of a reboot is about to be on.
    busy = operations.busy_nodes(tx, (node.name for node in lost))
    running = [node for node in lost if node.name in busy or not disruption.is_seen_off(node)]
    if held := [node.name for node in running if node.maintenance]:
        parent.warnings.append(f"not shut down, being in maintenance: {lookup.listed(held)}")
    if bare := [node.name for node in running if not (node.maintenance or node.credential)]:
        parent.warnings.append(f"not shut down, having no BMC: {lookup.listed(bare)}")
    parent.args.left_on = [*held, *bare]
    names = [node.name for node in running if node.credential and not node.maintenance]
    if force := parent.args.force:
        parent.warnings += hooks.skipped_on_nodes(tx, names)
    return [_power(PowerArgs(node=n, action="soft-off", force=force), parent.id) for n in names]


def _power(args: PowerArgs, parent: str) -> Request[PowerArgs]:
    args.purpose = "outage"
    return Request(POWER, args.node, args, parent=parent)


def request_end(tx: Tx, settings: Settings, name: str) -> str:
    clusters.lock_all(tx)
    record = _find(outages.oldest_first(tx), name)
    operations.add(tx, new := Request(END_OUTAGE, name, OutageArgs(name=name)))
    if timer := operations.get(tx, record.timer or ""):
        cancel.cancel(tx, timer, cancel.superseded("the outage was ended before its time"))
    end(tx, settings, record, new.id)
    operations.change(tx, lookup.operation(tx, new.id), step=BegunStep().model_dump())
    return new.id


def end(tx: Tx, settings: Settings, record: OutageRecord, parent: str) -> None:
    """Give the servers back, and start those that are wanted on. Power limits pace that."""
    outages.remove(tx, record.name)
    left = outages.oldest_first(tx)
    if beginning := operations.get(tx, record.operation):
        cancel.cancel(tx, beginning, cancel.superseded("the outage has ended"))
    touched = _touched(tx, [record, *left])
    shut_down = {node.name for node in touched if node.off_for_outage}
    back = [node for node in _mark(tx, touched, left) if not node.outage]
    usable = [node for node in back if node.credential and not node.maintenance]
    wanted = _wanted_on(tx, usable)
    # After a shutdown, a server that was last seen on has most likely lost its power too.
    drifted = [node for node in wanted if record.shutdown or node.observed == "off"]
    restored = {node.name for node in drifted} - drift.only_recorded(tx, settings, drifted)
    names = sorted({node.name for node in wanted} & (shut_down | restored), key=natural_key)
    operations.add(tx, *(_power(PowerArgs(node=name, action="on"), parent) for name in names))
    if settings.power_audit_seconds:
        triggers.survey(tx, sorted({node.name for node in usable}.difference(names)))
    by = tx.actor and tx.actor.name
    tx.emit(record.name, OutageEnded(name=record.name, by=by, starting=names), parent)


def _wanted_on(tx: Tx, records: Sequence[NodeRecord]) -> list[NodeRecord]:
    """Leave out a server that is being released, which is wanted on until its stop has begun."""
    wanted = [node for node in records if node.wanted == "on" and not node.fenced]
    held = claims.on_nodes(tx, (node.name for node in wanted))
    released = {claim.node for claim in held if claim.state == "stopping"}
    return [node for node in wanted if node.name not in released]


def after_edit(tx: Tx, names: Collection[str]) -> None:
    """Put new and relabelled nodes inside the outages that they belong to, or take them out."""
    if names and (declared := outages.oldest_first(tx)):
        _mark(tx, nodes.get_many(tx, names).values(), declared)


def listing(tx: Tx) -> list[Outage]:
    declared = outages.oldest_first(tx)
    return [_view(each, _touched(tx, [each]), declared) for each in declared]


def one(tx: Tx, name: str) -> Outage:
    record = _find(declared := outages.oldest_first(tx), name)
    return _view(record, _touched(tx, [record]), declared)


def _find(declared: Sequence[OutageRecord], name: str) -> OutageRecord:
    if found := next((each for each in declared if each.name == name), None):
        return found
    raise lookup.missing("Outage", name)


def _down(declared: Iterable[OutageRecord]) -> dict[str, set[str]]:
    down: defaultdict[str, set[str]] = defaultdict(set)
    for outage in declared:
        for key, values in outage.domains.items():
            down[key].update(values)
    return down


def _touched(tx: Tx, declared: Sequence[OutageRecord]) -> list[NodeRecord]:
    """Return the nodes that have a supply in any of these outages."""
    down = _down(declared).items()
    names = {name for key, values in down for name in nodes.names(tx, {key: sorted(values)})}
    return sorted(nodes.get_many(tx, names).values(), key=lambda node: natural_key(node.name))


def _view(
    record: OutageRecord, touched: Sequence[NodeRecord], declared: Sequence[OutageRecord]
) -> Outage:
    """Two outages may each take one of a server's cords, so all of them count."""
    down = _down(declared)
    effects = {node.name: effect_on(node.name, node.labels, down) for node in touched}
    return Outage(
        **record.model_dump(include={"name", "domains", "shutdown", "operation"}),
        since=moment(record.since),
        until=moment(record.until) if record.until else None,
        by=record.declared_by,
        lost=[name for name, effect in effects.items() if effect == "lost"],
        one_cord=[name for name, effect in effects.items() if effect == "one_cord"],
    )


def _mark(
    tx: Tx, records: Iterable[NodeRecord], declared: Sequence[OutageRecord]
) -> list[NodeRecord]:
    """Give each node the outage that took its last supply, and return the nodes that changed."""
    stages = [(each.name, _down(declared[: place + 1])) for place, each in enumerate(declared)]
    changed: list[NodeRecord] = []
    for node in records:
        fatal = (name for name, down in stages if effect_on(node.name, node.labels, down) == "lost")
        if (outage := next(fatal, None)) != node.outage:
            transitions.outage_changed(tx, node, outage)
            changed.append(node)
    lost = [node.name for node in changed if node.outage]
    cancel.cancel_automatic_starts(tx, lost, BEGAN)
    cancel.cancel_deferred_starts(tx, lost, BEGAN)
    readiness.lost_to_outage(tx, lost)
    availability.announce_on_nodes(tx, (node.name for node in changed))
    for cluster in sorted({node.cluster for node in changed}):
        triggers.wake_if_in_use(tx, cluster)
    return changed


@on_abort(END_OUTAGE)
def timer_aborted(tx: Tx, op: Op[OutageArgs, BegunStep], _: Abort) -> None:
    outages.drop_timer(tx, op.id)


@previews(OUTAGE)
def preview_outage(tx: Tx, op: Op[OutageArgs, BegunStep], shown: Preview) -> None:
    machines: defaultdict[str, list[str]] = defaultdict(list)
    for claim in claims.on_nodes(tx, op.args.lost):
        machines[claim.node].append(claim.machine)
    for node in op.args.lost:
        shown.steps.append(Step(action="lose", node=node, note=", ".join(machines[node]) or None))
    shown.steps += (Step(action="keep", node=n, note="on one cord") for n in op.args.one_cord)
