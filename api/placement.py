"""Routes about machines and where they are."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from ..control import availability, groups, lookup, questions, sets, views
from ..models.errors import Invalid
from ..models.explanation import BlastRadius, ClusterState, Explanation
from ..models.manifests import DEFAULT_CLUSTER, normal_mac
from ..models.requests import Member, Preview, Scale
from ..models.status import Machine, Page
from ..store import machines
from ..store.transaction import Tx
from .exchange import ACTION, MAX_PAGE, Changing, Limit, Selection, ThePlane, page_reply, reply

router = APIRouter(tags=["placement"])


@router.get("/machines", response_model=Page[Machine])
def list_machines(
    plane: ThePlane,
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
    with plane.database.read() as tx:
        found = machines.page(
            tx, after, limit + 1, selector=selector, machine_set=machine_set, mac=mac, serial=serial
        )
        return page_reply(views.of_machines(tx, found), limit, lambda machine: machine.name)


@router.get("/machines/{name}", response_model=Machine)
def get_machine(name: str, plane: ThePlane) -> Response:
    with plane.database.read() as tx:
        return reply(_machine(tx, name))


@router.delete("/machines/{name}", **ACTION)
def delete_machine(name: str, change: Changing, force: bool = False) -> Response:
    """Scale the machine's set down by this one."""
    return change.serve(lambda tx: sets.remove_machine(tx, name, force=force))


@router.post("/machines/{name}/ready", response_model=Machine | Preview)
def report_ready(name: str, change: Changing) -> Response:
    """The machine is serving again, and no longer uses its set's disruption budget."""

    def ready(tx: Tx) -> Machine:
        availability.report_ready(tx, name)
        return _machine(tx, name)

    return change.serve(ready)


@router.post("/machine-sets/{name}/scale", **ACTION)
def scale_machine_set(name: str, body: Scale, change: Changing) -> Response:
    return change.serve(lambda tx: sets.scale(tx, name, body))


@router.post("/affinity-groups/{name}/members", **ACTION)
def join_group(name: str, body: Member, change: Changing) -> Response:
    return change.serve(lambda tx: groups.request(tx, "join", name, body.machine))


@router.delete("/affinity-groups/{name}/members/{machine}", **ACTION)
def leave_group(name: str, machine: str, change: Changing) -> Response:
    return change.serve(lambda tx: groups.request(tx, "leave", name, machine))


@router.get("/machine-sets/{name}/explain", response_model=Explanation)
def explain_machine_set(name: str, plane: ThePlane, node: str | None = None) -> Response:
    """Why the set's machines are pending, or where one more could go."""
    return reply(questions.explain(plane, name, node))


@router.get("/state", response_model=ClusterState)
def get_state(
    plane: ThePlane,
    key: Annotated[list[str], Query(default_factory=list)],
    cluster: str = DEFAULT_CLUSTER,
) -> Response:
    """What the scheduler sees. Each `key` adds the sets' spread by that label."""
    return reply(questions.state(plane, cluster, key))


@router.get("/blast-radius", response_model=BlastRadius)
def get_blast_radius(plane: ThePlane, key: Annotated[list[str], Query()]) -> Response:
    """`key=rack`: each rack failing alone. `key=rack=r1&key=feed=a`: those failing together."""
    return reply(questions.blast_radius(plane, key))


def _machine(tx: Tx, name: str) -> Machine:
    if found := views.of_machines(tx, [lookup.machine(tx, name)]):
        return found[0]
    raise lookup.missing("Machine", name)
