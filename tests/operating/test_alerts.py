"""The example alerts fire when they should, on series that the API really serves."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml
from prometheus_client.parser import text_string_to_metric_families

from support.manifests import WHOLE, machine_set

RULE_TESTS = Path(__file__).resolve().parents[2] / "compose" / "alerts.test.yaml"


@pytest.mark.integration
def test_promtool_shows_the_alerts_firing_and_not_firing():
    if not shutil.which("promtool") and os.environ.get("CI") != "true":
        pytest.skip("promtool is missing; `make integration` installs it where it can")
    done = subprocess.run(["promtool", "test", "rules", RULE_TESTS], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_every_alert_is_shown_firing():
    [group] = yaml.safe_load(RULE_TESTS.with_name("alerts.yaml").read_text())["groups"]
    tests = yaml.safe_load(RULE_TESTS.read_text())["tests"]
    firing = {c["alertname"] for test in tests for c in test["alert_rule_test"] if c["exp_alerts"]}
    assert firing == {rule["alert"] for rule in group["rules"]}


def test_the_series_given_to_promtool_are_those_that_the_api_serves(own_site, simulate):
    embedded = own_site(headroom_keys="rack, absent")
    api, fleet = embedded.api, simulate(2)
    api.run(*fleet.manifests(), WHOLE, machine_set())
    fleet.bmcs["r1-n1"].unreachable = True
    sick = fleet.bmcs["r1-n2"]
    sick.power, sick.health, sick.watts = "On", "Critical", 500
    api.apply({"kind": "PowerLimit", "name": "feeds", "topology_key": "feed", "max_watts": 900})
    api.ended(api.power("r1-n1", "on"))
    api.audit("power")
    api.audit("health")
    api.audit("headroom")
    api.apply({"kind": "Webhook", "name": "pager", "url": f"{embedded.url}/absent"})

    text = api.http.get(f"{embedded.url}/metrics").raise_for_status().text
    fleet.bmcs["r1-n1"].unreachable = False
    samples = [each for family in text_string_to_metric_families(text) for each in family.samples]

    served = {(each.name, *sorted(each.labels)) for each in samples}
    for test in yaml.safe_load(RULE_TESTS.read_text())["tests"]:
        for given in test["input_series"]:
            labels = set(re.findall(r"(\w+)=", given["series"])) - {"instance"}
            assert (given["series"].partition("{")[0], *sorted(labels)) in served
    values = {(each.name, *sorted(each.labels.values())): each.value for each in samples}
    assert values["rackspread_machines_wanted", "db"] == 1
    assert values["rackspread_machines_available", "db"] == 0
    assert values["rackspread_node_faults", "bmc_unreachable", "r1-n1"] == 1
    assert values["rackspread_automation_paused",] == 0
    assert values["rackspread_headroom_stranded_machines", "default", "r1", "rack"] == 1
    assert values["rackspread_headroom_domains", "default", "no", "rack"] == 1
