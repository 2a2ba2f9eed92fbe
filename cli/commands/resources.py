"""apply, get and delete."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Annotated, Any

import typer
from pydantic import BaseModel

from ...client import Client, Conflict, Invalid, NotFound
from ...models.fields import natural_key
from ...models.manifests import COLLECTIONS
from ...models.operations import Operation, State
from ...models.requests import Applied, ItemResult
from ...models.status import NodeView
from .. import reports, wait
from ..change import Change
from ..failures import BAD_INPUT, Failure
from ..kinds import PLURALS, Kind, age, kind_named
from ..session import (
    Files,
    Labels,
    MoreFiles,
    Prune,
    Session,
    Source,
    check_prune,
    command,
    selector_of,
)
from ..terminal import Format, note, print_details, print_document, say

KindName = Annotated[
    str,
    typer.Argument(
        metavar="KIND",
        help=f"{', '.join(PLURALS)}. The singular works too.",
        autocompletion=lambda: PLURALS,
    ),
]
Unprotect = Annotated[
    bool, typer.Option("--force", help="Release machines despite protection and hooks.")
]

_HISTORY = ("operations", "events", "dead-letters")
_SETS_LOOKED_UP = 20


@command
def apply(
    change: Change,
    files: Files,
    more: MoreFiles = None,
    force: Annotated[
        bool,
        typer.Option(
            "--force", help="Scale down despite protection and hooks; prune most of a source."
        ),
    ] = False,
    source: Source = None,
    prune: Prune = False,
) -> None:
    """Store manifests, all or none, and run their machine sets.

    Example: `rackspread apply -f fleet.yaml -f sets.yaml`
    """
    check_prune(source, prune)
    items = change.read(files, more)
    applied: Applied = change.send(
        lambda api: api.apply(items, force=force, source=source, prune=prune),
        may_stop=prune or partial(_may_stop_servers, change.client, items),
        asks_from=1 if prune else 2,
    )
    change.show(applied, reports.applied)
    if change.no_wait:
        if change.output == "table":
            reports.accepted(applied.operations)
    elif applied.operations:
        ended = change.await_all(applied.operations)
        _finish_prune(change, applied.postponed)
        wait.conclude(change, ended)


def _finish_prune(change: Change, postponed: Sequence[ItemResult]) -> None:
    """Delete what the pruned sets were using. The next prune takes any that is still in use."""
    collections = {kind: collection for collection, kind in COLLECTIONS.items()}
    for item in postponed:
        try:
            deleted = change.client.delete(collections[item.kind], item.name)
        except (Conflict, NotFound) as error:
            reports.warn([error.problem.detail])
            continue
        if change.output == "table":
            reports.applied(deleted)


@command
def get(
    session: Session,
    kind_name: KindName,
    name: Annotated[str | None, typer.Argument(metavar="NAME", help="Only this one.")] = None,
    labels: Labels = None,
    machine_set: Annotated[str | None, typer.Option(help="Machines of this set.")] = None,
    mac: Annotated[str | None, typer.Option(help="The machine whose node has this MAC.")] = None,
    serial: Annotated[str | None, typer.Option(help="The same, by serial number.")] = None,
    state: Annotated[
        State | None,
        typer.Option(
            "--state", metavar="STATE", help="Operations that are queued, running, failed..."
        ),
    ] = None,
    routine: Annotated[
        bool, typer.Option("--routine", help="Put routine operations in the table too.")
    ] = False,
) -> None:
    """List things of a kind, or show one. `-o yaml` can be applied again.

    Example: `rackspread get nodes -l zone=a`
    """
    kind = kind_named(kind_name)
    options = {"machine_set": machine_set, "mac": mac, "serial": serial, "state": state}
    options |= {"selector": selector_of(labels) or None, "routine": routine or None}
    filters: dict[str, Any] = {key: value for key, value in options.items() if value is not None}
    for key in filters:
        if name is not None or key not in kind.filters:
            subject = kind.plural if name is None else "a NAME"
            raise Failure(f"--{key.replace('_', '-')} does not go with {subject}", BAD_INPUT)
    if name is not None:
        _show_one(session, kind, name)
        return
    if kind.plural == "operations":
        filters["routine"] = False if session.output == "table" and not routine else None
    _show_all(session, kind, filters)


@command
def delete(
    change: Change,
    kind_name: KindName,
    name: Annotated[str, typer.Argument(metavar="NAME")],
    force: Unprotect = False,
) -> None:
    """Delete something that nothing uses. A set's servers are shut down first.

    Example: `rackspread delete machine-set web`
    """
    kind = kind_named(kind_name)
    if kind.plural in _HISTORY:
        raise Failure(f"{kind.plural} cannot be deleted: old ones go by themselves", BAD_INPUT)
    if kind.plural == "outages":
        raise Failure(f"an outage is ended: rackspread outage end {name}", BAD_INPUT)
    if kind.plural == "machine-sets":
        release = change.act(lambda api: api.delete_machine_set(name, force=force), may_stop=True)
        change.conclude(release, reports.on_success(f"MachineSet {name} deleted"))
    elif kind.plural == "machines":
        wait.conclude_one(change, change.act(lambda api: api.delete_machine(name, force=force)))
    elif kind.plural == "node-groups":
        deleted: Applied = change.send(lambda api: api.delete(kind.plural, name), may_stop=True)
        change.show(deleted, reports.applied)
    else:
        change.store(lambda api: api.delete(kind.plural, name))


def _may_stop_servers(client: Client, items: Sequence[object]) -> bool:
    """A dry run takes as long as the apply, so it is for when a set may shrink or take a server."""
    from ...models.documents import as_mapping

    sets = [each for each in map(as_mapping, items) if each.get("kind") == "MachineSet"]
    if len(sets) > _SETS_LOOKED_UP or any("take_running" in each for each in sets):
        return True
    for each in sets:
        if "replicas" in each and isinstance(name := each.get("name"), str | int) and name != "":
            with suppress(NotFound, Invalid):
                if str(client.machine_sets.get(str(name)).replicas) != str(each["replicas"]):
                    return True
    return False


def _show_all(session: Session, kind: Kind[Any], filters: dict[str, Any]) -> None:
    client = session.client
    unnamed = {
        "events": client.events,
        "dead-letters": client.dead_letters,
        "workers": client.workers,
    }
    items: list[Any] = list((unnamed.get(kind.plural) or kind.collection(client).list)(**filters))
    if session.output != "table":
        documents = [_as_document(item, session.output) for item in items]
        print_document({"items": documents, "next": None}, session.output)
    elif not items:
        note(f"No {kind.plural.replace('-', ' ')} found.")
    elif kind.plural in _HISTORY:
        kind.print(items)
    else:
        kind.print(sorted(items, key=lambda item: natural_key(item.name)))


def _show_one(session: Session, kind: Kind[Any], name: str) -> None:
    if kind.plural in ("events", "dead-letters", "workers"):
        raise Failure(f"{kind.plural} can only be listed: leave out {name!r}", BAD_INPUT)

    def for_people(item: Any) -> None:
        kind.print([item])
        if details := [(label, value) for label, value in _details(item).items() if value]:
            say()
            print_details(details)

    item = kind.collection(session.client).get(name)
    if session.output == "table":
        for_people(item)
    else:
        print_document(_as_document(item, session.output), session.output)


def _as_document(item: BaseModel, output: Format) -> dict[str, Any]:
    """YAML is saved and applied again, when `maintenance: false` would end any later hold."""
    omitted = output == "yaml" and isinstance(item, NodeView) and not item.maintenance
    return item.model_dump(mode="json", exclude={"maintenance"} if omitted else None)


def _details(item: object) -> dict[str, object]:
    """What a listing has no room for."""
    if isinstance(item, NodeView):
        hardware = item.status.hardware
        return {
            "cluster": item.cluster,
            "host": item.host,
            "outage": item.status.outage,
            "node group": item.status.node_group,
            "conditions": [f"{c.type} for {age(c.since)}" for c in item.status.conditions],
            "holds": [
                f"{h.reason or 'no reason'} (by {h.by or 'Rackspread'}, {age(h.since)} ago)"
                for h in item.status.holds
            ],
            "resources": item.status.resources,
            "traits": item.traits,
            "macs": item.macs or (hardware and hardware.macs),
            "bmc": item.bmc and item.bmc.address,
            "model": hardware and " ".join(filter(None, (hardware.manufacturer, hardware.model))),
            "serial": hardware and hardware.serial,
        }
    if isinstance(item, Operation):
        return {
            "error": item.error and f"{item.error.message} ({item.error.code})",
            "waiting for": item.waiting_for,
            "progress": item.progress and item.progress.summary,
            **(item.progress.working_on | item.progress.left_out if item.progress else {}),
            "warnings": item.warnings,
            "attempts": item.attempts,
            "worker": item.worker,
            "part of": item.parent,
        }
    return {}
