"""Replaces the machines of failed nodes, for sets that opt in.

A node has failed when it is wanted on and was last seen off. One whose BMC merely does not answer
has not: its host may be serving. The node is fenced first (wanted off, its starts cancelled), and
a machine is replaced only on a reading taken after that, so two copies never run.
"""

from collections import defaultdict

from ...config.settings import Settings
from ...models.events import RemediationHalted
from ...models.operation_types import REPLACE
from ...models.records import ClaimRecord, NodeRecord
from ...models.requests import Replace
from ...store import claims, clusters, machine_sets, nodes, operations
from ...store.db.transaction import Tx
from .. import lookup
from ..nodes import conditions
from ..nodes import transitions as node_transitions
from ..operations import cancel
from . import repairs


def clusters_to_check(tx: Tx) -> list[str]:
    return [
        cluster
        for cluster in clusters.names(tx)
        if nodes.down_or_fenced(tx, cluster) or clusters.remediation_halt(tx, cluster)
    ]


def remediate(tx: Tx, settings: Settings, cluster: str) -> None:
    failed = {node.name: node for node in nodes.down_or_fenced(tx, cluster)}
    victims = _opted_in(tx, [claim for claim in claims.on_nodes(tx, failed) if not claim.leaving])
    if _is_halted(tx, settings, cluster, bool(victims)):
        return
    under_way = {each.target for each in operations.open_of_kind(tx, REPLACE)}
    for name, held in victims.items():
        node = failed[name]
        if not node.fenced:
            if tx.now - (node.down_since or tx.now) < settings.remediate_after_seconds:
                continue
            node = _fence(tx, name, held)
        if node.observed == "on" and not held[0].exclusive:
            # It is back, and nobody may stop a node for a shared machine's sake.
            node_transitions.unfenced(tx, node)
        elif node.observed == "off" and not conditions.is_of_the_bmc(node.fault_code):
            forced = Replace(force=True)
            waiting = (claim for claim in held if claim.machine not in under_way)
            operations.add(
                tx, *(repairs.replace_request(c, forced, remediation=True) for c in waiting)
            )


def _opted_in(tx: Tx, held: list[ClaimRecord]) -> dict[str, list[ClaimRecord]]:
    owners = machine_sets.manifests(tx, {claim.machine_set for claim in held})
    by_node: defaultdict[str, list[ClaimRecord]] = defaultdict(list)
    for claim in held:
        if owners[claim.machine_set].remediate and claim.state == "running" and not claim.move:
            by_node[claim.node].append(claim)
    return by_node


def _fence(tx: Tx, name: str, held: list[ClaimRecord]) -> NodeRecord:
    cancel.cancel_starts(tx, name, cancel.superseded("the node has failed, and was fenced"))
    node = lookup.node(tx, name)
    machines = [claim.machine for claim in held]
    node_transitions.fenced(tx, node, machines, exclusive=held[0].exclusive)
    return node


def _is_halted(tx: Tx, settings: Settings, cluster: str, needed: bool) -> bool:
    """Whether so many nodes look failed that the fault is likely ours or the site's."""
    failed, total = nodes.count_unwell(tx, cluster)
    most = settings.remediate_max_failed_percent
    message = None
    if needed and failed > 1 and 100 * failed > most * total:
        message = f"remediation is halted: {failed} of {total} nodes look failed, over {most:g}%"
    before = clusters.remediation_halt(tx, cluster)
    if message != before:
        clusters.save_remediation_halt(tx, cluster, message)
    if message and not before:
        tx.emit(
            cluster, RemediationHalted(cluster=cluster, failed=failed, nodes=total, message=message)
        )
    return message is not None
