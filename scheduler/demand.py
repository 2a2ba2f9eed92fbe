"""What a flavor asks of a node, once its extra specs are read."""

import re
from dataclasses import dataclass, field
from difflib import get_close_matches

from ..models.manifests import Flavor
from ..models.placement import UnscopedSpecs
from .operators import Requirement

AGGREGATE_SCOPE = "aggregate_instance_extra_specs"
SCOPES = (AGGREGATE_SCOPE, "capabilities", "trait", "resources")

_RESOURCE_CLASSES = {"VCPU": "cpu", "MEMORY_MB": "memory_mb", "DISK_GB": "disk_gb"}
_MAX_AMOUNT = 2**53

MEMORY_SLACK_PERCENT = 5
"""Measured memory falls short of what a server is sold with, by firmware's share and by units."""


@dataclass(frozen=True, slots=True)
class Condition:
    """A requirement on one key of a node's aggregate metadata or capabilities."""

    key: str
    requirement: Requirement
    optional: bool = False
    """A node without the key passes."""


@dataclass(slots=True)
class Demand:
    resources: dict[str, int]
    """After `resources:` extra specs, and without zeros."""
    exclusive: bool
    extra_specs: dict[str, str] = field(default_factory=dict[str, str])
    """Those that never constrain placement. They reach the machine's record and events."""
    traits: dict[str, bool] = field(default_factory=dict[str, bool])
    """True for required, False for forbidden."""
    metadata: list[Condition] = field(default_factory=list[Condition])
    capabilities: list[Condition] = field(default_factory=list[Condition])
    errors: list[tuple[str, str]] = field(default_factory=list[tuple[str, str]])
    """Extra specs to refuse on save, as key and message."""
    warnings: list[tuple[str, str]] = field(default_factory=list[tuple[str, str]])

    def least(self, resource: str) -> int:
        """Return how much of a resource a node must have. Only a whole server gets any slack."""
        amount = self.resources[resource]
        has_slack = self.exclusive and resource == "memory_mb"
        return amount - amount * MEMORY_SLACK_PERCENT // 100 if has_slack else amount


def demand_of(flavor: Flavor, unscoped: UnscopedSpecs = "match") -> Demand:
    demand = Demand(dict(flavor.resources), flavor.exclusive)
    for key, value in flavor.extra_specs.items():
        scope, colon, name = key.partition(":")
        if not colon:
            _read_unscoped(demand, key, value, unscoped)
        elif scope == AGGREGATE_SCOPE:
            demand.metadata.append(Condition(name, _requirement(demand, key, value)))
        elif scope == "capabilities":
            demand.capabilities.append(Condition(name, _requirement(demand, key, value)))
        elif scope == "trait":
            _read_trait(demand, name, value)
        elif scope == "resources":
            _read_resource(demand, name, value)
        else:
            demand.extra_specs[key] = value
            _warn_of_other_scope(demand, key, scope)
    demand.resources = {name: amount for name, amount in demand.resources.items() if amount}
    return demand


def _requirement(demand: Demand, key: str, value: str) -> Requirement:
    requirement = Requirement.parse(value)
    if requirement.error:
        demand.errors.append((key, requirement.error))
    elif requirement.warning:
        demand.warnings.append((key, requirement.warning))
    return requirement


def _read_trait(demand: Demand, name: str, value: str) -> None:
    if name and value in ("required", "forbidden"):
        demand.traits[name] = value == "required"
    else:
        demand.errors.append((f"trait:{name}", "must name a trait, and be required or forbidden"))


def _read_resource(demand: Demand, name: str, value: str) -> None:
    if name and re.fullmatch(r"[0-9]{1,16}", value.strip()) and int(value) <= _MAX_AMOUNT:
        demand.resources[_RESOURCE_CLASSES.get(name, name)] = int(value)
    else:
        message = "must name a resource, and be a whole number, 0 or more"
        demand.errors.append((f"resources:{name}", message))


def _read_unscoped(demand: Demand, key: str, value: str, unscoped: UnscopedSpecs) -> None:
    advice = f"write {AGGREGATE_SCOPE}:{key} or capabilities:{key}"
    if key == "hide_hypervisor_id":
        # Nova takes this driver setting for a constraint, and finds no host (its bug 1841932).
        demand.extra_specs.setdefault(f"hw:{key}", value)
        demand.warnings.append((key, f"has no scope, and is read as hw:{key}"))
    elif key == "group_policy":
        demand.extra_specs[key] = value
    elif unscoped == "ignore":
        demand.extra_specs[key] = value
        demand.warnings.append((key, f"has no scope, so placement ignores it; {advice}"))
    else:
        requirement = _requirement(demand, key, value)
        demand.metadata.append(Condition(key, requirement))
        demand.capabilities.append(Condition(key, requirement, optional=True))
        if unscoped == "refuse":
            demand.errors.append((key, f"has no scope; {advice}"))
        else:
            effect = "only nodes in an aggregate with this metadata fit"
            demand.warnings.append((key, f"has no scope, so {effect}; {advice}"))


def _warn_of_other_scope(demand: Demand, key: str, scope: str) -> None:
    if nearest := get_close_matches(scope.lower(), SCOPES, n=1, cutoff=0.75):
        message = f"scope {scope!r} does not constrain placement; did you mean {nearest[0]!r}?"
        demand.warnings.append((key, message))
    elif key == "hw:maxphysaddr_bits":
        message = (
            "does not constrain placement; for that, use capabilities:cpu_info:maxphysaddr:bits"
        )
        demand.warnings.append((key, message))
