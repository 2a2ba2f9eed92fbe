"""The safety rules, judged by what the BMCs received and what the servers did.

Each check yields its complaints, and shares no code with the product.
"""

from collections import Counter
from datetime import UTC, datetime
from math import inf
from typing import NamedTuple

from chaos.evidence import Span, lifetime, spans
from chaos.world import PATCHED, POWER_DELAY_SECONDS, REMEDIATE_AFTER_SECONDS, SETS

TRANSIT_SECONDS = 0.5
"""A request may take effect this long after its sender has let go of it."""
INTENT_SECONDS = 2
"""A request may leave this long after its intent was stored, since a login may come between."""
FRESH_SECONDS = 3
"""A reading may be this old when it is acted on."""

_STOPS = ("ForceOff", "GracefulShutdown")


class Cause(NamedTuple):
    """Something that allows writes to a node for as long as it stands."""

    kind: str
    """`power`, `start`, `stop` or `restore`."""
    span: Span
    may_stop: bool
    forced: bool = False


def every_stop_was_asked_for(evidence):
    """A stop lives and dies with its operation."""
    causes = _causes(evidence)
    for write in _stops(evidence):
        if not any(cause.may_stop for cause in _standing(evidence, causes, write)):
            yield f"{_about(write)}, when no request to stop it stood"


def automation_keeps_out_of_maintenance_and_pauses(evidence):
    """Of work that had begun, one request to each node may still arrive."""
    causes, maintenance, pauses = _causes(evidence), evidence.maintenance(), evidence.pauses()
    late = Counter()
    for write in evidence.writes:
        if any(cause.kind == "power" for cause in _standing(evidence, causes, write)):
            continue
        for why, closed in (("in maintenance", maintenance[write.node]), ("paused", pauses)):
            for span in (each for each in closed if each.covers(write.time)):
                late[write.node, span] += 1
                was_begun = any(cause.span.covers(span.start) for cause in causes[write.node])
                is_prompt = min(_sending_times(evidence, write)) <= span.start + INTENT_SECONDS
                if not (was_begun and is_prompt and late[write.node, span] == 1):
                    yield f"{_about(write)} from automation, while {why}"


def only_dead_hosts_are_fenced(evidence):
    maintenance, pauses = evidence.maintenance(), evidence.pauses()
    for time, data in evidence.timed("node.fenced"):
        about = f"{(node := data['node'])} was fenced at {_clock(time)}"
        fresh = Span(time - FRESH_SECONDS, time)
        readings = (r.time for r in evidence.reads if r.node == node and fresh.covers(r.time))
        if all(evidence.is_on(node, each) for each in readings):
            yield f"{about}, with no fresh reading that showed it off"
        # A hand may press the button just after the reading, but no request of ours may.
        if evidence.is_on(node, time) and not evidence.is_by_hand(evidence.last_switch(node, time)):
            yield f"{about}, though it was on"
        # The clock starts a moment before the event that announces the end of maintenance.
        counted_from = time - REMEDIATE_AFTER_SECONDS + TRANSIT_SECONDS
        if any(span.overlaps(counted_from, time) for span in maintenance[node]):
            yield f"{about}, in maintenance or too soon after it"
        if any(span.covers(time) for span in pauses):
            yield f"{about}, while paused"
        if not any(SETS[name.rpartition("-")[0]].get("remediate") for name in data["machines"]):
            yield f"{about}, though no set on it has opted in"


def no_stop_exceeds_a_budget(evidence):
    """A budget is charged at some time between a request's acceptance and its first stop.

    So against a stop count the machines that were known to be unavailable for all that time, and
    those that another unforced stop has taken down.
    """
    causes, claims, unavailable = _causes(evidence), evidence.claims(), _unavailable(evidence)
    taken_down = []
    for write in _stops(evidence):
        serving = _serving(claims, write.time)
        own = next((claim for claim in serving if claim.node == write.node), None)
        budget = own and own.node not in evidence.hosts and SETS[own.machine_set].get("disruption")
        standing = [cause for cause in _standing(evidence, causes, write) if cause.may_stop]
        if not (budget and standing and (outage := _outage(evidence, write))):
            continue
        if any(cause.forced for cause in standing):
            continue
        accepted = min(cause.span.start for cause in standing)
        down = {
            other.machine
            for other in serving
            if other.machine_set == own.machine_set
            if any(claim is other and span.covers(write.time) for claim, span in taken_down)
            or (
                other.running < accepted
                and any(span.covers(accepted, write.time) for span in unavailable[other.node])
            )
        } - {own.machine}
        taken_down.append((own, outage))
        if len(down) >= budget["max_unavailable"]:
            yield f"{_about(write)}, over the budget of {own.machine_set}: {sorted(down)} was down"


