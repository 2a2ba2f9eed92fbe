"""Reports each boot of a simulated host, on a computer where hosts cannot listen for probes."""

import threading
from collections.abc import Generator, Mapping
from contextlib import contextmanager, suppress

from ...client import Client, ClientError
from ...simulator.hosts import Change, Host

_PAUSE_SECONDS = 0.1


@contextmanager
def reporting(client: Client, hosts: Mapping[str, Host]) -> Generator[None]:
    """For the length of the block, do what each real host's start-up script would."""
    stopping = threading.Event()
    reported: dict[str, Change] = {}

    def report_new_boots() -> None:
        latest = {name: host.changes[-1] for name, host in hosts.items() if host.changes}
        boots = {n: last for n, last in latest.items() if last.serving and reported.get(n) != last}
        for machine in client.machines.list() if boots else ():
            if machine.node in boots and machine.status.phase == "running":
                # A host may be up before its start is recorded. It then has to report again.
                with suppress(ClientError):
                    if client.report_ready(machine.name).status.availability != "down":
                        reported[machine.node] = boots[machine.node]

    def run() -> None:
        while not stopping.wait(_PAUSE_SECONDS):
            with suppress(ClientError):
                report_new_boots()

    thread = threading.Thread(target=run, name="demo-reporter", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()
