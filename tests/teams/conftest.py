import uuid

import pytest

from support.api import Api


@pytest.fixture
def token_of(site):
    """Gives the API as a new token of a team sees it."""
    issued = {}

    def issue(team, role="operator"):
        name = f"{team}-{uuid.uuid4()}"
        token = site.api.post("tokens", {"name": name, "role": role, "team": team})["token"]
        issued[name] = Api(site.url, token)
        return issued[name]

    yield issue
    for name, api in issued.items():
        api.close()
        site.api.delete(f"tokens/{name}")
