import pytest


class Log:
    """The entries that a test has added to a shared site's log."""

    def __init__(self, api):
        self._api = api
        newest = api.get("changes", order="newest", limit=1)["items"]
        self.start = self._seen = newest[0]["id"] if newest else 0

    def all(self, **query):
        return self._api.list("changes", after=self.start, **query)

    def news(self):
        """Those since the last call."""
        found = self._api.list("changes", after=self._seen)
        self._seen = found[-1]["id"] if found else self._seen
        return found

    def headlines(self):
        return [f"{each['action']} {each['kind']} {each['name']}" for each in self.news()]

    def fields(self):
        """Those of the one new entry."""
        [entry] = self.news()
        return {
            each["field"]: "secret" if each["secret"] else (each["old"], each["new"])
            for each in entry["fields"]
        }


@pytest.fixture
def log(api):
    return Log(api)
