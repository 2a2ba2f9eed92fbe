"""What `get` can list, and the table of each kind. A new kind is one entry of KINDS."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Generic, TypeVar

from pydantic import BaseModel

from ..client import Client
from ..client.client import Collection
from ..models.errors import did_you_mean
from ..models.events import EVENT_PREFIX, Event
from ..models.hooks import Hook
from ..models.manifests import Flavor, PluginUse, Policy, PowerLimit
from ..models.operations import DeadLetter, Operation
from ..models.outages import Outage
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
    Worker,
)
from .failures import BAD_INPUT, Failure
from .terminal import cell, listed, print_table

M = TypeVar("M", bound=BaseModel)


@dataclass(frozen=True)
class Kind(Generic[M]):
    plural: str
    singular: str
    row: Callable[[M], Mapping[str, object]]
    """The table's cells, by their headings."""
    filters: frozenset[str] = field(default_factory=frozenset[str])

    def collection(self, client: Client) -> Collection[M]:
        return getattr(client, self.plural.replace("-", "_"))

    def print(self, items: list[M]) -> None:
        rows = [self.row(item) for item in items]
        if rows:
            print_table(list(rows[0]), (list(row.values()) for row in rows))


def health_note(node: NodeView) -> str:
    """Name the parts that have failed, and a draw beyond the node's `watts`."""
    health = node.status.health
    notes = [f"{each.part}: {each.message or each.state}".rstrip(".") for each in health.problems]
    if node.watts and (health.watts or 0) > node.watts:
        notes.append(f"draws {health.watts} W, more than its {node.watts}")
    return "; ".join(notes)


def _node(node: NodeView) -> dict[str, object]:
    status, power = node.status, node.status.power
    conditions = {"faulty": status.fault, "maintenance": node.maintenance}
    conditions["outage"] = status.outage is not None
    conditions["draining"] = status.draining
    conditions["spare"] = node.spare and not status.node_group
    conditions |= {state: status.health.state == state for state in ("critical", "warning")}
    reason = status.fault.message if status.fault else status.maintenance_reason
    unsettled = power.wanted and power.wanted != power.observed
    return {
        "name": node.name,
        "power": f"{power.observed or '?'}->{power.wanted}" if unsettled else power.observed,
        "machines": listed(status.machines, 3),
        "labels": node.labels,
        "state": [name for name, holds in conditions.items() if holds],
        "note": reason or health_note(node),
    }


def _machine(machine: Machine) -> dict[str, object]:
    error = machine.status.error
    stale = None if machine.status.up_to_date else "out of date"
    return {
        "name": machine.name,
        "set": machine.machine_set,
        "node": machine.node,
        "phase": machine.status.phase,
        "power": machine.status.power,
        "groups": machine.affinity_groups,
        "availability": machine.status.availability,
        "note": error.message if error else machine.status.availability_reason or stale,
    }


def _machine_set(machine_set: MachineSetView) -> dict[str, object]:
    status = machine_set.status
    counts = {"starting": status.starting, "stopping": status.stopping, "failed": status.failed}
    notes = ["being deleted"] if status.deleting else []
    notes += (f"{count} {phase}" for phase, count in counts.items() if count)
    stale = status.running + status.starting + status.failed - status.up_to_date
    notes += [f"{stale} out of date"] if stale > 0 else []
    notes += [status.reason.message] if status.reason else []
    notes += (violation.message for violation in status.violations)
    return {
        "name": machine_set.name,
        "flavor": machine_set.flavor,
        "running": f"{status.running}/{machine_set.replicas}",
        "pending": status.pending,
        "available": status.available,
        "note": "; ".join(notes),
    }


def _affinity_group(group: AffinityGroupView) -> dict[str, object]:
    per = "on each" if group.disjoint else "per"
    rules = {
        "anti-affinity": [f"{group.max_per_domain} {per} {group.topology_key}"],
        "affinity": [f"same {group.topology_key}"],
        None: [],
    }[group.policy]
    if rule := group.node_rule:
        where = " ".join(cell(part) for part in (rule.selector, rule.nodes) if part)
        rules.append(f"{'on' if rule.positive else 'not on'} {where}")
    return {
        "name": group.name,
        "rule": rules,
        "enforcing": group.enforcing if group.policy or not rule else rule.enforcing,
        "members": listed(group.status.members),
        "broken": "; ".join(violation.message for violation in group.status.violations),
    }


