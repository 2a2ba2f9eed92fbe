"""A Policy's plugins, ready to call. Whatever goes wrong in one becomes a PluginError."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

import numpy as np
from pydantic import ValidationError

from ...models.errors import NotFound, did_you_mean
from ...models.fields import storable
from ...models.manifests import PluginUse, Policy, WeightedPluginUse
from ...models.parsing import flaws_of
from ...models.placement import NodeFacts
from ..columns import Floats, Ints, Mask
from ..nodes import RACK_KEY
from ..plugins.base import (
    FilterPlugin,
    Limits,
    Plugin,
    PluginError,
    RemovalPlugin,
    ScorePlugin,
    Scores,
)
from ..plugins.deadline import in_time
from ..plugins.registry import BUILT_IN_PLUGINS, find_plugin, plugin_names
from ..plugins.status import Code
from ..request import Request
from ..snapshot import Snapshot
from .filters import Filter

T = TypeVar("T")
P = TypeVar("P", bound=Plugin)

_RACK = {"topology_key": RACK_KEY}

BUILT_IN_POLICIES: Mapping[str, Policy] = {
    "default": Policy(
        name="default",
        scores=[
            WeightedPluginUse(name="KeepSpecialNodesPriority", weight=16),
            WeightedPluginUse(name="AvailabilityZonePriority", weight=8),
            WeightedPluginUse(name="TopologySpreadPriority", args={**_RACK}, weight=4),
            WeightedPluginUse(name="AvailabilityNodePriority", weight=2),
            WeightedPluginUse(name="SmallestNodePriority", weight=1),
        ],
        removal=[
            WeightedPluginUse(name="RemoveWithAvailabilityZonePriority", weight=8),
            WeightedPluginUse(name="TopologySpreadPriority", args={**_RACK}, weight=4),
            WeightedPluginUse(name="RemoveWithAvailabilityNodePriority", weight=2),
        ],
    ),
    "max-fill-up": Policy(
        name="max-fill-up",
        scores=[
            WeightedPluginUse(name="FillUpPriority", weight=2),
            WeightedPluginUse(name="LowestOrdinalPriority", weight=1),
        ],
        removal=[WeightedPluginUse(name="RemoveWithHighestOrdinalPriority", weight=1)],
    ),
}

_SECTIONS: dict[str, type[Plugin]] = {
    "filters": FilterPlugin,
    "scores": ScorePlugin,
    "removal": RemovalPlugin,
}


def _guarded(name: str, call: Callable[[], T], request: Request | None = None) -> T:
    try:
        if name in BUILT_IN_PLUGINS:
            return call()
        return in_time(name, request.machine_set.name if request else None, call)
    except PluginError:
        raise
    except (Exception, SystemExit) as error:
        raise PluginError(name, storable(f"{type(error).__name__}: {error}")) from error


@dataclass(frozen=True, slots=True)
class Scorer:
    name: str
    weight: float
    """Its share of the policy's total weight."""
    score: Callable[[Request, Ints], Scores]
    counted_keys: Sequence[str] = ()

    def add_to(self, total: Floats, request: Request, rows: Ints) -> None:
        """Add its scores for `rows`, stretched to run from 0 to its weight."""
        scores = _guarded(
            self.name, lambda: np.asarray(self.score(request, rows), np.float64), request
        )
        if scores.shape != rows.shape:
            raise PluginError(self.name, f"it gave {scores.size} scores for {len(rows)} nodes")
        low = scores.item(scores.argmin())
        span = scores.item(scores.argmax()) - low
        if not math.isfinite(span):
            raise PluginError(self.name, "it gave a score that is not a finite number")
        if span:
            total += (scores - low) * (self.weight / span)


