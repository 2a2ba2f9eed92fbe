"""A shared site for the tests that need a power time-out or a remediation."""

import pytest

from support.site import Site


@pytest.fixture(scope="session")
def _impatient_site(tmp_path_factory):
    settings = {"power_timeout_seconds": 1, "remediate_after_seconds": 0, "max_attempts": 2}
    with Site(tmp_path_factory.mktemp("impatient"), **settings) as site:
        yield site


@pytest.fixture
def impatient(_impatient_site):
    """Embedded. It gives a server one second to switch, and remediates with no delay."""
    logged = len(_impatient_site.output)
    yield _impatient_site
    _impatient_site.api.clear()
    output = _impatient_site.output[logged:]
    print(output)
    assert "Traceback" not in output
