"""What a profile's templates may do, at apply and at boot."""

import sqlite3
from contextlib import closing

import pytest
import yaml

from rackspread.control.boot import profiles
from rackspread.control.boot.templates import Values
from rackspread.models.boot_profiles import BootProfile
from rackspread.store.sealed import FORGOTTEN
from support.booting import PASSWORD, booting, profile
from support.manifests import WHOLE
from support.site import TOKEN

VALUES = Values("db-0", "db", "r1-n1", None, {}, {}, "http://a/files", "http://a/s/", "http://a/r")


@pytest.fixture
def site(embedded):
    return embedded


@pytest.fixture
def unchanged(_embedded_boot_site):
    """The API, for a test that stores nothing. It saves clearing the site."""
    return _embedded_boot_site.api


def seed(template, **metadata):
    files = BootProfile(**profile(files={"last": template}))
    return profiles.seed_file(files, "last", VALUES._replace(metadata=metadata), "id")


def test_files_are_write_only_and_each_edit_is_a_revision(api, site):
    token = api.post("tokens", {"name": "boot-operator", "role": "operator"})["token"]
    headers = {"Authorization": f"Bearer {token}"}
    replies = [api.http.post("apply", json={"items": [profile()]}, headers=headers)]
    replies.append(api.http.post("apply", json={"items": [profile()]}, params={"dry_run": True}))
    replies.append(shown := api.http.get("boot-profiles/linux"))
    assert [each.status_code for each in replies] == [200] * 3
    assert (shown.json()["files"], shown.json()["status"]) == (None, {"revision": 1})

    assert api.apply(shown.json())["items"][0]["result"] == "unchanged"
    assert api.apply(profile())["items"][0]["result"] == "unchanged"
    api.apply(profile(files={"user-data": "other"}))
    assert api.status("boot-profiles", "linux") == {"revision": 2}
    stored = b"".join(path.read_bytes() for path in site.directory.glob("data/rackspread.db*"))
    assert PASSWORD not in "".join(each.text for each in replies) + stored.decode("latin-1")


@pytest.mark.parametrize(
    ("template", "why"),
    [
        ("fine\n{{ machin }}", "line 2: unknown variable; did you mean 'machine'?"),
        ("pass{{word hunter2", "line 1: is not valid Jinja"),
        ("{{ machine | hunter2 }}", "unknown filter"),
        ("{{ machine.__class__.__mro__ }}", "the sandbox forbids"),
        ("{% include '/etc/passwd' %}", "the tag include is not allowed"),
        ("{% filter replace('a', node) %}a{% endfilter %}", "the tag filter is not allowed"),
        ("{{ machine * 10**10 }}", "too much memory"),
        ("{% macro f() %}{{ f() }}{% endmacro %}{{ f() }}", "nested too deeply"),
        ("{% for _ in range(99999) %}{{ machine * 99 }}{% endfor %}", "more than 2 MiB"),
        ("{{ 9 ** (9 ** 9) }}", "takes too long"),
    ],
)
def test_a_bad_template_is_refused_without_being_quoted(unchanged, template, why):
    api = unchanged
    problem = api.refused("POST", "apply", {"items": [profile(files={"ks.cfg": template})]})

    assert [each["field"] for each in problem["errors"]] == ["files.ks.cfg"]
    assert why in problem["detail"]
    assert "hunter2" not in str(problem)
    assert api.list("boot-profiles") == []
    assert api.apply(profile(), dry_run=True)["warnings"] == []


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"kernel": "vmlinuz"}, "kernel"),
        ({"initrd": ["{{ files_url }}/a b"]}, "initrd[0]"),
        ({"args": "quiet && shell"}, "args"),
        ({"files": {"../x": ""}}, "files.../x"),
        ({"files": {"user-data": {"hostname": "a"}}}, "files.user-data"),
        ({"files": {"user-data": "x" * 2**20}}, "files"),
    ],
)
def test_a_bad_field_is_named(unchanged, fields, field):
    problem = unchanged.refused("POST", "apply", {"items": [profile(**fields)]})
    assert [each["field"] for each in problem["errors"]] == [field]


def test_what_fails_only_with_sample_values_is_a_warning(api):
    [warning] = api.apply(profile(args="row={{ labels.rack.split('-')[1] }}"))["warnings"]
    assert "args: line 1" in warning


def test_a_set_needs_its_profile(api):
    assert "boot.profile" in api.refused("POST", "apply", {"items": [WHOLE, booting()]})["detail"]
    api.apply(WHOLE, profile(), booting(0))
    assert "MachineSet db" in api.refused("DELETE", "boot-profiles/linux")["detail"]


def test_the_first_client_sees_a_boot_that_it_can_read(api):
    api.apply(WHOLE, profile(), booting(0))
    old = api.http.get("machine-sets/db", headers={"User-Agent": "rackspread/0.1.0"})
    assert old.json()["boot"] == {"device": "pxe", "image": None, "always": False}


@pytest.mark.parametrize(
    "text", ["a init=/bin/sh", "a\nshell", "${net0/mac}", "a;s=http://x/", "a\\", '"', "a\u00a0b"]
)
def test_a_value_cannot_add_to_the_script(text):
    template = BootProfile(**profile(args="s={{ seed_url }} note={{ metadata.note }}"))
    with pytest.raises(profiles.ProfileFailed, match="args: line 1: a value has a space"):
        profiles.host_script(template, VALUES._replace(metadata={"note": text}))


