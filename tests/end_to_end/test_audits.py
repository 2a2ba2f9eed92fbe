"""Audits, which keep the records and the fleet the same."""

import sqlite3
from contextlib import closing

from support.manifests import PXE, WHOLE, machine_set
from support.waiting import wait_for


def test_drift_is_restored_a_bounded_number_of_times_and_is_then_a_fault(api, simulate):
    fleet = simulate(1)
    bmc = fleet.bmcs["r1-n1"]
    api.run(*fleet.manifests(), WHOLE, machine_set(boot=PXE))

    for _ in range(4):
        bmc.power = "Off"
        api.audit("power")
        api.come_to_rest()

    assert (bmc.boots, bmc.power) == (["Pxe", "Hdd", "Hdd", "Hdd"], "Off")
    restoring = [event["data"]["restoring"] for event in api.events("node.power.drifted")]
    assert restoring == [True, True, True, False]
    assert api.status("nodes", "r1-n1")["fault"]["code"] == "power_drift"

    bmc.power = "On"
    api.audit("power")
    assert api.status("nodes", "r1-n1")["fault"] is None


def test_a_start_that_was_lost_on_its_way_is_made_up_for_once_it_has_timed_out(impatient, simulate):
    api, fleet = impatient.api, simulate(1)
    bmc = fleet.bmcs["r1-n1"]
    api.apply(*fleet.manifests())
    api.come_to_rest()
    with fleet.hold("r1-n1", reset="On") as hold:
        start = api.power("r1-n1", "on")
        hold.wait()
        bmc.unreachable = True
        hold.drop()
        assert api.ended(start)["error"]["code"] == "bmc_unreachable"
    assert bmc.power == "Off"

    bmc.unreachable = False

    wait_for(lambda: api.audit("power") and bmc.power == "On", "an audit to start the server")


def test_a_node_in_maintenance_is_only_observed(api, simulate):
    fleet = simulate(1)
    credential, node = fleet.manifests()
    api.apply(credential, {**node, "maintenance": True})
    api.ended(api.power("r1-n1", "on"))
    fleet.bmcs["r1-n1"].power = "Off"

    api.audit("power")
    api.come_to_rest()

    assert api.status("nodes", "r1-n1")["power"]["observed"] == "off"
    assert (fleet.log.resets(), api.events("node.power.drifted")) == (["On"], [])


def test_an_audit_writes_only_what_changed(api, simulate):
    fleet = simulate(5)
    api.apply(*fleet.manifests())
    assert api.audit("power") == {"read": 5, "failed": 0, "changed": 5}
    fleet.bmcs["r1-n2"].power = "On"

    assert [api.audit("power")["changed"] for _ in range(2)] == [1, 0]
    assert [event["subject"] for event in api.events("node.power.changed")] == ["r1-n2"]


def test_a_dead_bmc_delays_no_other(api, simulate):
    fleet = simulate(3)
    api.apply(*fleet.manifests())

    with fleet.hold("r1-n1", method="GET") as silence:
        audit = api.post("audits/power")
        silence.wait()
        wait_for(lambda: api.status("nodes", "r1-n3")["power"]["observed"], "the other reading")
        assert api.get(f"operations/{audit['id']}")["state"] == "running"


def test_a_reading_taken_before_a_newer_command_is_discarded(api, simulate):
    fleet = simulate(1)
    api.apply(*fleet.manifests())
    api.audit("power")

    with fleet.hold(
        method="GET", path=fleet.bmcs["r1-n1"].address.split("/", 3)[3], after=True
    ) as old:
        audit = api.post("audits/power")
        old.wait()
        assert api.ended(api.power("r1-n1", "on"))["state"] == "succeeded"
    api.ended(audit)

    assert api.status("nodes", "r1-n1")["power"]["observed"] == "on"
    assert api.events("node.power.drifted") == []


def test_a_faulty_node_gets_no_machine_until_its_bmc_recovers(api, simulate):
    fleet = simulate(1)
    fleet.bmcs["r1-n1"].unreachable = True
    api.apply(*fleet.manifests(), WHOLE)
    api.audit("power")
    api.audit("power")

    assert len(api.events("node.fault")) == 1
    assert api.place(machine_set())["result"]["reason"]["rejected"] == {"fault": 1}

    fleet.bmcs["r1-n1"].unreachable = False
    api.audit("power")
    api.settled("db")


