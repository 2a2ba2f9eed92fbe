"""Reading a batch of BMCs at once, and acting on what differs from our records."""

from collections import Counter
from collections.abc import Iterable, Sequence
from concurrent import futures
from typing import Any, NamedTuple

from ..config.settings import Settings
from ..control import node_state
from ..control.node_state import level_of
from ..control.power import power_request
from ..drivers.base import BmcError, PowerReading, Target
from ..models.bmc import Bmc
from ..models.errors import Cause
from ..models.events import NodePowerDrifted
from ..models.records import NodeRecord
from ..models.requests import Power
from ..store import claims, nodes, operations, tallies
from ..store.transaction import Tx
from .attempt import Attempt
from .bmcs import Stopping

RECORD_EVERY_SECONDS = 0.25
"""Answers are recorded as they come, so that a dead BMC delays no other."""
STEADY_SECONDS = 600
"""A node that stays as wanted for this long has its restores back."""


class Finding(NamedTuple):
    node: NodeRecord
    """As it was before its BMC was asked."""
    answer: PowerReading | Cause


def survey(attempt: Attempt) -> None:
    runtime = attempt.runtime
    with runtime.database.read() as tx:
        found = nodes.get_many(tx, attempt.operation.args["nodes"]).values()
        records = {node.name: node for node in found if node.credential}
        bmcs = ((name, Bmc.model_validate(node.spec["bmc"])) for name, node in records.items())
        targets = runtime.bmcs.targets(tx, bmcs)
        now = tx.now
        untended = _untended(tx, records.values())

    findings: list[Finding] = []
    calls: dict[futures.Future[PowerReading], NodeRecord] = {}
    for name, target in targets.items():
        if isinstance(target, BmcError):
            findings.append(Finding(records[name], target.cause))
        else:
            calls[_read(attempt, target)] = records[name]

    errors: list[str] = []
    tally = Counter(read=0, failed=0, changed=0)
    try:
        while calls or findings:
            if runtime.stopping.is_set():
                raise Stopping
            for call in futures.wait(calls, timeout=RECORD_EVERY_SECONDS).done:
                findings.append(Finding(calls.pop(call), _answer(call)))
            tally.update("failed" if isinstance(f.answer, Cause) else "read" for f in findings)
            errors += (f.answer.code for f in findings if isinstance(f.answer, Cause))
            news = [
                each
                for each in findings
                if _is_news(runtime.settings, each, now)
                or (each.answer == "on" and each.node.name in untended)
            ]
            findings = []
            if news:
                with attempt.write(*(each.node.cluster for each in news)) as tx:
                    tally["changed"] += _record(tx, runtime.settings, news)
    finally:
        for call in calls:
            call.cancel()
    with attempt.write() as tx:
        tallies.add_bmc_errors(tx, errors)
        attempt.succeed(tx, dict(tally))


def _untended(tx: Tx, records: Iterable[NodeRecord]) -> set[str]:
    """Those with a machine but no wanted power, as after adoption. Seen on, they are wanted on."""
    names = (node.name for node in records if not (node.wanted or node.fenced or node.maintenance))
    return {claim.node for claim in claims.on_nodes(tx, names) if claim.state == "running"}


def _read(attempt: Attempt, target: Target) -> futures.Future[PowerReading]:
    return attempt.runtime.bmcs.start(target, lambda driver: driver.read_power(target))


def _answer(call: futures.Future[PowerReading]) -> PowerReading | Cause:
    try:
        return call.result()
    except BmcError as error:
        return error.cause


def _columns(node: NodeRecord, answer: PowerReading | Cause, now: float) -> dict[str, Any]:
    if isinstance(answer, Cause):
        return node_state.after_fault(node, answer)
    level = answer if answer in ("on", "off") else None
    columns = node_state.after_reading(node, level, now)
    steady = level == node.observed and now - (node.observed_at or now) > STEADY_SECONDS
    if node.restores and steady and level == level_of(node.wanted):
        columns["restores"] = 0
    return columns


def _has_drifted(node: NodeRecord, answer: PowerReading | Cause) -> bool:
    tended = node.wanted is not None and not node.maintenance and node.in_flight is None
    return tended and answer in ("on", "off") and answer != level_of(node.wanted)


def _may_restore(settings: Settings, node: NodeRecord) -> bool:
    return settings.power_drift == "restore" and node.fault_code is None


def _is_news(settings: Settings, finding: Finding, now: float) -> bool:
    node, answer = finding
    if _columns(node, answer, now):
        return True
    return _has_drifted(node, answer) and _may_restore(settings, node)


def _record(tx: Tx, settings: Settings, findings: Sequence[Finding]) -> int:
    names = [finding.node.name for finding in findings]
    current = nodes.get_many(tx, names)
    busy = operations.busy_nodes(tx, names)
    untended = _untended(tx, current.values())
    recorded = 0
    for before, answer in findings:
        node = current.get(before.name)
        # A reading taken before or during a newer command says nothing of the node now.
        if node is None or node.revision != before.revision or node.name in busy:
            continue
        recorded += 1
        node_state.update(tx, node, **_columns(node, answer, tx.now))
        if answer == "on" and node.name in untended and node.in_flight is None:
            node_state.update(tx, node, wanted="on")
        if _has_drifted(node, answer):
            _tend_drift(tx, settings, node, is_new=node.observed != before.observed)
    return recorded


def _tend_drift(tx: Tx, settings: Settings, node: NodeRecord, *, is_new: bool) -> None:
    wanted, observed = str(level_of(node.wanted)), str(node.observed)
    may_restore = _may_restore(settings, node)
    restoring = may_restore and node.restores < settings.drift_restores
    if is_new or restoring:
        drift = NodePowerDrifted(
            node=node.name, wanted=wanted, observed=observed, restoring=restoring
        )
        tx.emit(node.name, drift)
    if restoring:
        node_state.update(tx, node, restores=node.restores + 1)
        request = power_request(node.name, Power.model_validate({"action": node.wanted}))
        request.routine = True
        operations.add(tx, request)
    elif may_restore:
        message = f"{node.name} is {observed}, though restored to {wanted} {node.restores} times"
        fault = Cause(code="power_drift", message=message)
        node_state.update(tx, node, **node_state.after_fault(node, fault))
