"""One listening socket for each BMC."""

import resource
import socket
from contextlib import ExitStack, suppress

from .certificates import HOST

SPARE_FILES = 128


def raise_file_limit(wanted: int) -> int:
    """Raise the limit on open files toward `wanted`, and return what it then is."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return wanted
    limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    while limit > soft:
        # macOS has a ceiling below the hard limit that it reports.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
            return limit
        limit = limit * 3 // 4
    return soft


def listen(
    count: int, first_port: int, stack: ExitStack, *, udp: bool = False
) -> list[socket.socket]:
    listeners: list[socket.socket] = []
    kind = socket.SOCK_DGRAM if udp else socket.SOCK_STREAM
    for offset in range(count):
        port = first_port and first_port + offset
        listener = stack.enter_context(socket.socket(type=kind))
        if port and not udp:
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            listener.bind((HOST, port))
            if not udp:
                listener.listen()
        except OSError as error:
            needed = f"ports {first_port} to {first_port + count - 1}" if port else "free ports"
            raise OSError(
                f"cannot listen on {HOST}:{port} ({error.strerror}): "
                f"{count} simulated BMCs need {needed}"
            ) from None
        listener.setblocking(False)
        listeners.append(listener)
    return listeners
