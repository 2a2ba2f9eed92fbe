import socket
import subprocess
import sys
from pathlib import Path

import pytest

from support.proxy import TcpProxy
from support.waiting import LOOPBACK, free_port, wait_for


def test_waiting_gives_the_value_or_says_what_never_came():
    assert wait_for(iter([0, None, "rack"]).__next__, "a rack") == "rack"
    with pytest.raises(AssertionError, match=r"a rack; the last value was \[\]"):
        wait_for(list, "a rack", seconds=0.01)


def test_two_processes_are_never_given_one_port():
    ours = {free_port() for _ in range(200)}
    script = "from support.waiting import free_port; print(*(free_port() for _ in range(2000)))"
    output = subprocess.check_output([sys.executable, "-c", script], cwd=Path(__file__).parents[1])
    assert len(ours | set(map(int, output.split()))) == 2200


def test_a_cut_proxy_drops_and_refuses_connections_until_mended():
    with (
        socket.create_server((LOOPBACK, 0)) as server,
        TcpProxy(server.getsockname()[1]) as proxy,
    ):
        for _ in range(2):
            with (
                socket.create_connection((LOOPBACK, proxy.port), timeout=30) as client,
                server.accept()[0] as accepted,
            ):
                client.sendall(b"ping")
                accepted.sendall(accepted.recv(4).upper())
                assert client.recv(4) == b"PING"
                proxy.cut()
                assert client.recv(1) == accepted.recv(1) == b""
            with pytest.raises(ConnectionRefusedError):
                socket.create_connection((LOOPBACK, proxy.port))
            proxy.mend()
