"""No order of requests, faults, readings, maintenance and time breaks a safety rule.

`SAFETY_EXAMPLES=2000` makes a long run, and `SAFETY_SEED=500` a different one. A failure shows the
shortest sequence that Hypothesis found, which can be pasted in below as a test of its own.
"""

import os
from collections import defaultdict

import pytest
from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from lifecycle import safety_rules as rules
from lifecycle.hardware import BMCS, HOSTS
from lifecycle.ledger import Ledger
from lifecycle.rig import NODES, SET
from support.manifests import PXE, machine_set, rack_of

# After ten examples, Hypothesis spends most of its time on near copies of earlier ones.
EXAMPLES_PER_SEED = 10
FIRST_SEED = int(os.environ.get("SAFETY_SEED", 1))
SEEDS = range(
    FIRST_SEED, FIRST_SEED + int(os.environ.get("SAFETY_EXAMPLES", 30)) // EXAMPLES_PER_SEED
)

RULES = (
    rules.StopsDieWithTheirOperation,
    rules.NotKnowingIsNoVerdict,
    rules.ChecksAreMadeWhenActing,
    rules.OneCopyStaysRunning,
    rules.StartsAreWanted,
    rules.GuardsBindAsStored,
    rules.RequestsComposeInOrder,
    rules.MaintenanceIsLeftAlone,
    rules.PauseHaltsAutomation,
)
CD = {"device": "cd"}
SOMEBODYS = NODES[-2:]
"""These are running from the start, for adoption."""

# Most draws are of the same few servers, since it takes several events on one to break a rule.
machines = st.sampled_from(["db-0", "db-0", "db-0", "db-1", "db-1", "db-2", "db-3"])
servers = st.sampled_from([*["db-0"] * 6, "db-1", "db-1", "db-2", "new", "new", *NODES[::2]])
"""A machine stands for the first node that it holds, and `new` for the node claimed last."""
seldom = st.sampled_from([False, False, False, True])
replicas = st.sampled_from([3, 2, 1, 4, 0])
actions = st.sampled_from(["off", "soft-off", "reboot", "soft-reboot", "on"])
thens = st.sampled_from(["wait", "work", "work", "1 turn", "2 turns", "3 turns", "audit", "audits"])
"""How far the workers get before the next event."""
MISHAPS = (
    *("maintenance", "silence", "missed reading", "button"),
    *("cancel", "protection", "pause", "outage"),
)
outages = st.sampled_from(["work", "work", "more-work"])
mishaps = st.none() | st.tuples(
    st.integers(0, 4),
    st.sampled_from([*MISHAPS, *MISHAPS[:2], *HOSTS[1:], *BMCS[2:]]),
    st.sampled_from(["its own", "its own", "its own", "new", "db-1"]),
)
"""What befalls which server, after so many turns on the request that was just made."""


