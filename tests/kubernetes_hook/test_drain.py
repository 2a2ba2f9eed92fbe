"""Each call of the Kubernetes hook, against a real API server and disruption controller."""

import asyncio
from datetime import timedelta
from functools import partial
from itertools import count

import pytest
import trustme
from kubernetes_hook.cluster import IN_THE_CLUSTER, NODES, PODS

from rackspread.hooks.kubernetes import client, drain, eviction
from rackspread.hooks.signed_post import new_session
from rackspread.models.hooks import HookCall, Kubernetes
from support.kubernetes import inline
from support.waiting import LOOPBACK, free_port, wait_for

pytestmark = IN_THE_CLUSTER

SCRATCH = [{"name": "scratch", "emptyDir": {}}]
DISK = [{"name": "disk", "persistentVolumeClaim": {"claimName": "disk"}}]
ATTACHED = [{"name": "csi/disk", "devicePath": ""}]


class Lapsed(Exception):
    pass


def lapse(after=0):
    """A guard that allows so many writes."""

    def guard(writes):
        if next(writes) >= after:
            raise Lapsed

    return partial(guard, count())


@pytest.fixture
def ask(kube, kubeconfig):
    """Makes one call for Node n1. Gives None if it agrees, and else its note."""
    kube.add_node("n1")

    def ask(point, action="reboot", *, labels=None, guard=lambda: None, hook="k8s", **given):
        body = {"machine": "w-0", "machine_set": "w", "node": "n1", "host": None, "operation": "1"}
        body |= {key: given.pop(key) for key in body if key in given}
        call = HookCall(point=point, action=action, **body)
        settings = Kubernetes.model_validate({"kubeconfig": kubeconfig, **given})

        async def once():
            async with new_session() as session:
                return await drain.ask(session, settings, call, labels or {}, guard, hook=hook)

        answer = asyncio.run(once())
        assert answer.agreed == (answer.note is None)
        return answer.note

    return ask


def empty(ask, action="reboot", **given):
    ask("before_stop", action, **given)
    assert ask("before_stop", action, **given) is None


def test_a_reboot_evicts_within_the_budget_and_waits_for_a_new_boot(kube, ask):
    for name, node in (("web-a", "n1"), ("web-b", "n1"), ("web-c", "n2")):
        kube.add_pod(name, node, "web")
    kube.add_budget("web", 2, healthy=3, name="two-webs")

    note = ask("before_stop")
    [first] = kube.evicted()
    [second] = {"web-a", "web-b"} - {first}
    assert f"pod default/{second} cannot be evicted" in note
    assert "two-webs" in note
    assert kube.cordoned() == {"n1"}

    kube.end_pod(first)
    kube.await_budget("two-webs", healthy=2)
    kube.add_pod("web-d", "n2", "web")
    kube.await_budget("two-webs", healthy=3)
    assert ask("before_stop") == f"pod default/{second} is terminating"
    assert kube.evicted() == {second}
    kube.end_pod(second)
    kube.report("n1", volumesAttached=ATTACHED)
    assert ask("before_stop") == "volume csi/disk is still attached"
    kube.report("n1", volumesAttached=None)
    assert ask("before_stop") is None

    for _ in range(2):
        kube.heartbeat("n1")
        assert "new boot id" in ask("after_start")
    kube.report("n1", "False", boot_id="second")
    assert "not Ready" in ask("after_start")
    assert kube.cordoned() == {"n1"}
    kube.report("n1")
    assert ask("after_start") is None
    assert kube.is_untouched()


def test_a_pod_that_passes_the_cordon_spends_its_budget_but_is_not_awaited(kube, ask, monkeypatch):
    empty(ask)
    kube.add_pod("bound-as-we-cordoned", "n1")
    assert "is terminating" in ask("before_stop")
    kube.end_pod("bound-as-we-cordoned")

    monkeypatch.setattr(eviction, "CORDON_TAKES", timedelta(seconds=-1))  # Stamps are in seconds.
    for name in ("operator-a", "operator-b"):
        kube.add_pod(name, "n1", "operator", tolerations=[{"operator": "Exists"}])
    kube.add_budget("operator", 1, healthy=2)
    assert "cannot be evicted" in ask("before_stop")
    assert len(kube.evicted()) == 1
    kube.add_pod("operator-c", "n2", "operator")
    kube.await_budget("operator", healthy=2)
    wait_for(lambda: ask("before_stop") is None, "the budget to spare the second")
    assert kube.evicted() == {"operator-a", "operator-b"}

    monkeypatch.setattr(eviction, "CORDON_TAKES", timedelta(0))
    assert "is terminating" in ask("before_stop", operation="2")


