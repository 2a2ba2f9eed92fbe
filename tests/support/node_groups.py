"""Spare fleets, and waiting for what node groups do to them."""

from support.waiting import wait_for


def group(name="pool", max_size=20, **fields):
    return {"kind": "NodeGroup", "name": name, "max_size": max_size, **fields}


def spare(manifests):
    return [{**each, "spare": True} if each["kind"] == "Node" else each for each in manifests]


def powered(fleet):
    return sorted(name for name, bmc in fleet.bmcs.items() if bmc.power == "On")


def members(api, name="pool"):
    return api.status("node-groups", name)["nodes"]


def audit_until(api, condition, what):
    def audited():
        api.audit("node-groups")
        api.come_to_rest()
        return condition()

    return wait_for(audited, what)
