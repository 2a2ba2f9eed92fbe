"""A name server that does not answer says nothing of the hosts."""

import asyncio
import socket
import threading

import pytest

from rackspread.hooks import probe
from rackspread.hooks.probe import NotAsked, Target


class NameServer:
    """It knows every name as the loopback's, and answers only while `open` is set."""

    def __init__(self):
        self.open = threading.Event()
        self.open.set()
        self.asked = 0

    def getaddrinfo(self, host, port, *_, **__):
        self.asked += 1
        self.open.wait(30)
        return [(socket.AF_INET, socket.SOCK_STREAM, 0, "", ("127.0.0.1", port))]


@pytest.fixture
def names(monkeypatch):
    server = NameServer()
    monkeypatch.setattr(socket, "getaddrinfo", server.getaddrinfo)
    monkeypatch.setattr(probe, "_RESOLVED_SECONDS", 0)
    yield server
    server.open.set()


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


def test_a_host_is_probed_at_its_last_address_while_its_name_hangs(names, port):
    async def problems():
        target = Target("db.test", port, None)
        first = await target.probe(5)
        names.open.clear()
        later = [await target.probe(1) for _ in range(3)]
        names.open.set()
        return [first, *later]

    assert asyncio.run(problems()) == [None] * 4


def test_names_that_hang_are_asked_for_once_and_take_no_thread_from_other_work(names, port):
    async def probe_all():
        names.open.clear()
        targets = [Target(f"n{number}.test", port, None) for number in range(40)]
        try:
            for _ in range(2):
                problems = await asyncio.gather(*(each.probe(0.05) for each in targets))
            await asyncio.wait_for(asyncio.to_thread(int), 5)
        finally:
            names.open.set()
        assert problems[0] == "n0.test cannot be looked up: no answer in 0.05 s"
        assert isinstance(problems[0], NotAsked)
        assert await asyncio.gather(*(each.probe(5) for each in targets)) == [None] * 40

    asyncio.run(probe_all())
    assert names.asked == 40
