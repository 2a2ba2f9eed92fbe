"""Servers and sites. Each test process starts its own, and uses none that the machine runs."""

from contextlib import ExitStack
from itertools import count

import pytest

from rackspread.simulator.service import Simulator
from support.servers import Postgres, RabbitMQ
from support.site import Site, lend


def pytest_configure(config):
    config.addinivalue_line("markers", "integration: is slow, so `make integration` runs it")


@pytest.fixture(scope="session")
def postgres(tmp_path_factory):
    with Postgres(tmp_path_factory.mktemp("postgres")) as server:
        yield server


@pytest.fixture(scope="session")
def rabbitmq(tmp_path_factory):
    with RabbitMQ(tmp_path_factory.mktemp("rabbitmq")) as server:
        yield server


@pytest.fixture(scope="session")
def _embedded_site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("embedded")) as site:
        yield site


@pytest.fixture(scope="session")
def _distributed_site(tmp_path_factory, postgres, rabbitmq):
    urls = {"database_url": postgres.create_database(), "broker_url": rabbitmq.create_vhost()}
    with Site(tmp_path_factory.mktemp("distributed"), **urls) as site:
        yield site


@pytest.fixture
def embedded(_embedded_site):
    """One process: SQLite, and a Celery worker on the memory transport."""
    yield from lend(_embedded_site)


@pytest.fixture
def distributed(_distributed_site):
    """PostgreSQL, RabbitMQ, an API process and two worker processes."""
    yield from lend(_distributed_site)


@pytest.fixture(params=["embedded", pytest.param("distributed", marks=pytest.mark.integration)])
def site(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def api(site):
    return site.api


@pytest.fixture
def own_site(request, tmp_path):
    """Starts a site for this test alone, for other settings or for breaking it."""
    numbers = count()
    sites = []
    with ExitStack() as stack:

        def start(*, distributed=False, **options):
            if distributed and "database_url" not in options:
                options["database_url"] = request.getfixturevalue("postgres").create_database()
            if distributed and "broker_url" not in options:
                options["broker_url"] = request.getfixturevalue("rabbitmq").create_vhost()
            sites.append(Site(tmp_path / f"site{next(numbers)}", **options))
            return stack.enter_context(sites[-1])

        yield start
    for each in sites:
        print(each.output)


@pytest.fixture
def simulate():
    """Starts simulated BMCs: `simulate(8, power_delay_seconds=1)`."""
    with ExitStack() as stack:
        yield lambda nodes, **options: stack.enter_context(Simulator(nodes, **options))


@pytest.fixture(scope="session")
def _impatient_site(tmp_path_factory):
    settings = {"power_timeout_seconds": 1, "remediate_after_seconds": 0, "max_attempts": 2}
    with Site(tmp_path_factory.mktemp("impatient"), **settings) as site:
        yield site


@pytest.fixture
def impatient(_impatient_site):
    """Embedded. It gives a server one second to switch, and remediates with no delay."""
    yield from lend(_impatient_site)
