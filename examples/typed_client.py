"""Ask for three machines, one per rack, with the typed client.

RACKSPREAD_URL=http://127.0.0.1:8480 RACKSPREAD_TOKEN=... python examples/typed_client.py
"""

import os
import sys

from rackspread.client import Client
from rackspread.models.manifests import AffinityGroup, Flavor, MachineSet

manifests = [
    Flavor(name="any"),
    AffinityGroup(name="etcd-apart", policy="anti-affinity", topology_key="rack"),
    MachineSet(name="etcd", replicas=3, flavor="any", affinity_groups=["etcd-apart"]),
]

with Client(os.environ["RACKSPREAD_URL"], os.environ["RACKSPREAD_TOKEN"]) as client:
    [plan] = client.plan(manifests).machine_sets
    if plan.reason and plan.pending:
        sys.exit(f"it would not fit: {plan.reason.message}")

    for started in client.apply(manifests).operations:
        if error := client.wait(started).error:
            sys.exit(error.message)

    for machine in client.machines.list(machine_set="etcd"):
        print(f"{machine.name} is {machine.status.phase} on {machine.node}")
