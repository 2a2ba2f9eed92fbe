"""Routes about machine sets."""

from fastapi import APIRouter, Response

from ...control.machines import adoption, moves, rollouts, sets
from ...control.manifests import limits
from ...control.placement import queries
from ...control.teams.ownership import own_set
from ...models.explanation import Explanation
from ...models.requests import (
    Adopt,
    Forceable,
    Rollout,
    Scale,
)
from ...store.db.transaction import Tx
from ..auth import GuardedRoute, needs
from ..dependencies import ACTION, Changing, Context, reply

router = APIRouter(route_class=GuardedRoute, tags=["machine sets"])


@router.post("/machine-sets/{name}/adopt", **ACTION, **needs("operator"))
def adopt_nodes(name: str, body: Adopt, change: Changing) -> Response:
    """Make running servers machines of the set, all or none. Writes nothing to a BMC."""
    return change.serve(lambda tx: adoption.request(tx, name, body))


@router.post("/machine-sets/{name}/rebalance", **ACTION, **needs("operator", teams=True))
def rebalance_machine_set(name: str, change: Changing, body: Forceable | None = None) -> Response:
    """Make the fewest moves that mend the set's rules."""
    return change.serve(
        lambda tx: moves.request_rebalance(tx, own_set(tx, name), body or Forceable())
    )


@router.post("/machine-sets/{name}/rollout", **ACTION, **needs("operator", teams=True))
def roll_out_machine_set(name: str, change: Changing, body: Rollout | None = None) -> Response:
    """Reprovision the machines that are not up to date, or reboot all, within the budget."""
    return change.serve(lambda tx: rollouts.request(tx, own_set(tx, name), body or Rollout()))


@router.post("/machine-sets/{name}/scale", **ACTION, **needs("operator", teams=True))
def scale_machine_set(name: str, body: Scale, change: Changing) -> Response:
    def scale(tx: Tx) -> str:
        limits.check_scale(tx, own_set(tx, name), body.replicas)
        return sets.scale(tx, name, body)

    return change.serve(scale)


@router.get(
    "/machine-sets/{name}/explain", response_model=Explanation, **needs("viewer", teams=True)
)
def explain_machine_set(name: str, context: Context, node: str | None = None) -> Response:
    """Why the set's machines are pending, or where one more could go."""
    return reply(queries.explain(context, name, node))