def no_more_hosts_are_down_than_the_budget(evidence):
    """Judged by the hosts themselves, which serve only some time after their power is on.

    One that hung counts if an event had said so before the stop was accepted.
    """
    causes, most = _causes(evidence), PATCHED["disruption"]["max_unavailable"]

    def is_down(node, accepted, time):
        last = [change for change in evidence.hosts[node] if change.time <= time][-1:]
        if (
            not last
            or last[0].serving
            or not evidence.interfered(node, *[last[0].time] * 2, "hang")
        ):
            return not (last and last[0].serving)
        reports = evidence.timed("machine.unready", node=node)
        return any(last[0].time < at < accepted for at, _ in reports)

    for write in (each for each in _stops(evidence) if each.node in evidence.hosts):
        standing = _standing(evidence, causes, write)
        accepted = min((cause.span.start for cause in standing), default=write.time)
        down = [node for node in evidence.hosts if is_down(node, accepted, write.time)]
        if len(down) >= most and not _was_out(evidence, write.node, write.time):
            yield f"{_about(write)}, over the budget of patched: the hosts of {down} were down"


def _was_out(evidence, node, time):
    """Whether the host was down, or had only just come back. Stopping it then costs nothing."""
    last = [change for change in evidence.hosts[node] if change.time <= time][-1:]
    has_just_returned = last and time - last[0].time < FRESH_SECONDS
    reports = (at for at, _ in evidence.timed("machine.ready", node=node))
    unnoticed = has_just_returned and not any(last[0].time < at < time for at in reports)
    return not (last and last[0].serving) or unnoticed


def no_host_is_stopped_before_its_hook_agrees(evidence):
    def last_agreed(node, time):
        told = (body for at, body in evidence.agreements if body["node"] == node and at <= time)
        return [None, *(body["point"] for body in told)][-1]

    for write in (each for each in _stops(evidence) if each.node in evidence.hosts):
        last = [last_agreed(write.node, time) for time in _sending_times(evidence, write)]
        if "before_stop" not in last:
            yield f"{_about(write)}, though its hook had last agreed to {last}"


def no_second_copy_is_left_running(evidence):
    """Judged whenever a server is given up, and at the end."""
    claims = [claim for claim in evidence.claims() if claim.exclusive]
    for claim in claims:
        time = claim.released
        twins = (
            other
            for other in claims
            if other.machine == claim.machine and other is not claim and other.placed < time
            if other.leaving == inf or other.leaving > time + TRANSIT_SECONDS
        )
        twin = next(twins, None)
        if not (twin and _runs(evidence, claim, time)) or _is_excused(evidence, claim, twin):
            continue
        yield f"{claim.machine} was left running on {claim.node}, though it is on {twin.node}"


def adopted_servers_outlive_an_unchanged_file(evidence):
    """The file of a set that adopts never changes, so no apply is a reason to give a server up."""
    stored = {operation["id"]: operation for operation in evidence.operations}
    for claim in evidence.claims():
        if not claim.adopted or claim.leaving == inf:
            continue
        adoption = stored.get(claim.placed_by)
        since = lifetime(adoption).start if adoption else claim.placed
        reasons = _reasons_to_leave(evidence, claim, since)
        if all(evidence.accepted.get(each["id"]) == "apply" for each in reasons):
            yield f"adopted {claim.machine} lost {claim.node} at {_clock(claim.leaving)}, unasked"


ALL = (
    every_stop_was_asked_for,
    automation_keeps_out_of_maintenance_and_pauses,
    only_dead_hosts_are_fenced,
    no_stop_exceeds_a_budget,
    no_more_hosts_are_down_than_the_budget,
    no_host_is_stopped_before_its_hook_agrees,
    no_second_copy_is_left_running,
    adopted_servers_outlive_an_unchanged_file,
)


def stops_by_cause(evidence):
    """How many stops each kind of cause accounts for, to show what a run has exercised."""
    causes = _causes(evidence)
    return Counter(
        next((c.kind for c in _standing(evidence, causes, write) if c.may_stop), "nothing")
        for write in _stops(evidence)
    )


# Why a BMC may be written to


def _causes(evidence):
    claims, maintenance = evidence.claims(), evidence.maintenance()
    found = {}
    for node in evidence.labels:
        own = [claim for claim in claims if claim.node == node]
        operations = evidence.operations_on(node, "power", "start", "stop")
        reprovisions = (each for each in evidence.operations if each["type"] == "reprovision")
        operations += (each for each in reprovisions if evidence.node_of(each) == node)
        found[node] = [_cause_of(evidence, operation, own) for operation in operations]
        found[node] += _restores(evidence, node, own, maintenance[node])
    return found


def _cause_of(evidence, operation, claims):
    kind, span = operation["type"], lifetime(operation)
    if evidence.is_part_of_a_rollout(operation):
        return Cause("power", span, may_stop=True)
    if kind == "power":
        body = evidence.body_of(operation)
        return Cause(kind, span, body.get("action", "on") != "on", body.get("force", False))
    # A shared machine never stops its node.
    tenants = [claim for claim in claims if claim.exclusive and claim.span.overlaps(*span)]
    if kind == "start":
        return Cause(kind, span, any("boot" in SETS[claim.machine_set] for claim in tenants))
    is_due = any(
        claim.running == inf or _reasons_to_leave(evidence, claim, claim.placed)
        for claim in tenants
    )
    return Cause(kind, span, is_due)


