"""Routes about machines."""

from fastapi import APIRouter, Response

from ...control import lookup, views
from ...control.machines import boots, moves, readiness, repairs, sets
from ...control.teams.ownership import own_machine
from ...control.teams.visibility import machines_for
from ...models.errors import Invalid
from ...models.manifests import normal_mac
from ...models.requests import (
    Forceable,
    Move,
    Preview,
    Replace,
)
from ...models.status import Machine, Page
from ...store import machines, page_sizes
from ...store.db.transaction import Tx
from ..auth import GuardedRoute, needs
from ..dependencies import ACTION, Changing, Context, Selection, TheActor, reply
from ..pages import MAX_PAGE, Limit, page_reply, room_for

router = APIRouter(route_class=GuardedRoute, tags=["machines"])


@router.get("/machines", response_model=Page[Machine], **needs("viewer", teams=True))
def list_machines(
    context: Context,
    actor: TheActor,
    selector: Selection,
    machine_set: str | None = None,
    mac: str | None = None,
    serial: str | None = None,
    limit: Limit = MAX_PAGE,
    after: str = "",
) -> Response:
    """`selector`, `mac` and `serial` are of a machine's node, and answer from its claim on."""
    try:
        mac = None if mac is None else normal_mac(mac)
    except ValueError as error:
        raise Invalid(f"mac: {error}") from None
    with context.database.read() as tx:
        found = machines.page(
            tx, after, limit + 1, selector=selector, machine_set=machine_set, mac=mac, serial=serial
        )
        limit = room_for(page_sizes.behind_machines(tx, found[:limit]), limit)
        sets = [machine.machine_set for machine in found]
        shown = machines_for(tx, actor, sets, views.of_machines(tx, found[: limit + 1]))
        return page_reply(shown, limit, lambda machine: machine.name)


@router.get("/machines/{name}", response_model=Machine, **needs("viewer", teams=True))
def get_machine(name: str, context: Context, actor: TheActor) -> Response:
    with context.database.read() as tx:
        found = _machine(tx, name)
        return reply(next(machines_for(tx, actor, [found.machine_set], [found])))


@router.delete("/machines/{name}", **ACTION, **needs("operator", teams=True))
def delete_machine(name: str, change: Changing, force: bool = False) -> Response:
    """Scale the machine's set down by this one."""
    return change.serve(lambda tx: sets.remove_machine(tx, own_machine(tx, name), force=force))


@router.post(
    "/machines/{name}/ready", response_model=Machine | Preview, **needs("operator", teams=True)
)
def report_ready(name: str, change: Changing) -> Response:
    """The machine is serving again, and no longer uses its set's disruption budget."""

    def ready(tx: Tx) -> Machine:
        readiness.report_ready(tx, own_machine(tx, name))
        boots.vouched_for(tx, name)
        return _machine(tx, name)

    return change.serve(ready)


def _machine(tx: Tx, name: str) -> Machine:
    if found := next(views.of_machines(tx, [lookup.machine(tx, name)]), None):
        return found
    raise lookup.missing("Machine", name)


@router.post("/machines/{name}/move", **ACTION, **needs("operator", teams=True))
def move_machine(name: str, change: Changing, body: Move | None = None) -> Response:
    """Start the machine on another node, then release this one. No data goes with it."""
    return change.serve(lambda tx: moves.request_move(tx, own_machine(tx, name), body or Move()))


@router.post("/machines/{name}/replace", **ACTION, **needs("operator", teams=True))
def replace_machine(name: str, change: Changing, body: Replace | None = None) -> Response:
    """For a dead server: release it, put it in maintenance, and place the machine anew."""
    return change.serve(
        lambda tx: repairs.request_replace(tx, own_machine(tx, name), body or Replace())
    )


@router.post("/machines/{name}/reprovision", **ACTION, **needs("operator", teams=True))
def reprovision_machine(name: str, change: Changing, body: Forceable | None = None) -> Response:
    """Restart the machine into its set's `boot`."""
    return change.serve(
        lambda tx: repairs.request_reprovision(tx, own_machine(tx, name), body or Forceable())
    )
