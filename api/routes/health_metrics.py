"""The metrics of hardware health and of measured power."""

from collections.abc import Iterable, Iterator, Sequence
from typing import get_args

from prometheus_client import Metric
from prometheus_client.core import GaugeMetricFamily

from ...control.nodes import power_draw
from ...models.health import HealthState
from ...store import node_health
from ...store.db.transaction import Tx


def collect(tx: Tx) -> Iterator[Metric]:
    counts = node_health.counts(tx)
    yield _gauge(
        "nodes_by_health",
        "Nodes, by their hardware's health",
        ["state"],
        ((state, counts.get(state, 0)) for state in get_args(HealthState)),
    )
    yield _gauge(
        "node_health",
        "1 for a node that is warning or critical",
        ["node", "state"],
        ((row.name, row.state, 1) for row in node_health.unwell(tx)),
    )
    yield _gauge(
        "node_excess_watts",
        "What a node draws beyond its watts",
        ["node"],
        ((row.name, row.measured - row.watts) for row in node_health.overdrawing(tx)),
    )
    domains = power_draw.by_domain(tx)
    for name, meaning in {
        "measured_watts": "What a domain's BMCs say that it draws",
        "unmeasured_nodes": "Nodes that may be on, and have no current reading of watts",
        "declared_watts": "The watts of a domain's powered or claimed nodes",
    }.items():
        figures = ((each.key, each.domain, getattr(each, name)) for each in domains)
        yield _gauge(name, meaning, ["key", "domain"], (f for f in figures if f[-1] is not None))
    yield _gauge(
        "power_limit_watts",
        "A PowerLimit's max_watts",
        ["key", "domain", "limit"],
        ((each.key, each.domain, *limit) for each in domains for limit in each.limits.items()),
    )


def _gauge(
    name: str, meaning: str, labels: list[str], samples: Iterable[Sequence[str | int]]
) -> Metric:
    """Each sample is its labels' values, and then the amount."""
    family = GaugeMetricFamily(f"rackspread_{name}", meaning, labels=labels)
    for *values, amount in samples:
        family.add_metric(list(map(str, values)), float(amount))
    return family
