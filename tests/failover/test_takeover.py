"""Work that was accepted finishes, whichever worker dies, freezes or stops."""

import pytest

from failover.harness import FailingSite, Fleet, Outsider, endings, port_of, recorded, through, trap
from support.manifests import PXE, machine_set
from support.proxy import TcpProxy
from support.waiting import wait_for

pytestmark = [pytest.mark.integration, pytest.mark.xdist_group("takeover")]


@pytest.fixture(scope="module")
def shared(tmp_path_factory, postgres, rabbitmq):
    urls = {"database_url": postgres.create_database(), "broker_url": rabbitmq.create_vhost()}
    with FailingSite(tmp_path_factory.mktemp("takeover"), **urls) as site, Fleet.of(site, 40) as f:
        yield site, f


@pytest.fixture
def site(shared):
    site, _ = shared
    site.restore()
    logged = {process: len(process.output) for process in site.processes}
    yield site
    output = "".join(process.output[logged.get(process, 0) :] for process in site.processes)
    print(output)
    assert "Traceback" not in output


@pytest.fixture
def fleet(shared):
    return shared[1]


def kill(site, worker):
    worker.kill()
    site.replace_the_dead()


def assert_taken_over(api, operation, victim):
    ended = api.ended(operation)
    assert (ended["state"], ended["error"]) == ("succeeded", None)
    assert ended["worker"] != victim.name
    assert ended["attempts"] == 2
    (takeover,) = api.events("lease.taken_over", operation=ended["id"])
    assert takeover["data"]["previous_holder"] == victim.name
    assert endings(api.events())[ended["id"]] == 1


@pytest.mark.parametrize("obeyed", [False, True], ids=["request lost", "reply lost"])
def test_power_on_is_finished_after_kill(site, api, fleet, obeyed):
    node = fleet.node()
    with fleet.hold(node, reset="On", after=obeyed) as hold:
        operation = api.power(node, "on")
        hold.wait()
        kill(site, victim := site.worker_on(operation))
        hold.drop()

    assert_taken_over(api, operation, victim)
    assert fleet.log.resets(node) == ["On"]
    assert fleet.bmcs[node].power == "On"


@pytest.mark.parametrize(
    ("reset", "obeyed"), [("ForceOff", False), ("ForceOff", True), ("On", False), ("On", True)]
)
def test_reboot_cycles_once_wherever_its_worker_is_killed(site, api, fleet, reset, obeyed):
    node = fleet.node("On")
    before = len(fleet.changes(node))
    with fleet.hold(node, reset=reset, after=obeyed) as hold:
        operation = api.power(node, "reboot")
        hold.wait()
        kill(site, victim := site.worker_on(operation))
        hold.drop()

    assert_taken_over(api, operation, victim)
    assert fleet.log.resets(node) == ["ForceOff", "On"]
    assert fleet.changes(node, before) == ["Off", "On"]


def test_placement_killed_inside_its_commit_claims_and_boots_once(site, api, fleet, tmp_path):
    nodes, gate = fleet.nodes(3), tmp_path / "gate"
    wanted = machine_set("killed", 3, policy="killed", selector={"node": nodes}, boot=PXE)
    operation = api.apply(trap("killed", gate=str(gate)), wanted)["operations"][-1]
    wait_for(gate.exists, "the planner to begin")
    with site.cluster_locked():
        gate.unlink()
        wait_for(site.sessions_waiting_for_the_cluster, "the planner to reach its commit")
        kill(site, victim := site.worker_on(operation))

    assert_taken_over(api, operation, victim)
    api.settled("killed")
    placed = [e["data"] for e in api.events("machine.placed") if e["operation"] == operation]
    assert sorted(each["node"] for each in placed) == sorted(nodes)
    assert [list(fleet.bmcs[node].boots) for node in nodes] == [["Pxe"]] * 3


def test_cancel_outlives_the_worker_that_was_to_heed_it(site, api, fleet):
    node = fleet.node()
    with fleet.hold(node, reset="On") as hold:
        operation = api.power(node, "on")
        hold.wait()
        api.post(f"operations/{operation['id']}/cancel")
        kill(site, site.worker_on(operation))
        hold.drop()

    ended = api.ended(operation)
    assert (ended["state"], ended["error"]["code"]) == ("cancelled", "cancelled")
    assert fleet.log.resets(node) == []


