"""What each set loses when failure domains fail. A node is lost once all its supplies are."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from ..models.errors import Invalid, NotFound, did_you_mean
from ..models.explanation import BlastRadius, DomainLoss, SetLoss
from ..models.fields import natural_key
from ..models.manifests import Node
from .nodes import domain_of
from .snapshot import Snapshot
from .state import require_labels


def blast_radius(snapshots: Sequence[Snapshot], key: str) -> BlastRadius:
    """An item for each value of the label, failing alone."""
    require_labels(snapshots, [key])
    placed = list(_placed(snapshots))
    sizes = Counter(set_name for set_name, _ in placed)
    lost: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for set_name, node in placed:
        domain = domain_of(node, key) or ()
        for value in domain:
            lost[value][set_name] += len(domain) == 1
    values = sorted(_values(snapshots, key), key=natural_key)
    return BlastRadius(items=[_loss(value, lost[value], sizes) for value in values])


def blast_radius_of(
    snapshots: Sequence[Snapshot], failed: Sequence[tuple[str, str]]
) -> BlastRadius:
    """One item, for the named domains, each a key and a value, failing together."""
    if not failed:
        raise Invalid("name at least one domain, as KEY=VALUE")
    require_labels(snapshots, [key for key, _ in failed])
    down: dict[str, set[str]] = {}
    for key, value in failed:
        down.setdefault(key, set()).add(value)
    for key, values in down.items():
        known = _values(snapshots, key)
        for value in sorted(values - known):
            raise NotFound(f"no node has {key}={value}{did_you_mean(value, known)}")

    placed = list(_placed(snapshots))
    lost = Counter[str]()
    for set_name, node in placed:
        supplies = [(set(domain_of(node, key) or ()), values) for key, values in down.items()]
        if any(own & values for own, values in supplies):
            lost[set_name] += any(own and own <= values for own, values in supplies)
    name = ",".join(dict.fromkeys(f"{key}={value}" for key, value in failed))
    return BlastRadius(items=[_loss(name, lost, Counter(set_name for set_name, _ in placed))])


def _placed(snapshots: Sequence[Snapshot]) -> Iterator[tuple[str, Node]]:
    for snapshot in snapshots:
        for machine in snapshot.machines.values():
            if not machine.stopping and (node := snapshot.node(machine.node or "")):
                yield machine.machine_set, node.manifest


def _values(snapshots: Sequence[Snapshot], key: str) -> set[str]:
    domains = (domain for snapshot in snapshots for domain in snapshot.nodes.domains(key).values)
    return {value for domain in domains for value in domain or ()}


def _loss(domain: str, lost: Mapping[str, int], sizes: Mapping[str, int]) -> DomainLoss:
    sets = [
        SetLoss(name=name, lost=lost[name], left=sizes[name] - lost[name])
        for name in sorted(lost, key=natural_key)
    ]
    return DomainLoss(domain=domain, machine_sets=sets)
