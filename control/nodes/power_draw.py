"""What racks and feeds are measured to draw, beside what their PowerLimits count and allow."""

from collections import Counter, defaultdict

from ...models.fields import natural_key, values_of
from ...models.health import DomainDraw
from ...store import definitions, node_health
from ...store.db.transaction import Tx

_USUAL_KEYS = ("rack", "feed")
_NODES_NAMED = 20


def by_domain(tx: Tx, cluster: str | None = None) -> list[DomainDraw]:
    """Return each domain that has a reading or a limit on watts, with all clusters' nodes in it.

    With a `cluster`, return only the domains that it has a node in. As for a PowerLimit, a node
    on two feeds counts in full on each, since either must be able to carry it.
    """
    limits: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for limit in definitions.power_limits(tx):
        if limit.max_watts is not None:
            limits[limit.topology_key][limit.name] = limit.max_watts
    found: list[DomainDraw] = []
    for key in dict.fromkeys([*_USUAL_KEYS, *sorted(limits)]):
        sums: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for row in node_health.draw_by_label(tx, key, cluster):
            figures = {name: int(value) for name, value in row._asdict().items() if name != "label"}
            for domain in set(values_of(row.label)):
                sums[domain].update(figures)
        found += (
            DomainDraw(
                key=key,
                domain=domain,
                measured_watts=total["measured"] if total["metered"] else None,
                unmeasured_nodes=total["unmetered"],
                declared_watts=total["declared"],
                limits=limits[key],
            )
            for domain, total in sorted(sums.items(), key=lambda each: natural_key(each[0]))
            if (total["metered"] or limits[key]) and (total["inside"] or cluster is None)
        )
    return found


def warnings(tx: Tx, cluster: str, domains: list[DomainDraw]) -> list[str]:
    """Name the domains that draw more than a limit allows, and the nodes over their `watts`."""
    found = [
        f"{each.key} {each.domain} draws {each.measured_watts} W, "
        f"and power limit {name} allows {max_watts} W"
        for each in domains
        for name, max_watts in each.limits.items()
        if (each.measured_watts or 0) > max_watts
    ]
    over = node_health.overdrawing(tx, cluster)
    over.sort(key=lambda row: (row.watts - row.measured, natural_key(row.name)))
    found += (
        f"{row.name} draws {row.measured} W, more than its `watts` of {row.watts}"
        for row in over[:_NODES_NAMED]
    )
    if (rest := len(over) - _NODES_NAMED) > 0:
        found.append(f"and {rest} more: `rackspread health` lists them")
    return found
