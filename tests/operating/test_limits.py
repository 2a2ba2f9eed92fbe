"""Each stated limit gives a clear refusal, and stores nothing."""

import socket

import pytest

from support.manifests import WHOLE, machine_set, node
from support.site import TOKEN
from support.waiting import LOOPBACK


def nested(depth):
    return {"a": nested(depth - 1)} if depth else "leaf"


@pytest.mark.parametrize(
    ("items", "complaint"),
    [
        (lambda: [0] * 250_001, "at most 250000"),
        (lambda: [WHOLE, machine_set(replicas=200_001)], "200000"),
        (lambda: [{**node("n"), "capabilities": nested(17)}], "nested more than 16"),
    ],
    ids=["items", "replicas", "nesting"],
)
def test_too_much_is_refused_with_the_limit(embedded, items, complaint):
    assert complaint in embedded.api.refused("POST", "apply", {"items": items()})["detail"]
    assert embedded.api.list("flavors") == []


def test_too_large_a_body_is_refused_before_it_is_sent(embedded):
    head = f"POST /v1/apply HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {TOKEN}\r\n"
    with socket.create_connection((LOOPBACK, embedded.port), timeout=60) as connection:
        connection.sendall(f"{head}Content-Length: {2**28 + 1}\r\n\r\n".encode())

        assert connection.recv(4096).startswith(b"HTTP/1.1 413")


def test_a_slash_in_a_name_leads_to_no_other_route(embedded):
    embedded.api.run(WHOLE, machine_set(replicas=0))

    assert embedded.api.refused("GET", "machine-sets/db%2Fexplain")["status"] == 404
