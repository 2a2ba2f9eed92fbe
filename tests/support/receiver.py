"""A webhook's endpoint on loopback, which checks each call with the reference verifier."""

import base64
import json
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from standardwebhooks import Webhook

from support.waiting import LOOPBACK, wait_for

SECRET = "whsec_" + base64.b64encode(b"the signing key of the tests....").decode()


class Call(NamedTuple):
    path: str
    headers: dict
    body: bytes
    at: float

    @property
    def event(self):
        return json.loads(self.body)

    def verify(self, secret=SECRET):
        return Webhook(secret).verify(self.body, self.headers)


class Receiver(ThreadingHTTPServer):
    """`answer` gives the status and headers for a call. While `open` is clear, calls hang."""

    def __init__(self, tls=None):
        super().__init__((LOOPBACK, 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://{LOOPBACK}:{self.server_port}/events"
        self.calls = []
        self.accepted = []
        self.answer = lambda call: (204, {})
        self.open = threading.Event()
        self.open.set()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.open.set()
        self.shutdown()
        self.server_close()

    def manifest(self, name="pager", **fields):
        chosen = {"secret": SECRET, "events": ["rackspread.automation.*"], **fields}
        return {"kind": "Webhook", "name": name, "url": self.url, **chosen}

    def wait_for(self, count):
        """The accepted events, once there are so many. Each must be signed."""
        wait_for(lambda: len(self.accepted) >= count, f"{count} accepted calls")
        return [call.verify() for call in list(self.accepted)]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        call = Call(self.path, dict(self.headers), body, time.monotonic())
        status, headers = self.server.answer(call)
        self.server.calls.append(call)
        self.server.open.wait()
        if status < 300:
            self.server.accepted.append(call)
        self.send_response(status)
        for name, value in {**headers, "Content-Length": "0"}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass
