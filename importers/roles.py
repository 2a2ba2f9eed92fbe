"""Tells servers from other equipment, by what an inventory says of each device."""

import re
from collections import Counter
from collections.abc import Iterable

from .names import snake_case
from .summary import ROLES, Summary


def _words(pattern: str) -> re.Pattern[str]:
    """Compiles a pattern that matches whole words of snake case, singular or plural."""
    return re.compile(rf"(?<![a-z])(?:{pattern})(?:e?s)?(?![a-z])")


_NEVER_A_SERVER = (
    "switch|pdu|ups|panel|camera|phone|printer|access_?point|wall_jack|busplug|busway|cooling|crac"
    "|crah|cdu|jbod|shelf|shelves|(disk|storage|flash)_array|tape_(library|drive)|console_?server"
)
_EQUIPMENT = _words(_NEVER_A_SERVER)
# In a list of servers these may be a server's job. Among all of a site's devices, they are not.
_OTHER_ROLE = _words(
    f"{_NEVER_A_SERVER}|router|firewall|leaf|spine|tor|chassis|enclosure|balancer|power|console"
    "|terminal_?server"
)
_OTHER_MODEL = _words(f"{_NEVER_A_SERVER}|chassis|enclosure|array")
# These put a role in doubt: `Server rack`, `KVM`, `GPU card`.
_DOUBTFUL_ROLE = _words(
    "(time|ntp|print|serial|device)_?server|rack(?!_?mount)|cabinet|rail|cable|cabling|blank|psu"
    "|fabric|array|tape|interconnect|kvm|workstation|desktop|laptop|bmc|dpu|card|sensor"
)
_SERVER = _words("[a-z]*server|compute|node|host|hypervisor|bare_?metal")
_SERVERS_JOB = _words(
    "storage|database|db|gpu|hpc|blade|worker|master|control_plane|kubernetes|k8s|openstack"
    "|openshift|ceph|osd|hadoop|esxi?|vmware|proxmox|virtuali[sz]ation|web|app|application"
)
_SERVER_MODEL = _words(
    "server|power_?edge|proliant|think_?system_s[rdnt]|primergy|superserver|ucsc|ucs_[bcx]"
    "|dgx|hgx|quantagrid|(sys|ssg|as)_[0-9]+[a-z]*"
)
_SERVER_PLATFORM = _words(
    "ubuntu|debian|rhel|red_hat|centos|rocky|alma_?linux|sles|esxi|proxmox|talos|flatcar"
    "|windows_server"
)


def is_equipment(description: str) -> bool:
    """Returns whether a role or type, in a list of servers, names what no server can be."""
    return _names(_EQUIPMENT, snake_case(description))


def is_server(role: str, model: str, platform: str, *, has_host_fields: bool) -> bool:
    """Returns whether a device of any kind is shown to be a server."""
    role, model = snake_case(role), snake_case(model)
    # The last noun decides: a `Power Server` is a server, and a `Server PDU` is not.
    other, doubtful, server = (_end(each, role) for each in (_OTHER_ROLE, _DOUBTFUL_ROLE, _SERVER))
    if server > max(other, doubtful):
        return True
    if (other and not server) or _names(_EQUIPMENT, role) or _names(_OTHER_MODEL, model):
        return False
    if has_host_fields or _SERVER_MODEL.search(model):
        return True
    has_signs = _SERVERS_JOB.search(role) or _SERVER_PLATFORM.search(snake_case(platform))
    return bool(has_signs) and not (other or doubtful)


def note_roles(taken: Iterable[str], left: Iterable[str], summary: Summary) -> None:
    """Lists the roles of the devices that were taken and left, with counts."""
    for verb, roles in (("taken", taken), ("left", left)):
        counts = sorted(Counter(roles).items(), key=lambda each: (-each[1], each[0]))
        if listed := ", ".join(f"{role or '(not set)'} x {count:,}" for role, count in counts):
            summary.add(ROLES, f"{verb}: {listed}")


def _names(pattern: re.Pattern[str], words: str) -> bool:
    """Returns whether the pattern matches, and no word for a server comes after it."""
    return _end(pattern, words) >= max(_end(_SERVER, words), 1)


def _end(pattern: re.Pattern[str], words: str) -> int:
    """Returns where the last match ends, or 0 if there is none."""
    return max((match.end() for match in pattern.finditer(words)), default=0)
