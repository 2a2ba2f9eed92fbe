"""serve, worker, flower, migrate, backup and restore. Each imports the server's side as it runs."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import typer

from ...config.secrets import KEY_FILE, TOKEN_FILE
from ...config.settings import PREFIX, Settings, load_settings
from ...models.errors import did_you_mean
from ...models.operations import QUEUE_NAMES
from ..failures import BAD_INPUT, Failure
from ..terminal import Output, announce, counted, listed, note

ForgetPasswords = Annotated[
    bool, typer.Option("--forget-passwords", help="Drop the passwords that the key cannot open.")
]


def _pem(help: str) -> Any:
    return typer.Option(exists=True, dir_okay=False, metavar="FILE", help=help)


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65_535, help="0 takes a free one.")] = 8480,
    no_worker: Annotated[
        bool, typer.Option("--no-worker", help="Leave the work to `rackspread worker`.")
    ] = False,
    tls_cert: Annotated[Path | None, _pem("Serve HTTPS with this certificate.")] = None,
    tls_key: Annotated[Path | None, _pem("Its key, unless that is in the same file.")] = None,
    output: Output = "table",
) -> None:
    """Run the API and a worker. It creates or migrates the schema.

    Example: `rackspread serve --port 8480`
    """
    settings = _start_logging()
    if tls_cert or tls_key:
        settings.tls_cert_file, settings.tls_key_file = tls_cert, tls_key
    from ..bootstrap import Lifetime, running_server

    lifetime = Lifetime()
    with running_server(settings, host, port, with_worker=not no_worker, lifetime=lifetime) as url:
        announce(f"Rackspread is serving on {url}", {"url": url}, output)
        if not settings.admin_token:
            note(f"Its token is in {settings.data_dir / TOKEN_FILE}")
        lifetime.wait()


def worker(
    queues: Annotated[
        list[str] | None,
        typer.Option("--queues", "-Q", help=f"Of {','.join(QUEUE_NAMES)}. By default, all."),
    ] = None,
    more: Annotated[list[str] | None, typer.Argument(hidden=True)] = None,
    concurrency: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Tasks to run at once.")
    ] = None,
    check: Annotated[
        bool, typer.Option("--check", help="Only ask whether a worker on this host is alive.")
    ] = False,
    output: Output = "table",
) -> None:
    """Run a worker, on PostgreSQL and RabbitMQ. Run as many as you like.

    Example: `rackspread worker --queues power,audit`
    """
    given = ",".join([*(queues or ()), *(more or ())] or QUEUE_NAMES)
    names = list(dict.fromkeys(name.strip() for name in given.split(",")))
    for name in names:
        if name not in QUEUE_NAMES:
            hint = did_you_mean(name, QUEUE_NAMES) or f"; the queues are {', '.join(QUEUE_NAMES)}"
            raise Failure(f"--queues: {name!r} is not a queue{hint}", BAD_INPUT)
    settings = _start_logging()
    from ..bootstrap import local_workers, run_worker

    if check:
        if not (alive := local_workers(settings)):
            raise Failure("no worker on this host has reported lately")
        announce(f"Alive: {', '.join(alive)}", {"workers": alive}, output)
        return
    announce(f"Starting a worker for {', '.join(names)}", {"queues": names}, output)
    run_worker(settings, names, concurrency)


def flower(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65_535, help="0 takes a free one.")] = 5555,
    output: Output = "table",
) -> None:
    """Run Flower, which shows each task, its arguments and its outcome.

    Example: `rackspread flower --port 5555`
    """
    settings = _start_logging()
    from ...workers.flower import USER, run_flower

    def on_listening(port: int) -> None:
        url = f"http://{host}:{port}"
        announce(f"Flower is serving on {url}", {"url": url}, output)
        password = "FLOWER_PASSWORD" if settings.flower_password else "the admin token"
        note(f"Log in as {USER}, with {password}")

    run_flower(settings, host, port, on_listening)


def migrate(forget_passwords: ForgetPasswords = False, output: Output = "table") -> None:
    """Bring the database's schema up to date, and declare the broker's queues.

    Example: `rackspread migrate`
    """
    settings = _start_logging()
    from .. import bootstrap

    before, after = bootstrap.migrate(settings, forget_passwords=forget_passwords)
    if before == after:
        line = f"The schema is up to date, at version {after}"
    else:
        line = f"The schema is now at version {after}" + (f", from {before}" if before else "")
    announce(line, {"before": before, "after": after}, output)


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="An older backup is replaced.")],
    output: Output = "table",
) -> None:
    """Write the database to one file. Rackspread may go on running.

    Example: `rackspread backup fleet.backup`
    """
    settings = _start_logging()
    from .. import bootstrap

    done = bootstrap.backup(settings, file)
    document = {"file": str(file), "schema": done.schema, "taken_at": done.taken_at}
    announce(f"Backed up {_sizes(done.rows)} to {file}", {**document, "rows": done.rows}, output)
    key = f"{PREFIX}SECRET_KEY" if settings.secret_key else settings.data_dir / KEY_FILE
    note(f"The key to its passwords is not in it: keep {key} too")


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="What `backup` wrote.")],
    forget_passwords: ForgetPasswords = False,
    output: Output = "table",
) -> None:
    """Load a backup into an empty database, with automation paused.

    Example: `rackspread restore fleet.backup`
    """
    settings = _start_logging()
    from .. import bootstrap

    done = bootstrap.restore(settings, file, forget_passwords=forget_passwords)
    line = f"Restored {_sizes(done.rows)}, as of {done.taken_at}"
    announce(line, {"file": str(file), **done._asdict()}, output)
    if done.forgotten:
        note(f"Apply these credentials again, with their passwords: {listed(done.forgotten)}")
    note("Automation is paused. Start Rackspread, check the fleet, then run `rackspread resume`")


def _sizes(rows: Mapping[str, int]) -> str:
    return f"{counted(rows['nodes'], 'node')} and {counted(rows['machines'], 'machine')}"


def _start_logging() -> Settings:
    from ...config.logs import configure_logging

    settings = load_settings()
    configure_logging(settings)
    return settings
