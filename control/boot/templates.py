"""Renders an operator's template through `template_process`, which is started at first use."""

import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from ...config.settings import PREFIX
from ...models.errors import Unavailable
from ...models.fields import Labels

# Its folder is no package, or looking for handlers would load Jinja into every process.
_PROGRAM = Path(__file__).with_name("programs") / "template_process.py"


class Values(NamedTuple):
    """All that a template sees."""

    machine: str
    machine_set: str
    node: str
    host: str | None
    labels: Labels
    metadata: dict[str, str]
    files_url: str
    seed_url: str
    ready_url: str


class TemplateFailed(Exception):
    def __init__(self, message: str, *, certain: bool):
        super().__init__(message)
        self.certain = certain
        """It would fail with any values."""


class _Renderer:
    """One process, which ends when ours does, and renders one template at a time."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None

    def ask(self, request: dict[str, Any]) -> dict[str, Any]:
        with self._lock:
            if self._process and self._process.poll() is not None:
                self._reap(self._process)
            process = self._process = self._process or _start()
            assert process.stdin
            assert process.stdout
            with suppress(BrokenPipeError):
                process.stdin.write(json.dumps(request).encode() + b"\n")
                process.stdin.flush()
            if (line := process.stdout.readline()).endswith(b"\n"):
                return json.loads(line)
            status = self._reap(process)
        if status == -signal.SIGPROF:
            raise TemplateFailed("takes too long to render", certain=True)
        raise Unavailable(f"the process that renders templates ended with status {status}")

    def _reap(self, process: subprocess.Popen[bytes]) -> int:
        self._process = None
        with suppress(BrokenPipeError), process:
            pass
        return process.wait()


def _start() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", _PROGRAM],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={name: value for name, value in os.environ.items() if not name.startswith(PREFIX)},
        # Ctrl-C is for us. It ends when its input does.
        start_new_session=True,
    )


_renderer = _Renderer()


def render(source: str, values: Values, *, in_script: bool, trial: bool = False) -> str:
    """Raises TemplateFailed.

    A value that the template inserts must be one word `in_script`, and otherwise one line. In a
    `trial`, every label and every key of the metadata exists.
    """
    request = {"source": source, "in_script": in_script, "values": values._asdict(), "trial": trial}
    answer = _renderer.ask(request)
    if "error" in answer:
        raise TemplateFailed(answer["error"], certain=answer["certain"])
    return answer["text"]
