"""The site that a chaos run breaks, and the fleet that it serves."""

import time
from contextlib import ExitStack, contextmanager

from failover.harness import FailingSite, Subscriber, through
from rackspread.simulator.service import Simulator
from support.manifests import PXE, SLICE, WHOLE, apart, machine_set
from support.planned_work import HookEndpoint
from support.proxy import TcpProxy

WORKERS = 3
NODES = 56
SLICES_PER_NODE = 4
POWER_DELAY_SECONDS = 0.3
BOOT_SECONDS = 0.7
REMEDIATE_AFTER_SECONDS = 2
LEGACY_NODES = ("r1-n1", "r2-n4", "r4-n3", "r6-n2", "r8-n1", "r9-n4", "r11-n3", "r13-n2")
"""The pool from which servers are adopted."""

GROUPS = {
    group["name"]: group
    for group in (
        apart("one-a-rack", max_per_domain=1),
        apart("two-a-rack", max_per_domain=2),
        apart("one-a-node", key="node", max_per_domain=1),
        apart("by-hand", key="zone", max_per_domain=1),
        apart("storage", key="node", max_per_domain=1),
    )
}
_SHAPES = {
    "db": {"affinity_groups": ["one-a-rack"], "boot": PXE},
    "etcd": {"affinity_groups": ["one-a-rack"], "take_running": True},
    "web": {"affinity_groups": ["two-a-rack"], "boot": PXE, "take_running": True},
    "batch": {"all_or_nothing": True},
    "ceph": {
        "affinity_groups": ["storage"],
        "spread": [{"topology_key": "zone"}],
        "take_running": True,
    },
    "cache": {"flavor": "slice", "affinity_groups": ["one-a-node"]},
    "proxy": {"flavor": "slice"},
    "quorum": {"disruption": {"max_unavailable": 1}, "remediate": True, "take_running": True},
    # Its drift is only recorded, so a server that is switched off by hand looks dead.
    "healing": {"remediate": True, "power_drift": "record", "take_running": True},
}
PLACED_SETS = {
    name: machine_set(name, selector={"pool": "work"}, **shape) for name, shape in _SHAPES.items()
}
ADOPTING_SETS = {
    "found": machine_set("found", 0, selector={"pool": "legacy"}),
    "listed": machine_set(
        "listed", 2, selector={"pool": "legacy"}, adopt={"listed-0": "r1-n1", "listed-1": "r2-n4"}
    ),
}
"""Their files are applied again and again, and never change."""
PATCHED_NODES = ("r15-n2", "r15-n3", "r15-n4", "r16-n1", "r16-n2")
PATCHED = machine_set(
    "patched",
    len(PATCHED_NODES),
    selector={"pool": "patched"},
    disruption={"max_unavailable": 2},
    ready={"path": "/healthz", "period_seconds": 0.25, "failures": 2},
    hooks=["drain"],
)
"""Its nodes get only the troubles of `planned_work`, so that its hosts can be judged exactly."""
SETS = PLACED_SETS | ADOPTING_SETS | {"patched": PATCHED}


class World:
    """Workers reach the broker by `broker_link`, and the first the database by `database_link`."""

    def __init__(self, directory, postgres, rabbitmq):
        self.postgres, self.rabbitmq = postgres, rabbitmq
        self._directory = directory
        self.freezes = []
        """When each freeze of a worker began and ended."""

    def __enter__(self):
        with ExitStack() as stack:
            self._start(stack.enter_context)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def start_worker(self, slot):
        url = self.site.database_url
        url = through(self.database_link, url) if slot == 0 else url
        self.workers[slot] = self.site.start_worker(wait=False, database_url=url)

    @contextmanager
    def frozen(self, worker):
        start = time.time()
        worker.freeze()
        yield
        self.freezes.append((start, time.time()))
        worker.thaw()

    def await_workers(self):
        for worker in self.workers.values():
            worker.wait_for_output("worker ready")

    def requests_in_flight(self):
        """A request may outlive its operation. Audits leave its node alone until it times out."""
        return self.site.sql("SELECT name FROM nodes WHERE in_flight_until > %s", time.time())

    def _start(self, enter):
        self.broker_url = self.rabbitmq.create_vhost()
        self.subscriber = Subscriber(self.broker_url)
        self.broker_link = enter(TcpProxy(self.rabbitmq.port))
        self.database_link = enter(TcpProxy(self.postgres.port))
        self.simulator = enter(
            Simulator(
                NODES + 1 + len(PATCHED_NODES),
                latency_seconds=0.05,
                power_delay_seconds=POWER_DELAY_SECONDS,
                hosts=True,
                boot_seconds=BOOT_SECONDS,
            )
        )
        self.hook = enter(HookEndpoint())
        site = FailingSite(
            self._directory,
            database_url=self.postgres.create_database(),
            broker_url=through(self.broker_link, self.broker_url),
            workers=0,
            reconcile_seconds=3,
            power_timeout_seconds=8,
            remediate_after_seconds=REMEDIATE_AFTER_SECONDS,
        )
        self.site, self.api = enter(site), site.api
        self.workers = {}
        for slot in range(WORKERS):
            self.start_worker(slot)
        self.await_workers()

        credential, *nodes = self.simulator.manifests()
        for node in nodes[:NODES]:
            node["labels"]["pool"] = "legacy" if node["name"] in LEGACY_NODES else "work"
        for node in nodes[NODES + 1 :]:
            node["labels"]["pool"] = "patched"
        self.labels = {node["name"]: {**node["labels"], "node": node["name"]} for node in nodes}
        *self.nodes, self.spare_node = list(self.labels)[: NODES + 1]
        drain = self.hook.manifest("drain", period_seconds=0.25, timeout_seconds=3)
        self.api.apply(credential, *nodes, drain, WHOLE, SLICE, *GROUPS.values())
        self.api.come_to_rest()
