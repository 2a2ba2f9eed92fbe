"""The safety rules hold while no worker runs, and for the one that takes over."""

import pytest

from support.node_groups import powered
from support.scenarios import audit, maintenance, serving, wait_until_waiting
from support.site import Site


@pytest.fixture(scope="module")
def _site(tmp_path_factory, postgres, rabbitmq):
    urls = {"database_url": postgres.create_database(), "broker_url": rabbitmq.create_vhost()}
    settings = {"workers": 1, "lease_seconds": 2, "power_timeout_seconds": 60}
    with Site(tmp_path_factory.mktemp("one-worker"), **urls, **settings) as site:
        yield site


@pytest.fixture
def site(_site):
    """It has one worker, which the test may end."""
    yield _site
    if not _site.workers[-1].alive:
        _site.start_worker()
    _site.api.http.post("resume")
    _site.api.clear()
    print(_site.output)


@pytest.mark.integration
def test_a_scale_down_and_an_adoption_compose_in_the_order_accepted(site, simulate):
    api, fleet = site.api, simulate(4)
    serving(api, fleet, 3)
    [extra] = set(fleet.bmcs) - set(powered(fleet))
    fleet.bmcs[extra].power = "On"
    site.workers[-1].terminate()

    api.post("machine-sets/db/scale", {"replicas": 1})
    api.post("machine-sets/db/adopt", {"nodes": [extra]})
    site.start_worker()
    api.come_to_rest()

    assert api.get("machine-sets/db")["replicas"] == len(powered(fleet)) == 2
    assert sorted(api.nodes_of("db").values()) == powered(fleet)
    assert fleet.log.writes(extra) == []


@pytest.mark.integration
def test_a_new_worker_heeds_the_cancel_maintenance_and_pause_that_its_predecessor_missed(
    site, simulate
):
    api, fleet = site.api, simulate(3)
    spared, drained = serving(api, fleet, 2)
    with fleet.hold(reset="ForceOff") as off, fleet.hold(reset="On", after=True) as on:
        stop = api.power(spared.name, "off")
        off.wait()
        drain = api.post("drain", {"nodes": [drained.name]})
        new = on.wait()
        site.workers[-1].kill()
        off.drop()

    api.post(f"operations/{stop['id']}/cancel")
    maintenance(api, True, drained)
    api.post("pause")
    site.start_worker()

    assert api.ended(stop)["state"] == "cancelled"
    wait_until_waiting(api, "automation to be resumed")
    assert [write.node for write in fleet.log.writes()] == [new]

    api.post("resume")
    assert api.ended(drain)["state"] == "failed"
    maintenance(api, False, drained)
    audit(api, "power", "placement")
    assert powered(fleet) == sorted([spared.name, drained.name])
    assert {write.node for write in fleet.log.writes()} == {new}
