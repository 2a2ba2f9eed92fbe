"""Routes that apply, list, show and delete manifests."""

from collections.abc import Iterator
from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from ...control import views
from ...control.boot import profiles
from ...control.machines import sets
from ...control.manifests import delete, locking, team_access
from ...control.manifests.apply import apply
from ...control.placement import queries
from ...control.teams import visibility
from ...control.teams.ownership import own_group, own_set
from ...models.documents import as_mapping
from ...models.errors import Invalid
from ...models.manifests import ADMIN_KINDS, COLLECTIONS
from ...models.parsing import parse_manifests
from ...models.placement import Plan
from ...models.requests import Applied, Items, Preview
from ...models.status import VIEWS, Page
from ...store import page_sizes
from ...store.db.transaction import Tx
from ..auth import GuardedRoute, needs
from ..bodies import check_memory
from ..dependencies import ACTION, Changing, Context, Selection, Source, TheActor, reply
from ..first_client import readable
from ..pages import MAX_PAGE, Limit, page_reply, room_for

router = APIRouter(route_class=GuardedRoute, tags=["manifests"])


@router.post("/apply", response_model=Applied | Preview, **needs("operator", teams=True))
def apply_manifests(
    body: Items, change: Changing, force: bool = False, source: Source = None, prune: bool = False
) -> Response:
    """Store manifests: all of them, or if one is refused, none."""
    items = parse_manifests(consumed(body))
    team_access.require_kinds(change.actor.team, items)
    warnings = profiles.check(items, change.context.settings)
    concerned: set[str] = set()
    if change.dry_run:
        with change.context.database.read() as tx:
            concerned = locking.clusters_concerned(tx, items, prune=prune)

    def store(tx: Tx) -> Applied:
        applied = apply(change.context, tx, items, force=force, source=source, prune=prune)
        applied.warnings += warnings
        # A dry run goes on to load what was stored, which takes as much memory again.
        items.clear()
        return applied

    return change.serve(store, concerned)


@router.post("/plan", response_model=Plan, **needs("viewer", teams=True))
def plan_manifests(body: Items, context: Context, actor: TheActor) -> Response:
    """Where the machines of these sets would go. Changes nothing."""
    return reply(queries.plan(context, parse_manifests(consumed(body)), actor.team))


@router.delete("/machine-sets/{name}", **ACTION, **needs("operator", teams=True))
def delete_machine_set(name: str, change: Changing, force: bool = False) -> Response:
    """Shut down and free the set's servers, then delete it."""
    return change.serve(lambda tx: sets.release(tx, own_set(tx, name), force=force))


def consumed(body: Items) -> Iterator[object]:
    """Yields each item and then empties it, since the framework keeps the body to the end."""
    check_memory(body.items)
    for item in body.items:
        yield item
        as_mapping(item).clear()


def _shown(request: Request, item: BaseModel) -> BaseModel:
    return readable(request, visibility.manifest_for(request.user, item))


def _name_of(item: Any) -> str:
    return item.name


def _add_routes(collection: str, kind: str, view: type[BaseModel]) -> None:
    is_group = kind == "AffinityGroup"

    def list_all(
        request: Request,
        context: Context,
        selector: Selection,
        limit: Limit = MAX_PAGE,
        after: str = "",
    ) -> Response:
        if selector and kind != "Node":
            raise Invalid(f"selector: {collection} have no labels")
        with context.database.read() as tx:
            limit = room_for(page_sizes.of_manifests(tx, kind, after, limit, selector), limit)
            items = views.page(tx, kind, after, limit + 1, selector)
            return page_reply((_shown(request, each) for each in items), limit, _name_of)

    def get_one(request: Request, name: str, context: Context) -> Response:
        with context.database.read() as tx:
            return reply(_shown(request, views.one(tx, kind, name)))

    def delete_one(name: str, change: Changing) -> Response:
        return change.serve(
            lambda tx: delete.delete(tx, kind, own_group(tx, name) if is_group else name)
        )

    page: Any = Page
    viewer = needs("viewer", teams=kind in visibility.KINDS)
    deleter = needs("admin" if kind in ADMIN_KINDS else "operator", teams=is_group)
    one = f"/{collection}/{{name}}"
    router.get(f"/{collection}", response_model=page[view], name=f"list {collection}", **viewer)(
        list_all
    )
    router.get(one, response_model=view, name=f"get {kind}", **viewer)(get_one)
    if kind != "MachineSet":
        router.delete(one, response_model=Applied | Preview, name=f"delete {kind}", **deleter)(
            delete_one
        )


for _collection, _kind in COLLECTIONS.items():
    _add_routes(_collection, _kind, VIEWS[_kind])