class Lifecycle(RuleBasedStateMachine):
    def __init__(self, rig):
        super().__init__()
        rig.reset()
        rig.on_step = self._judge
        self.rig, self.ledger = rig, Ledger()
        self.judges = [each(rig, self.ledger) for each in RULES]
        self.broken = defaultdict(list)
        self.claimed = []
        self.file = None

    @initialize(
        adopted=st.booleans(),
        budget=st.sampled_from([1, 1, 2, None]),
        protected=seldom,
        hold=seldom,
        remediate=st.booleans(),
        drift=st.sampled_from(["restore", "restore", "record"]),
        host=st.sampled_from(HOSTS),
    )
    def deploy(
        self,
        adopted=False,
        budget=1,
        protected=False,
        hold=False,
        remediate=False,
        drift="restore",
        host="obeys",
    ):
        running = NODES[:3] if adopted else ()
        for name in (*running, *SOMEBODYS):
            self.rig.servers[name].switch("on")
        self.rig.work()
        self.file = machine_set(
            SET,
            0 if adopted else 3,
            boot=PXE,
            disruption=budget and {"max_unavailable": budget},
            protected=protected,
            release="hold" if hold else "reuse",
            remediate=remediate,
            power_drift=drift,
        )
        assert self.rig.apply(self.file)
        for name in running:
            self.rig.work()
            assert self.rig.post(f"machine-sets/{SET}/adopt", {"nodes": [name]})
        self.rig.work()
        assert [claim.state for claim in self.rig.view.claims.values()] == ["running"] * 3
        self.change_host("db-0", host)

    # Requests on the set

    @rule(then=thens)
    def apply_again(self, then="wait"):
        self._ask("apply", {"items": [self.file]}, then)

    @rule(
        count=st.none() | replicas, protected=st.booleans(), hold=seldom, force=seldom, then=thens
    )
    def apply(self, count=None, protected=False, hold=False, force=False, then="wait"):
        edited = {**self.file, "protected": protected, "release": "hold" if hold else "reuse"}
        edited |= {} if count is None else {"replicas": count}
        if self.rig.apply(edited, force=force):
            self.file = edited
        self._carry_on(then)

    @rule(count=replicas, force=seldom, then=thens)
    def scale(self, count, force=False, then="wait"):
        self._ask(f"machine-sets/{SET}/scale", {"replicas": count, "force": force}, then)

    @rule(machine=machines, force=seldom, then=thens)
    def remove(self, machine, force=False, then="wait"):
        self.rig.post(f"machines/{machine}", method="DELETE", force=force)
        self._carry_on(then)

    @rule(node=st.sampled_from([*SOMEBODYS, *SOMEBODYS, NODES[0]]), then=thens)
    def adopt(self, node, then="wait"):
        self._ask(f"machine-sets/{SET}/adopt", {"nodes": [node]}, then)

    @rule(action=st.sampled_from(["reboot", "reprovision"]), mishap=mishaps, then=thens)
    def roll_out(self, action, mishap=None, then="wait"):
        if action == "reprovision":
            edited = {**self.file, "boot": CD if self.file["boot"] == PXE else PXE}
            self.file = edited if self.rig.apply(edited) else self.file
        self._act_on("db-0", f"machine-sets/{SET}/rollout", {"action": action}, mishap, then)

    # Requests on servers

    @rule(server=servers, action=actions, force=seldom, fallback=seldom, mishap=mishaps, then=thens)
    def power(self, server, action, force=False, fallback=False, mishap=None, then="wait"):
        body = {"action": action, "force": force, "fallback": fallback}
        self._act_on(server, f"nodes/{self._node(server)}/power", body, mishap, then)

    @rule(action=actions, force=seldom, mishap=mishaps, then=thens)
    def power_all(self, action, force=False, mishap=None, then="wait"):
        body = {"nodes": sorted(self.rig.view.claims), "action": action, "force": force}
        self._act_on("db-0", "power", body, mishap, then)

    @rule(machine=machines, force=seldom, mishap=mishaps, then=thens)
    def move(self, machine, force=False, mishap=None, then="wait"):
        self._act_on(machine, f"machines/{machine}/move", {"force": force}, mishap, then)

    @rule(server=servers, by_rack=seldom, force=seldom, mishap=mishaps, then=thens)
    def drain(self, server, by_rack=False, force=False, mishap=None, then="wait"):
        choice = self._choice(server, by_rack)
        self._act_on(server, "drain", {**choice, "force": force}, mishap, then)

    @rule(server=servers)
    def undrain(self, server):
        self.rig.post("undrain", self._choice(server, by_rack=True))

    @rule(machine=machines, confirm_off=st.booleans(), force=seldom, mishap=mishaps, then=thens)
    def replace(self, machine, confirm_off=False, force=False, mishap=None, then="wait"):
        body = {"confirm_off": confirm_off, "force": force}
        self._act_on(machine, f"machines/{machine}/replace", body, mishap, then)

    @rule(machine=machines, force=seldom, mishap=mishaps, then=thens)
    def reprovision(self, machine, force=False, mishap=None, then="wait"):
        self._act_on(machine, f"machines/{machine}/reprovision", {"force": force}, mishap, then)

    @rule(which=st.integers(0, 3), then=thens)
    def cancel(self, which=0, then="wait"):
        asked = [each for each in self.rig.view.open.values() if not each.routine]
        if asked := sorted(asked, key=lambda each: each.number):
            chosen = asked[which % len(asked)]
            self.rig.note(f"cancelling {rules.named(chosen)}")
            self._ask(f"operations/{chosen.id}/cancel", None, then)

    @rule(server=servers, by_rack=seldom, then=thens)
    def begin_maintenance(self, server, by_rack=False, then="wait"):
        self._ask("maintenance", {**self._choice(server, by_rack), "enabled": True}, then)

    @rule(server=servers, by_rack=st.booleans(), then=thens)
    def end_maintenance(self, server, by_rack=False, then="wait"):
        self._ask("maintenance", {**self._choice(server, by_rack), "enabled": False}, then)

    @rule(server=servers, name=outages, shutdown=st.booleans(), mishap=mishaps, then=thens)
    def begin_outage(self, server, name="work", shutdown=True, mishap=None, then="wait"):
        body = {"name": name, "domains": {"node": self._node(server)}, "shutdown": shutdown}
        self._act_on(server, "outages", body, mishap, then)

    @rule(name=outages, then=thens)
    def end_outage(self, name="work", then="wait"):
        self.rig.post(f"outages/{name}", method="DELETE")
        self._carry_on(then)

    @rule(paused=st.booleans(), then=thens)
    def pause(self, paused=True, then="wait"):
        self._ask("pause" if paused else "resume", {}, then)

    # The hardware

    @rule(server=servers, then=thens)
    def press_power_button(self, server, then="wait"):
        chosen = self.rig.servers[self._node(server)]
        chosen.switch("off" if chosen.power == "on" else "on")
        self.rig.note(f"{chosen.name} is switched {chosen.power} by hand")
        self._carry_on(then)

    @rule(server=servers, host=st.sampled_from(HOSTS))
    def change_host(self, server, host):
        self.rig.servers[self._node(server)].host = host
        self.rig.note(f"host of {self._node(server)}: {host}")

    @rule(server=servers, bmc=st.sampled_from(BMCS), then=thens)
    def change_bmc(self, server, bmc, then="wait"):
        self.rig.servers[self._node(server)].bmc = bmc
        self.rig.note(f"BMC of {self._node(server)}: {bmc}")
        self._carry_on(then)

    @rule(server=servers)
    def miss_one_reading(self, server):
        node = self._node(server)
        self.change_bmc(node, "silent", "audit")
        self.change_bmc(node, "answers")

    # Workers and time

    @rule(which=st.integers(0, 4))
    def run_out_of_turn(self, which):
        if due := self.rig.due():
            self.rig.run(due[which % len(due)])

    @rule(name=st.sampled_from(["power", "placement"]), then=thens)
    def audit(self, name, then="work"):
        self._ask(f"audits/{name}", None, then)

    @rule(seconds=st.sampled_from([5, 40, 600]), then=thens)
    def pass_time(self, seconds, then="wait"):
        self.rig.advance(seconds)
        self._carry_on(then)

    # What must hold

    @invariant()
    def a_stop_lives_and_dies_with_its_operation(self):
        self._require(rules.StopsDieWithTheirOperation)

    @invariant()
    def not_knowing_is_not_a_verdict(self):
        self._require(rules.NotKnowingIsNoVerdict)

    @invariant()
    def checks_are_made_when_acting(self):
        self._require(rules.ChecksAreMadeWhenActing)

    @invariant()
    def two_copies_never_stay_running(self):
        self._require(rules.OneCopyStaysRunning)

    @invariant()
    def only_wanted_servers_are_started(self):
        self._require(rules.StartsAreWanted)

    @invariant()
    def a_guard_is_not_lifted_and_passed_in_one_change(self):
        self._require(rules.GuardsBindAsStored)

    @invariant()
    def requests_on_a_set_compose_in_order(self):
        self._require(rules.RequestsComposeInOrder)

    @invariant()
    def automation_leaves_maintenance_alone(self):
        self._require(rules.MaintenanceIsLeftAlone)

    @invariant()
    def a_pause_halts_automation(self):
        self._require(rules.PauseHaltsAutomation)

    def teardown(self):
        """Mend everything and let the work end, which brings out stale stops and second copies."""
        if self.file is None or self.broken:
            return
        rig = self.rig
        for server in rig.servers.values():
            server.host, server.bmc = "obeys", "answers"
        rig.note("all hardware works again")
        if self.ledger.paused:
            self.pause(False)
        for name in ("work", "more-work"):
            self.end_outage(name)
        self._come_to_rest()
        if held := sorted(rig.view.maintenance):
            assert rig.post("maintenance", {"nodes": held, "enabled": False})
            self._come_to_rest()
        self.require_all()

    def require_all(self):
        for each in RULES:
            self._require(each)

    def _come_to_rest(self):
        quiet = 0
        for _ in range(30):
            quiet = 0 if self.rig.view.open else quiet + 1
            if quiet > rules.AUDITS_TO_MEND:
                return
            self.rig.run_audits()
        left = [rules.named(each) for each in self.rig.view.open.values()]
        raise AssertionError("\n".join([f"{left} never ended", *self.rig.story]))

    def _judge(self, step):
        for judge in self.judges:
            self._report(judge, judge.judge(step))
        self.ledger.record(step)
        kept = [node for node in self.claimed if node in step.after.claims]
        self.claimed = kept + sorted(step.after.claims.keys() - kept)

    def _report(self, judge, findings):
        for finding in findings:
            self.broken[type(judge)].append(finding)
            self.rig.story.append(f"BROKEN: {finding}")

    def _require(self, kind):
        if findings := self.broken.get(kind):
            raise AssertionError("\n".join([f"{kind.__name__}: {findings[0]}", *self.rig.story]))

    def _ask(self, path, body, then):
        self.rig.post(path, body)
        self._carry_on(then)

    def _act_on(self, server, path, body, mishap, then):
        own = self._node(server)
        if self.rig.post(path, body) and mishap:
            turns, what, victim = mishap
            self._carry_on(f"{turns} turns")
            self._befall(own if victim == "its own" else self._node(victim), what)
        self._carry_on(then)

    def _befall(self, node, what):
        match what:
            case "maintenance":
                self.begin_maintenance(node)
            case "silence":
                self.change_bmc(node, "silent")
            case "missed reading":
                self.miss_one_reading(node)
            case "button":
                self.press_power_button(node)
            case "cancel":
                self.cancel()
            case "protection":
                self.apply(protected=True)
            case "pause":
                self.pause()
            case "outage":
                self.begin_outage(node)
            case _ if what in HOSTS:
                self.change_host(node, what)
            case _:
                self.change_bmc(node, what)

    def _carry_on(self, then):
        rig = self.rig
        if then in ("work", "audit", "audits"):
            rig.work()
            rig.run_audits({"work": 0, "audit": 1, "audits": 4}[then])
        elif then != "wait":
            for _ in range(int(then.split()[0])):
                self.run_out_of_turn(0)

    def _node(self, server):
        if server in NODES:
            return server
        claims = self.rig.view.claims
        if server == "new":
            return (self.claimed or NODES)[-1]
        return next((node for node in self.claimed if claims[node].machine == server), NODES[0])

    def _choice(self, server, by_rack):
        node = self._node(server)
        return {"selector": {"rack": rack_of(node)}} if by_rack else {"nodes": [node]}


