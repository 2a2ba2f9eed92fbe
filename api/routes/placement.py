"""Routes that ask the scheduler a question, or change an affinity group's members."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from ...control.machines import affinity
from ...control.placement import queries
from ...control.teams.ownership import own_machine
from ...models.explanation import BlastRadius, ClusterState
from ...models.manifests import DEFAULT_CLUSTER
from ...models.operation_types import JOIN, LEAVE
from ...models.requests import (
    Member,
)
from ..auth import GuardedRoute, needs
from ..dependencies import ACTION, Changing, Context, reply

router = APIRouter(route_class=GuardedRoute, tags=["placement"])


@router.post("/affinity-groups/{name}/members", **ACTION, **needs("operator", teams=True))
def join_group(name: str, body: Member, change: Changing) -> Response:
    return change.serve(lambda tx: affinity.request(tx, JOIN, name, own_machine(tx, body.machine)))


@router.delete(
    "/affinity-groups/{name}/members/{machine}", **ACTION, **needs("operator", teams=True)
)
def leave_group(name: str, machine: str, change: Changing) -> Response:
    return change.serve(lambda tx: affinity.request(tx, LEAVE, name, own_machine(tx, machine)))


@router.get("/state", response_model=ClusterState, **needs("viewer", teams=True))
def get_state(
    context: Context,
    key: Annotated[list[str], Query(default_factory=list)],
    cluster: str = DEFAULT_CLUSTER,
) -> Response:
    """What the scheduler sees. Each `key` adds the sets' spread by that label."""
    return reply(queries.state(context, cluster, key))


@router.get("/blast-radius", response_model=BlastRadius, **needs("viewer", teams=True))
def get_blast_radius(context: Context, key: Annotated[list[str], Query()]) -> Response:
    """`key=rack`: each rack failing alone. `key=rack=r1&key=feed=a`: those failing together."""
    return reply(queries.blast_radius(context, key))
