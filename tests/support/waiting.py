"""Waiting on conditions, and ports to listen on."""

import random
import socket
import threading
import time

LOOPBACK = "127.0.0.1"

# Below the ports that the kernel gives to outgoing connections (from 32768 on Linux and 49152 on
# macOS), so nothing takes the port of a server that is restarting.
_BLOCK_SIZE = 50
_BLOCKS = range(20_000, 32_000, _BLOCK_SIZE)


def wait_for(condition, what: str, seconds=60):
    """The first true value of `condition()`. Fails, naming `what`, if none comes in time."""
    __tracebackhide__ = True
    deadline = time.monotonic() + seconds
    pause_seconds = 0.005
    while not (value := condition()):
        if time.monotonic() >= deadline:
            raise AssertionError(f"waited {seconds} s for {what}; the last value was {value!r}")
        time.sleep(pause_seconds)
        pause_seconds = min(pause_seconds * 1.5, 0.1)
    return value


def free_port() -> int:
    """A loopback port that is given to no other caller, in this process or another."""
    with _lock:
        for port in _ports:
            if probe := _bound(port):
                probe.close()
                return port
    raise RuntimeError(f"no free port is left from {_BLOCKS.start} to {_BLOCKS.stop}")


def _own_ports():
    # A process owns a block of ports for as long as it keeps the first of them bound.
    claims = []
    for first in random.SystemRandom().sample(_BLOCKS, len(_BLOCKS)):
        if claim := _bound(first):
            claims.append(claim)
            yield from range(first + 1, first + _BLOCK_SIZE)


def _bound(port):
    candidate = socket.socket()
    try:
        candidate.bind((LOOPBACK, port))
    except OSError:
        candidate.close()
        return None
    return candidate


_lock = threading.Lock()
_ports = _own_ports()
