"""Builds what `get` shows from stored records."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from pydantic import BaseModel

from ..models.boot_profiles import BootProfileStatus, BootStatus
from ..models.fields import Selector, natural_key
from ..models.health import Health
from ..models.manifests import SEALED_KINDS, AffinityGroup, Aggregate, Definition, MachineSet
from ..models.operations import moment
from ..models.placement import Violation
from ..models.records import (
    ClaimRecord,
    MachineRecord,
    NodeGroupRecord,
    NodeRecord,
    SetRecord,
)
from ..models.states import LEVELS, Condition, Hold
from ..models.status import (
    AffinityGroupView,
    AggregateView,
    BootProfileView,
    CredentialView,
    Machine,
    MachineSetView,
    NodeGroupView,
    NodeView,
    TeamView,
    WebhookView,
)
from ..models.teams import Team, TeamStatus
from ..models.webhooks import WebhookStatus
from ..scheduler.constraints.policy import BUILT_IN_POLICIES
from ..store import (
    claim_names,
    claims,
    clusters,
    credentials,
    definitions,
    machine_sets,
    machines,
    nodes,
    sealed,
    teams,
    webhooks,
)
from ..store import node_groups as group_rows
from ..store.db.transaction import Tx
from ..store.memberships import AggregateMembers, GroupMembers
from . import availability, lookup
from .machines import boots, up_to_date
from .nodes import health


def page(tx: Tx, kind: str, after: str, limit: int, selector: Selector) -> Iterator[BaseModel]:
    """Builds each view only when it is asked for, since a status can be as large as the fleet."""
    if kind == "Node":
        return of_nodes(tx, nodes.page(tx, selector, after, limit))
    if kind == "MachineSet":
        return of_sets(tx, machine_sets.page(tx, after, limit))
    if kind == "NodeGroup":
        return iter(_of_node_groups(tx, group_rows.page(tx, after, limit)))
    if kind == "Credential":
        return map(_of_credential, credentials.page(tx, after, limit))
    if kind == "Webhook":
        return (_of_webhook(tx, each) for each in webhooks.page(tx, after, limit))
    if kind in SEALED_KINDS:
        return _of_sealed(tx, sealed.page(tx, kind, after, limit))
    found = definitions.page(tx, definitions.model_of(kind), after, limit)
    if kind == "Policy":
        found += (policy for name, policy in BUILT_IN_POLICIES.items() if name > after)
    return _of_definitions(tx, sorted(found, key=lambda each: each.name)[:limit])


def one(tx: Tx, kind: str, name: str) -> BaseModel:
    if kind == "Node":
        return next(of_nodes(tx, [lookup.node(tx, name)]))
    if kind == "MachineSet":
        return next(of_sets(tx, [lookup.machine_set(tx, name)]))
    if kind == "NodeGroup":
        return _of_node_groups(tx, [lookup.node_group(tx, name)])[0]
    if kind == "Credential":
        if stored := credentials.get_many(tx, [name]):
            return _of_credential(stored[name])
    elif kind == "Webhook":
        if webhook := webhooks.get_many(tx, [name]).get(name):
            return _of_webhook(tx, webhook)
    elif kind in SEALED_KINDS:
        if kept := sealed.get_many(tx, kind, [name]):
            return next(_of_sealed(tx, [kept[name]]))
    elif kind == "Policy" and name in BUILT_IN_POLICIES:
        return BUILT_IN_POLICIES[name]
    elif found := definitions.get(tx, definitions.model_of(kind), name):
        return next(_of_definitions(tx, [found]))
    raise lookup.missing(kind, name)


def of_nodes(tx: Tx, records: Sequence[NodeRecord]) -> Iterator[NodeView]:
    held = claim_names.by_node(tx, (node.name for node in records))
    hardware = health.views(tx, records)
    return (_of_node(node, held[node.name], hardware[node.name]) for node in records)


def _of_node(node: NodeRecord, held: list[str], hardware_health: Health) -> NodeView:
    status = {
        "power": {
            "wanted": LEVELS[node.wanted],
            "observed": node.observed,
            "observed_at": node.observed_at and moment(node.observed_at),
        },
        "machines": sorted(held, key=natural_key),
        "node_group": node.node_group,
        "draining": node.draining,
        "outage": node.outage,
        "maintenance_reason": node.maintenance_reason,
        "fault": node.fault_code and {"code": node.fault_code, "message": node.fault_message},
        "conditions": [_dated(each) for each in node.current_conditions],
        "holds": [_dated(each) for each in node.current_holds],
        "hardware": node.hardware,
        "health": hardware_health,
        "resources": nodes.resources_of(node.spec, node.hardware),
    }
    return NodeView.model_validate({**node.spec, "maintenance": node.maintenance, "status": status})


def _dated(stored: Condition | Hold) -> dict[str, Any]:
    return {**stored.model_dump(), "since": moment(stored.since)}


def of_sets(tx: Tx, records: Sequence[SetRecord]) -> Iterator[MachineSetView]:
    phases = machines.count_phases(tx, (record.name for record in records))
    available = availability.count_up(tx, (record.name for record in records))
    current = up_to_date.count(tx, records)

    @cache
    def violations(cluster: str) -> defaultdict[str | None, list[Violation]]:
        return _violations(tx, cluster, lambda each: each.machine_sets)

    @cache
    def halt(cluster: str) -> str | None:
        return clusters.remediation_halt(tx, cluster)

    def view(record: SetRecord) -> MachineSetView:
        count = phases[record.name]
        # A machine whose move has not begun is still running where it was.
        placed = {
            "running": count["running"] + count["reserved"],
            "starting": count["starting"],
            "failed": count["failed"],
        }
        pending = 0 if record.deleting else max(record.replicas - sum(placed.values()), 0)
        status = {
            **placed,
            "pending": pending,
            "stopping": count["stopping"],
            "available": available[record.name],
            "up_to_date": current[record.name],
            "deleting": record.deleting,
            "remediation_halt": halt(record.cluster) if record.manifest.remediate else None,
            # The machines were counted after the record was read, and may be placed by now.
            "reason": record.reason if pending or record.suspended else None,
            "violations": violations(record.cluster)[record.name],
        }
        fields = {**record.spec, "replicas": record.replicas, "status": status}
        return MachineSetView.model_validate(fields)

    return map(view, records)


def of_machines(tx: Tx, records: Sequence[MachineRecord]) -> Iterator[Machine]:
    owners = machine_sets.get_many(tx, {machine.machine_set for machine in records})
    sets = {name: record.manifest for name, record in owners.items()}
    versions = up_to_date.wanted(tx, owners.values())
    found = claims.of_machines(tx, (machine.name for machine in records))
    power = nodes.observed_of(tx, {claim.node for claim in found})
    verdicts = availability.of_machines(tx, (machine.name for machine in records))
    booted, revisions = boots.statuses(tx, found), up_to_date.revisions(tx, found)
    current = {
        claim.machine
        for claim in found
        if not claim.leaving
        and up_to_date.is_up_to_date(
            claim, versions.get(claim.machine_set), revisions.get(claim.node)
        )
    }
    held: defaultdict[str, list[ClaimRecord]] = defaultdict(list)
    for claim in found:
        held[claim.machine].append(claim)
    return (
        _of_machine(
            machine,
            sets[machine.machine_set],
            held[machine.name],
            power,
            verdicts[machine.name],
            booted,
            machine.name in current,
        )
        for machine in records
        if machine.machine_set in sets and machine.name in verdicts
    )


def _of_machine(
    machine: MachineRecord,
    owner: MachineSet,
    held: list[ClaimRecord],
    power: dict[str, str | None],
    verdict: availability.Verdict,
    booted: dict[str, BootStatus],
    is_up_to_date: bool,
) -> Machine:
    claim = _shown_claim(machine, held)
    boot = booted.get(claim.node) if claim else None
    phase = "stopping" if machine.stopping else claim.state if claim else "pending"
    of_set = owner.affinity_groups if claim and not machine.stopping else []
    fields: dict[str, Any] = {
        "name": machine.name,
        "machine_set": machine.machine_set,
        "node": claim and claim.node,
        "affinity_groups": list(dict.fromkeys([*of_set, *(machine.joined or ())])),
        "metadata": owner.metadata,
        "extra_specs": claim.extra_specs if claim else {},
        "status": {
            "phase": phase,
            "power": claim and power.get(claim.node),
            "leaving": [each.node for each in held if each.leaving and each is not claim],
            "error": (claim and claim.error) or (boot and boot.error),
            "boot": boot,
            "availability": verdict.availability,
            "availability_reason": verdict.reason,
            "up_to_date": is_up_to_date,
        },
    }
    return Machine.model_validate(fields)


def _shown_claim(machine: MachineRecord, held: list[ClaimRecord]) -> ClaimRecord | None:
    """Return the claim on which the machine is now. A move that has not begun has not moved it."""
    here = [claim for claim in held if claim.state not in ("reserved", "stopping")]
    return min(held if machine.stopping else here, key=lambda c: c.leaving, default=None)


def _of_credential(stored: credentials.StoredCredential) -> CredentialView:
    return CredentialView(name=stored.name, username=stored.username)


def _of_sealed(tx: Tx, items: Sequence[sealed.StoredSealed]) -> Iterator[BaseModel]:
    """`items` are all of one kind."""
    for each in items:
        if each.kind == "BootProfile":
            yield BootProfileView(**each.spec, status=BootProfileStatus(revision=each.revision))
        else:
            yield each.manifest


def _of_webhook(tx: Tx, stored: webhooks.StoredWebhook) -> WebhookView:
    times = {name: getattr(stored, name) for name in ("delivered_at", "failing_since", "retry_at")}
    status = WebhookStatus(
        state=stored.state,
        signed=stored.signed,
        pending=webhooks.count_pending(tx, stored),
        failures=stored.failures,
        error=stored.error,
        dropped=stored.dropped,
        dropped_through=stored.dropped_through,
        **{name: seconds and moment(seconds) for name, seconds in times.items()},
    )
    return WebhookView(**stored.spec, status=status)


def _of_definitions(tx: Tx, items: Sequence[Definition]) -> Iterator[BaseModel]:
    """`items` are all of one kind."""
    if groups := [each for each in items if isinstance(each, AffinityGroup)]:
        return _of_groups(tx, groups)
    if aggregates := [each for each in items if isinstance(each, Aggregate)]:
        return _of_aggregates(tx, aggregates)
    if owners := [each for each in items if isinstance(each, Team)]:
        return _of_teams(tx, owners)
    return iter(items)


def _of_teams(tx: Tx, owners: Sequence[Team]) -> Iterator[TeamView]:
    names = [team.name for team in owners]
    held, sets = teams.count_nodes(tx, names), teams.sets_of(tx, names)
    for team in owners:
        status = TeamStatus(nodes=held.get(team.name, 0), machine_sets=sets[team.name])
        yield TeamView(**team.model_dump(), status=status)


def _of_groups(tx: Tx, groups: Sequence[AffinityGroup]) -> Iterator[AffinityGroupView]:
    members = GroupMembers(tx, [group.name for group in groups])
    broken = {
        cluster: _violations(tx, cluster, lambda each: [each.affinity_group])
        for cluster in {group.cluster for group in groups}
    }
    for group in groups:
        status = {
            "members": sorted(members.of(group.name), key=natural_key),
            "violations": broken[group.cluster][group.name],
        }
        yield AffinityGroupView.model_validate({**group.model_dump(), "status": status})


def _of_aggregates(tx: Tx, aggregates: Sequence[Aggregate]) -> Iterator[AggregateView]:
    members = AggregateMembers(tx, aggregates)
    for aggregate in aggregates:
        status = {"nodes": sorted(members.of(aggregate), key=natural_key)}
        yield AggregateView.model_validate({**aggregate.model_dump(), "status": status})


def _violations(
    tx: Tx, cluster: str, names_of: Callable[[Violation], Iterable[str | None]]
) -> defaultdict[str | None, list[Violation]]:
    """Return a cluster's violations, under each of the names that they concern."""
    found: defaultdict[str | None, list[Violation]] = defaultdict(list)
    for violation in clusters.violations(tx, cluster):
        for name in set(names_of(violation)):
            found[name].append(violation)
    return found


def _of_node_groups(tx: Tx, records: Sequence[NodeGroupRecord]) -> list[NodeGroupView]:
    names = [group.name for group in records]
    members, saved = group_rows.member_names(tx, names), group_rows.saved(tx, names)

    def view(group: NodeGroupRecord) -> NodeGroupView:
        until = group.backoff_until and moment(group.backoff_until)
        backoff = until and {"message": group.backoff_cause, "until": until}
        status = {
            "phase": "backoff" if backoff else "upcoming" if group.upcoming else "ready",
            "target_size": group.target_size,
            "nodes": members[group.name],
            "auto_provisioned": group.auto_provisioned,
            "shape": group.shape,
            "reason": group.reason,
            "backoff": backoff,
            "saved_node_hours": saved[group.name].node_hours,
            "saved_watt_hours": saved[group.name].watt_hours,
        }
        return NodeGroupView.model_validate({**group.spec, "status": status})

    return [view(group) for group in records]
