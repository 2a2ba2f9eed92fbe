"""Child processes that do not outlive the test run, however it ends.

As a script this is the janitor. It reads process ids from a pipe that only the test run holds
open, and ends those processes when the pipe closes.
"""

import contextlib
import shutil
import signal
import subprocess
import sys
import time

import psutil

GRACE_SECONDS = 2


class Janitor:
    """Starts processes. When closed or orphaned, it ends them and removes `scratch_folders`."""

    def __init__(self, *scratch_folders):
        self._started = []
        self._janitor = subprocess.Popen(
            [sys.executable, "-P", __file__, *scratch_folders],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            bufsize=0,
            start_new_session=True,
        )

    def spawn(self, command, *, log, last_signal=signal.SIGKILL, **options):
        """Start `command`, adding its output to `log`. `last_signal` asks it to go at once."""
        with log.open("ab") as output:
            process = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
                **options,
            )
        self._started.append(process)
        self._janitor.stdin.write(f"{process.pid} {last_signal:d}\n".encode())
        return process

    def close(self):
        # Not only the end of the pipe, of which a forked child may hold a copy.
        self._janitor.communicate(b"close\n")
        for process in self._started:
            process.wait()


def end(pid, first_signal=signal.SIGKILL, grace_seconds=GRACE_SECONDS):
    """Signal a process, then kill what is left of it and of its descendants."""
    with contextlib.suppress(psutil.NoSuchProcess):
        parent = psutil.Process(pid)
        parent.suspend()  # So that it starts no child that we miss.
        family = [parent, *parent.children(recursive=True)]
        parent.send_signal(first_signal)
        if first_signal != signal.SIGKILL:
            parent.resume()
            _wait_until_gone([parent], grace_seconds)
        for member in family:
            with contextlib.suppress(psutil.NoSuchProcess):
                member.kill()
        _wait_until_gone(family, 30)


def _wait_until_gone(processes, seconds):
    deadline = time.monotonic() + seconds
    while any(map(is_alive, processes)) and time.monotonic() < deadline:
        time.sleep(0.01)


def is_alive(process: psutil.Process):
    """A zombie is not: a container may have nobody to collect it."""
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def _clean_up_after_parent(scratch_folders):
    watched = []
    for line in sys.stdin:
        if line == "close\n":
            break
        pid, last_signal = map(int, line.split())
        with contextlib.suppress(psutil.NoSuchProcess):
            watched.append((psutil.Process(pid), last_signal))
    for process, last_signal in reversed(watched):
        if is_alive(process):  # False, too, if another process has its id by now.
            end(process.pid, last_signal)
    for folder in scratch_folders:
        shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    _clean_up_after_parent(sys.argv[1:])