def set_maintenance(api, node):
    api.apply({**api.get(f"nodes/{node}"), "maintenance": True})


def thaw_until_it_gives_up(worker, node):
    logged = len(worker.output)
    worker.thaw()

    def gave_up():
        lines = worker.output[logged:].splitlines()
        return any("gave up an attempt" in line and node in line for line in lines)

    wait_for(gave_up, "the stale worker to give up")


def assert_stays_off(api, fleet, node):
    api.audit("power")
    power = api.status("nodes", node)["power"]
    assert (power["wanted"], power["observed"], fleet.bmcs[node].power) == ("off", "off", "Off")


@pytest.mark.parametrize("maintenance", [False, True], ids=["in service", "in maintenance"])
def test_worker_that_wakes_late_cannot_store_its_outcome(site, api, fleet, maintenance):
    """It wakes with the news that its server is on, while another holds the node's lease."""
    node = fleet.node()
    if maintenance:
        set_maintenance(api, node)
    with fleet.hold(node, reset="On", after=True) as request:
        older = api.power(node, "on")
        request.wait()
        reading = fleet.hold(node, method="GET", after=True)
    with reading:
        reading.wait()
        (stale := site.worker_on(older)).freeze()
    newer = api.power(node, "off")
    assert api.ended(newer)["state"] == "succeeded"

    with fleet.hold(node, path="Processors") as hold:
        inspection = api.post(f"nodes/{node}/inspect")
        hold.wait()
        thaw_until_it_gives_up(stale, node)

    assert api.ended(inspection)["attempts"] == 1
    assert_taken_over(api, older, stale)
    assert_stays_off(api, fleet, node)
    assert fleet.log.resets(node) == ["On", "ForceOff"]


def test_worker_that_wakes_late_sends_no_request(site, api, fleet):
    """It froze after storing its intent, with its power-on still to be sent."""
    node = fleet.node()
    with fleet.hold(node, method="PATCH", after=True) as hold:
        api.place(machine_set("late", selector={"node": node}, boot=PXE))
        hold.wait()
        (start,) = api.list("operations", type="start", target=node)
        (stale := site.worker_on(start)).freeze()
    assert api.ended(api.power(node, "off", force=True))["state"] == "succeeded"
    written = fleet.log.writes(node)

    thaw_until_it_gives_up(stale, node)

    assert_taken_over(api, start, stale)
    assert_stays_off(api, fleet, node)
    assert fleet.log.writes(node) == written
    assert fleet.log.resets(node) == ["On", "ForceOff"]


def test_worker_frozen_inside_a_transaction_loses_its_locks_and_its_write(site, api, fleet):
    node = fleet.node()
    with fleet.hold(node, reset="On", after=True) as hold:
        older = api.power(node, "on")
        hold.wait()
        with site.cluster_locked():
            hold.release()
            wait_for(site.sessions_waiting_for_the_cluster, "the worker to begin its last write")
            (stale := site.worker_on(older)).freeze()
    assert api.ended(api.power(node, "off"))["state"] == "succeeded"

    thaw_until_it_gives_up(stale, node)

    assert_taken_over(api, older, stale)
    assert_stays_off(api, fleet, node)
    assert fleet.log.resets(node) == ["On", "ForceOff"]


def test_frozen_worker_keeps_no_place_in_the_queue_for_a_lock(site, api, fleet):
    """Else each of its waiting transactions would stall the cluster in turn."""
    node = fleet.node()
    with fleet.hold(node, reset="On", after=True) as hold:
        operation = api.power(node, "on")
        hold.wait()
        with site.cluster_locked():
            hold.release()
            wait_for(site.sessions_waiting_for_the_cluster, "the worker to begin its last write")
            (frozen := site.worker_on(operation)).freeze()
            api.wait_for_event("lease.taken_over", operation=operation["id"])
            frozen.thaw()

    assert api.ended(operation)["state"] == "succeeded"
    assert fleet.log.resets(node) == ["On"]


