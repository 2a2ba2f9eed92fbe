"""The `rackspread` command."""

import typer

from ..config.settings import load_settings

app = typer.Typer()


@app.command()
def serve(host: str = "127.0.0.1", port: int = 8480, worker: bool = True) -> None:
    from ..config.logs import configure_logging
    from .hosting import Lifetime, running_server

    settings = load_settings()
    configure_logging(settings)
    lifetime = Lifetime()
    with running_server(settings, host, port, with_worker=worker, lifetime=lifetime) as url:
        print(f"Rackspread is serving on {url}", flush=True)
        lifetime.wait()


@app.command()
def worker(queues: str = "placement,power,audit", concurrency: int | None = None) -> None:
    from ..config.logs import configure_logging
    from .hosting import run_worker

    settings = load_settings()
    configure_logging(settings)
    run_worker(settings, queues.split(","), concurrency)


def main() -> None:
    app()
