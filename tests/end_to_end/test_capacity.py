"""Headroom and capacity through the API and the command line."""

import json

from support.manifests import WHOLE, apart, machine_set, node, racks

DB = machine_set(replicas=2, affinity_groups=["apart"])


def test_headroom_names_who_is_stranded_until_a_rack_is_added(api):
    api.run(*racks(2, 2), WHOLE, apart(), DB)
    third = {"items": [node("r3-n1", rack="r3")]}

    first, _ = api.get("headroom", key="rack")["items"]

    assert (first["domain"], first["fits"], first["stranded"]) == ("r1", False, {"db": 1})
    assert "apart allows 1 per rack" in first["reason"]
    assert all(each["fits"] for each in api.post("headroom", third, key="rack")["items"])
    assert not any(each["fits"] for each in api.get("headroom", key="rack")["items"])


def test_the_servers_that_capacity_suggests_let_the_set_grow_with_headroom(api):
    api.run(*racks(2, 2), WHOLE, apart(), DB)
    assert api.get("capacity", flavor="whole")["more"] == 2

    found = api.get("capacity", machine_set="db", survive="rack", target=1)

    assert (found["more"], [each["count"] for each in found["add"]]) == (0, [1, 1])
    new = (node(f"new{n}", **each["labels"]) for n, each in enumerate(found["add"]))
    api.run(*new, {**DB, "replicas": 3})
    assert api.status("machine-sets", "db")["running"] == 3
    assert all(each["fits"] for each in api.get("headroom", key="rack")["items"])


def test_the_commands_answer_from_a_server_or_from_files_alone(embedded, tmp_path):
    items = [*racks(3, 2), WHOLE, apart(), DB]
    (path := tmp_path / "fleet.json").write_text(json.dumps(items))
    asked = ("capacity", "--set", "db", "--target", "2")
    offline = embedded.run(*asked, "--offline", "-f", str(path))
    embedded.api.run(*items)

    assert embedded.run(*asked).stdout == offline.stdout
    assert "room for 1 more machine" in offline.stdout
    assert "rack=new-1" in offline.stdout
    assert "3 of 3 domains" in embedded.run("headroom", "rack").stdout
    assert "did you mean 'rack'" in embedded.run("headroom", "rakc").stderr
    assert embedded.run("capacity").returncode == 2
    assert embedded.api.http.get(f"{embedded.url}/v1/capacity").status_code == 422
