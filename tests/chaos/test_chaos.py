"""A short chaos run, and proof that its check can fail."""

import copy
import shutil
import tomllib
from pathlib import Path

import pytest

from chaos import checks, faults, safety
from chaos.run import run
from chaos.world import World
from support.servers import Postgres

pytestmark = [pytest.mark.integration, pytest.mark.xdist_group("chaos"), pytest.mark.timeout(600)]

ROOT = Path(__file__).parents[2]
WITHOUT_TOKEN_CHECK = {
    'among(_KEY_AND_TOKEN, "grants")': "true()",
    "(grant.key, grant.token) in found": "grant.key in dict(found)",
}


@pytest.fixture(scope="module")
def short_run(tmp_path_factory, rabbitmq):
    """The broker is shared with other tests, so it is spared; tests/failover breaks its own."""
    folder = tmp_path_factory.mktemp("chaos")
    with Postgres(folder / "db") as postgres, World(folder / "site", postgres, rabbitmq) as world:
        return run(world, seed=1, operations=140, deck=faults.QUICK, per_fault=20)


def test_fleet_is_sound_after_a_short_run(short_run):
    complaints, evidence = short_run
    assert complaints == []
    assert len(evidence.accepted) >= 140


def test_short_run_gives_the_safety_checks_something_to_judge(short_run):
    evidence = short_run[1]
    assert {"maintenance", "pause", "adopt", "move"} <= {each.kind for each in evidence.asked}
    assert {"hand", "unreachable"} <= {each.kind for each in evidence.interference}
    assert any(evidence.is_part_of_a_rollout(each) for each in evidence.operations)
    assert {body["point"] for _, body in evidence.agreements} >= {"before_stop", "after_start"}
    assert any(claim.adopted for claim in evidence.claims())


def test_check_catches_a_build_without_the_token_check(tmp_path, postgres, rabbitmq, monkeypatch):
    package = copy_package(tmp_path / "build")
    leases = package / "store/leases.py"
    source = leases.read_text()
    for check, without in WITHOUT_TOKEN_CHECK.items():
        assert source.count(check) == 1
        source = source.replace(check, without)
    leases.write_text(source)
    monkeypatch.setenv("PYTHONPATH", str(package.parent))

    with World(tmp_path / "site", postgres, rabbitmq) as world:
        complaints, _ = run(world, seed=1, operations=0)

    assert f"{world.spare_node} is on, but its newest command asked for off" in complaints


def copy_package(folder):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    for name in project["tool"]["setuptools"]["packages"]:
        (copied := folder.joinpath(*name.split("."))).mkdir(parents=True, exist_ok=True)
        for module in ROOT.joinpath(*name.split(".")[1:]).iterdir():
            if module.is_file():
                shutil.copy(module, copied)
    shutil.copytree(ROOT / "api/dashboard", folder / "rackspread/api/dashboard")
    return folder / "rackspread"


def first(evidence, kind):
    return next(event for event in evidence.events if event["type"] == f"rackspread.{kind}")


def claim_twice(evidence):
    placed = first(evidence, "machine.placed")
    intruder = {**placed["data"], "machine": "db-99", "machine_set": "db"}
    visit = [{**placed, "data": intruder}, {"type": "machine.released", "data": intruder}]
    after = evidence.events.index(placed) + 1
    evidence.events[after:after] = visit
    return checks.no_node_is_claimed_twice, "at once"


def crowd_a_rack(evidence):
    machine = {"node": next(iter(evidence.labels)), "affinity_groups": ["one-a-rack"]}
    evidence.machines += [{**machine, "name": "a"}, {**machine, "name": "b"}]
    return checks.no_selector_or_group_is_broken, "one-a-rack has"


def fill_one_zone(evidence):
    node = next(iter(evidence.labels))
    placed = ({"machine": f"ceph-{number}", "node": node} for number in range(90, 99))
    evidence.events += ({"type": "machine.placed", "data": data} for data in placed)
    return checks.growth_never_worsens_spread, "grew to a skew"


def lose_an_operation(evidence):
    evidence.operations = [o for o in evidence.operations if o["id"] != min(evidence.accepted)]
    return checks.every_operation_ends_once, "was lost"


def end_twice(evidence):
    evidence.events.append(first(evidence, "operation.succeeded"))
    return checks.every_operation_ends_once, "ended 2 times"


def withhold_an_event(evidence):
    del evidence.published[3]
    return checks.every_event_is_published, "event 3 was not published"


def time_out_with_sound_hardware(evidence):
    operation = next(each for each in evidence.operations if each["type"] == "power")
    operation |= {"state": "failed", "error": {"code": "power_timeout", "message": "too slow"}}
    return checks.every_operation_ends_once, "failed: too slow"


def spend_every_attempt_with_sound_hardware(evidence):
    operation = next(each for each in evidence.operations if each["type"] == "power")
    operation |= {"state": "failed", "error": {"code": "worker_lost", "message": "all spent"}}
    return checks.every_operation_ends_once, "failed: all spent"


def leave_an_untouched_server_adrift(evidence):
    spare = next(node for node in evidence.nodes if "pool" not in node["labels"])
    spare["status"]["power"]["wanted"] = "on"
    return checks.power_is_as_wanted, f"{spare['name']} is off, but its status says"


def repeat_a_stop_later(evidence):
    stop = next(write for write in evidence.writes if write.reset_type == "ForceOff")
    evidence.writes.append(stop._replace(time=stop.time + 3600))
    return safety.every_stop_was_asked_for, "no request to stop it stood"


def boot_slowly(evidence):
    for changes in evidence.hosts.values():
        del changes[2:]
    return safety.no_more_hosts_are_down_than_the_budget, "over the budget of patched"


def ask_no_hook(evidence):
    evidence.agreements = [e for e in evidence.agreements if e[1]["point"] != "before_stop"]
    return safety.no_host_is_stopped_before_its_hook_agrees, "its hook had last agreed to"


@pytest.mark.parametrize(
    "spoil",
    [
        claim_twice,
        crowd_a_rack,
        fill_one_zone,
        lose_an_operation,
        end_twice,
        withhold_an_event,
        time_out_with_sound_hardware,
        spend_every_attempt_with_sound_hardware,
        leave_an_untouched_server_adrift,
        repeat_a_stop_later,
        boot_slowly,
        ask_no_hook,
    ],
)
def test_each_check_notices_spoiled_evidence(short_run, spoil):
    evidence = copy.deepcopy(short_run[1])
    check, complaint = spoil(evidence)
    assert any(complaint in each for each in check(evidence))
