"""Store a database of the current schema, made through the product, with what the API said of it.

    python tests/failover/stored/make.py

It writes the folder of the newest schema version. That of a released version is never made again.
"""

import json
import socket
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).parents[2])

from rackspread.simulator.service import Simulator
from rackspread.store.versions import HEAD
from support.manifests import PXE, SLICE, WHOLE, apart, machine_set, node
from support.servers import Postgres
from support.site import Site

COLLECTIONS = (
    "credentials",
    "nodes",
    "aggregates",
    "flavors",
    "affinity-groups",
    "policies",
    "power-limits",
    "machine-sets",
    "machines",
    "operations",
    "events",
)


def fill(site):
    api = site.api
    with Simulator(4, nodes_per_rack=1) as simulator:
        credential, *servers = simulator.manifests()
        for server in servers:
            del server["bmc"]["ca_file"]
            server["bmc"]["fingerprint"] = simulator.fingerprint
        names = [server["name"] for server in servers]
        api.apply(
            credential,
            *servers,
            node("plain", room="Salle d'été"),
            WHOLE,
            SLICE,
            apart(),
            apart("by-hand", key="node"),
            {"kind": "Aggregate", "name": "fast", "nodes": names[:2], "metadata": {"ssd": "true"}},
            {"kind": "Policy", "name": "low", "scores": [{"name": "LowestOrdinalPriority"}]},
            {"kind": "PowerLimit", "name": "racks", "topology_key": "rack", "max_watts": 9000},
        )
        api.come_to_rest()
        shape = {"affinity_groups": ["apart"], "boot": PXE, "metadata": {"role": "etcd"}}
        api.run(machine_set("db", 2, selector={"node": names[:2]}, **shape))
        api.place(machine_set("cache", 5, "slice", selector={"node": "plain"}))
        api.succeed("affinity-groups/by-hand/members", {"machine": "db-0"})
        api.succeed(f"nodes/{names[2]}/inspect")
        api.succeed(f"nodes/{names[2]}/power", {"action": "on"})
        api.apply({**servers[3], "maintenance": True})
        api.come_to_rest()
        said = {collection: api.list(collection) for collection in COLLECTIONS}
        site.server.terminate()

    site.start_server("--no-worker")
    # In a cluster of its own, so that finishing it changes nothing that the API has said.
    later = api.apply({**node("late"), "cluster": "late"}, machine_set("late", cluster="late"))
    site.server.terminate()
    return {"collections": said, "queued": later["operations"][-1]}


def save(path, text):
    path.write_text(text.replace(f"{socket.gethostname()}:", "host:"), encoding="utf-8")


def store(name, said, sql):
    folder = Path(__file__).parent / HEAD
    folder.mkdir(exist_ok=True)
    save(folder / f"{name}.sql", sql)
    save(folder / f"{name}.json", json.dumps(said, ensure_ascii=False) + "\n")


def main(scratch):
    with Site(scratch / "sqlite") as site:
        said = fill(site)
    with closing(sqlite3.connect(site.settings["data_dir"] / "rackspread.db")) as connection:
        store("sqlite", said, "\n".join(connection.iterdump()) + "\n")

    with Postgres(scratch / "postgres") as postgres:
        url = postgres.create_database()
        with Site(scratch / "postgresql", database_url=url) as site:
            said = fill(site)
        store("postgresql", said, postgres.dump(url))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
