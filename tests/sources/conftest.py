import uuid
from contextlib import ExitStack, closing

import pytest

from support.api import Api


@pytest.fixture
def as_role(site):
    """Gives the API as a new token of a role sees it."""
    with ExitStack() as stack:

        def connect(role):
            token = site.api.post("tokens", {"name": str(uuid.uuid4()), "role": role})["token"]
            return stack.enter_context(closing(Api(site.url, token)))

        yield connect