def test_a_value_that_is_escaped_stays_text(api, simulator, hosts):
    label, note = "R750 {{ 7 * 7 }}\u2028x", "one\nruncmd: [reboot]"
    node = simulator.manifests()[1]
    files = {"user-data": "note: {{ metadata.note | tojson }}\n"}
    args = "s={{ seed_url }}\n  model={{ labels.model | urlencode }} mac=${netX/mac}"
    api.apply({**node, "labels": {"model": label}})
    api.run(profile(args=args, files=files), booting(metadata={"note": note}))

    host = hosts["r1-n1"]
    assert host.script().splitlines()[2].split()[4:] == [
        "model=R750%20%7B%7B%207%20%2A%207%20%7D%7D%E2%80%A8x",
        "mac=${netX/mac}",
    ]
    assert yaml.safe_load(host.fetch().text) == {"note": note}


@pytest.mark.parametrize("text", ["a\nruncmd: [reboot]", "a\u2028b"])
def test_a_value_cannot_add_a_line_to_a_file(text):
    with pytest.raises(profiles.ProfileFailed, match="a value has a line break"):
        seed("{{ metadata.key }}", key=text)


def test_a_missing_value_is_named_under_tojson_too():
    with pytest.raises(profiles.ProfileFailed, match="metadata has no 'key'"):
        seed("{{ [metadata.key] | tojson }}")


def test_a_key_may_be_named_like_a_method():
    assert seed("{{ metadata.keys }} {{ metadata.items() | length }}", keys="ssh A") == "ssh A 1"
    assert seed("{{ metadata.values | default('none') }}") == "none"
    with pytest.raises(profiles.ProfileFailed, match="metadata has no 'items'"):
        seed("{{ metadata.items }}")


def test_a_variable_may_be_set_in_the_branches_of_an_if():
    choice = "{% if metadata.arch == 'arm' %}{% set disk = 'a' %}{% else %}{% set disk = 'b' %}"
    assert seed(choice + "{% endif %}{{ disk }}", arch="arm") == "a"


def test_a_file_that_would_fail_keeps_the_host_out_of_the_installer(api, hosts):
    files = {"last": "{{ labels.row | default('a') }}\n{{ metadata.key }}"}
    api.run(profile(files=files), booting())

    assert hosts["r1-n1"].script() is None
    status = api.status("machines", "db-0")
    assert (status["availability"], status["boot"]["state"]) == ("down", "failed")
    assert "files.last: line 2: metadata has no 'key'" in status["error"]["message"]
    assert status["boot"]["error"] == status["error"]


def test_a_profile_whose_files_were_forgotten_is_not_booted_without_them(api, site, hosts):
    api.run(profile(), booting())
    with closing(sqlite3.connect(site.directory / "data/rackspread.db")) as database, database:
        database.execute("UPDATE sealed_manifests SET secret = ?", [FORGOTTEN])

    assert hosts["r1-n1"].script() is None
    assert "apply it again" in api.status("machines", "db-0")["error"]["message"]
    api.apply(profile())
    api.succeed("machines/db-0/reprovision")
    hosts["r1-n1"].install()


def test_a_template_that_hangs_only_at_boot_fails_that_boot_alone(api, hosts):
    slow = (
        "{% for _ in range(metadata.n | int) %}{% for _ in range(99999) %}{% endfor %}{% endfor %}"
    )
    other = {**booting(selector={"node": "r1-n2"}, metadata={"n": "1"}), "name": "web"}
    api.run(profile(args=slow + "s={{ seed_url }}"), booting(metadata={"n": "99999"}), other)

    assert hosts["r1-n1"].script() is None
    assert "takes too long" in api.wait_for_event("machine.boot.failed")["data"]["error"]["message"]
    hosts["r1-n2"].install()


def test_the_file_server_streams_its_folder_and_nothing_else(site, listener):
    folder = site.settings["boot_files"]
    (folder / "os").mkdir()
    with (folder / "os" / "disk.iso").open("wb") as image:
        image.seek(2**36)
        image.write(b"the end")
    (folder.parent / "private").write_text("private")
    (folder / "link").symlink_to(folder.parent / "private")
    (folder / "up").symlink_to(folder.parent)

    with listener.stream("GET", "/files/os/disk.iso") as reply:
        assert int(reply.headers["content-length"]) == 2**36 + 7
        assert set(next(reply.iter_bytes())) == {0}
    assert listener.get("/files/os/disk.iso", headers={"Range": "bytes=-7"}).text == "the end"
    outside = ("%2e%2e/private", "..%2fprivate", "link", "up/private", f"{folder.parent}/private")
    for path in (*outside, "os", "os/", "a%00b", "x" * 5000):
        assert listener.get(f"/files/{path}").status_code == 404, path


def test_each_listener_has_only_its_own_routes(api, site, listener):
    headers = {"Authorization": f"Bearer {TOKEN}"}
    for path in ("/v1/nodes", "/openapi.json", "/metrics", "/"):
        assert listener.get(path, headers=headers).status_code == 404
    assert api.http.get(f"{site.url}/boot.ipxe").status_code == 404
    script = listener.get("/boot.ipxe", headers={"Host": "boot.example.com:81"}).text
    assert " http://boot.example.com:81/boot/host?mac=${netX/mac:hexhyp}&" in script
    assert listener.get("/boot.ipxe", headers={"Host": "a && shell"}).status_code == 400