def test_pods_of_the_node_itself_stay_with_their_volumes(kube, ask):
    kube.add_pod("agent", "n1", owner="DaemonSet", volumes=SCRATCH + DISK)
    kube.add_pod("static", "n1", owner=None, annotations={"kubernetes.io/config.mirror": "x"})
    kube.add_pod("done", "n1", owner=None)
    kube.run_pod("done", "Succeeded")
    kube.report("n1", volumesAttached=ATTACHED)
    assert "must still be empty" in ask("before_stop")
    assert ask("before_stop") is None
    assert (kube.evicted(), len(kube.get(PODS)["items"])) == (set(), 3)


@pytest.mark.parametrize(
    ("setting", "pod"),
    [("evict_unmanaged", {"owner": None}), ("evict_empty_dir", {"volumes": SCRATCH})],
)
def test_a_protected_pod_keeps_all_from_eviction_until_a_setting_allows_it(kube, ask, setting, pod):
    kube.add_pod("precious", "n1", **pod)
    kube.add_pod("plain", "n1")
    note = ask("before_stop")
    assert ("default/precious" in note, setting in note, kube.evicted()) == (True, True, set())
    ask("before_stop", **{setting: True})
    assert kube.evicted() == {"precious", "plain"}


def test_a_pod_under_two_budgets_is_named(kube, ask):
    kube.add_pod("web-a", "n1", "web")
    for name in ("one", "two"):
        kube.add_budget("web", 0, healthy=1, name=name)
    note = ask("before_stop")
    assert "default/web-a" in note
    assert "more than one PodDisruptionBudget" in note


def test_a_silent_kubelets_pods_are_awaited_only_for_their_grace_period(kube, ask):
    kube.add_pod("stuck", "n1", terminationGracePeriodSeconds=1)
    ask("before_stop")
    kube.report("n1", "Unknown", volumesAttached=ATTACHED)
    wait_for(lambda: ask("before_stop") is None, "the grace period to end")
    kube.report("n1")
    assert ask("before_stop") == "pod default/stuck is terminating"


def test_passes_that_are_cut_short_get_past_many_refused_pods(kube, ask, monkeypatch):
    monkeypatch.setattr(client, "PAGE_ITEMS", 25)
    for number in range(30):
        kube.add_pod(f"a-{number}", "n1", "held")
        kube.add_pod(f"b-{number}", "n1")
    kube.add_budget("held", 30, healthy=30)

    def all_are_evicted():
        with pytest.raises(Lapsed):
            ask("before_stop", guard=lapse(after=20))
        return len(kube.evicted()) == 30

    wait_for(all_are_evicted, "the free pods to be evicted")
    assert all(name.startswith("b-") for name in kube.evicted())


def test_a_worker_whose_turn_has_lapsed_writes_nothing(kube, ask):
    kube.add_pod("web-a", "n1")
    with pytest.raises(Lapsed):
        ask("before_stop", guard=lapse(), labels={"rack": "r1"}, topology_labels=["rack"])
    assert (kube.is_untouched(), kube.evicted(), kube.labels("n1")) == (True, set(), {})


def test_a_successor_with_the_same_name_is_not_evicted(kube, ask):
    def replace():
        kube.end_pod("db-0")
        kube.add_pod("db-0", "n2")

    empty(ask)
    kube.add_pod("db-0", "n1")
    assert ask("before_stop", guard=replace)
    assert kube.evicted() == set()


@pytest.mark.parametrize("when", ["before", "as we write", "in place of ours"])
@pytest.mark.parametrize("end", ["aborted", "after_start"])
def test_somebody_elses_cordon_stays(kube, ask, when, end):
    if when == "before":
        kube.set_cordon("n1", True)
    empty(ask, guard=lambda: when == "as we write" and kube.set_cordon("n1", True))
    if when == "in place of ours":
        kube.set_cordon("n1", False)
        kube.set_cordon("n1", True)
    kube.report("n1", boot_id="second")
    assert ask(end) is None
    assert kube.cordoned() == {"n1"}
    assert "annotations" not in kube.node("n1")["metadata"]


def test_a_cordon_lasts_until_the_last_machine_on_the_node_gives_it_up(kube, ask):
    empty(ask)
    empty(ask, machine="x-0")
    for _ in range(2):
        assert ask("aborted") is None
        assert kube.cordoned() == {"n1"}
    assert ask("aborted", machine="x-0") is None
    assert kube.is_untouched()


@pytest.mark.parametrize(
    ("stop", "start", "machine"),
    [
        (None, "reboot", "w-0"),
        ("off", "on", "w-0"),
        ("release", "start", "w-0"),
        ("release", "start", "x-0"),
        ("move", "move", "x-0"),
    ],
)
def test_with_no_boot_to_expect_a_start_needs_a_new_heartbeat(kube, ask, stop, start, machine):
    if stop:
        empty(ask, stop)
    for _ in range(2):
        assert "not been heard" in ask("after_start", start, machine=machine)
    assert bool(kube.cordoned()) == bool(stop)
    kube.heartbeat("n1")
    assert ask("after_start", start, machine=machine) is None
    assert kube.is_untouched()


