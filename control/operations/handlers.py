"""Finds the abort handler and the preview of each type of operation."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import import_module
from pkgutil import walk_packages
from typing import Any, Generic, Literal, TypeAlias, TypeVar

from ...models.errors import Cause
from ...models.operation_types import OPERATION_TYPES, A, OperationType, S
from ...models.requests import Preview
from ...scheduler.snapshot import Snapshot
from ...store.db.transaction import Tx
from ...store.operations import Op

H = TypeVar("H")


@dataclass(frozen=True)
class Abort:
    """Why an operation is ending before its handler has finished."""

    state: Literal["failed", "cancelled"]
    cause: Cause

    @property
    def cancelled(self) -> bool:
        return self.state == "cancelled"


AbortHandler: TypeAlias = Callable[[Tx, Op[A, S], Abort], None]

PlannedPreview: TypeAlias = Callable[[Snapshot, float], None]
"""The part of a preview that runs after the locks are gone. It gets the solver's time limit."""

PreviewHandler: TypeAlias = Callable[[Tx, Op[A, S], Preview], PlannedPreview | None]


class Registry(dict[OperationType[Any, Any], H], Generic[H]):
    """One handler for each type of operation whose declaration calls for one."""

    def __init__(self, role: str, needs_one: Callable[[OperationType[Any, Any]], bool]):
        super().__init__()
        self._role = role
        self._needs_one = needs_one

    def add(self, kinds: Iterable[OperationType[Any, Any]], handler: H) -> H:
        for kind in kinds:
            if kind in self or not self._needs_one(kind):
                raise ImportError(f"operation type {kind.name} has one {self._role} too many")
            self[kind] = handler
        return handler

    def check(self) -> None:
        for kind in OPERATION_TYPES.values():
            if self._needs_one(kind) and kind not in self:
                raise ImportError(f"operation type {kind.name} has no {self._role}")


ABORT_HANDLERS = Registry[AbortHandler[Any, Any]]("abort handler", lambda kind: kind.cleans_up)
PREVIEWS = Registry[PreviewHandler[Any, Any]]("preview", lambda kind: kind.preview == "handler")


def on_abort(*kinds: OperationType[A, S]) -> Callable[[AbortHandler[A, S]], AbortHandler[A, S]]:
    return lambda handler: ABORT_HANDLERS.add(kinds, handler)


def previews(*kinds: OperationType[A, S]) -> Callable[[PreviewHandler[A, S]], PreviewHandler[A, S]]:
    return lambda handler: PREVIEWS.add(kinds, handler)


def load(package: str, registries: Iterable[Registry[Any]] = (ABORT_HANDLERS, PREVIEWS)) -> None:
    """Import every module of a package, so that its handlers register. Raise if one is missing."""
    for module in walk_packages(import_module(package).__path__, f"{package}."):
        import_module(module.name)
    for registry in registries:
        registry.check()
