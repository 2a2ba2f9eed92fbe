"""The profiles in examples/boot apply from the command line, and give a host what it asks for."""

import re
import shutil
from pathlib import Path

import pytest
import yaml

from support.booting import booting
from support.site import TOKEN

EXAMPLES = Path(__file__).parents[2] / "examples" / "boot"
KEY = "ssh-ed25519 AAAAC3Nz o'brien@example.com"
WORKER = "machine: {type: worker}\n"


@pytest.fixture
def site(embedded):
    return embedded


def test_each_gives_a_script_and_every_file_that_it_names(api, site, hosts, tmp_path):
    names = sorted(path.stem for path in EXAMPLES.glob("*.yaml"))
    assert names == ["debian", "rocky", "talos", "ubuntu"]
    paths = [shutil.copy(EXAMPLES / f"{name}.yaml", tmp_path) for name in names]
    (tmp_path / "worker.yaml").write_text(WORKER)
    applied = site.run("apply", "-f", *paths, token=TOKEN)
    assert (applied.returncode, applied.stderr) == (0, "")

    def served(name):
        """The script and the files that it leads to, with `ready_url` spelt READY."""
        api.run(booting(boot={"profile": name}, metadata={"ssh_key": KEY}))
        api.succeed("machines/db-0/reprovision")
        texts = [host.script()]
        for text in texts:
            for file in re.findall(f"{re.escape(host.seed_url)}(\\S*)", text):
                texts.append(host.fetch(file or "user-data").raise_for_status().text)
        ready_url = host.seed_url.replace("/seed/", "/ready")
        return [text.replace(ready_url, "READY") for text in texts[1:]]

    host = hosts["r1-n1"]
    preseed, keys, unit = served("debian")
    assert preseed.startswith("d-i ")
    assert "d-i partman-auto/disk string /dev/sda\n" in preseed
    assert (keys, " -X POST READY\n" in unit) == (f"{KEY}\n", True)

    [kickstart] = served("rocky")
    assert "--hostname=db-0\n" in kickstart
    assert " -X POST READY\n" in kickstart

    [user_data] = served("ubuntu")
    installed = yaml.safe_load(user_data)["autoinstall"]["user-data"]
    assert installed["phone_home"]["url"] == "READY"
    assert installed["users"][0]["ssh_authorized_keys"] == [KEY]
    assert yaml.safe_load(host.fetch("vendor-data").text) == {}

    assert served("talos") == [WORKER]
    assert api.status("machines", "db-0")["availability"] == "up"


def test_a_missing_file_is_named(site):
    applied = site.run("apply", "-f", EXAMPLES / "talos.yaml", token=TOKEN)
    assert applied.returncode == 2
    assert "files_file: 'worker.yaml'" in applied.stderr
