import pytest

from support.planned_work import HookEndpoint


@pytest.fixture
def hook():
    with HookEndpoint() as endpoint:
        yield endpoint
