"""Times Nova's own `SchedulerManager._schedule`. Runs in Nova's environment: plan.py JOB ANSWER

The hosts are built beforehand. The database, RPC and the Placement service are left out, so a
deployment pays more than this.
"""

import json
import random
import sys
import time
import uuid
from pathlib import Path
from unittest import mock

import nova.conf
from nova import context, objects
from oslo_utils import timeutils

objects.register_all()

from nova.scheduler import host_manager, manager  # noqa: E402  (They need the objects.)

FILTERS = [
    "ComputeFilter",
    "ComputeCapabilitiesFilter",
    "AggregateInstanceExtraSpecsFilter",
    "ServerGroupAntiAffinityFilter",
]
EXTRA_SPECS = {"aggregate_instance_extra_specs:ssd": "true", "capabilities:hypervisor_type": "QEMU"}


def new_scheduler(filters):
    conf = nova.conf.CONF
    conf.set_override("enabled_filters", filters, "filter_scheduler")
    conf.set_override("track_instance_changes", False, "filter_scheduler")
    conf.set_override("service_down_time", 86_400)
    database_reads = dict.fromkeys(["refresh_cells_caches", "_init_aggregates"], mock.DEFAULT)
    scheduler = manager.SchedulerManager.__new__(manager.SchedulerManager)
    with mock.patch.multiple(host_manager.HostManager, **database_reads):
        scheduler.host_manager = host_manager.HostManager()
    return scheduler


def new_hosts(labels):
    """Each is partly used and in three aggregates. 80% have SSDs and 2% are disabled."""
    chance, aggregates, cell = random.Random(1), {}, str(uuid.uuid4())

    def aggregate(key, value):
        new = objects.Aggregate(id=len(aggregates), name=f"{key}-{value}", metadata={key: value})
        return aggregates.setdefault(new.name, new)

    for index, place in enumerate(labels):
        host = host_manager.HostState(f"n{index}", f"n{index}", cell)
        host.uuid = str(uuid.uuid4())
        host.vcpus_total, host.vcpus_used = 128, chance.randrange(64)
        host.total_usable_ram_mb, host.free_ram_mb = 524_288, chance.randrange(262_144, 524_288)
        host.total_usable_disk_gb, host.free_disk_mb = 4096, chance.randrange(2048, 4096) * 1024
        host.cpu_allocation_ratio = host.ram_allocation_ratio = host.disk_allocation_ratio = 1.0
        host.hypervisor_type, host.hypervisor_version = "QEMU", 8_002_000
        host.stats, host.metrics = {}, objects.MonitorMetricList(objects=[])
        host.aggregates = [
            aggregate("availability_zone", place["zone"]),
            aggregate("rack", place["rack"]),
            aggregate("ssd", "true" if chance.random() < 0.8 else "false"),
        ]
        host.service = {
            "disabled": chance.random() < 0.02,
            "forced_down": False,
            "last_seen_up": timeutils.utcnow(),
        }
        yield host


def new_request(extra_specs, policy):
    instance = str(uuid.uuid4())
    group = policy and objects.InstanceGroup(
        uuid=str(uuid.uuid4()), policy=policy, members=[instance], hosts=[]
    )
    return objects.RequestSpec(
        instance_uuid=instance,
        num_instances=1,
        flavor=objects.Flavor(
            vcpus=4, memory_mb=8192, root_gb=40, ephemeral_gb=0, swap=0, extra_specs=extra_specs
        ),
        image=objects.ImageMeta(properties=objects.ImageMetaProps()),
        instance_group=group,
        ignore_hosts=None,
        force_hosts=None,
        force_nodes=None,
        requested_destination=None,
        requested_resources=[],
        pci_requests=None,
        numa_topology=None,
        scheduler_hints={},
    )


def cpu_seconds(job, filters, extra_specs, policy):
    """For each plan but the first, which warms up."""
    scheduler, admin = new_scheduler(filters), context.get_admin_context()
    hosts = {host.host: host for host in new_hosts(job["hosts"])}
    scheduler._get_all_host_states = lambda *_: iter(hosts.values())
    samples = []
    for _ in range(1 + job["plans"]):
        request = new_request(extra_specs, policy)
        start = time.process_time()
        # With no allocation requests it filters, weighs and sorts, but claims nothing in Placement.
        selections = scheduler._schedule(admin, request, [request.instance_uuid], None, None)
        samples.append(time.process_time() - start)
        chosen = hosts[selections[0][0].service_host]
        has_ssd = any(each.name == "ssd-true" for each in chosen.aggregates)
        if chosen.service["disabled"] or (extra_specs and not has_ssd):
            sys.exit(f"Nova chose {chosen.host}, which does not suit the request")
    return samples[1:]


def main(job_file, answer_file):
    nova.conf.CONF([], project="nova", default_config_files=[], default_config_dirs=[])
    default_filters = nova.conf.CONF.filter_scheduler.enabled_filters
    job = json.loads(job_file.read_text())
    samples = {
        "constrained": cpu_seconds(job, FILTERS, EXTRA_SPECS, "anti-affinity"),
        "plain": cpu_seconds(job, default_filters, {}, None),
    }
    answer_file.write_text(json.dumps(samples))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
