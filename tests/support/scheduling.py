"""Small clusters for scheduler tests."""

from collections import Counter
from dataclasses import replace

from rackspread.models.manifests import AffinityGroup, Flavor, MachineSet, Node, NodeGroup
from rackspread.models.placement import ClaimFacts, MachineFacts, NodeFacts, NodeGroupFacts
from rackspread.scheduler.checker import check
from rackspread.scheduler.planner import decide, new_machines
from rackspread.scheduler.snapshot import Snapshot

WHOLE = Flavor(name="whole")
SLICE = Flavor(name="slice", resources={"cpu": 1}, exclusive=False)


def node(name, cpu=1, *, manifest=None, **labels):
    return Node(name=name, labels=labels, **{"resources": {"cpu": cpu}, **(manifest or {})})


def racks(cpu=1, **sizes):
    """`racks(a=2, b=1)` is a1 and a2 in rack a, and b1 in rack b."""
    return [
        node(f"{rack}{number}", cpu, rack=rack)
        for rack, size in sizes.items()
        for number in range(1, size + 1)
    ]


def spares(cpu=1, **sizes):
    """As `racks`, but spare."""
    return [each.model_copy(update={"spare": True}) for each in racks(cpu, **sizes)]


def node_group(name="pool", max_size=100, **fields):
    facts = {key: fields.pop(key) for key in list(fields) if key not in NodeGroup.model_fields}
    return NodeGroupFacts(NodeGroup(name=name, max_size=max_size, **fields), **facts)


def apart(key="rack", name="apart", **fields):
    return AffinityGroup(name=name, policy="anti-affinity", topology_key=key, **fields)


def together(key="rack", name="together", **fields):
    return AffinityGroup(name=name, policy="affinity", topology_key=key, **fields)


def machine_set(replicas=1, name="db", flavor="whole", groups=(), spread=(), **fields):
    spreads = [{"topology_key": each} if isinstance(each, str) else each for each in spread]
    return MachineSet(
        name=name,
        replicas=replicas,
        flavor=flavor,
        affinity_groups=list(groups),
        spread=spreads,
        **fields,
    )


class Cluster(Snapshot):
    """A snapshot that commits its own decisions, each checked first, as the store would."""

    def __init__(self, nodes=(), *manifests, **options):
        super().__init__("default", **options)
        self.put_nodes(each if isinstance(each, NodeFacts) else NodeFacts(each) for each in nodes)
        for manifest in (WHOLE, SLICE, *manifests):
            if isinstance(manifest, NodeGroupFacts):
                self.put_node_groups([manifest])
            else:
                self.put(manifest)

    def settle(self, wanted, **options):
        self.put(wanted)
        decision = decide(self, wanted.name, **options)
        assert check(self, decision) == []
        self.apply(decision)
        return decision.plan

    def scale(self, replicas, name="db", **options):
        return self.settle(self.sets[name].model_copy(update={"replicas": replicas}), **options)

    def seat(self, wanted, *nodes):
        """Put machines of a set on `nodes`, whatever its rules say."""
        self.put(wanted)
        demand = self.demand(wanted.flavor)
        for machine, name in zip(new_machines(self, wanted.name, len(nodes)), nodes, strict=True):
            claim = ClaimFacts(name, demand.resources, demand.exclusive)
            self.put_machines([MachineFacts(machine.name, wanted.name, (claim,))])

    def occupy(self, *nodes):
        self.seat(machine_set(len(nodes), name="other"), *nodes)

    def begin_moves(self, moves):
        """Each machine claims its new node, and may still return to the old one."""
        self.apply_moves(moves)
        for name in moves:
            old, new = self.machines[name].claims
            self.edit_machine(name, claims=(replace(old, returnable=True), new))

    def stop_old_copies(self, names):
        """Each move can still be rolled back, if its old server does not stop."""
        for name in names:
            old, new = self.machines[name].claims
            self.edit_machine(name, claims=(replace(old, stopping=True), new))

    def complete_moves(self, names):
        for name in names:
            self.edit_machine(name, claims=self.machines[name].claims[1:])

    def roll_back(self, name):
        old = self.machines[name].claims[0]
        self.edit_machine(
            name, claims=(replace(old, leaving=False, returnable=False, stopping=False),)
        )

    def edit_machine(self, name, **changes):
        self.put_machines([replace(self.machines[name], **changes)])

    def edit_node(self, name, **changes):
        facts = self.node(name)
        fields = {key: changes.pop(key) for key in list(changes) if key in Node.model_fields}
        self.put_nodes(
            [replace(facts, manifest=facts.manifest.model_copy(update=fields), **changes)]
        )

    def by(self, key, name="db"):
        homes = (machine.node for machine in self.replicas_of(name) if machine.node)
        return dict(Counter(self.node(home).manifest.labels[key] for home in homes))