def test_a_new_machine_lifts_the_cordon_of_one_that_was_switched_off_and_removed(kube, ask):
    empty(ask, "off")
    ask("after_start", "start", machine="x-0")
    kube.report("n1", boot_id="second")
    kube.heartbeat("n1")
    assert ask("after_start", "start", machine="x-0") is None
    assert kube.is_untouched()


def test_a_machine_that_stays_after_all_lifts_the_cordon_of_one_that_left(kube, ask):
    empty(ask, "release")
    empty(ask, "release", machine="x-0")
    assert ask("aborted", "release", machine="x-0") is None
    assert kube.is_untouched()


def test_a_cordon_that_was_lifted_by_hand_does_not_return(kube, ask):
    empty(ask, "off")
    kube.set_cordon("n1", False)
    empty(ask, machine="x-0")
    assert ask("aborted", machine="x-0") is None
    assert kube.is_untouched()


def test_a_missing_node_is_never_taken_for_drained(ask):
    absent = {"node": "n2", "host": "n2.example.com"}
    missing = "the cluster has no Node named n2 or n2.example.com"
    assert ask("before_stop", **absent) == ask("after_start", **absent) == missing
    assert ask("after_start", "start", **absent) is ask("aborted", **absent) is None
    assert "has no host" in ask("before_stop", node_name="host")


@pytest.mark.parametrize(
    ("given", "found"),
    [
        ({"node": "N1", "host": "h.example.com"}, "n1"),
        ({"node": "n_2", "host": "H.example.com."}, "h.example.com"),
        ({"host": "h.example.com", "node_name": "host"}, "h.example.com"),
        ({"node_name": "machine"}, "w-0"),
    ],
)
def test_which_node_is_the_machines(kube, ask, given, found):
    kube.add_node("h.example.com")
    kube.add_node("w-0")
    empty(ask, **given)
    assert kube.cordoned() == {found}


def test_labels_are_kept_and_only_ours_are_removed(kube, ask):
    theirs = {"topology.kubernetes.io/zone": "z1", "team": "shop"}
    kube.patch(f"{NODES}/n1", metadata={"labels": theirs})
    labels = {"zone": "z1", "rack": "DC One/Hall A/R01", "feed": ["b", "a"], "row": "7"}
    ask("aborted", labels=labels, topology_labels=["zone", "rack", "feed", "pod"])
    ask("aborted", labels=labels, topology_labels={"row": "example.com/row"}, hook="another")
    now = kube.labels("n1")
    assert now.pop("rackspread/rack").startswith("DC_One_Hall_A_R01_")
    assert now == {**theirs, "rackspread/feed": "a__b", "example.com/row": "7"}

    kube.patch(f"{NODES}/n1", metadata={"labels": {"rackspread/feed": "taken-over"}})
    ask("aborted", labels=labels)
    assert kube.labels("n1") == {**theirs, "rackspread/feed": "taken-over", "example.com/row": "7"}


def test_a_client_certificate_logs_in(control_plane, kube, ask):
    issued = control_plane.authority.issue_cert(
        "me", common_name="me", organization_name="system:masters"
    )
    user = {
        "client-certificate-data": inline(issued.cert_chain_pems[0]),
        "client-key-data": inline(issued.private_key_pem),
    }
    empty(ask, kubeconfig=control_plane.kubeconfig(user))
    assert kube.cordoned() == {"n1"}


def test_a_failure_is_a_note_that_holds_no_secret(control_plane, kube, ask):
    accounts = "/api/v1/namespaces/default/serviceaccounts"
    kube.create(accounts, "nobody")
    powerless = kube.create(f"{accounts}/nobody/token", "nobody", spec={})["status"]["token"]
    stranger = {"certificate-authority-data": inline(trustme.CA().cert_pem)}
    for cause, secret, cluster in (
        ("answered 401", "not-a-token", {}),
        ('cannot get resource "nodes"', powerless, {}),
        ("certificate is not trusted", powerless, stranger),
        ("certificate is not trusted", powerless, {"tls-server-name": "another.example.com"}),
        ("cannot be reached", powerless, {"server": f"https://{LOOPBACK}:{free_port()}"}),
    ):
        config = control_plane.kubeconfig({"token": secret}, **cluster)
        for point in ("before_stop", "after_start", "aborted"):
            note = ask(point, kubeconfig=config)
            assert cause in note
            assert secret not in note
