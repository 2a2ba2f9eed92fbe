"""The runbooks about manifests in git and retiring a server work as written."""

import json
import re

import pytest

from support.manifests import WHOLE, apart, machine_set
from support.runbooks import follows, shell

pytestmark = pytest.mark.integration

GIT = {
    "GIT_CONFIG_GLOBAL": "/dev/null",
    **{
        f"GIT_{who}_{what}": "test" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")
    },
}


@follows("manifests-in-git")
def test_manifests_in_git(runbook, distributed, simulate, tmp_path):
    start, tokens, check, merge = runbook.steps
    site, api, fleet = distributed, distributed.api, simulate(4, nodes_per_rack=1)
    credential, *servers = fleet.manifests()
    db = machine_set(replicas=2, affinity_groups=["apart"], selector={"rack": ["r1", "r2"]})
    api.run(credential, *servers, WHOLE, apart(), db)
    secrets = {f"CREDENTIAL_{credential['name'].upper()}_PASSWORD": credential["password"]}
    fleet.log.clear()
    shell(site, "git init", tmp_path, **GIT)
    runbook.run(site, start, **GIT, **secrets)
    viewer, admin = re.findall(r"^\S{30,}$", runbook.run(site, tokens), re.MULTILINE)
    file = tmp_path / "fleet/fleet.yaml"
    documents = file.read_text().split("---\n")

    def pull_request(text):
        file.write_text(text)
        return runbook.run(site, check, RACKSPREAD_TOKEN=viewer)

    def without(name):
        return "---\n".join(each for each in documents if f"name: {name}\n" not in each)

    assert "No changes" in pull_request("---\n".join(documents))
    with pytest.raises(AssertionError, match="would break a rule"):
        pull_request(file.read_text().replace("rack: r2", "rack: r1"))
    with pytest.raises(AssertionError, match="is in use: it holds db-"):
        pull_request(without("r1-n1"))
    assert "- Node r4-n1" in pull_request(without("r4-n1"))
    assert len(api.list("nodes")) == 4

    assert "No changes" in runbook.run(site, merge, RACKSPREAD_TOKEN=admin, **secrets)
    assert [each["name"] for each in api.list("nodes")] == ["r1-n1", "r2-n1", "r3-n1"]
    assert fleet.log.writes() == []


@follows("retire-a-server")
def test_retiring_a_server(runbook, distributed, simulate, tmp_path):
    site, api, fleet = distributed, distributed.api, simulate(3, nodes_per_rack=1)
    (tmp_path / "fleet").mkdir()
    fleet.bmcs["r1-n1"].power = "On"
    for item in (*fleet.manifests(), WHOLE, machine_set(adopt={"db-0": "r1-n1"})):
        (tmp_path / f"fleet/{item['name']}.yaml").write_text(json.dumps(item))
    shell(site, "rackspread apply -f fleet --source git", tmp_path)

    said = runbook.run(site, *runbook.steps)

    assert "- Node r1-n1\n1 to be deleted" in said
    assert [each["name"] for each in api.list("nodes")] == ["r2-n1", "r3-n1"]
    assert [fleet.bmcs[n].power for n in ("r1-n1", api.nodes_of("db")["db-0"])] == ["Off", "On"]
