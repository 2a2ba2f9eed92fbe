"""Puts a process together: the database, the API, a worker. Its imports are heavy."""

import gc
import signal
import socket
import threading
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path

from ..config.logs import get_logger
from ..config.secrets import admin_token
from ..config.settings import PREFIX, BadSettings, Settings
from ..control import backup as backups
from ..control.context import AppContext
from ..control.node_groups import autoscaler
from ..models.errors import RackspreadError, Unavailable
from ..store import versions, workers
from ..store.db.database import Database
from ..tasks.engine.runtime import Runtime
from ..workers import broker
from ..workers.worker import DEFAULT_CONCURRENCY, Worker

log = get_logger(__name__)

COLLECT_EVERY_OBJECTS = 50_000


class Lifetime:
    """Ends at SIGINT or SIGTERM."""

    def __init__(self) -> None:
        self.over = threading.Event()
        self._workers: list[Worker] = []
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda _number, _frame: self.over.set())

    def depend_on(self, worker: Worker) -> None:
        self._workers.append(worker)

    def wait(self) -> None:
        # By default the collector looks again and again at objects that are here to stay, which
        # slows a large apply or audit.
        gc.freeze()
        gc.set_threshold(COLLECT_EVERY_OBJECTS)
        while not self.over.wait(0.5):
            if any(worker.died.is_set() for worker in self._workers):
                raise RackspreadError("the Celery worker stopped; the log above says why")


@contextmanager
def running_server(
    settings: Settings, host: str, port: int, *, with_worker: bool, lifetime: Lifetime | None = None
) -> Generator[str]:
    """The API, by default with a worker, on a database that it first migrates. Gives its URL."""
    from ..api import server
    from ..api.app import create_app
    from ..api.boot_app import create_boot_app

    with ExitStack() as stack:
        listener = stack.enter_context(server.bind(host, port))
        for_hosts = None
        if settings.boot_port:
            for_hosts = stack.enter_context(server.bind(settings.boot_host, settings.boot_port))
        # The API would make the token's file only at its first request, which needs the token.
        admin_token(settings)
        context = stack.enter_context(_open(settings))
        if not context.database.on_postgresql:
            # Unlike a server that is down, a folder is not worth waiting for.
            context.database.check_writable()
        _until_it_answers(context.migrate, lifetime)
        context.database.listen()
        broker.try_to_declare(settings)
        if not with_worker:
            broker.keep_declared(settings, context.closing)
        if for_hosts:
            url = stack.enter_context(
                server.serving(create_boot_app(context), for_hosts, plain=True)
            )
            log.info("serving boots", script=f"{settings.boot_url or url}/boot.ipxe")
        if with_worker:
            worker = stack.enter_context(Worker(Runtime(context)))
            if lifetime:
                lifetime.depend_on(worker)
        app = create_app(context, {"broker": partial(broker.check, settings)})
        yield stack.enter_context(server.serving(app, listener))


def run_worker(settings: Settings, queues: Sequence[str], concurrency: int | None) -> None:
    """Until SIGINT or SIGTERM."""
    if settings.broker_is_embedded:
        raise BadSettings(
            f"a separate worker needs {PREFIX}BROKER_URL and {PREFIX}DATABASE_URL; "
            "without them, `rackspread serve` runs the only worker"
        )
    lifetime = Lifetime()
    with _open(settings) as context:
        _until_it_answers(partial(_require_schema, context), lifetime)
        context.database.listen()
        with Worker(Runtime(context), queues, concurrency or DEFAULT_CONCURRENCY) as worker:
            lifetime.depend_on(worker)
            lifetime.wait()


def local_workers(settings: Settings) -> list[str]:
    """Those on this host that have lately reported to the database."""
    with _open(settings) as context, context.database.read() as tx:
        here = f"{socket.gethostname()}:"
        return [each.name for each in workers.alive(tx) if each.name.startswith(here)]


def migrate(settings: Settings, *, forget_passwords: bool) -> tuple[str | None, str]:
    """Migrate, and declare the queues. Gives the schema's version before and after."""
    with _open(settings) as context:
        before = context.migrate(forget_passwords=forget_passwords)
    broker.try_to_declare(settings)
    return before, versions.HEAD


def backup(settings: Settings, file: Path) -> backups.Summary:
    with closing(Database(settings)) as database:
        return backups.back_up(database, file)


def restore(settings: Settings, file: Path, *, forget_passwords: bool) -> backups.Summary:
    with closing(Database(settings)) as database:
        return backups.restore(database, settings, file, forget_passwords=forget_passwords)


@contextmanager
def _open(settings: Settings) -> Generator[AppContext]:
    context = AppContext(settings)
    try:
        yield context
    finally:
        autoscaler.clean_up(context.autoscaler)
        context.database.close()


def _require_schema(context: AppContext) -> None:
    if not versions.is_current(context.database):
        raise Unavailable("the schema is not ready: start `rackspread serve` or run `migrate`")
    context.check_key()


def _until_it_answers(step: Callable[[], object], lifetime: Lifetime | None) -> None:
    """Processes may start in any order, so one that is early waits."""
    said = None
    while True:
        try:
            step()
            return
        except Unavailable as error:
            if lifetime is None:
                raise
            if said != error.message:
                log.warning("waiting to start", cause=(said := error.message))
            if lifetime.over.wait(0.5):
                raise SystemExit(0) from None
