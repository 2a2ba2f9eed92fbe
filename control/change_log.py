"""Records each request in the change log, in the transaction that serves it.

Every request is served through `serve`, which gives it an entry whatever its rules do. A rule that
knows more, such as the fields or the nodes of a selector, says so with `record`.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from ..models.access import Actor
from ..models.change_log import LoggedRequest, ObjectChange
from ..models.field_changes import FieldChange, field_changes
from ..models.manifests import Manifest, secrets_of
from ..models.records import OperationRecord
from ..models.requests import Applied
from ..store import change_log
from ..store.db.transaction import Tx

T = TypeVar("T")

_LEFT_OUT = {"kind", "name", "password"}


def serve(tx: Tx, actor: Actor, request: LoggedRequest, change: Callable[[Tx], T]) -> T:
    """Make a change on somebody's behalf. If it gives text, that is an operation's id."""
    tx.actor, tx.request = actor, request
    outcome = change(tx)
    record(tx, _unrecorded(request, outcome))
    tx.request = None
    return outcome


def _unrecorded(request: LoggedRequest, outcome: object) -> list[ObjectChange]:
    if isinstance(outcome, Applied):
        items = [] if request.has_entries else outcome.items
        return [ObjectChange(each.kind, each.name) for each in items if each.result != "unchanged"]
    operation = outcome if isinstance(outcome, str) else None
    if request.kind and request.name:
        own = ObjectChange(request.kind, request.name, operation=operation)
        return [] if request.has_own_entry else [own]
    if operation and not request.has_entries:
        return [ObjectChange("Operation", operation, operation=operation)]
    return []


def record(tx: Tx, changes: Iterable[ObjectChange]) -> None:
    """Add an entry for each. In a dry run, or in our own work, `changes` is not even read."""
    request, actor = tx.request, tx.actor
    if request is None or actor is None:
        return
    # A list of all the request's nodes must not be stored again for each of them.
    brief = {k: v for k, v in request.arguments.items() if not isinstance(v, list | dict)}

    def row(change: ObjectChange) -> dict[str, Any]:
        is_own = (change.kind, change.name) == (request.kind, request.name)
        request.has_entries = True
        request.has_own_entry |= is_own
        arguments = {**(request.arguments if is_own else brief), **(change.arguments or {})}
        return {
            "created_at": 0.0,
            "actor": actor.name,
            "action": change.action or request.action,
            "kind": change.kind,
            "name": change.name,
            "old_name": change.old_name,
            "fields": [each.model_dump(exclude_defaults=True) for each in change.fields] or None,
            "manifest": change.manifest,
            "arguments": arguments or None,
            "operation": change.operation,
        }

    change_log.add(tx, map(row, changes))


def record_edit(
    tx: Tx,
    kind: str,
    name: str,
    old: Mapping[str, Any] | None,
    new: Mapping[str, Any] | None,
    *,
    action: str | None = None,
    operation: str | None = None,
) -> None:
    record(tx, [ObjectChange(kind, name, field_changes(old, new), action, operation)])


def record_rename(tx: Tx, kind: str, old: str, new: str) -> None:
    fields = [FieldChange(field="name", old=old, new=new)]
    record(tx, [ObjectChange(kind, new, fields, "rename", old_name=old)])


def record_about(tx: Tx, operation: OperationRecord) -> None:
    """Record the request with the type and target of its operation, which is purged sooner."""
    what = {"type": operation.type, "target": operation.target}
    record(tx, [ObjectChange("Operation", operation.id, operation=operation.id, arguments=what)])


def record_nothing(tx: Tx) -> None:
    """Say that the request found its object as it wanted it."""
    if tx.request:
        tx.request.has_own_entry = True


def created(item: Manifest, operation: str | None = None) -> ObjectChange:
    given = [path for path, value in secrets_of(item).items() if value]
    secrets = [FieldChange(field=path, secret=True) for path in given]
    return ObjectChange(item.kind, item.name, secrets, "create", operation, manifest=_public(item))


def deleted(item: Manifest, operation: str | None = None) -> ObjectChange:
    return ObjectChange(item.kind, item.name, (), "delete", operation, manifest=_public(item))


def _public(item: Manifest) -> dict[str, Any]:
    """Return what the API would show, where write-only fields are null, but for the defaults."""
    return item.model_dump(mode="json", exclude_defaults=True, exclude=_LEFT_OUT)
