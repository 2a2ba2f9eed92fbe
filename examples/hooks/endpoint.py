"""Serves a hook: checks each call's signature, and answers 204 to agree or 202 to be asked again.

It needs `pip install standardwebhooks`, and the Hook's `secret` in HOOK_SECRET. It listens on
HOOK_PORT of HOOK_HOST, which is 127.0.0.1 unless set.
"""

import os
import subprocess
from http.server import BaseHTTPRequestHandler, HTTPServer

from standardwebhooks import Webhook, WebhookVerificationError

MOST_BYTES = 65_536


class NotYet(Exception):
    """Its message is shown to the operator who is waiting."""


def run(*command: str) -> str:
    """Return a command's output. If it fails, the last line of its complaint is the answer."""
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=10)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise NotYet(error) from None
    if done.returncode:
        said = done.stderr.strip() or done.stdout.strip() or f"exit status {done.returncode}"
        raise NotYet(f"{command[0]}: {said.splitlines()[-1]}")
    return done.stdout


def serve(*handlers) -> None:
    """Each handler is named for a point, takes the call's body, and may raise NotYet."""
    by_point = {handler.__name__: handler for handler in handlers}
    verifier = Webhook(os.environ["HOOK_SECRET"])

    class Handler(BaseHTTPRequestHandler):
        timeout = 10

        def do_POST(self):
            try:
                length = int(self.headers.get("Content-Length", 0))
                body = self.rfile.read(length if 0 < length <= MOST_BYTES else 0)
                call = verifier.verify(body, dict(self.headers))
            except (WebhookVerificationError, ValueError):
                return self.answer(401, "the signature is not that of HOOK_SECRET")
            try:
                by_point[call["point"]](call)
            except NotYet as obstacle:
                return self.answer(202, str(obstacle))
            return self.answer(204)

        def answer(self, status, note=""):
            self.send_response(status)
            self.send_header("Content-Type", "text/plain; charset=utf-8")
            self.end_headers()
            self.wfile.write(note.encode())

    # One call at a time, so that no two nodes are allowed to stop on the same evidence.
    address = os.environ.get("HOOK_HOST", "127.0.0.1"), int(os.environ["HOOK_PORT"])
    HTTPServer(address, Handler).serve_forever()
