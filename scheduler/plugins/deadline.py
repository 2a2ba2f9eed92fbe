"""Calls other people's plugins with a time limit, so that one that hangs stops no planner."""

import ctypes
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import NamedTuple, TypeVar

from .base import PluginError

T = TypeVar("T")

CALL_SECONDS = 10
REST_SECONDS = 60
"""How long a plugin that hung is not asked about that set, at least."""
MOST_HANGS = 3
"""Once a plugin hangs for so many sets, it is not asked about any."""


class _Hang(NamedTuple):
    plugin: str
    machine_set: str | None
    thread: threading.Thread
    rests_until: float


_hangs: list[_Hang] = []
_lock = threading.Lock()


def in_time(plugin: str, machine_set: str | None, call: Callable[[], T]) -> T:
    """Returns `call()`, or raises what it raises. Raises PluginError if it takes too long."""
    late = PluginError(plugin, f"it gave no answer within {CALL_SECONDS:g} s")
    with _lock:
        now = time.monotonic()
        _hangs[:] = [each for each in _hangs if each.thread.is_alive() or now < each.rests_until]
        sets = [each.machine_set for each in _hangs if each.plugin == plugin]
    if machine_set in sets or len(sets) >= MOST_HANGS:
        raise late
    answer: Future[T] = Future()

    def run() -> None:
        try:
            answer.set_result(call())
        except BaseException as error:
            answer.set_exception(error)

    # Not a pool's thread, which the interpreter would wait for at exit.
    name = f"{threading.current_thread().name} plugin {plugin}"
    thread = threading.Thread(target=run, name=name, daemon=True)
    thread.start()
    if wait([answer], CALL_SECONDS).done:
        return answer.result()
    # This ends a loop in Python at once, and a call that blocks when it returns.
    ident, stop = ctypes.c_ulong(thread.ident or 0), ctypes.py_object(SystemExit)
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, stop)
    with _lock:
        _hangs.append(_Hang(plugin, machine_set, thread, time.monotonic() + REST_SECONDS))
    raise late