def test_stale_request_that_lands_late_is_reported_and_undone(site, api, fleet):
    node = fleet.node()
    with fleet.hold(node, reset="On") as hold:
        older = api.power(node, "on")
        hold.wait()
        (stale := site.worker_on(older)).freeze()
        assert api.ended(api.power(node, "off"))["state"] == "succeeded"
    wait_for(lambda: fleet.bmcs[node].power == "On", "the stale request to land")

    stale.thaw()

    report = api.wait_for_event("node.power.stale_request", subject=node)
    assert (report["data"]["worker"], report["operation"]) == (stale.name, older["id"])
    wait_for(lambda: fleet.bmcs[node].power == "Off", "the newer command to be restored")
    assert fleet.log.resets(node) == ["On", "ForceOff", "On", "ForceOff"]
    assert api.status("nodes", node)["power"]["wanted"] == "off"


def test_worker_cut_off_from_the_database_stops_acting(site, api, fleet):
    node, others = fleet.node(), fleet.nodes(4)
    with TcpProxy(port_of(site.database_url)) as link:
        for worker in site.living:
            worker.terminate()
        cut_off = site.start_worker(database_url=through(link, site.database_url))
        # The boot override follows with no transaction between, so only the clock can stop it.
        with fleet.hold(node, path="InsertMedia", after=True) as hold:
            boot = {"image": "https://images.example.com/a.iso"}
            api.place(machine_set("cut", selector={"node": node}, boot=boot))
            hold.wait()
            link.cut()
            # Nobody is there yet to take over: the worker stops by its own clock.
            expiry = "SELECT expires_at - date_part('epoch', now()) FROM leases WHERE key = %s"
            wait_for(lambda: site.sql(expiry, f"node/{node}")[0][0] < 0.2, "the lease to end")
        cut_off.wait_for_output("was not renewed in time")
        assert [write.method for write in fleet.log.writes(node)] == ["POST"]

        # It is the only consumer, so each of these passes through its hands.
        with Outsider(site.broker_url) as outsider:
            sent = [outsider.power(other, "on") for other in others]
        site.start_worker()
        api.settled("cut")
        assert [recorded(api, each)["state"] for each in sent] == ["succeeded"] * 4
        assert [fleet.log.resets(each) for each in (node, *others)] == [["On"]] * 5
        assert {endings(api.events())[each] for each in sent} == {1}

        link.mend()
        next(worker for worker in site.living if worker is not cut_off).terminate()
        assert api.ended(api.power(others[0], "off"))["worker"] == cut_off.name
        cut_off.terminate()


def assert_handed_back(api, operation, stopped):
    ended = api.ended(operation)
    assert (ended["state"], ended["attempts"]) == ("succeeded", 1)
    assert ended["worker"] != stopped.name
    assert not api.events("lease.taken_over", operation=ended["id"])


def test_sigterm_hands_work_back_and_logs_out(site, api, fleet):
    node = fleet.node()
    with fleet.hold(node, reset="On") as hold:
        operation = api.power(node, "on")
        hold.wait()
        (its_session,) = fleet.bmcs[node].sessions
        stopped = site.worker_on(operation)
        assert stopped.terminate() == 0
        assert_handed_back(api, operation, stopped)
        hold.drop()

    assert its_session not in fleet.bmcs[node].sessions
    assert fleet.log.resets(node) == ["On"]


def test_sigterm_hands_back_a_step_that_cannot_be_interrupted(site, api, fleet, tmp_path):
    node, gate = fleet.node(), tmp_path / "gate"
    wanted = machine_set("slow", policy="slow", selector={"node": node})
    operation = api.apply(trap("slow", gate=str(gate)), wanted)["operations"][-1]
    wait_for(gate.exists, "the planner to begin")
    (stopped := site.worker_on(operation)).popen.terminate()

    assert_handed_back(api, operation, stopped)
    gate.unlink()
    assert stopped.popen.wait(60) == 0
    assert len(api.events("machine.placed", subject="slow-0")) == 1
