"""How a command ends when it does not succeed: a line or two, and an exit status."""

import os
import re
import sys
from collections.abc import Generator
from contextlib import contextmanager
from typing import Any

import typer

from .terminal import note

FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130
PIPE_CLOSED = 141


class Failure(Exception):
    def __init__(self, message: str, status: int = FAILED):
        super().__init__(message)
        self.status = status


def fail_unless(succeeded: bool) -> None:
    """For a command that has already said what went wrong."""
    if not succeeded:
        raise typer.Exit(FAILED)


@contextmanager
def reported() -> Generator[None]:
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        raise typer.Exit(INTERRUPTED) from None
    except BrokenPipeError:
        # Python flushes once more on its way out, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise typer.Exit(PIPE_CLOSED) from None
    except Exception as error:
        failure = _negative_count(error) or error
        if (status := _status_of(failure)) is None:
            raise
        for line in str(failure).split("\n"):
            note(f"error: {line}")
        raise typer.Exit(status) from None


def status_for_http(status: int) -> int:
    return BAD_INPUT if 400 <= status < 500 else FAILED


def _negative_count(error: Any) -> Failure | None:
    """The parser takes the -1 of `scale db -1` for an option. Typer keeps that class private."""
    if not re.fullmatch(r"-\d", getattr(error, "option_name", "")) or error.ctx is None:
        return None
    names = {each.name for each in error.ctx.command.params}
    if not {"replicas", "size"} & names:
        return None
    hint = "; give a change with --delta" if "delta" in names else ""
    return Failure(f"N is the new total, so it cannot be negative{hint}", BAD_INPUT)


def _status_of(error: Exception) -> int | None:
    """None for a bug, whose traceback is worth having."""
    from ..config.settings import BadSettings
    from ..models.errors import RackspreadError

    match error:
        case Failure():
            return error.status
        case BadSettings():
            return BAD_INPUT
        case RackspreadError():
            return status_for_http(error.status)
        case OSError():
            return FAILED
        case _:
            return None
