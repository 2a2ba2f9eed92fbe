"""A site with a boot listener, and simulated servers enrolled in it."""

import httpx
import pytest

from support.booting import Host
from support.manifests import WHOLE
from support.site import Site, lend
from support.waiting import LOOPBACK, free_port


def _boot_site(folder, **urls):
    (files := folder / "files").mkdir()
    settings = {"lease_seconds": 2, "remediate_after_seconds": 0}
    return Site(folder, boot_port=free_port(), boot_files=files, **settings, **urls)


@pytest.fixture(scope="session")
def _embedded_boot_site(tmp_path_factory):
    with _boot_site(tmp_path_factory.mktemp("boot")) as site:
        yield site


@pytest.fixture(scope="session")
def _distributed_boot_site(tmp_path_factory, postgres, rabbitmq):
    urls = {"database_url": postgres.create_database(), "broker_url": rabbitmq.create_vhost()}
    with _boot_site(tmp_path_factory.mktemp("boot"), workers=1, **urls) as site:
        yield site


@pytest.fixture
def embedded(_embedded_boot_site):
    yield from lend(_embedded_boot_site)


@pytest.fixture
def distributed(_distributed_boot_site):
    yield from lend(_distributed_boot_site)


@pytest.fixture
def listener(site):
    url = f"http://{LOOPBACK}:{site.settings['boot_port']}"
    with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
        yield client


@pytest.fixture
def simulator(api, simulate):
    simulator = simulate(3)
    api.apply(*simulator.manifests(), WHOLE)
    return simulator


@pytest.fixture
def hosts(simulator, listener):
    """By name of node."""
    return {name: Host(listener, bmc) for name, bmc in simulator.bmcs.items()}
