"""One process on SQLite keeps the same promises."""

import pytest

from failover.harness import FailingSite, Fleet, endings
from support.manifests import PXE, machine_set, node

pytestmark = pytest.mark.xdist_group("embedded failover")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with FailingSite(tmp_path_factory.mktemp("embedded"), lease_seconds=1) as site:
        yield site


@pytest.fixture(scope="module")
def fleet(site):
    with Fleet.of(site, 4) as fleet:
        yield fleet


@pytest.mark.integration
def test_serve_killed_and_restarted_finishes_what_it_accepted(site, api, fleet):
    rebooted, placed = fleet.node("On"), fleet.nodes(2)
    with fleet.hold(rebooted, reset="ForceOff", after=True) as hold:
        running = api.power(rebooted, "reboot")["id"]
        hold.wait()
        queued = api.power(rebooted, "soft-off")["id"]
        wanted = machine_set("db", 2, selector={"node": placed}, boot=PXE)
        (just_accepted,) = api.apply(wanted)["operations"]
        site.server.kill()
    site.start_server()

    operations = (running, queued, just_accepted)
    assert [api.ended(each)["state"] for each in operations] == ["succeeded"] * 3
    api.settled("db")
    assert fleet.log.resets(rebooted) == ["ForceOff", "On", "GracefulShutdown"]
    assert [list(fleet.bmcs[each].boots) for each in placed] == [["Pxe"]] * 2
    assert [endings(api.events())[each] for each in operations] == [1, 1, 1]
    assert api.events("lease.taken_over", operation=running)


def test_long_apply_expires_no_lease(site, api, fleet):
    server = fleet.node()
    many = [node(f"n{number}", rack=f"r{number // 20}") for number in range(12_000)]
    with fleet.hold(server, reset="On", after=True) as hold:
        operation = api.power(server, "on")["id"]
        hold.wait()
        api.apply(*many)
        # By its end, the sweeper has had its turn at the write lock.
        api.audit("housekeeping")

    ended = api.ended(operation)
    assert (ended["state"], ended["attempts"]) == ("succeeded", 1)
    assert not api.events("lease.taken_over", operation=operation)
    assert fleet.log.resets(server) == ["On"]
