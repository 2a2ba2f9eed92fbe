"""Plugins by name: the built-in ones, and those of the entry point group `rackspread.plugins`."""

from importlib.metadata import entry_points

from .base import Plugin, PluginError
from .hardware import (
    FillUpPriority,
    HealthyHardware,
    KeepSpecialNodesPriority,
    SmallestNodePriority,
    TopologySpreadPriority,
)
from .knative import (
    AvailabilityNodePriority,
    AvailabilityZonePriority,
    EvenPodSpread,
    LowestOrdinalPriority,
    NoMaxResourceCount,
    PodFitsResources,
    RemoveWithAvailabilityNodePriority,
    RemoveWithAvailabilityZonePriority,
    RemoveWithEvenPodSpreadPriority,
    RemoveWithHighestOrdinalPriority,
)

ENTRY_POINT_GROUP = "rackspread.plugins"

BUILT_IN_PLUGINS: dict[str, type[Plugin]] = {
    plugin.__name__: plugin
    for plugin in (
        PodFitsResources,
        NoMaxResourceCount,
        EvenPodSpread,
        AvailabilityNodePriority,
        AvailabilityZonePriority,
        LowestOrdinalPriority,
        RemoveWithEvenPodSpreadPriority,
        RemoveWithAvailabilityNodePriority,
        RemoveWithAvailabilityZonePriority,
        RemoveWithHighestOrdinalPriority,
        TopologySpreadPriority,
        FillUpPriority,
        SmallestNodePriority,
        KeepSpecialNodesPriority,
        HealthyHardware,
    )
}

_loaded: dict[str, type[Plugin]] = dict(BUILT_IN_PLUGINS)


def plugin_names() -> list[str]:
    return sorted({*BUILT_IN_PLUGINS, *entry_points(group=ENTRY_POINT_GROUP).names})


def find_plugin(name: str) -> type[Plugin] | None:
    """Only a plugin that a policy names is imported. Raises PluginError if that fails."""
    if name not in _loaded:
        entry = next(iter(entry_points(group=ENTRY_POINT_GROUP, name=name)), None)
        if entry is None:
            return None
        try:
            plugin: object = entry.load()
        except (Exception, SystemExit) as error:
            raise PluginError(name, f"{entry.value} cannot be loaded: {error!r}") from error
        if not (isinstance(plugin, type) and issubclass(plugin, Plugin)):
            raise PluginError(name, f"{entry.value} is not a plugin class")
        _loaded[name] = plugin
    return _loaded[name]
