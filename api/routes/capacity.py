"""Routes that ask how much room a cluster has. With manifests in the body, they ask what if."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from ...control.placement import capacity
from ...models.capacity import Capacity, CapacityQuestion, Headroom, HeadroomQuestion
from ...models.parsing import parse_manifests
from ...models.requests import Items
from ..auth import GuardedRoute, needs
from ..dependencies import Context, TheActor, reply
from .manifests import consumed

router = APIRouter(route_class=GuardedRoute, tags=["placement"])

AboutHeadroom = Annotated[HeadroomQuestion, Query()]
AboutCapacity = Annotated[CapacityQuestion, Query()]


@router.get("/headroom", response_model=Headroom, **needs("viewer", teams=True))
def get_headroom(context: Context, question: AboutHeadroom) -> Response:
    """For each domain of the label: could its machines be placed again if it were lost?"""
    return reply(capacity.headroom(context, question))


@router.post("/headroom", response_model=Headroom, **needs("viewer", teams=True))
def plan_headroom(
    body: Items, context: Context, actor: TheActor, question: AboutHeadroom
) -> Response:
    """The same, were these manifests applied. Changes nothing."""
    return reply(capacity.headroom(context, question, parse_manifests(consumed(body)), actor.team))


@router.get("/capacity", response_model=Capacity, **needs("viewer", teams=True))
def get_capacity(context: Context, actor: TheActor, question: AboutCapacity) -> Response:
    """How many more machines of a flavor or a set fit, and which servers a target needs."""
    return reply(capacity.capacity(context, question, team=actor.team))


@router.post("/capacity", response_model=Capacity, **needs("viewer", teams=True))
def plan_capacity(
    body: Items, context: Context, actor: TheActor, question: AboutCapacity
) -> Response:
    """The same, were these manifests applied. Changes nothing."""
    return reply(capacity.capacity(context, question, parse_manifests(consumed(body)), actor.team))
