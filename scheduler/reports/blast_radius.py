"""What each set loses when failure domains fail. A node is lost once all its supplies are."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from ...models.errors import Invalid, NotFound, did_you_mean
from ...models.explanation import BlastRadius, DomainLoss, SetLoss
from ...models.fields import natural_key
from ...models.manifests import Node
from ...models.status import Availability
from ..nodes import domain_of
from ..snapshot import Snapshot
from .state import require_labels


class Whereabouts(NamedTuple):
    """For a machine that is not simply up on its node."""

    node: str | None
    availability: Availability


_ALL_UP: Mapping[str, Whereabouts] = MappingProxyType({})


class _Serving(NamedTuple):
    machine_set: str
    node: Node
    availability: Availability


Counts = Counter[tuple[str, Availability]]


def blast_radius(
    snapshots: Sequence[Snapshot], key: str, exceptions: Mapping[str, Whereabouts] = _ALL_UP
) -> BlastRadius:
    """Return an item for each value of the label, failing alone."""
    require_labels(snapshots, [key])
    placed = list(_placed(snapshots, exceptions))
    sizes = _sizes(placed)
    lost: defaultdict[str, Counts] = defaultdict(Counter)
    for set_name, node, availability in placed:
        domain = domain_of(node, key) or ()
        for value in domain:
            lost[value][set_name, availability] += len(domain) == 1
    values = sorted(_values(snapshots, key), key=natural_key)
    return BlastRadius(items=[_loss(value, lost[value], sizes) for value in values])


def blast_radius_of(
    snapshots: Sequence[Snapshot],
    failed: Sequence[tuple[str, str]],
    exceptions: Mapping[str, Whereabouts] = _ALL_UP,
) -> BlastRadius:
    """Return one item, for the named domains, each a key and a value, failing together."""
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

    placed = list(_placed(snapshots, exceptions))
    lost = Counts()
    for set_name, node, availability in placed:
        supplies = [(set(domain_of(node, key) or ()), values) for key, values in down.items()]
        if any(own & values for own, values in supplies):
            lost[set_name, availability] += any(own and own <= values for own, values in supplies)
    name = ",".join(dict.fromkeys(f"{key}={value}" for key, value in failed))
    return BlastRadius(items=[_loss(name, lost, _sizes(placed))])


def _values(snapshots: Sequence[Snapshot], key: str) -> set[str]:
    domains = (domain for snapshot in snapshots for domain in snapshot.nodes.domains(key).values)
    return {value for domain in domains for value in domain or ()}


def _placed(
    snapshots: Sequence[Snapshot], exceptions: Mapping[str, Whereabouts]
) -> Iterator[_Serving]:
    for snapshot in snapshots:
        for machine in snapshot.machines.values():
            name, availability = exceptions.get(machine.name, Whereabouts(machine.node, "up"))
            if not machine.stopping and (node := snapshot.node(name or "")):
                yield _Serving(machine.machine_set, node.manifest, availability)


def _sizes(placed: Sequence[_Serving]) -> Counts:
    return Counter((each.machine_set, each.availability) for each in placed)


def _loss(domain: str, lost: Counts, sizes: Counts) -> DomainLoss:
    def of_set(name: str) -> SetLoss:
        up = sizes[name, "up"] - lost[name, "up"]
        unknown = sizes[name, "unknown"] - lost[name, "unknown"]
        gone = lost[name, "up"] + lost[name, "unknown"]
        return SetLoss(name=name, lost=gone, left=up + unknown, unknown=unknown)

    names = sorted({name for name, _ in lost}, key=natural_key)
    return DomainLoss(domain=domain, machine_sets=list(map(of_set, names)))
