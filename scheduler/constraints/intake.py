"""The spare nodes that node groups offer to a search, as a rule, and who takes those it uses."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..columns import Ints, Mask, combined
from ..snapshot import Snapshot
from .pools import pool_of, ready_spares, room_in
from .rules import Intake


class Offer(NamedTuple):
    """What one group could take."""

    group: str
    spares: Mask
    room: int


def offers_of(snapshot: Snapshot, *, full_too: bool = False) -> list[Offer]:
    """What each group could take now, highest priority first."""
    if not snapshot.node_groups:
        return []
    ready = ready_spares(snapshot.nodes)
    groups = sorted(snapshot.node_groups.values(), key=lambda g: (-g.manifest.priority, g.name))
    offers = (
        Offer(group.name, pool_of(snapshot, group) & ready, room_in(snapshot, group))
        for group in groups
        if group.manifest.max_size and not (group.backing_off or group.upcoming)
    )
    return [offer for offer in offers if (offer.room or full_too) and offer.spares.any()]


def intake_of(offers: Sequence[Offer], rows: Ints, slots: Ints) -> Intake:
    """The rule for the offered `rows`. `slots` has how many machines each node could hold."""
    offered = np.array([offer.spares for offer in offers])
    kinds = combined(offered.astype(np.int64), rows)
    _, first, codes = np.unique(kinds, return_index=True, return_inverse=True)
    pools = np.zeros(len(slots), dtype=np.int64)
    pools[rows] = codes + 1
    rooms = np.array([offer.room for offer in offers])
    return Intake(
        name="max_size",
        pools=pools,
        takers=np.vstack([np.zeros(len(offers), np.bool_), offered[:, rows[first]].T]),
        rooms=rooms,
        limit=int(rooms.sum()),
        cost=1 + slots.max() - slots,
    )


def takers_of(offers: Sequence[Offer], rows: list[int]) -> dict[int, str]:
    """A group for each row. Where pools overlap, a full group hands one of its nodes on."""
    held: dict[str, list[int]] = {offer.group: [] for offer in offers}

    def seat(row: int, asked: set[str]) -> bool:
        willing = [each for each in offers if each.spares[row] and each.group not in asked]
        asked.update(each.group for each in willing)
        for offer in sorted(willing, key=lambda each: len(held[each.group]) >= each.room):
            own = held[offer.group]
            if len(own) >= offer.room:
                handed = next((other for other in own if seat(other, asked)), None)
                if handed is None:
                    continue
                own.remove(handed)
            own.append(row)
            return True
        return False

    for row in rows:
        seat(row, set())
    return {row: group for group, own in held.items() for row in own}