def _node_group(group: NodeGroupView) -> dict[str, object]:
    status, backoff = group.status, group.status.backoff
    waits = backoff and f"until {backoff.until.astimezone():%H:%M:%S}: {backoff.message}"
    return {
        "name": group.name,
        "phase": status.phase,
        "nodes": f"{len(status.nodes)}/{status.target_size}",
        "range": f"{group.min_size}..{group.max_size}",
        "auto": status.auto_provisioned,
        "saved": f"{status.saved_node_hours:,.1f} node-h, {status.saved_watt_hours:,.0f} Wh",
        "note": waits or status.reason,
    }


def _aggregate(aggregate: AggregateView) -> dict[str, object]:
    return {
        "name": aggregate.name,
        "isolated": aggregate.isolated,
        "metadata": aggregate.metadata,
        "nodes": listed(aggregate.status.nodes),
    }


def _credential(credential: CredentialView) -> dict[str, object]:
    return {"name": credential.name, "username": credential.username}


def _flavor(flavor: Flavor) -> dict[str, object]:
    return {
        "name": flavor.name,
        "exclusive": flavor.exclusive,
        "resources": flavor.resources,
        "extra-specs": flavor.extra_specs,
    }


def _policy(policy: Policy) -> dict[str, object]:
    stages = {"filter": policy.filters, "score": policy.scores, "removal": policy.removal}

    def names(uses: Sequence[PluginUse]) -> str:
        return ", ".join(use.name for use in uses)

    plugins = (f"{stage}: {names(uses)}" for stage, uses in stages.items() if uses)
    return {"name": policy.name, "plugins": "; ".join(plugins)}


def _power_limit(limit: PowerLimit) -> dict[str, object]:
    return {
        "name": limit.name,
        "per": limit.topology_key,
        "starts": limit.max_starts and f"{limit.max_starts} in {limit.window_seconds:g} s",
        "watts": limit.max_watts,
    }


def _team(team: TeamView) -> dict[str, object]:
    held, most = team.status.nodes, team.max_nodes
    return {
        "name": team.name,
        "selector": team.selector,
        "nodes": held if most is None else f"{held}/{most}",
        "sets": listed(team.status.machine_sets),
        "note": "over its max_nodes" if most is not None and held > most else "",
    }


def _hook(hook: Hook) -> dict[str, object]:
    return {
        "name": hook.name,
        "asks": hook.url or "Kubernetes",
        "every": f"{hook.period_seconds:g} s",
        "for": f"{hook.timeout_seconds:g} s",
    }


def _webhook(webhook: WebhookView) -> dict[str, object]:
    status = webhook.status
    notes = [status.error] if status.error else []
    notes += [f"{status.dropped} events expired undelivered"] if status.dropped else []
    notes += [] if status.signed else ["unsigned"]
    return {
        "name": webhook.name,
        "url": webhook.url,
        "events": listed([each.removeprefix(EVENT_PREFIX) for each in webhook.events], 3),
        "state": status.state,
        "pending": status.pending,
        "note": "; ".join(notes),
    }


def _boot_profile(profile: BootProfileView) -> dict[str, object]:
    return {
        "name": profile.name,
        "revision": profile.status.revision,
        "kernel": profile.kernel,
        "reports": profile.reports,
    }


def _outage(outage: Outage) -> dict[str, object]:
    return {
        "name": outage.name,
        "domains": outage.domains,
        "lost": listed(outage.lost, 3),
        "on one cord": listed(outage.one_cord, 3),
        "shutdown": outage.shutdown,
        "age": age(outage.since),
        "until": outage.until and f"{outage.until.astimezone():%Y-%m-%d %H:%M}",
        "by": outage.by,
    }


