"""What a node loses when failure domains are down. A list label names redundant supplies."""

from collections.abc import Collection, Mapping
from typing import Literal

from ...models.fields import NODE_KEY, Labels, values_of

Effect = Literal["lost", "one_cord", "reduced"]


def effect_on(name: str, labels: Labels, down: Mapping[str, Collection[str]]) -> Effect | None:
    """A node is lost once all its supplies of one kind are. None if it has lost no supply."""
    fewest_left: int | None = None
    for key, values in down.items():
        own = {name} if key == NODE_KEY else set(values_of(labels.get(key, [])))
        if (left := len(own.difference(values))) < len(own):
            fewest_left = left if fewest_left is None else min(left, fewest_left)
    if fewest_left is None:
        return None
    return "lost" if fewest_left == 0 else "one_cord" if fewest_left == 1 else "reduced"
