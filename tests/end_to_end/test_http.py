"""The HTTP API's own promises: refusals, paging, idempotency, tokens."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from support.manifests import WHOLE, apart, machine_set, node, racks

LAB = {"kind": "Credential", "name": "lab", "username": "admin", "password": "secret"}


def behind(name, address, credential="lab"):
    return {**node(name), "bmc": {"address": address, "credential": credential}}


@pytest.mark.parametrize(
    ("bad", "field", "complaint"),
    [
        ({**node("n"), "lables": {}}, "lables", "did you mean 'labels'"),
        ({**node("n"), "resources": {"cpu": "many"}}, "resources.cpu", "whole number"),
        (machine_set(flavor="absent"), "flavor", "absent"),
        (behind("n", "https://127.0.0.1:10", "absent"), "bmc.credential", "absent"),
        (behind("twin", "HTTPS://127.0.0.1:9/redfish/v1/Systems/1/"), "bmc.address", "first"),
        (behind("n", "https://root:hunter2@127.0.0.1:9"), "bmc.address", "use a Credential"),
        ({"kind": "Credential", "name": "new", "username": "u"}, "password", "required"),
        (node("first"), "name", "twice"),
        (node("n", rack="a\u0000b"), "labels.rack", "NUL"),
    ],
)
def test_one_bad_item_is_named_and_nothing_is_stored(api, bad, field, complaint):
    items = [LAB, behind("first", "https://127.0.0.1:9"), WHOLE, bad]

    problem = api.refused("POST", "apply", {"items": items})

    assert problem["status"] == 422
    [flaw] = problem["errors"]
    assert (flaw["item"], flaw["field"]) == (3, field)
    assert complaint in flaw["message"]
    assert "hunter2" not in str(problem)
    assert api.list("nodes") == api.list("credentials") == api.list("flavors") == []


def test_what_is_in_use_cannot_be_deleted(api):
    db = machine_set(affinity_groups=["apart"], selector={"node": "r1-n1"})
    api.run(LAB, behind("other", "https://127.0.0.1:9"), *racks(1), WHOLE, apart(), db)

    users = {
        "credentials/lab": "other",
        "nodes/r1-n1": "db-0",
        "flavors/whole": "db",
        "affinity-groups/apart": "db",
    }
    for path, user in users.items():
        problem = api.refused("DELETE", path)
        assert (problem["status"], problem["code"]) == (409, "in_use")
        assert user in problem["detail"]
        assert api.get(path)


def test_what_get_shows_can_be_applied_again_unchanged(api):
    fancy = {
        **node("n", rack="01", feed=["a", "b"], note="Zürich <b>'; --"),
        "capabilities": {"cpu_info": {"cores": 8, "smt": True, "ratio": 1.0}},
    }
    aggregate = {"kind": "Aggregate", "name": "fast", "selector": {"feed": "a"}}
    policy = {"kind": "Policy", "name": "packed", "scores": [{"name": "LowestOrdinalPriority"}]}
    limit = {"kind": "PowerLimit", "name": "feeds", "topology_key": "feed", "max_starts": 2}
    api.run(LAB, fancy, WHOLE, apart(), aggregate, policy, limit, machine_set(policy="packed"))
    paths = "credentials/lab nodes/n flavors/whole affinity-groups/apart aggregates/fast"
    paths += " policies/packed power-limits/feeds machine-sets/db"

    shown = [api.get(path) for path in paths.split()]

    assert "password" not in shown[0]
    assert (shown[1]["labels"], shown[1]["capabilities"]) == (
        fancy["labels"],
        fancy["capabilities"],
    )
    assert shown[4]["status"]["nodes"] == ["n"]
    again = api.apply(*shown)
    assert {item["result"] for item in again["items"]} == {"unchanged"}
    assert again["operations"] == []


def test_omitted_replicas_and_maintenance_keep_their_stored_values(api):
    api.run(*racks(2), {**node("held"), "maintenance": True}, WHOLE, machine_set(replicas=2))

    api.run(
        node("held", rack="r9"),
        {"kind": "MachineSet", "name": "db", "flavor": "whole", "metadata": {"a": "b"}},
    )

    assert api.get("machine-sets/db")["replicas"] == 2
    assert api.get("nodes/held")["maintenance"] is True


def test_two_nodes_can_swap_bmcs_in_one_apply(api):
    first, second = "https://127.0.0.1:9", "https://127.0.0.1:10"
    api.apply(LAB, behind("a", first), behind("b", second))

    api.apply(behind("a", second), behind("b", first))

    assert [each["bmc"]["address"] for each in api.list("nodes")] == [second, first]


def test_pages_cover_everything_once_and_selectors_match_any_value_of_a_list(api):
    api.apply(*racks(3, 3), node("Dual", feed=["a", "b"], **{"topology.io/zone": "x"}))

    first = api.get("nodes", limit=4)
    assert (len(first["items"]), first["next"]) == (4, first["items"][-1]["name"])
    names = [each["name"] for each in api.list("nodes", limit=4)]
    assert names == sorted(set(names))
    assert len(names) == 10
    matched = {"rack=r2": 3, "rack=r1,rack=r2": 6, "feed=b,topology.io/zone=x": 1, "node=Dual": 1}
    for selector, count in (matched | {"rack=r": 0}).items():
        assert len(api.list("nodes", selector=selector)) == count
    assert "KEY=VALUE" in api.refused("GET", "nodes", selector="rack")["detail"]
    assert api.refused("GET", "nodes", limit=1001)["errors"][0]["field"] == "limit"


def test_a_replayed_claim_or_release_changes_nothing(api):
    api.apply(*racks(1), WHOLE)

    def send(key, method, path, body=None):
        return api.http.request(method, path, json=body, headers={"Idempotency-Key": key})

    claim = (f"claim-{id(api)}", "POST", "apply", {"items": [machine_set("a")]})
    release = (f"release-{id(api)}", "DELETE", "machine-sets/a")
    with ThreadPoolExecutor(4) as clients:
        [claimed] = set(clients.map(lambda _: send(*claim).text, range(4)))
    api.settled("a")
    released = send(*release)
    api.ended(released.json())
    api.run(machine_set("b"))

    assert (send(*claim).text, send(*release).text) == (claimed, released.text)
    assert [each["name"] for each in api.list("machine-sets")] == ["b"]
    assert api.nodes_of("b") == {"b-0": "r1-n1"}
    assert send(claim[0], "DELETE", "machine-sets/b").json()["code"] == "idempotency_conflict"


def test_everything_under_v1_needs_the_token(embedded):
    with httpx.Client(base_url=embedded.url, trust_env=False) as anybody:
        assert anybody.get("/readyz").json()["ready"] is True
        paths = anybody.get("/openapi.json").json()["paths"]
        routes = [(method, path) for path in paths for method in paths[path] if "/v1/" in path]
        assert len(routes) > 40
        for method, path in routes:
            for headers in ({}, {"Authorization": "Bearer wrong"}):
                response = anybody.request(method, path, headers=headers)
                assert (response.status_code, response.json()["code"]) == (401, "unauthorized")


@pytest.mark.parametrize(
    "body",
    [b"", b"{", b"[]", b"\xff\xfe{", b"[" * 100_000, b'{"items": [{"kind": "\\ud800"}]}'],
    ids=range(6),
)
def test_a_malformed_body_is_a_problem_document(embedded, body):
    response = embedded.api.http.post("apply", content=body)

    assert (response.status_code, response.json()["code"]) == (422, "invalid")
