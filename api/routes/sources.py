"""Routes for a fleet that is kept in files: diff, export, and renaming a node."""

from fastapi import APIRouter, Response

from ...control import diff, export
from ...control.boot import profiles
from ...control.manifests import renaming, team_access
from ...models.diffs import Diff
from ...models.exports import Export
from ...models.parsing import parse_manifests
from ...models.requests import Applied, Items, Preview, Rename
from ..auth import GuardedRoute, needs
from ..dependencies import Changing, Context, Source, TheActor, reply
from .manifests import consumed

router = APIRouter(route_class=GuardedRoute, tags=["manifests"])


@router.post("/diff", response_model=Diff, **needs("viewer", teams=True))
def diff_manifests(
    body: Items,
    context: Context,
    actor: TheActor,
    source: Source = None,
    prune: bool = False,
    force: bool = False,
) -> Response:
    """Each field that an apply would change, and what would follow. Changes nothing."""
    items = parse_manifests(consumed(body))
    team_access.require_kinds(actor.team, items)
    warnings = profiles.check(items, context.settings)
    found = diff.diff(context, actor, items, source=source, prune=prune, force=force)
    found.warnings += warnings
    return reply(found)


@router.get("/export", response_model=Export, **needs("viewer", teams=True))
def export_manifests(context: Context, actor: TheActor, source: Source = None) -> Response:
    """The fleet as manifests, with no secret. A team's token gets its own sets and groups."""
    return reply(export.export(context, source, actor.team))


@router.post("/nodes/{name}/rename", response_model=Applied | Preview, **needs("operator"))
def rename_node(name: str, body: Rename, change: Changing) -> Response:
    """The node keeps its machines, holds and history."""
    return change.serve(lambda tx: renaming.request(tx, name, body.to))
