"""The headroom audit, which works out the figures for the metrics of `HEADROOM_KEYS`.

It reads a snapshot of its own and takes no cluster's lease or lock, so no placement waits for it.
"""

from collections import Counter

from ...control.snapshot_cache import ClusterCache
from ...models.capacity import DomainHeadroom
from ...models.operation_data import AuditArgs, BegunStep
from ...scheduler.capacity.allowance import Allowance
from ...scheduler.capacity.headroom import headroom
from ...store import clusters
from ...store import headroom as stored
from ..engine.attempt import Run
from ..engine.driver_pool import Stopping
from ..engine.outcomes import Done, Outcome

MOST_DOMAINS_NAMED = 100
"""Of each cluster and key, the worst so many get a series of their own."""
_VERDICTS = {True: "yes", False: "no", None: "unknown"}


def audit_headroom(run: Run[AuditArgs, BegunStep]) -> Outcome:
    runtime, settings = run.runtime, run.runtime.settings
    with runtime.database.read() as tx:
        names = clusters.names(tx) if settings.watched_keys else []
    figures: stored.Figures = {}
    total = Counter(dict.fromkeys(_VERDICTS.values(), 0))
    for cluster in names:
        cache = ClusterCache(cluster, settings.unscoped_extra_specs)
        cache.bring_up_to_date(runtime.database)
        for key in sorted(set(settings.watched_keys) & set(cache.snapshot.nodes.label_keys())):
            allowance = Allowance(
                runtime.step_seconds / 2, settings.solver_seconds, runtime.stopping
            )
            items = headroom(cache.snapshot, key, allowance).items
            if runtime.stopping.is_set():
                raise Stopping
            total.update(_VERDICTS[item.fits] for item in items)
            with run.write() as tx:  # It shows that the attempt is not stuck.
                figures |= _figures(cluster, key, items, tx.now)
    with run.write() as tx:
        stored.replace_all(tx, figures)
        return run.commit(tx, Done({f"fits_{word}": count for word, count in total.items()}))


def _figures(cluster: str, key: str, items: list[DomainHeadroom], now: float) -> stored.Figures:
    verdicts = Counter(item.fits for item in items)
    stranded = Counter({item.domain: sum(item.stranded.values()) for item in items})
    figures: stored.Figures = {("audited_at", cluster, key, ""): now}
    for fits, word in _VERDICTS.items():
        figures["domains", cluster, key, word] = verdicts[fits]
    for domain, machines in (+stranded).most_common(MOST_DOMAINS_NAMED):
        figures["stranded", cluster, key, domain] = machines
    return figures
