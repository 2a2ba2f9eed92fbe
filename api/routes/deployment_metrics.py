"""Prometheus metrics. They come from the database, so any one API process speaks for all."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate

from fastapi import Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector

from ...control import availability
from ...models.operations import QUEUE_NAMES, QUEUES
from ...models.states import Condition
from ...store import headroom, machine_sets, metrics, pauses, webhooks, workers
from ...store.db.transaction import Tx
from ...store.metrics import BUCKET_SECONDS, Key
from . import health_metrics

_BOUNDS = [f"{float(seconds)}".replace("inf", "+Inf") for seconds in BUCKET_SECONDS]
_COUNTERS: dict[str, tuple[str, str, list[str]]] = {
    "operations": ("operations", "Operations that have ended", ["type", "state"]),
    "failures": ("operation_failures", "Operations that have failed", ["type", "code"]),
    "takeovers": ("lease_takeovers", "Leases taken over from a lost worker", []),
    "bmc_errors": ("bmc_errors", "Attempts and readings that a BMC failed", ["code"]),
}


def exposition(tx: Tx) -> Response:
    return Response(generate_latest(_Deployment(tx)), media_type=CONTENT_TYPE_PLAIN_0_0_4)


class _Deployment(Collector):
    def __init__(self, tx: Tx):
        self._tx = tx

    def collect(self) -> Iterator[Metric]:
        totals = metrics.totals(self._tx)
        yield from _counters({("takeovers", "", ""): 0, **totals})
        yield _latency(totals)
        yield from _work(self._tx)
        yield from _fleet(self._tx)
        yield from _availability(self._tx)
        yield from _headroom(totals)
        yield from health_metrics.collect(self._tx)
        yield from _webhooks(self._tx)


def _counters(totals: Mapping[Key, float]) -> Iterator[Metric]:
    for tally, (name, meaning, labels) in _COUNTERS.items():
        family = CounterMetricFamily(f"rackspread_{name}", meaning, labels=labels)
        for (of, *values), total in totals.items():
            if of == tally:
                family.add_metric(values[: len(labels)], total)
        yield family


def _latency(totals: Mapping[Key, float]) -> Metric:
    family = HistogramMetricFamily(
        "rackspread_operation_seconds", "From acceptance to the end", labels=["type"]
    )
    for (tally, kind, _), seconds in totals.items():
        if tally == "latency_sum":
            counts = accumulate(totals.get(("latency", kind, str(le)), 0) for le in BUCKET_SECONDS)
            family.add_metric(
                [kind],
                list(zip(_BOUNDS, counts, strict=True)),
                seconds,
            )
    return family


def _work(tx: Tx) -> Iterator[Metric]:
    counts: dict[str, float] = dict.fromkeys(QUEUE_NAMES, 0)
    ages = dict(counts)
    for row in metrics.open_operations(tx):
        queue = QUEUES.get(row.type, QUEUE_NAMES[0])
        counts[queue] += row.number
        ages[queue] = max(ages[queue], row.waited or 0)
    alive = workers.alive(tx)
    serving = {queue: sum(queue in each.queues for each in alive) for queue in QUEUE_NAMES}
    yield _gauge("open_operations", "Accepted and not yet ended", "queue", counts.items())
    yield _gauge(
        "queue_age_seconds", "The longest present wait for a worker", "queue", ages.items()
    )
    yield _gauge("workers", "Live workers that take the queue", "queue", serving.items())
    unpublished, dead = metrics.unpublished_events(tx), metrics.dead_letter_count(tx)
    yield GaugeMetricFamily("rackspread_unpublished_events", "Not yet on the exchange", unpublished)
    yield GaugeMetricFamily("rackspread_dead_letters", "Messages that the broker gave up on", dead)


def _fleet(tx: Tx) -> Iterator[Metric]:
    health, pending = metrics.cluster_health(tx), metrics.pending_machines(tx)
    by_cluster = {
        ("pending_machines", "Machines with no node"): [pending[c.name] for c in health],
        ("violations", "Hard rules that machines break"): [len(c.violations or ()) for c in health],
        ("remediation_halted", "1 while halted"): [bool(c.remediation_halt) for c in health],
    }
    for (name, meaning), values in by_cluster.items():
        yield _gauge(name, meaning, "cluster", zip((c.name for c in health), values, strict=True))
    power: Counter[str] = Counter()
    faults: Counter[str] = Counter()
    for row in metrics.node_counts(tx):
        power[row.observed or "unknown"] += row.number
        if row.fault_code:
            faults[row.fault_code] += row.number
    yield _gauge("nodes", "Nodes, by their power as last seen", "power", power.items())
    yield _gauge("faulty_nodes", "Nodes with a fault", "code", faults.items())


def _availability(tx: Tx) -> Iterator[Metric]:
    wanted = machine_sets.wanted_counts(tx)
    up = availability.count_up(tx, wanted)
    yield _gauge("machines_wanted", "A set's replicas", "machine_set", wanted.items())
    yield _gauge("machines_available", "Machines that are up", "machine_set", up.items())
    faults = GaugeMetricFamily(
        "rackspread_node_faults", "1 for each condition of a node", labels=["node", "code"]
    )
    for name, found in metrics.faulty_nodes(tx):
        for condition in found:
            faults.add_metric([name, Condition.model_validate(condition).type], 1)
    yield faults
    paused = pauses.get(tx) is not None
    yield GaugeMetricFamily("rackspread_automation_paused", "1 while paused", int(paused))


def _headroom(totals: Mapping[Key, float]) -> Iterator[Metric]:
    families: dict[headroom.Figure, tuple[str, str, list[str]]] = {
        "domains": ("domains", "Domains, by whether their machines fit elsewhere", ["fits"]),
        "stranded": ("stranded_machines", "Left with no node were the domain lost", ["domain"]),
        "audited_at": ("audit_timestamp_seconds", "When this was last worked out", []),
    }
    for figure, (name, meaning, more) in families.items():
        labels = ["cluster", "key", *more]
        family = GaugeMetricFamily(f"rackspread_headroom_{name}", meaning, labels=labels)
        for values, amount in headroom.among(totals, figure).items():
            family.add_metric(values[: len(labels)], amount)
        yield family


def _webhooks(tx: Tx) -> Iterator[Metric]:
    stored = webhooks.get_all(tx)
    failing = ((each.name, each.state != "ok") for each in stored)
    yield _gauge("webhook_failing", "1 while failing or disabled", "webhook", failing)
    lags = ((each.name, webhooks.lag_seconds(tx, each)) for each in stored)
    yield _gauge("webhook_lag_seconds", "The age of the first pending event", "webhook", lags)
    dropped = CounterMetricFamily(
        "rackspread_webhook_dropped_events", "Deleted before delivery", labels=["webhook"]
    )
    for each in stored:
        dropped.add_metric([each.name], each.dropped)
    yield dropped


def _gauge(name: str, meaning: str, label: str, values: Iterable[tuple[str, float]]) -> Metric:
    family = GaugeMetricFamily(f"rackspread_{name}", meaning, labels=[label])
    for value, amount in values:
        family.add_metric([value], amount)
    return family
