"""Rackspread as it is deployed: its own processes and defaults, on durable private servers."""

import contextlib
import itertools

from metering import await_quiet, expect, timing
from support.servers import Postgres, RabbitMQ
from support.site import QUICK, Site
from workload import labels

DEFAULTS = dict.fromkeys(QUICK) | {"health_audit_seconds": 0}
"""Undoes the settings that make tests quick. A health audit would fall into some runs only."""

RESOURCES = {"cpu": 128, "memory_mb": 524_288, "disk_gb": 4096}
CREDENTIAL = {"kind": "Credential", "name": "bench", "username": "bench", "password": "bench"}
WHOLE = {"kind": "Flavor", "name": "whole", "extra_specs": {"trait:CUSTOM_GPU_A": "required"}}
SLICE = {
    "kind": "Flavor",
    "name": "slice",
    "exclusive": False,
    "resources": {"cpu": 4, "memory_mb": 8192},
}


class Servers:
    def __init__(self, folder, postgres, rabbitmq):
        self.folder, self.postgres, self.rabbitmq = folder, postgres, rabbitmq
        self._numbers = itertools.count(1)

    @contextlib.contextmanager
    def site(self, workers=1, database_url=None, **settings):
        """An API process and workers, on a database and a virtual host of their own."""
        with Site(
            self.folder / f"site-{next(self._numbers)}",
            database_url=database_url or self.postgres.create_database(),
            broker_url=self.rabbitmq.create_vhost(),
            workers=workers,
            **{**DEFAULTS, **settings},
        ) as site:
            yield site

    def timing(self, site, count, *, settle=True):
        return timing(count, settle=settle, **self._roles(site))

    def await_quiet(self, site):
        await_quiet(self._roles(site))

    def _roles(self, site):
        return {
            "product": [process.popen.pid for process in site.processes if process.alive],
            "database": [self.postgres.pid],
            "broker": [self.rabbitmq.pid],
        }


@contextlib.contextmanager
def servers(folder):
    with (
        Postgres(folder / "postgres", durable=True) as postgres,
        RabbitMQ(folder / "rabbitmq") as rabbitmq,
    ):
        yield Servers(folder, postgres, rabbitmq)


def node(index, *, bmc=False):
    """A BMC's address is only stored: give these to a site whose power audit is off."""
    manifest = {
        "kind": "Node",
        "name": f"n{index}",
        "labels": labels(index),
        "resources": RESOURCES,
        "traits": [f"CUSTOM_GPU_{'AB'[index % 2]}"],
    }
    if bmc:
        address = f"https://bmc-{index}.invalid/redfish/v1/Systems/1"
        manifest["bmc"] = {"address": address, "credential": CREDENTIAL["name"]}
    return manifest


def machine_set(name, flavor, **fields):
    return {"kind": "MachineSet", "name": name, "flavor": flavor["name"], **fields}


def placed(api, manifest):
    """Apply a set and wait until its claims are stored. Gives the number of machines by node."""
    operation = api.place(manifest)
    expect(operation["state"] == "succeeded", f"a placement failed: {operation}")
    return operation["result"]["placements"]