@dataclass(frozen=True, slots=True)
class Gate:
    """A filter plugin in use."""

    name: str
    plugin: FilterPlugin
    limits: Limits

    @property
    def rule(self) -> str:
        return f"plugin:{self.name}"

    def filter(self, request: Request, among: Mask) -> Filter:
        """As a filter that is asked only about the nodes in `among`."""

        @cache
        def mask() -> Mask:
            passed, rows = request.nodes.everywhere(), np.flatnonzero(among)

            def ask() -> None:
                passed[rows] = self.plugin.mask(request, rows)

            _guarded(self.name, ask, request)
            return passed

        summary = f"refused by {self.name}"
        return Filter(self.rule, summary, mask, lambda node: self.why_not(request, node))

    def why_not(self, request: Request, node: NodeFacts) -> str | None:
        return _guarded(self.name, lambda: self._ask(request, node), request)

    def _ask(self, request: Request, node: NodeFacts) -> str | None:
        status = self.plugin.check(request, node)
        reasons = storable("; ".join(status.reasons))
        if status.code is Code.ERROR:
            raise PluginError(self.name, reasons or "no reason given")
        if status.code is Code.SUCCESS:
            row = np.array([request.nodes.rows[node.manifest.name]])
            if self.plugin.mask(request, row)[0]:
                return None
        return reasons or f"is refused by {self.name}"


@dataclass(frozen=True, slots=True)
class Pipeline:
    gates: list[Gate]
    scorers: list[Scorer]
    removal: list[Scorer]


def pipeline_of(snapshot: Snapshot, policy: str) -> Pipeline:
    if policy in BUILT_IN_POLICIES:
        return _built_in(policy)
    if policy not in snapshot.policies:
        raise NotFound(f"policy {policy} was not found")
    return _load(snapshot.policies[policy])


def policy_flaws(policy: Policy) -> Iterator[tuple[str, str]]:
    """The field and the message for each plugin or argument that cannot be used."""
    for section, kind in _SECTIONS.items():
        uses: Sequence[PluginUse] = getattr(policy, section)
        for index, use in enumerate(uses):
            for field, message in _use_flaws(use, kind):
                yield f"{section}[{index}].{field}", message


def _use_flaws(use: PluginUse, kind: type[Plugin]) -> Iterator[tuple[str, str]]:
    try:
        plugin = find_plugin(use.name)
    except PluginError as error:
        yield "name", str(error)
        return
    if plugin is None:
        names = plugin_names()
        hint = did_you_mean(use.name, names) or f"; the plugins are {', '.join(names)}"
        yield "name", f"plugin {use.name} is unknown{hint}"
    elif not issubclass(plugin, kind):
        homes = [section for section, other in _SECTIONS.items() if issubclass(plugin, other)]
        yield "name", f"plugin {use.name} belongs under {' or '.join(homes)}"
    elif use.args and not plugin.model_fields:
        yield "args", f"plugin {use.name} takes no arguments"
    else:
        try:
            plugin.model_validate(use.args)
        except ValidationError as error:
            for flaw in flaws_of(plugin, error.errors()):
                yield ".".join(filter(None, ("args", flaw.field))), flaw.message
        except Exception as error:
            yield "name", str(PluginError(use.name, storable(repr(error))))


@cache
def _built_in(policy: str) -> Pipeline:
    return _load(BUILT_IN_POLICIES[policy])


def _load(policy: Policy) -> Pipeline:
    gates: list[Gate] = []
    for use in policy.filters:
        gate = _instance(use, FilterPlugin)
        gates.append(Gate(use.name, gate, _guarded(use.name, gate.limits)))
    scorers: list[Scorer] = []
    for use, share in _shares(policy.scores):
        plugin = _instance(use, ScorePlugin)
        keys = _guarded(use.name, plugin.counted_keys)
        scorers.append(Scorer(use.name, share, plugin.score, keys))
    removal = [
        Scorer(use.name, share, _instance(use, RemovalPlugin).removal_score)
        for use, share in _shares(policy.removal)
    ]
    return Pipeline(gates, scorers, removal)


def _shares(uses: list[WeightedPluginUse]) -> list[tuple[WeightedPluginUse, float]]:
    total = sum(use.weight for use in uses)
    return [(use, use.weight / total) for use in uses if use.weight]


def _instance(use: PluginUse, kind: type[P]) -> P:
    plugin = find_plugin(use.name)
    if plugin is None or not issubclass(plugin, kind):
        raise PluginError(use.name, "it is not installed where this plan was made")
    return _guarded(use.name, lambda: plugin.model_validate(use.args))
