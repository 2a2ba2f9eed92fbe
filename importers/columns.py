"""What people call the columns of a list of servers."""

import re
from collections.abc import Iterable

from .names import folded

_BMC = "(bmc|oob|outofband|redfish|idrac|drac|ilo|xcc|imm|cimc|ipmi|mgmt|management)"

# For each meaning, patterns for a folded heading, from the surest to the least sure.
_PATTERNS = {
    "name": ("name", "(host|node|server|device|machine)name", "host|node|server|device|machine"),
    "bmc": (
        "(bmc|redfish)(ip|ipv4)?(address|addr|url|host|hostname|endpoint)?",
        f"{_BMC}+(ip|ipv4)?(address|addr|url|host|hostname|endpoint)?",
        "address|url",
    ),
    "username": (f"{_BMC}(user|username|login)", "username", "user|login"),
    "password": (f"{_BMC}(password|passwd|pass|pwd?)", "password|passwd|pass|pwd?"),
    "protocol": (f"{_BMC}?protocol",),
    "cluster": ("cluster",),
    "macs": ("(boot|pxe)?mac(s|address|addresses)?",),
    "traits": ("traits?", "tags?"),
    "maintenance": ("(in)?maintenance",),
    "in_use": ("inuse",),
    "watts": ("watts|powerw|powerwatts",),
    "cpu": ("v?cpus?|cpucount|(cpu)?threads", "(cpu)?cores"),
    "gpu": ("gpus?|gpucount",),
    "memory_mb": ("(memory|mem|ram)mi?b",),
    "memory_gb": ("(memory|mem|ram)gi?b",),
    "disk_gb": ("(disk|storage)gi?b",),
}

_HOST_PATTERNS = (
    "(host)?fqdn|dns(host)?name|ansiblehost",
    "(host|node|server|primary|os)?ip(v?4)?(address|addr)?|hostaddress",
    "(host|node|server|primary|os)?ipv?6(address|addr)?",
    "host(name)?",
)


def meanings(headings: Iterable[str]) -> dict[str, str]:
    """The heading that has each meaning, for those that one has."""
    by_key = {folded(heading): heading for heading in headings}
    found: dict[str, str] = {}
    for meaning, patterns in _PATTERNS.items():
        keys = (key for pattern in patterns for key in by_key if re.fullmatch(pattern, key))
        if key := next(keys, None):
            found[meaning] = by_key[key]
    return found


def host_headings(headings: Iterable[str], name: str | None) -> list[str]:
    """Returns the headings that may hold the host's own name or address, the surest first."""
    by_key = {folded(heading): heading for heading in headings}
    found = [by_key[key] for each in _HOST_PATTERNS for key in by_key if re.fullmatch(each, key)]
    # Beside a column of names, `host` means just what it does in a Node.
    return sorted(found, key=lambda heading: folded(heading) != "host" or heading == name)
