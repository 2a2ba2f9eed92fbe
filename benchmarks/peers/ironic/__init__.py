"""OpenStack Ironic, standalone, against our simulated BMCs."""

from pathlib import Path

from support import environments
from support.environments import Unavailable
from support.programs import NotInstalled, erlang_folder

from . import allocation, mariadb, memory, power, takeover

VERSION = "39.0.0"

_GROUPS = (allocation, power, takeover, memory)
"""The scenarios of one module share a deployment."""
SCENARIOS = tuple(name for group in _GROUPS for name in group.SCENARIOS)


def install(cache):
    mariadb.program("mariadbd")
    mariadb.program("mariadb-install-db")
    try:
        erlang_folder()
    except NotInstalled as error:
        raise Unavailable(f"Ironic needs RabbitMQ: {error}") from error
    constraints = Path(__file__).with_name("constraints.txt")
    environments.from_pypi(cache / "ironic", [f"ironic=={VERSION}", "pymysql"], constraints)


def measure(workload, cache, folder, only=None):
    wanted = set(SCENARIOS if only is None else only)
    if unknown := sorted(wanted.difference(SCENARIOS)):
        raise ValueError(f"Ironic has no scenario {unknown[0]!r}, only {', '.join(SCENARIOS)}")
    for group in _GROUPS:
        if wanted.intersection(group.SCENARIOS):
            scratch = folder / f"ironic-{group.SCENARIOS[0]}"
            for name, figure in group.measure(workload, cache / "ironic", scratch, wanted):
                figure.notes["version"] = VERSION
                yield name, figure