@pytest.mark.timeout(600)  # Shrinking a failure may take five minutes.
@pytest.mark.parametrize("number", SEEDS)
def test_no_sequence_of_events_breaks_a_safety_rule(rig, number):
    run_state_machine_as_test(
        seed(number)(lambda: Lifecycle(rig)),
        settings=settings(
            max_examples=EXAMPLES_PER_SEED,
            stateful_step_count=20,
            database=None,
            deadline=None,
            report_multiple_bugs=False,
            suppress_health_check=list(HealthCheck),
        ),
    )


STORIES = {
    "an off that timed out is not carried out after a missed reading": lambda model: (
        model.deploy(host="ignores all"),
        model.power("db-0", "off", then="audits"),
        model.miss_one_reading("db-0"),
    ),
    "the end of maintenance does not stop a replaced server": lambda model: (
        model.deploy(),
        model.replace("db-0", confirm_off=True, then="work"),
    ),
    "a server that goes silent as it starts is not fenced": lambda model: (
        model.deploy(remediate=True, host="slow"),
        model.power("db-0", "reboot", then="work"),
        model.change_bmc("db-0", "silent once it accepts", then="audits"),
        model.audit("placement", then="audits"),
    ),
    "a machine in maintenance uses up the budget": lambda model: (
        model.deploy(),
        model.begin_maintenance("db-0"),
        model.power("db-1", "soft-off"),
    ),
    "stopping the old copy of a moving machine takes budget": lambda model: (
        model.deploy(budget=2),
        model.power("db-2", "off", then="work"),
        model.drain("db-1", then="2 turns"),
        model.power_all("off", then="wait"),
        model.miss_one_reading("db-0"),
    ),
    "a move notices that its set has become protected": lambda model: (
        model.deploy(),
        model.move("db-0", mishap=(1, "protection", "its own")),
    ),
    "maintenance during a move leaves one copy": lambda model: (
        model.deploy(),
        model.move("db-0", mishap=(3, "maintenance", "its own")),
    ),
    "one apply cannot drop protection and shrink": lambda model: (
        model.deploy(protected=True),
        model.apply(count=2, protected=False),
    ),
    "one apply cannot drop a hold and free a server unheld": lambda model: (
        model.deploy(hold=True),
        model.apply(count=2, hold=False),
    ),
    "applying the same file keeps adopted servers": lambda model: (
        model.deploy(adopted=True),
        model.apply_again(),
    ),
    "an adoption adds to a scale that has not run": lambda model: (
        model.deploy(),
        model.scale(1),
        model.adopt(SOMEBODYS[0]),
    ),
    "applying the same file does not undo a removal that has not run": lambda model: (
        model.deploy(),
        model.remove("db-1"),
        model.apply_again(),
    ),
    "a queued adoption does not add to the count of a later apply": lambda model: (
        model.deploy(),
        model.scale(1),
        model.adopt(SOMEBODYS[0]),
        model.apply_again(),
    ),
    "a silence that a power action has met uses up the budget": lambda model: (
        model.deploy(),
        model.change_bmc("db-0", "silent"),
        model.power("db-0", "on", then="work"),
        model.power("db-1", "off", then="work"),
    ),
    "a silence that a replacement has met uses up the budget": lambda model: (
        model.deploy(),
        model.change_bmc("db-0", "silent"),
        model.replace("db-0", then="work"),
        model.power("db-1", "off", then="work"),
    ),
    "a hold on a node outlasts that on its rack": lambda model: (
        model.deploy(),
        model.begin_maintenance("db-0"),
        model.begin_maintenance("db-0", by_rack=True),
        model.end_maintenance("db-0", by_rack=True),
    ),
    "time off in maintenance does not count toward remediation": lambda model: (
        model.deploy(remediate=True),
        model.begin_maintenance("db-0"),
        model.press_power_button("db-0", then="audits"),
        model.end_maintenance("db-0"),
        model.audit("placement"),
    ),
    "a server that is held for wiping is not started by a request from before": lambda model: (
        model.deploy(hold=True, host="slow"),
        model.remove("db-0", then="2 turns"),
        model.power_all("on"),
    ),
    "the end of an outage does not start the old copy of a moved machine": lambda model: (
        model.deploy(),
        model.begin_outage("db-0", then="work"),
        model.change_bmc("db-0", "silent"),
        model.move("db-0", then="audits"),
    ),
}
"""Short sequences that have broken a rule, kept so that no seed has to find them again."""


@pytest.mark.parametrize("story", STORIES)
def test_a_sequence_that_once_broke_a_rule_breaks_none(rig, story):
    model = Lifecycle(rig)
    STORIES[story](model)
    model.teardown()
    model.require_all()