def _operation(operation: Operation) -> dict[str, object]:
    # Whole ids leave no room for causes: `get operation ID` has those.
    return {
        "id": operation.id,
        "type": operation.type,
        "target": operation.target,
        "state": "paused" if operation.paused and not operation.ended else operation.state,
        "age": age(operation.created_at),
        "time": date(operation.created_at),
        "by": operation.requested_by,
        "work": ": ".join(filter(None, (operation.title, operation.summary))),
    }


def event_row(event: Event) -> dict[str, object]:
    return {
        "seq": event.sequence,
        "time": date(event.time),
        "type": event.type.removeprefix(EVENT_PREFIX),
        "subject": event.subject,
        "by": event.data.get("requested_by") or event.data.get("by"),
        "detail": _detail(event),
    }


def _detail(event: Event) -> str:
    data = event.data
    why: Any = data.get("error") or data.get("reason") or data
    if isinstance(why, dict) and "message" in why:
        return f"{data['type']}: {why['message']}" if "type" in data else f"{why['message']}"
    if event.type.startswith(f"{EVENT_PREFIX}operation."):
        return data["type"]
    plain = {k: v for k, v in data.items() if isinstance(v, str | int) and v != event.subject}
    plain.pop("by", None)
    if "machine" in data:
        plain.pop("machine_set", None)
    return cell(plain)


def _dead_letter(letter: DeadLetter) -> dict[str, object]:
    return {
        "id": letter.id,
        "task": letter.task,
        "task-id": letter.task_id,
        "reason": letter.reason,
        "age": age(letter.received_at),
    }


def _worker(worker: Worker) -> dict[str, object]:
    return {
        "name": worker.name,
        "queues": worker.queues,
        "version": worker.version,
        "age": age(worker.started_at),
        "leases": listed([lease.key for lease in worker.leases], 3),
    }


def date(moment: datetime) -> str:
    """In this computer's time zone, and as one word, which `--since` takes."""
    return f"{moment.astimezone():%Y-%m-%dT%H:%M:%S}"


def age(moment: datetime) -> str:
    seconds = max((datetime.now(UTC) - moment).total_seconds(), 0)
    for unit, length in (("d", 86_400), ("h", 3600), ("m", 60)):
        if seconds >= 2 * length:
            return f"{seconds // length:.0f}{unit}"
    return f"{seconds:.0f}s"


KINDS: list[Kind[Any]] = [
    Kind("nodes", "node", _node, frozenset({"selector"})),
    Kind("machines", "machine", _machine, frozenset({"selector", "machine_set", "mac", "serial"})),
    Kind("machine-sets", "machine-set", _machine_set),
    Kind("flavors", "flavor", _flavor),
    Kind("affinity-groups", "affinity-group", _affinity_group),
    Kind("aggregates", "aggregate", _aggregate),
    Kind("credentials", "credential", _credential),
    Kind("policies", "policy", _policy),
    Kind("node-groups", "node-group", _node_group),
    Kind("power-limits", "power-limit", _power_limit),
    Kind("hooks", "hook", _hook),
    Kind("webhooks", "webhook", _webhook),
    Kind("boot-profiles", "boot-profile", _boot_profile),
    Kind("teams", "team", _team),
    Kind("outages", "outage", _outage),
    Kind("operations", "operation", _operation, frozenset({"state", "routine"})),
    Kind("events", "event", event_row),
    Kind("workers", "worker", _worker),
    Kind("dead-letters", "dead-letter", _dead_letter),
]
PLURALS = [kind.plural for kind in KINDS]


def kind_named(word: str) -> Kind[Any]:
    """`machine-sets`, `machine-set`, `MachineSet` and `machine_sets` are all one."""
    for kind in KINDS:
        if _squeezed(word) in (_squeezed(kind.plural), _squeezed(kind.singular)):
            return kind
    hint = did_you_mean(word, PLURALS) or f"; the kinds are {', '.join(PLURALS)}"
    raise Failure(f"{word!r} is not a kind{hint}", BAD_INPUT)


def _squeezed(word: str) -> str:
    return word.lower().replace("-", "").replace("_", "")
