"""Each of the demo's checks passes on a real run, and notices evidence that is spoiled."""

from copy import deepcopy
from io import StringIO

import pytest
from rich.console import Console

from rackspread.cli.demo import checks, scenario
from rackspread.cli.demo.screen import Screen
from rackspread.cli.demo.story import Story
from rackspread.cli.failures import Failure
from rackspread.client import Client
from rackspread.simulator.hosts import Change
from support.site import TOKEN

CHECKS = ("enrolment", "placement", "power", "failure", "too_much", "rollout")


def test_each_claim_can_fail(embedded, tmp_path, monkeypatch):
    seen, real = {}, {name: getattr(checks, name) for name in CHECKS}
    for name, check in real.items():

        def recording(*evidence, name=name, check=check):
            seen[name] = evidence
            check(*evidence)

        monkeypatch.setattr(checks, name, recording)
    terminal = Console(file=StringIO(), force_terminal=True, width=100, _environ={})
    with scenario.fleet(tmp_path) as fleet, Client(embedded.url, TOKEN) as client:
        for host in fleet.hosts.values():
            host.boot_seconds = 0
        machines = Story(Screen(terminal), client, fleet).tell()
    assert "Each host answered before the next" in terminal.file.getvalue()
    db, web = (checks.nodes_of(machines, name) for name in ("db", "web"))
    free = "r12-n4"

    def fails(name, claim, *, servers=(), answers=lambda *_: None, **changes):
        """Changes the simulator's account of these servers, or Rackspread's answers."""
        account, *said = deepcopy(seen[name])
        for server in servers:
            vars(account.servers[server]).update(changes)
        answers(account, *said)
        with pytest.raises(Failure, match=f"not true that {claim}"):
            real[name](account, *said)

    def moved(key, value):
        return {"labels": {"zone": "a", "rack": "r1", "feed": "a1", key: value}}

    def changed(model, **fields):
        vars(model).update(fields)

    fails("enrolment", "every server is enrolled", servers=[free], **moved("rack", "r2"))
    fails("enrolment", "enrolling switched no", servers=[free], resets=["On"])
    fails("enrolment", "just the server with a failed disk", servers=[free], is_sick=True)

    fails("placement", "every machine is up", answers=lambda _, found: found.pop())
    fails("placement", "just the machines' servers are on", servers=[free], is_on=True)
    fails("placement", "just the machines' servers are on", servers=db[:1], boots=["Hdd"])
    fails("placement", "every host answers", servers=web[:1], host_changes=[])
    fails(
        "placement",
        "the server with a failed disk",
        answers=lambda _, found: changed(found[0], node=scenario.SICK),
    )
    fails("placement", "no rack has two", servers=db[:2], **moved("rack", "r1"))
    fails("placement", "db is even", servers=db, **moved("feed", "a1"))
    fails("placement", "web is even", servers=web, **moved("zone", "a"))

    fails("power", "each rack draws", servers=[free], watts=13)
    fails("power", "each rack is within", servers=[free], watts=scenario.RACK_WATTS)

    fails("failure", "the blast radius", servers=db, **moved("zone", "a"))
    fails("failure", "the headroom", servers=fleet.bmcs, is_on=True)

    fails("too_much", "one more machine fits", servers=fleet.bmcs, is_on=True)
    fails("too_much", "one machine too many", answers=lambda _, plan: changed(plan, pending=0))

    up, down, back = Change(0, True), Change(1, False), Change(2, True)
    fails("rollout", "the rollout succeeded", answers=lambda *e: changed(e[-1], state="failed"))
    fails("rollout", "each server of db", servers=db[:1], resets=["On", "ForceOff", "On"])
    fails("rollout", "each server of db", servers=db[:1], boots=["Pxe", "Pxe"])
    fails("rollout", "no other server", servers=web[:1], resets=["On", "GracefulShutdown", "On"])
    fails("rollout", "no more hosts were down", servers=db[:2], host_changes=[up, down, back])
    fails("rollout", "every host answers again", servers=db[:1], host_changes=[up, down])
