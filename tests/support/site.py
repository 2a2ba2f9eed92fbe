"""A Rackspread deployment of real processes, started through its own commands."""

import os
import re
import signal
import socket
import subprocess
import sys
from functools import cached_property
from pathlib import Path

import httpx

from support.api import Api
from support.processes import Janitor
from support.waiting import LOOPBACK, free_port, wait_for

TOKEN = "the-admin-token-of-the-tests"
SECRET_KEY = "the-secret-key-of-the-tests"

# Audits run only when a test asks for them, so that none hides a wake-up that was missed.
QUICK = {
    "power_audit_seconds": 0,
    "health_audit_seconds": 0,
    "label_audit_seconds": 0,
    "reconcile_seconds": 0,
    "housekeeping_seconds": 0,
    "retry_seconds": 0.05,
    "power_timeout_seconds": 3,
}


class Process:
    def __init__(self, popen, log):
        self.popen = popen
        self.log = log

    @cached_property
    def name(self):
        """Its worker's name, which has a random part."""
        self.wait_for_output("worker ready")
        return re.search(rf"{re.escape(socket.gethostname())}:\d+(-\w+)?", self.output)[0]

    @property
    def output(self):
        return self.log.read_text(errors="replace")

    @property
    def alive(self):
        return self.popen.poll() is None

    def wait_for_output(self, text):
        def said():
            assert self.alive or text in self.output, f"the process ended:\n{self.output}"
            return text in self.output

        wait_for(said, f"{text!r} in {self.log}", 120)

    def kill(self):
        self.popen.kill()
        self.popen.wait()

    def terminate(self):
        self.popen.terminate()
        return self.popen.wait(60)

    def freeze(self):
        self.popen.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.popen.send_signal(signal.SIGCONT)


class Site:
    """Embedded with no URLs. With them, an API process and `workers` worker processes."""

    def __init__(self, directory, *, database_url=None, broker_url=None, workers=2, **settings):
        self.directory = Path(directory)
        self.directory.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"http://{LOOPBACK}:{self.port}"
        self.database_url = database_url
        self.broker_url = broker_url
        self.settings = {
            **QUICK,
            "data_dir": self.directory / "data",
            "database_url": database_url,
            "broker_url": broker_url,
            "admin_token": TOKEN,
            "secret_key": SECRET_KEY,
            "url": self.url,
            **settings,
        }
        self.command = [sys.executable, "-P", "-m", "rackspread"]
        self.api = Api(self.url, TOKEN)
        self.server = None
        self.workers = []
        self.processes = []
        self._first_workers = workers if broker_url else 0
        self._janitor = None

    def __enter__(self):
        self._janitor = Janitor()
        try:
            workers = [self.start_worker(wait=False) for _ in range(self._first_workers)]
            self.start_server()
            for worker in workers:
                worker.wait_for_output("worker ready")
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.api.close()
        self._janitor.close()

    def environment(self, **settings):
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("RACKSPREAD_")}
        ours = {**self.settings, **settings}
        given = {f"RACKSPREAD_{k.upper()}": str(v) for k, v in ours.items() if v is not None}
        return {**inherited, **given, "COLUMNS": "200"}

    def spawn(self, *arguments, **settings):
        log = self.directory / f"{len(self.processes)}-{arguments[0]}.log"
        popen = self._janitor.spawn(
            [*self.command, *map(str, arguments)],
            log=log,
            env=self.environment(**settings),
            cwd=self.directory,
        )
        self.processes.append(process := Process(popen, log))
        return process

    def start_server(self, *arguments, **settings):
        alone = ["--no-worker"] if self.broker_url else []
        self.server = self.spawn("serve", "--port", self.port, *alone, *arguments, **settings)
        wait_for(self._is_serving, "the API to answer", 120)
        return self.server

    def start_worker(self, *arguments, wait=True, **settings):
        worker = self.spawn("worker", *arguments, **settings)
        self.workers.append(worker)
        if wait:
            worker.wait_for_output("worker ready")
        return worker

    def worker_named(self, name):
        pid = int(name.rpartition(":")[2].partition("-")[0])
        return next(process for process in self.processes if process.popen.pid == pid)

    def run(self, *arguments, stdin="", **settings):
        """Run a command to its end, as a user would."""
        return subprocess.run(
            [*self.command, *map(str, arguments)],
            env=self.environment(**settings),
            cwd=self.directory,
            input=stdin,
            capture_output=True,
            text=True,
            timeout=180,
        )

    @property
    def output(self):
        return "".join(process.output for process in self.processes)

    def _is_serving(self):
        assert self.server.alive, f"the server ended:\n{self.server.output}"
        try:
            return self.api.http.get(f"{self.url}/healthz", timeout=5).is_success
        except httpx.TransportError:
            return False


def lend(site):
    """A site is shared, since starting one takes seconds. Each test gets it empty."""
    logged = [len(process.output) for process in site.processes]
    yield site
    site.api.clear()
    output = "".join(p.output[start:] for p, start in zip(site.processes, logged, strict=False))
    print(output)
    assert "Traceback" not in output
