"""Serving the application over HTTP, on a background thread."""

import socket
import threading
from collections.abc import Generator
from contextlib import contextmanager

import uvicorn
from starlette.applications import Starlette

from ..config.settings import BadSettings, Settings


def bind(host: str, port: int) -> socket.socket:
    """Port 0 takes a free one."""
    try:
        family = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0][0]
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        cause = str(error.strerror).partition(" (while")[0]
        raise BadSettings(f"cannot listen on {host}:{port}: {cause}") from None
    # Inherited by each connection. Without it, a reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


@contextmanager
def serving(app: Starlette, listener: socket.socket, *, plain: bool = False) -> Generator[str]:
    """Gives the server's URL. A `plain` one speaks no TLS, whatever the settings say."""
    settings: Settings = app.state.context.settings
    config = uvicorn.Config(
        app,
        ssl_certfile=None if plain else settings.tls_cert_file,
        ssl_keyfile=None if plain else settings.tls_key_file,
        log_config=None,
        access_log=False,
        server_header=False,
        lifespan="off",
        ws="none",
        timeout_keep_alive=75,
        timeout_graceful_shutdown=5,
    )
    try:
        config.load()
    except (OSError, AssertionError):
        raise BadSettings("the TLS certificate and key must be a matching pair, in PEM") from None
    server = uvicorn.Server(config)
    scheme = "https" if config.is_ssl else "http"
    host, port, *_ = listener.getsockname()
    thread = threading.Thread(target=server.run, args=([listener],), name="api", daemon=True)
    thread.start()
    try:
        yield f"{scheme}://{f'[{host}]' if ':' in host else host}:{port}"
    finally:
        app.state.context.closing.set()
        server.should_exit = True
        thread.join(timeout=10)
