"""BMC passwords: where they never appear, and the key that guards them."""

import base64
import json
import uuid

import pytest
from kombu import Connection, Consumer, Exchange, Queue

from support.manifests import PXE, WHOLE, machine_set
from support.site import SECRET_KEY

# No quoting changes the marker, and it is too long to turn up in ciphertext or a token by chance.
MARKER = "Zq9neverShown"
PASSWORD = f'planted-"{MARKER}-password'
WRONG = f"planted-{MARKER}-but-wrong"


def test_a_planted_password_is_in_no_log_reply_event_message_or_dump(own_site, simulate, postgres):
    site = own_site(distributed=True, workers=1, log_level="debug")
    api = site.api
    fleet = simulate(2, password=PASSWORD)
    fleet.bmcs["r1-n2"].has_sessions = False
    credential, *nodes = fleet.manifests()
    replies, messages = [], []
    api.http.event_hooks["response"].append(lambda reply: replies.append(reply.read().decode()))

    with Connection(site.broker_url) as connection:
        taps = [
            Queue(str(uuid.uuid4()), Exchange(name, type="topic"), "#", exclusive=True)
            for name in ("rackspread", "rackspread.events", "celeryev")
        ]
        Consumer(connection, taps, on_message=messages.append, no_ack=True).consume()

        api.apply({**credential, "password": WRONG}, *nodes, WHOLE)
        assert api.act("power", {"action": "on", "selector": {"zone": "a"}})["state"] == "failed"
        api.refused("POST", "apply", {"items": [{**credential, "pasword": PASSWORD}]})
        api.refused("POST", "apply", {"items": [{**credential, "password": [PASSWORD]}]})
        api.apply(credential, dry_run=True)
        api.http.post("apply", json={"items": [credential]}, headers={"Idempotency-Key": "k"})
        api.audit("power")
        api.run(machine_set(replicas=2, boot=PXE))
        api.succeed("nodes/r1-n1/inspect")
        for collection in ("credentials", "nodes", "operations", "events"):
            api.list(collection)
        try:
            while True:
                connection.drain_events(timeout=0.5)
        except TimeoutError:
            pass

    places = {
        "logs": site.output,
        "replies": "".join(replies),
        "messages": "".join(f"{message.headers}{message.body}" for message in messages),
        "dump": postgres.dump(site.database_url),
    }
    basic = base64.b64encode(f"admin:{PASSWORD}".encode()).decode()
    for place, text in places.items():
        assert "r1-n1" in text, f"nothing was captured of the {place}"
        assert MARKER not in text, place
        assert basic not in text, place
    assert MARKER in json.dumps(credential)


@pytest.mark.integration
def test_the_secret_key_can_be_rotated_and_a_wrong_one_is_refused(own_site, simulate):
    site = own_site()
    fleet = simulate(1)
    site.api.apply(*fleet.manifests())
    site.server.terminate()
    new_key = "another-key-of-enough-length"

    refused = site.run("serve", "--port", site.port, secret_key=new_key)
    assert refused.returncode != 0
    assert "SECRET_KEY does not open" in refused.stderr

    site.start_server(secret_key=new_key, old_secret_key=SECRET_KEY).terminate()
    site.start_server(secret_key=new_key)
    assert site.api.ended(site.api.power("r1-n1", "on"))["state"] == "succeeded"
