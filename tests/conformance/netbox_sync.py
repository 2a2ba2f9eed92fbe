"""Sync from a real NetBox, and check that it still says what the ordinary tests replay.

With --record, store its replies instead. The first run installs and migrates NetBox.
"""

import json
import sys
import tempfile
from pathlib import Path

import httpx
import pytest
from conformance.netbox_server import netbox
from conformance.netbox_site import Sites

from rackspread.importers.netbox_api import ReadFailed
from rackspread.models.errors import Invalid
from rackspread.simulator.service import Simulator
from support import netbox as replay
from support.environments import Unavailable
from support.importing import imported, saved
from support.netbox import OLD_TOKEN, RECORDING, TOKEN, Reply
from support.site import Site

ADMIN_TOKEN, PARTIAL_TOKEN = "a" * 40, "b" * 40
VIEWED = ["device", "site", "interface", "powerport", "poweroutlet", "powerpanel", "powerfeed"]
ADD_USERS = f"""
from core.models import ObjectType
from users.models import ObjectPermission, Token, User

def viewer(name, models):
    permission = ObjectPermission.objects.create(name=name, actions=["view"])
    permission.object_types.set(ObjectType.objects.filter(app_label="dcim", model__in=models))
    permission.users.add(user := User.objects.create(username=name))
    return user

reader = viewer("reader", {VIEWED})
key, secret = {TOKEN.removeprefix("nbt_").split(".")}
Token(user=reader, version=2, key=key, token=secret, write_enabled=False).save()
Token(user=reader, version=1, token={OLD_TOKEN!r}, write_enabled=False).save()
Token(user=viewer("partial", {VIEWED[:-1]}), version=1, token={PARTIAL_TOKEN!r}).save()
admin = User.objects.create(username="admin", is_superuser=True)
Token(user=admin, version=1, token={ADMIN_TOKEN!r}).save()
"""


class Recorder(replay.NetBox):
    """Passes each request on, as a proxy does that gives NetBox another name."""

    def __init__(self, http, fleet):
        super().__init__()
        self._http = http
        self.fleet = fleet
        self.replies = {}

    def answer(self, path, login):
        response = self._http.get(path, headers={"Authorization": login, "Host": "netbox.invalid"})
        text = response.text
        for name, bmc in self.fleet.bmcs.items():
            text = text.replace(f'"{bmc.origin}"', f'"{replay.stand_in(name)}"')
        reply = Reply(response.status_code, json.loads(text))
        if self.stage in ("before", "after") or not response.is_success:
            self.replies[self.stage, path] = reply
        return reply


def check_reading(recorder, http, folder):
    live = recorder.imported()
    for filters in replay.FILTERS:
        assert recorder.imported(filters).nodes["web-1"]["watts"] == 800
    assert recorder.imported(replay.ONE_BLADE).nodes["blade-1"]["watts"] == 500
    for filters in replay.BAD_FILTERS:
        with pytest.raises(Invalid, match="--filter"):
            recorder.imported(filters)

    recorder.stage = "refused"
    assert recorder.imported(token=OLD_TOKEN).items == live.items
    for token, collection in ((f"{TOKEN}x", "devices"), (PARTIAL_TOKEN, "power-feeds")):
        with pytest.raises(ReadFailed, match=f"{collection}/: HTTP 403"):
            recorder.imported(token=token)
    recorder.stage = "before"

    pages = [http.get("/api/dcim/devices/").json()]
    while pages[-1]["next"]:
        pages.append(http.get(pages[-1]["next"]).json())
    from_file = imported(saved(folder, pages), credential="bmc").nodes
    assert {name: replay.as_in_a_file(node) for name, node in live.nodes.items()} == from_file


def check_a_deletion_between_pages(recorder, sites):
    recorder.stage = "changing"
    expected = recorder.imported().nodes.keys()

    def delete_after_the_first_page(path, reply):
        assert reply.body["next"]
        assert "oob-1" in [each["name"] for each in reply.body["results"]]
        sites.remove("oob-1")
        recorder.alter = lambda path, reply: reply
        return reply

    recorder.alter = delete_after_the_first_page
    assert recorder.imported().nodes.keys() == expected


def main(folder):
    login = {"Authorization": f"Token {ADMIN_TOKEN}"}
    print("Starting NetBox. The first time, this takes several minutes ...", flush=True)
    with (
        netbox(folder, ADD_USERS) as url,
        httpx.Client(base_url=url, headers=login, timeout=300, trust_env=False) as http,
        Simulator(len(replay.BMCS), tls=False) as fleet,
        Recorder(http, fleet) as recorder,
        Site(folder / "site") as site,
    ):
        (sites := Sites(http, fleet)).enter()
        check_reading(recorder, http, folder)
        replay.follow_the_runbook(site, fleet, recorder, sites.move_rename_and_remove)
        check_a_deletion_between_pages(recorder, sites)
    if "--record" in sys.argv:
        lines = (
            {"stage": stage, "path": path, "status": reply.status, "body": reply.body}
            for (stage, path), reply in recorder.replies.items()
        )
        RECORDING.write_text("".join(json.dumps(x, separators=",:") + "\n" for x in lines))
    elif recorder.replies != replay.recorded():
        return f"NetBox's replies differ from {RECORDING.name}; ARGS=--record stores them"
    print(f"Synced from NetBox, before and after its changes: {len(recorder.paths)} requests.")
    return 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        try:
            sys.exit(main(Path(scratch)))
        except Unavailable as error:
            sys.exit(f"NetBox cannot run here: {error}")
