"""Starts a private site, tells the story on it, and with `--keep` leaves it to explore."""

import os
import shlex
import shutil
import sysconfig
import tempfile
import threading
from collections.abc import Callable, Generator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from rich.console import Console
from rich.text import Text

from ...client import Client
from ...config.logs import configure_logging
from ...config.secrets import admin_token
from ...config.settings import PREFIX, Settings
from ...simulator.service import Simulator
from ..bootstrap import running_server
from ..terminal import Format, note, print_document
from . import scenario
from .reporter import reporting
from .screen import Screen
from .story import Story

_COMMANDS_TO_TRY = (
    "get machines",
    "get operations",
    f"hardware-log {scenario.SICK}",
    "state",
    "headroom zone",
    "rollout web --reboot --yes",
    "scale db 7",
)


def run_demo(output: Format, keep_until: Callable[[], threading.Event] | None) -> None:
    console = Console(highlight=False, quiet=output != "table")
    console.print(Text("Rackspread demo: simulated servers, real API, worker and Redfish", "bold"))
    with _private_site() as (client, token, simulator):
        machines = Story(Screen(console), client, simulator).tell()
        ended = keep_until and keep_until()
        if output != "table":
            document = {
                "machines": [machine.model_dump(mode="json") for machine in machines],
                **({"url": client.url, "token": token} if ended else {}),
            }
            print_document(document, output)
        _show_next_steps(console, client.url, token if ended else None)
        if ended:
            note("Ctrl-C ends the demo and removes its files.")
            ended.wait()


@contextmanager
def _private_site() -> Generator[tuple[Client, str, Simulator]]:
    # Celery reads these for itself, and they may name a real broker.
    for name in [name for name in os.environ if name.startswith("CELERY_")]:
        del os.environ[name]
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="rackspread-demo-")))
        # Constructed, not loaded: it reads no variable and no file.
        settings = Settings.model_construct(
            data_dir=folder, log_level="warning", headroom_keys=",".join(scenario.KEYS)
        )
        configure_logging(settings)
        simulator = stack.enter_context(scenario.fleet(folder))
        url = stack.enter_context(running_server(settings, "127.0.0.1", 0, with_worker=True))
        token = admin_token(settings)
        client = stack.enter_context(Client(url, token))
        if not simulator.hosts_listen:
            stack.enter_context(reporting(client, simulator.hosts))
        yield client, token, simulator


def _show_next_steps(console: Console, url: str, token: str | None) -> None:
    console.print()
    if token is None:
        console.print(
            Text("To see this fleet's dashboard and try commands: rackspread demo --keep")
        )
        return
    console.print(Text("It is running. This link opens its dashboard, signed in:", "bold"))
    console.print(Text(f"  {url}/#token={token}"), soft_wrap=True)
    console.print(Text("Or, in another terminal:", "bold"))
    lines = [f"export {PREFIX}URL={url}", f"export {PREFIX}TOKEN={token}"]
    scripts, found = sysconfig.get_path("scripts"), shutil.which("rackspread")
    # `make demo` activates no environment, so the command may be missing, or another version.
    if not found or Path(found).resolve().parent != Path(scripts).resolve():
        lines.append(f'export PATH={shlex.quote(scripts)}:"$PATH"')
    for line in [*lines, *(f"rackspread {command}" for command in _COMMANDS_TO_TRY)]:
        console.print(Text(f"  {line}"), soft_wrap=True)
