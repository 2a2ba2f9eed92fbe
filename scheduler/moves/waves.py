"""A wave is a set of moves that begin together. What it frees is there for the next one."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from ...models.placement import ClaimFacts, MachineFacts, Violation
from ..checker import check_moves
from ..constraints.intake import offers_of, takers_of
from ..snapshot import Snapshot


def spares_taken(snapshot: Snapshot, nodes: Iterable[str]) -> dict[str, str]:
    """The group that takes each spare among these nodes, where one can."""
    table = snapshot.nodes
    rows = sorted({table.rows[name] for name in nodes if name in table.rows})
    spares = [row for row in rows if table.spare[row]]
    takers = takers_of(offers_of(snapshot), spares) if spares else {}
    return {table.names[row]: group for row, group in takers.items()}


def enter_groups(snapshot: Snapshot, taken: Mapping[str, str]) -> None:
    """Spare nodes join their groups. They stay off, so a machine on one still adds its watts."""
    snapshot.put_nodes(
        replace(snapshot.known_node(name), node_group=group) for name, group in taken.items()
    )


def check_wave(snapshot: Snapshot, moves: Mapping[str, str]) -> list[Violation]:
    """Empty if the moves may begin, once node groups have taken the spares among their targets."""
    with snapshot.trial():
        enter_groups(snapshot, spares_taken(snapshot, moves.values()))
        return check_moves(snapshot, moves)


def finish_wave(snapshot: Snapshot, moves: Mapping[str, str]) -> None:
    """Leave the snapshot as it will be once these moves have all ended well."""
    enter_groups(snapshot, spares_taken(snapshot, moves.values()))
    vacate(snapshot, moves)
    snapshot.apply_moves(moves)
    targets = map(snapshot.known_node, set(moves.values()))
    snapshot.put_nodes([replace(node, powered=True) for node in targets if node.manifest.bmc])


def vacate(snapshot: Snapshot, names: Collection[str]) -> None:
    """Machines become pending, and their servers are shut down and freed."""
    for machine in map(snapshot.machine, names):
        free_claims(snapshot, machine, machine.claims)


def free_claims(snapshot: Snapshot, machine: MachineFacts, claims: Collection[ClaimFacts]) -> None:
    """Leave the snapshot as it will be once the machine has given up these claims."""
    kept = tuple(claim for claim in machine.claims if claim not in claims)
    snapshot.put_machines([replace(machine, claims=kept)])
    owner = snapshot.sets.get(machine.machine_set)
    for node in filter(None, (snapshot.node(claim.node) for claim in claims if claim.exclusive)):
        manifest = node.manifest
        if manifest.bmc and not manifest.maintenance:
            node = replace(node, powered=False, found_on=False)
        if owner and owner.release == "hold":
            node = replace(node, manifest=manifest.model_copy(update={"maintenance": True}))
        snapshot.put_nodes([node])
