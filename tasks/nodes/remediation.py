"""Reads the BMCs of the nodes that look failed, so that remediation acts on fresh readings."""

from contextlib import closing

from ...control.machines import remediation
from ..engine.attempt import Attempt
from .power_sync import read_all, targets_of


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
