"""An outside program's processes, which end with the block that started them."""

import contextlib
import os
import socket
from pathlib import Path

import psutil

from support.processes import Janitor
from support.waiting import LOOPBACK, wait_for

START_SECONDS = 180


class Programs(contextlib.AbstractContextManager):
    """They work and log in `folder`, and inherit no settings from our environment."""

    def __init__(self, folder):
        self.folder = Path(folder).absolute()
        self.folder.mkdir(parents=True)
        self._janitor = Janitor()

    def __exit__(self, *_):
        self._janitor.close()

    def log(self, name):
        return self.folder / f"{name}.log"

    def run(self, name, command, **environment):
        """Returns when it has ended well."""
        if self._spawn(name, command, environment).wait():
            raise self._failure(name)

    def start(self, name, command, ready=lambda: True, **environment):
        """Gives the process once it is `ready()`."""
        process = self._spawn(name, command, environment)
        wait_for(lambda: process.poll() is not None or ready(), f"{name} to start", START_SECONDS)
        if process.poll() is not None:
            raise self._failure(name)
        return process

    def _spawn(self, name, command, environment):
        basics = {"PATH": os.defpath, "HOME": self.folder, "LANG": "C.UTF-8"}
        return self._janitor.spawn(
            command, log=self.log(name), cwd=self.folder, env=basics | environment
        )

    def _failure(self, name):
        tail = self.log(name).read_text(errors="replace")[-4000:]
        return RuntimeError(f"{name} failed. Its log ends:\n{tail}")


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


def is_on_loopback(process):
    sockets = psutil.Process(process.pid).net_connections()
    return all(each.laddr.ip == LOOPBACK for each in sockets if each.laddr)
