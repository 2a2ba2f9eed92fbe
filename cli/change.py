"""How every change is made: the dry run, the question, the wait."""

import sys
import time
from collections.abc import Callable, Generator, Sequence
from contextlib import contextmanager
from typing import Annotated, Any, TypeAlias

import typer

from ..client import Client
from ..client.changes import Changes
from ..models.fields import natural_key
from ..models.operations import Operation
from ..models.requests import Applied, Preview
from . import reports
from .failures import BAD_INPUT, Failure, fail_unless
from .progress import progress
from .session import Session
from .terminal import Output, counted, listed, note

Request: TypeAlias = Callable[[Changes[Any, Any, Any]], Any]
"""Called with the client, or with its dry run."""

DryRunOption = Annotated[
    bool, typer.Option("--dry-run", help="Show what would happen, and change nothing.")
]
Force = Annotated[bool, typer.Option("--force", help="Override budgets, hooks and protection.")]

_NO_WORKER_SECONDS = 10
_STOPS_SHOWN = 200


class Change(Session):
    def __init__(
        self,
        *,
        dry_run: DryRunOption = False,
        no_wait: Annotated[
            bool, typer.Option("--no-wait", help="Return once the change is accepted.")
        ] = False,
        yes: Annotated[
            bool, typer.Option("--yes", "-y", help="Do not ask before stopping several servers.")
        ] = False,
        output: Output = "table",
    ):
        super().__init__(output=output)
        self.dry_run = dry_run
        self.no_wait = no_wait
        self.yes = yes

    def send(
        self, request: Request, *, may_stop: Callable[[], bool] | bool = False, asks_from: int = 2
    ) -> Any:
        """The reply. A dry run ends the command here. `may_stop`: `asks_from` running servers."""
        if self.dry_run:
            self.end_with_preview(request(self.client.dry_run))
        if not self.yes and (may_stop() if callable(may_stop) else may_stop):
            _confirm(request(self.client.dry_run), asks_from)
        return request(self.client)

    def end_with_preview(self, preview: Preview) -> None:
        self.show(preview, reports.preview)
        fail_unless(not preview.refusals and reports.all_placed(preview.machine_sets))
        raise typer.Exit

    def store(self, request: Request) -> None:
        """For a change that is done once it is answered."""
        applied: Applied = self.send(request)
        self.show(applied, reports.applied)

    def act(self, request: Request, *, may_stop: Callable[[], bool] | bool = False) -> Operation:
        """The operation, ended. With --no-wait the command ends here."""
        operation: Operation = self.send(request, may_stop=may_stop)
        reports.warn(operation.warnings)
        if self.no_wait:
            self.show(operation, lambda started: reports.accepted([started.id]))
            raise typer.Exit
        return self.await_all([operation.id])[0]

    def conclude(self, operation: Operation, for_people: Callable[[Operation], object]) -> None:
        self.show(operation, for_people)
        reports.complain(operation)
        fail_unless(operation.state == "succeeded")

    def conclude_moves(self, operation: Operation) -> None:
        self.conclude(operation, reports.moves)
        fail_unless(not (operation.result or {}).get("stuck"))

    def await_all(self, ids: Sequence[str]) -> list[Operation]:
        return await_operations(self.client, ids)


def await_operations(client: Client, ids: Sequence[str]) -> list[Operation]:
    ended: list[Operation] = []
    began = time.monotonic()
    with going_on(), progress() as report:

        def on_progress(operation: Operation) -> None:
            share = f" ({len(ended) + 1} of {len(ids)})" if len(ids) > 1 else ""
            report(_standing(operation, time.monotonic() - began) + share)

        for each in ids:
            ended.append(client.wait(each, on_progress=on_progress))
    return ended


@contextmanager
def going_on() -> Generator[None]:
    try:
        yield
    except KeyboardInterrupt:
        note("The work goes on: see `rackspread get operations`, and `cancel` to stop it.")
        raise


def _standing(operation: Operation, waited_seconds: float) -> str:
    subject = operation.title or f"{operation.type} {operation.target}"
    if progress := operation.progress:
        notes = [f"{name}: {why}" for name, why in progress.working_on.items()]
        held_up = operation.paused or not notes
        now = f"waiting for {operation.waiting_for}" if held_up else listed(notes, 2)
        return f"{subject}: {progress.summary}" + (f"; {now}" if operation.waiting_for else "")
    if parts := operation.parts:
        now = f"; waiting for {parts.waiting_for}" if parts.waiting_for else ""
        return f"{subject}: {parts.summary}{now}"
    if operation.error:
        return f"{subject}: trying again: {operation.error.message}"
    if operation.waiting_for:
        return f"{subject}: waiting for {operation.waiting_for}"
    if operation.worker is None and waited_seconds > _NO_WORKER_SECONDS:
        return f"{subject}: queued behind other work, or no worker is running"
    return f"{subject}: {operation.state}"


def _confirm(preview: Preview, least: int) -> None:
    stops, unconfirmed = set(preview.stops), set(preview.unconfirmed_stops)
    if len(stops) < least:
        return
    running = stops - unconfirmed
    for names, servers in (
        (running, counted(len(running), "running server")),
        (unconfirmed, f"{counted(len(unconfirmed), 'server')} that may be running"),
    ):
        if names:
            shown = listed(sorted(names, key=natural_key), _STOPS_SHOWN)
            note(f"This shuts down or restarts {servers}: {shown}")
    ask_to_go_ahead()


def ask_to_go_ahead() -> None:
    if not (sys.stdin and sys.stdin.isatty()):
        raise Failure("there is no terminal to ask on: add --yes to go ahead", BAD_INPUT)
    print("Go ahead? [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise Failure("nothing was changed")
