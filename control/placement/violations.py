"""Stores and announces the rules that placed machines break. Nothing is moved."""

from collections.abc import Collection, Iterable

from ...models.events import RuleViolated
from ...models.placement import Violation
from ...store import clusters
from ...store.db.transaction import Tx


def report(
    tx: Tx, cluster: str, found: Iterable[Violation], *, of_sets: Collection[str] | None
) -> None:
    """Store all that is broken for these sets or, with None, in the whole cluster."""
    before = {_identity(each): each for each in clusters.violations(tx, cluster)}
    now = {
        identity: each
        for identity, each in before.items()
        if of_sets is not None and set(each.machine_sets).isdisjoint(of_sets)
    }
    now |= {_identity(each): each for each in found}
    if now == before:
        return
    clusters.save_violations(tx, cluster, now.values())
    for identity, violation in now.items():
        if identity not in before:
            subject = violation.affinity_group or next(iter(violation.machine_sets), cluster)
            tx.emit(subject, RuleViolated(**violation.model_dump()))


def _identity(violation: Violation) -> tuple[str, ...]:
    return violation.rule, violation.message, *violation.machine_sets
