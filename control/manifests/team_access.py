"""Holds the manifests of a team's token to what is the team's, and fills in their `team`."""

from collections.abc import Callable, Iterator, Sequence

from ...models.errors import Flaw, Forbidden, refuse
from ...models.manifests import AffinityGroup, Flavor, MachineSet, Manifest, Policy
from ...models.parsing import flaw_in
from ...models.teams import Team
from ...scheduler.constraints.policy import BUILT_IN_POLICIES
from ...store import claims, definitions, sources
from ...store.db.transaction import Tx
from .. import lookup
from ..teams import ownership
from .catalog import StoredCatalog

Objections = Iterator[tuple[str, str]]
"""Each is a field, and what is wrong with it."""


def require_kinds(team: str | None, items: Sequence[Manifest]) -> None:
    """Refuse the kinds that a team can never apply, before any work is spent on them."""
    allowed = MachineSet | AffinityGroup | Flavor | Policy
    message = f"team {team} may change only its machine sets and affinity groups"
    others = (
        (i, item) for i, item in enumerate(items if team else ()) if not isinstance(item, allowed)
    )
    refuse(
        [flaw_in(index, item, "kind", message, "forbidden") for index, item in others], Forbidden
    )


def admit(tx: Tx, items: Sequence[Manifest]) -> Sequence[Manifest]:
    """Return the items as the actor would store them, or refuse them all. Their locks are held."""
    if not (name := ownership.team_of(tx)):
        return items
    require_kinds(name, items)
    # A token outlives its team only for the request that was under way.
    team, catalog = definitions.get(tx, Team, name) or Team(name=name), StoredCatalog(tx)
    items = with_team(catalog, name, items)
    flaws: list[Flaw] = []
    for index, item in enumerate(items):
        found = _objections(tx, catalog, team, item)
        flaws += (flaw_in(index, item, field, message, "forbidden") for field, message in found)
    refuse(flaws, Forbidden)
    return items


def require_prunable(tx: Tx, source: str, items: Sequence[Manifest]) -> None:
    """Refuse a prune that would delete anything but the team's own sets and groups."""
    if not (team := ownership.team_of(tx)):
        return
    unlisted = sources.objects_of(tx, source) - {(item.kind, item.name) for item in items}
    if others := unlisted - ownership.objects_of(tx, team):
        named = lookup.listed([" ".join(each) for each in others])
        raise Forbidden(f"source {source} also has {named}, which team {team} may not prune")
    for name in (name for kind, name in unlisted if kind == "AffinityGroup"):
        ownership.own_group(tx, name)


def require_own_source(tx: Tx, source: str, items: Sequence[Manifest]) -> None:
    """Refuse to add to a source of others, whose prune would delete that or be refused for it."""
    if not (team := ownership.team_of(tx)):
        return
    listed = {(item.kind, item.name) for item in items}
    if others := sources.objects_of(tx, source) - listed - ownership.objects_of(tx, team):
        named = lookup.listed([" ".join(each) for each in others])
        raise Forbidden(
            f"source {source} also has {named}, so team {team} may add nothing to it: "
            f"use a source of its own, such as {team}"
        )


def for_source(tx: Tx) -> Callable[[Manifest], bool]:
    """Say which stored items the actor may give to a source: for a team, not those it only uses."""
    if not (team := ownership.team_of(tx)):
        return lambda _: True
    own = ownership.objects_of(tx, team)
    return lambda item: (item.kind, item.name) in own


def with_team(
    catalog: StoredCatalog, team: str | None, items: Sequence[Manifest]
) -> Sequence[Manifest]:
    """Give the new sets and groups that name no team to this one."""
    if team is None:
        return items

    def is_unowned(item: Manifest) -> bool:
        unnamed = isinstance(item, MachineSet | AffinityGroup) and item.team is None
        return unnamed and catalog.get(item.kind, item.name) is None

    return [item.model_copy(update={"team": team}) if is_unowned(item) else item for item in items]


def _objections(tx: Tx, catalog: StoredCatalog, team: Team, item: Manifest) -> Objections:
    stored = catalog.get(item.kind, item.name)
    if isinstance(item, MachineSet):
        yield from _of_set(
            tx, catalog, team, item, stored if isinstance(stored, MachineSet) else None
        )
    elif isinstance(item, AffinityGroup):
        yield from _of_group(tx, team, item, stored if isinstance(stored, AffinityGroup) else None)
    else:
        # A team's file may repeat what it uses.
        stored = stored or (BUILT_IN_POLICIES.get(item.name) if isinstance(item, Policy) else None)
        if stored is None or stored.model_dump() != item.model_dump():
            yield "kind", f"team {team.name} may apply a {item.kind} only as it is stored"


def _of_owner(
    team: Team, new: MachineSet | AffinityGroup, old: MachineSet | AffinityGroup | None
) -> Objections:
    if new.team not in (None, old.team if old else team.name):
        yield "team", f"only a token without a team may {'change it' if old else 'name another'}"


def _of_group(tx: Tx, team: Team, new: AffinityGroup, old: AffinityGroup | None) -> Objections:
    edited = old and old.model_dump(exclude={"team"}) != new.model_dump(exclude={"team"})
    if old and edited and (reason := ownership.why_not_editable(tx, team.name, old)):
        yield "name", reason
    else:
        yield from _of_owner(team, new, old)


def _of_set(
    tx: Tx, catalog: StoredCatalog, team: Team, new: MachineSet, old: MachineSet | None
) -> Objections:
    """What a token without a team has given the set, it may keep."""
    if old and old.team != team.name:
        # Even if it is unchanged, which would tell that a guess at its metadata was right.
        yield "name", ownership.not_theirs(team.name, f"set {new.name}").message
        return
    yield from _of_owner(team, new, old)
    is_new, old = old is None, old or MachineSet(name=new.name, flavor=new.flavor)
    risk = "can take a server that is somebody's, so it needs a token without a team"
    if entries := new.adopt.items() - old.adopt.items():
        # An export lists where the machines are.
        homes = {(c.machine, c.node) for c in claims.of_set(tx, new.name) if not c.leaving}
        if not entries <= homes:
            yield "adopt", risk
    if new.take_running and not old.take_running:
        yield "take_running", risk
    elif new.take_running and new.selector != old.selector:
        yield "selector", f"with take_running, a change {risk}"
    for name in (each for each in new.hooks if each not in (*old.hooks, *team.hooks)):
        yield "hooks", f"{name} is not among the hooks of team {team.name}"
    profile, kept = (each.boot and each.boot.profile for each in (new, old))
    if profile and profile not in (kept, *team.boot_profiles):
        yield "boot.profile", f"{profile} is not among the boot_profiles of team {team.name}"
    joining = {
        name: "affinity_groups" for name in new.affinity_groups if name not in old.affinity_groups
    }
    if is_new and new.initial:
        joining |= {
            name: "initial.joined" for names in new.initial.joined.values() for name in names
        }
    for name, field in joining.items():
        group = catalog.get("AffinityGroup", name)
        if isinstance(group, AffinityGroup) and (
            why := ownership.why_not_joinable(tx, team.name, group)
        ):
            yield field, why