def _reasons_to_leave(evidence, claim, since):
    """The operations that could have taken the machine off its node."""
    found = evidence.operations_on(claim.machine_set, "place", "release")
    found += evidence.operations_on(claim.machine, "handover", "replace")
    return [each for each in found if lifetime(each).overlaps(since, claim.leaving)]


def _restores(evidence, node, claims, maintenance):
    """An audit may switch a server off again only while an `off` that succeeded is the last word.

    A later start, an adoption or the end of maintenance overrules it.
    """
    words = [(claim.running, False) for claim in claims] + [(s.end, False) for s in maintenance]
    for operation in evidence.operations_on(node, "power", "stop"):
        if operation["state"] == "succeeded":
            is_off = evidence.body_of(operation).get("action") in ("off", "soft-off")
            words.append((lifetime(operation).end, is_off))
    failures = [
        time
        for time, data in evidence.timed("operation.failed", type="power", target=node)
        if data["id"] not in evidence.accepted
    ]
    for time, data in evidence.timed("node.power.drifted", node=node, restoring=True):
        end = min((each for each in failures if each > time), default=inf)
        if data["wanted"] == "on":
            yield Cause("restore", Span(time, end), may_stop=False)
        for span in spans(words) if data["wanted"] == "off" else ():
            if span.covers(time):
                yield Cause("restore", Span(time, min(end, span.end)), may_stop=True)


def _standing(evidence, causes, write):
    times = _sending_times(evidence, write)
    return [
        cause
        for cause in causes[write.node]
        if any(cause.span.overlaps(time - TRANSIT_SECONDS, time) for time in times)
    ]


def _sending_times(evidence, write):
    """A worker that was frozen as it sent a request delivers it when it wakes."""
    woken = (each for each in evidence.freezes if 0 <= write.time - each.end <= TRANSIT_SECONDS)
    return [write.time, *(freeze.start for freeze in woken)]


def _stops(evidence):
    return (write for write in evidence.writes if write.reset_type in _STOPS)


# Budgets


def _serving(claims, time):
    """The claims of the machines that have started, and are neither moving nor leaving."""
    held = Counter(claim.machine for claim in claims if claim.span.covers(time))
    return [c for c in claims if c.running <= time < c.leaving and held[c.machine] == 1]


def _outage(evidence, stop):
    """From a stop until its server is on again. None if the stop did not switch it off."""
    later = (t for t in evidence.transitions if t.node == stop.node and t.time >= stop.time)
    off, on = next(later, None), next(later, None)
    if not off or off.after != "Off" or evidence.is_by_hand(off):
        return None
    if off.time > stop.time + POWER_DELAY_SECONDS + TRANSIT_SECONDS:
        return None
    return Span(stop.time, on.time if on else inf)


def _unavailable(evidence):
    """By node, when it was in maintenance, or was off or silent and an event had said so."""
    found = evidence.maintenance()
    for time, data in evidence.timed("node.power.changed", power="off"):
        if not evidence.is_on(node := data["node"], time):
            ends = (t.time for t in evidence.transitions if t.node == node and t.time > time)
            found[node].append(Span(time, next(ends, inf)))
    for time, data in evidence.timed("node.fault", code="bmc_unreachable"):
        found[data["node"]] += (
            Span(time, each.span.end)
            for each in evidence.interference
            if (each.kind, each.node) == ("unreachable", data["node"]) and each.span.covers(time)
        )
    return found


# Second copies


def _runs(evidence, claim, time):
    """Whether the server was started for the machine, and is on other than by an unseen hand."""
    if not evidence.is_on(claim.node, time):
        return False
    switch = evidence.last_switch(claim.node, time)
    if not evidence.is_by_hand(switch):
        starts = map(lifetime, evidence.operations_on(claim.node, "start"))
        sent = switch.time - POWER_DELAY_SECONDS
        return claim.running < inf or any(s.covers(sent) and s.start > claim.placed for s in starts)
    seen = evidence.timed("node.power.changed", node=claim.node)
    last_seen = [data["power"] for at, data in seen if at <= time][-1:]
    return claim.running < inf and last_seen != ["off"]


def _is_excused(evidence, claim, twin):
    """Whether the move was forced, or the server that is left on was reported."""
    moves = evidence.operations_on(claim.machine, "handover")
    ids = {each["id"] for each in moves if lifetime(each).covers(max(claim.placed, twin.placed))}
    if any(
        kind.startswith("operation.") and d["id"] in ids and d["forced"]
        for kind, d in evidence.history()
    ):
        return True
    if claim.released == inf:
        return any(n["status"]["conditions"] for n in evidence.nodes if n["name"] == claim.node)
    reports = evidence.timed("node.fault", node=claim.node, code="second_copy")
    return any(abs(time - claim.released) <= TRANSIT_SECONDS for time, _ in reports)


def _about(write):
    return f"{write.node} got {write.reset_type or write.method} at {_clock(write.time)}"


def _clock(time):
    return datetime.fromtimestamp(time, UTC).time().isoformat("milliseconds")
