"""Asks the BMCs and hosts that look failed, so that remediation acts on fresh readings."""

import asyncio
from contextlib import closing

from ...control.machines import remediation
from ...hooks.probe import NotAsked
from ...store import ready_checks
from ..engine.attempt import Attempt
from ..hooks.prober import probe_once
from .power_sync import read_all, targets_of

_PROBED_AT_ONCE = 200


def remediate(attempt: Attempt) -> None:
    runtime, settings = attempt.runtime, attempt.runtime.settings
    with runtime.database.read() as tx:
        suspects = {
            cluster: targets_of(runtime, tx, remediation.suspects(tx, settings, cluster))
            for cluster in remediation.clusters_to_check(tx)
        }
    for cluster, targets in suspects.items():
        if not targets:
            # A halt may begin or end all the same.
            with attempt.write(cluster) as tx:
                remediation.remediate(tx, settings, cluster, [])
        # Each answer is acted on as it comes, so that a hanging BMC makes no other reading stale.
        with closing(read_all(runtime, targets)) as answers:
            for readings in filter(None, answers):
                with attempt.write(cluster) as tx:
                    remediation.remediate(tx, settings, cluster, readings)
        _remediate_hung(attempt, cluster)


def _remediate_hung(attempt: Attempt, cluster: str) -> None:
    """This worker is seldom the one that probes a host, so its probe is a second opinion."""
    runtime, settings = attempt.runtime, attempt.runtime.settings
    with runtime.database.read() as tx:
        if not (hung := remediation.hung(tx, settings, cluster)[:_PROBED_AT_ONCE]):
            return
        checks = ready_checks.of_sets(tx)

    async def probe_all() -> list[str | None]:
        return await asyncio.gather(*(probe_once(each, checks[each.machine_set]) for each in hung))

    hung = [each for each in hung if each.machine_set in checks]
    problems = runtime.drivers.wait_for(probe_all())
    verdicts = zip(hung, problems, strict=True)
    failed = {each for each, problem in verdicts if problem and not isinstance(problem, NotAsked)}
    with attempt.write(cluster) as tx:
        remediation.remediate(tx, settings, cluster, [])
        remediation.remediate_hung(tx, settings, cluster, failed)
