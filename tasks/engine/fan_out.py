"""Asks many BMCs at once."""

from collections.abc import Generator, Mapping
from concurrent import futures
from typing import TypeVar

from ...drivers.base import BmcError
from .driver_pool import Stopping
from .runtime import Runtime

K = TypeVar("K")
T = TypeVar("T")

YIELD_EVERY_SECONDS = 0.25


def answers(
    runtime: Runtime, calls: Mapping[futures.Future[T], K]
) -> Generator[list[tuple[K, T | BmcError]]]:
    """Yield the answers in batches as they come, so that a dead BMC delays no other."""
    waiting = dict(calls)
    try:
        while waiting:
            if runtime.stopping.is_set():
                raise Stopping
            done = futures.wait(waiting, timeout=YIELD_EVERY_SECONDS).done
            yield [(waiting.pop(call), _answer(call)) for call in done]
    finally:
        for call in waiting:
            call.cancel()


def _answer(call: futures.Future[T]) -> T | BmcError:
    try:
        return call.result()
    except BmcError as error:
        return error
