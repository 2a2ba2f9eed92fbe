"""A page ends at its limit of bytes, and its cursor leads to the rest."""

import pytest

from rackspread.api.pages import room_for
from support.manifests import WHOLE, machine_set, node

PAGE_BYTES = 8 * 2**20
METADATA = {f"k{n}": "x" * 65_000 for n in range(4)}


def pages_of(api, collection, **query):
    pages = []
    while True:
        reply = api.http.get(collection, params=query)
        assert len(reply.content) < PAGE_BYTES + 1000
        pages.append(reply.json()["items"])
        if (after := reply.json()["next"]) is None:
            return pages
        query["after"] = after


def test_machines_that_repeat_their_sets_metadata_come_in_several_pages(api):
    api.place(WHOLE, machine_set(replicas=40, metadata=METADATA))

    pages = pages_of(api, "machines")

    assert list(map(len, pages)) == [32, 8]
    assert {each["name"] for page in pages for each in page} == {f"db-{n}" for n in range(40)}


def test_large_rows_come_in_several_pages(api):
    names = [f"large-{n:02}" for n in range(40)]
    newest = api.get("operations", order="newest", limit=1)["next"]
    api.place(WHOLE, *(machine_set(name, 0, metadata=METADATA) for name in names))

    sets = pages_of(api, "machine-sets")
    # An operation's row holds its manifest, though no reply shows that.
    placements = pages_of(api, "operations", type="place", after=newest or 0)

    assert len(sets) == len(placements) == 2
    assert [each["name"] for page in sets for each in page] == names
    assert [each["target"] for page in placements for each in page][-40:] == names


def test_events_that_repeat_extra_specs_come_in_several_pages_in_either_order(api):
    flavor = {**WHOLE, "exclusive": False, "resources": {"cpu": 1}}
    flavor["extra_specs"] = {"a:b": "x" * 65_000}
    api.run(flavor, node("n", cpu=140), machine_set("wordy", 140))
    [placement] = api.list("operations", target="wordy", type="place")
    query = {"type": "rackspread.machine.placed", "operation": placement["id"]}

    oldest, newest = (pages_of(api, "events", order=o, **query) for o in ("oldest", "newest"))

    assert len(oldest) == len(newest) == 2
    assert len({each["subject"] for page in oldest for each in page}) == 140
    assert [*oldest[0], *oldest[1]] == [*newest[0], *newest[1]][::-1]


def test_an_item_larger_than_a_page_is_a_page_of_its_own(embedded):
    large = {**node("b"), "capabilities": {"note": "x" * PAGE_BYTES}}
    embedded.api.apply(node("a"), large, node("c"))

    page = embedded.api.get("nodes", after="a")

    assert ([each["name"] for each in page["items"]], page["next"]) == (["b"], "b")
    embedded.api.delete("nodes/b")


@pytest.mark.parametrize(
    ("sizes", "room"), [([], 9), ([1, 1], 9), ([PAGE_BYTES, 1], 1), ([2 * PAGE_BYTES, 1], 1)]
)
def test_only_the_rows_that_fit_are_read(sizes, room):
    assert room_for(sizes, 9) == room