def test_a_machine_that_never_started_goes_elsewhere_and_its_node_is_kept_until_off(api, simulate):
    fleet = simulate(2)
    broken = fleet.bmcs["r1-n1"]
    with fleet.hold(reset="On", after=True) as reply:
        api.place(*fleet.manifests(), WHOLE, machine_set())
        assert reply.wait() == "r1-n1"
        broken.unreachable = True
        reply.drop()
    assert api.wait_for_event("machine.failed")["data"]["error"]["code"] == "bmc_unreachable"

    api.audit("placement")

    api.settled("db")
    assert api.nodes_of("db") == {"db-0": "r1-n2"}
    assert api.place(machine_set("next"))["state"] == "failed"
    api.come_to_rest()
    assert broken.power == "On"

    broken.unreachable = False
    api.audit("power")
    api.audit("placement")
    api.settled("next")
    assert [change.after for change in fleet.log.transitions("r1-n1")] == ["On", "Off", "On"]


def test_a_server_that_will_not_start_is_not_offered_again(api, simulate):
    fleet = simulate(1)
    fleet.bmcs["r1-n1"].fails_to_start = True
    api.place(*fleet.manifests(), WHOLE, machine_set())
    api.wait_for_event("machine.failed")

    for name in ("placement", "power", "placement"):
        api.audit(name)
        api.come_to_rest()

    status = api.status("nodes", "r1-n1")
    assert (status["fault"]["code"], status["machines"]) == ("start_failed", [])
    fleet.bmcs["r1-n1"].fails_to_start = False
    api.ended(api.power("r1-n1", "on"))
    assert api.status("nodes", "r1-n1")["fault"] is None


def test_scheduled_audits_can_record_drift_without_restoring_it(own_site, simulate):
    api = own_site(power_audit_seconds=0.5, power_drift="record").api
    fleet = simulate(1)
    api.run(*fleet.manifests(), WHOLE, machine_set())

    fleet.bmcs["r1-n1"].power = "Off"

    assert api.wait_for_event("node.power.drifted")["data"]["restoring"] is False
    reads = len(fleet.log.requests())
    wait_for(lambda: len(fleet.log.requests()) >= reads + 2, "two more audits")
    assert (fleet.log.resets(), len(api.events("node.power.drifted"))) == (["On"], 1)


def test_housekeeping_forgets_old_operations_and_events_but_never_reuses_a_number(own_site):
    api = own_site(retention_days=1e-7).api
    old = api.place(WHOLE, machine_set(replicas=0))
    last = api.events()[-1]["sequence"]

    def forgotten():
        api.audit("housekeeping")
        return api.events()[0]["sequence"] > last

    wait_for(forgotten, "the old events to go")
    assert api.refused("GET", f"operations/{old['id']}")["status"] == 404


def test_a_boot_that_fails_everywhere_is_given_up_until_the_set_is_applied_again(api, simulate):
    fleet = simulate(5)
    for bmc in fleet.bmcs.values():
        bmc.read_only = True
    api.place(*fleet.manifests(), WHOLE, machine_set(boot=PXE))

    for _ in range(5):
        api.come_to_rest()
        api.audit("placement")

    assert (len(api.events("machine.failed")), api.status("machines", "db-0")["phase"]) == (
        3,
        "failed",
    )
    for bmc in fleet.bmcs.values():
        bmc.read_only = False
    api.place(machine_set(boot=PXE))
    api.audit("placement")
    api.settled("db")


def test_housekeeping_revives_stuck_operations_and_orphaned_claims(own_site, simulate):
    site, fleet = own_site(), simulate(2)
    api = site.api
    api.run(*fleet.manifests(), WHOLE, machine_set())
    stuck = api.ended(api.power("r1-n2", "off"))
    api.come_to_rest()
    # Damage that no step of ours leaves: an operation that nothing will wake, and a claim that
    # no operation is starting.
    with (
        closing(sqlite3.connect(site.settings["data_dir"] / "rackspread.db")) as database,
        database,
    ):
        reopen = "UPDATE operations SET state = 'running', finished_at = NULL WHERE id = ?"
        database.execute(reopen, [stuck["id"]])
        database.execute("UPDATE claims SET state = 'starting'")

    found = api.audit("housekeeping")

    assert (found["stuck_operations"], found["orphaned_claims"]) == (1, 1)
    assert api.ended(stuck)["state"] == "succeeded"
    api.settled("db")
    assert fleet.log.resets() == ["On"]
