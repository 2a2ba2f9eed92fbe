"""Starts a server on a stored database, and reports how its unfinished operations ended."""

import json
import re
import time

from compatibility.databases import execute, unfinished_operations

from rackspread.simulator.service import Simulator
from support.site import Site
from support.waiting import LOOPBACK, wait_for

SETTINGS = {"power_timeout_seconds": 3600, "auto_provision": True}
DOWNTIME_SECONDS = 300
"""Every lease and wait has run out by then, and no power request has timed out."""

_DAY = 86_400


def without_addresses(text, bmcs):
    """Replaces the address of each BMC in `bmcs`, by node, with a name that cannot resolve."""
    nodes = {_port(bmc): node for node, bmc in bmcs.items()}
    address = rf"{re.escape(LOOPBACK)}([: ])(\d+)"
    return re.sub(address, lambda found: f"{nodes[found[2]]}.invalid{found[1]}1", text)


def _with_addresses(text, bmcs):
    assert LOOPBACK not in text, "the dump has an address that this test did not start"
    address = r"([\w-]+)\.invalid([: ])1"
    return re.sub(address, lambda found: LOOPBACK + found[2] + _port(bmcs[found[1]]), text)


def _port(bmc):
    return bmc.origin.rpartition(":")[2]


def _with_recent_times(dump, stopped_at):
    """Moves every stored time, so that the release seems to have stopped a short while ago."""
    shift = time.time() - DOWNTIME_SECONDS - stopped_at

    def moved(found):
        value = float(found[0])
        return repr(value + shift) if abs(value - stopped_at) < _DAY else found[0]

    return re.sub(r"(?<![\w.-])(\d{10}(\.\d+)?|\d\.\d+e\+09)(?![\w.-])", moved, dump)


def resume(dump, stored, database, folder):
    """Gives the operations that were unfinished in `dump`, and the outcome of resuming them."""
    servers = stored["servers"]
    with Simulator(len(servers), tls=False) as simulator:
        bmcs = dict(zip(servers, simulator.bmcs.values(), strict=True))
        for node, bmc in bmcs.items():
            for attribute, value in servers[node].items():
                setattr(bmc, attribute, value)
            bmc.boots.clear()
        dump = _with_recent_times(dump, stored["stopped"]["at"])
        url = database.create(_with_addresses(dump, bmcs))
        unfinished = unfinished_operations(url)

        with Site(folder, database_url=url, **SETTINGS) as site:
            # Servers that were obeying a request arrive only now, so a second request would show.
            _wait_until_resumed(url, [each for each in unfinished if " sent" in each["shape"]])
            for node, power in stored["changing"].items():
                bmcs[node].power = power
            site.api.come_to_rest(60)
            ended = {each["id"]: each for each in site.api.list("operations")}
            machines = site.api.list("machines")
            nodes = [each for each in site.api.list("nodes") if each["bmc"]]
        assert "Traceback" not in site.output, site.output

        outcome = {
            "operations": {_label(each): _ending(ended[each["id"]]) for each in unfinished},
            "machines": {
                each["name"]: [each["node"], each["status"]["phase"]] for each in machines
            },
            "nodes": {
                each["name"]: _node(each, bmcs[each["name"]], simulator.log) for each in nodes
            },
        }
        return unfinished, json.loads(without_addresses(json.dumps(outcome), bmcs))


def _wait_until_resumed(url, operations):
    """Waits until the new worker has taken up each operation, and has put it down again."""
    query = "SELECT id, worker FROM operations WHERE NOT held"

    def all_were_resumed():
        workers = dict(execute(url, query))
        return all(workers.get(each["id"]) not in (None, each["worker"]) for each in operations)

    wait_for(all_were_resumed, "the operations that had sent a request to be resumed")


def _label(operation):
    return "{number} {type} {target} ({shape})".format(**operation)


def _ending(operation):
    # What a survey counts depends on which operations it happens to overlap.
    result = None if operation["type"] in ("audit", "survey") else operation["result"]
    error = operation["error"] if operation["state"] != "succeeded" else None
    return {"state": operation["state"], "error": error and error["code"], "result": result}


def _node(node, bmc, log):
    return {
        "power": bmc.power,
        "resets": log.resets(bmc.name),
        "boots": bmc.boots,
        "media": bmc.media,
        "wanted": node["status"]["power"]["wanted"],
        "fault": node["status"]["fault"],
        "maintenance": node["maintenance"],
    }
