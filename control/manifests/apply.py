"""`apply`: store manifests, all or none, and record the work that they call for."""

from collections.abc import Iterator, Mapping, Sequence

from ...models.change_log import ObjectChange
from ...models.errors import Conflict, Flaw, Invalid, refuse
from ...models.limits import MAX_PASSWORD_BYTES, too_many_bytes
from ...models.manifests import (
    AffinityGroup,
    Credential,
    Definition,
    MachineSet,
    Manifest,
    Node,
    NodeGroup,
)
from ...models.parsing import flaw_in
from ...models.placement import NodeGroupFacts
from ...models.requests import Applied
from ...scheduler.validation.manifests import validate
from ...store import (
    credentials,
    definitions,
    logins,
    node_groups,
    nodes,
)
from ...store.credentials import StoredCredential
from ...store.db.transaction import Tx
from ...store.memberships import GroupMembers
from .. import change_log, lookup
from ..context import AppContext
from ..machines import sets
from ..node_groups import groups
from ..operations import triggers
from . import (
    enrolment,
    initial_state,
    limits,
    locking,
    machine_set_edits,
    ownership,
    renaming,
    sealed_edits,
    team_access,
    team_edits,
    webhook_edits,
)
from .catalog import StoredCatalog, compared_definitions, of_kind, stored_sets, with_stored_values
from .edits import Edits
from .machine_set_edits import SetEdit
from .prune import Prune

_IDLE_SECONDS_PER_ITEM = 0.0005


def apply(
    context: AppContext,
    tx: Tx,
    items: Sequence[Manifest],
    *,
    force: bool = False,
    operation_id: str | None = None,
    source: str | None = None,
    prune: bool = False,
    edits: Edits | None = None,
) -> Applied:
    """Store manifests. With `operation_id`, a single set gets an operation even if unchanged.

    `prune` deletes the objects of `source` that are not among them. `edits` is told what changed.
    """
    if prune and source is None:
        raise Invalid("prune: needs a source, since it deletes what that no longer lists")
    if len(items) > 100:
        context.database.allow_idle(tx, len(items) * _IDLE_SECONDS_PER_ITEM)
    locking.lock(tx, items, prune=prune)
    if prune and source:
        team_access.require_prunable(tx, source, items)
    edits = edits or Edits()
    warnings = edits.warnings
    if pruning := Prune(tx, source, items, edits) if prune and source else None:
        pruning.begin(force=force)
    items = as_given = team_access.admit(tx, renaming.follow(tx, items, warnings))
    limits.check_fields(tx, items)
    catalog = StoredCatalog(tx)
    unchanged = enrolment.sort_out(tx, of_kind(items, Node), edits)
    unscoped = context.settings.unscoped_extra_specs
    warnings += validate(items, catalog, unscoped=unscoped, unchanged=unchanged)
    stored = stored_sets(tx, items)
    asked = {
        s.name: s.replicas
        for _, s in of_kind(items, MachineSet)
        if "replicas" in s.model_fields_set
    }
    held = {node.name for _, node in of_kind(items, Node) if node.maintenance}
    items = with_stored_values(tx, initial_state.stripped(items), stored, warnings)
    limits.check_growth(catalog, items, stored)
    team_edits.lock_for_adoption(tx, items)

    _save_credentials(context, tx, of_kind(items, Credential), edits)
    sealed_edits.save(tx, context.vault, items, edits)
    webhook_edits.save(tx, items, edits)
    _save_definitions(tx, items, edits)
    enrolment.save_nodes(tx, of_kind(items, Node), held, edits)
    _save_node_groups(tx, of_kind(items, NodeGroup), edits)
    given = [
        SetEdit(i, s, stored.get(s.name), asked.get(s.name)) for i, s in of_kind(items, MachineSet)
    ]
    machine_set_edits.save(tx, given, edits, force=force)
    refuse(edits.conflicts, Conflict)
    team_edits.review(tx, items, given, edits)
    initial_state.seed_nodes(tx, as_given, edits)
    new_teams = team_edits.created(items, edits)
    manifests = [machine_set_edits.adopt(tx, each, edits, unscoped, new_teams) for each in given]
    refuse(edits.conflicts, Conflict)
    team_edits.warn(tx, items, given, edits)
    initial_state.seed_sets(tx, as_given, edits)
    if source:
        ownership.take(tx, source, items, edits)
    if pruning:
        pruning.end()
    to_place = [
        manifest
        for each, manifest in zip(given, manifests, strict=True)
        if operation_id
        or edits.results[each.place] != "unchanged"
        or not (each.old and each.old.ready)
    ]

    for cluster in sorted(edits.clusters):
        triggers.wake_if_in_use(tx, cluster)
    if context.settings.power_audit_seconds:
        triggers.survey(tx, sorted(edits.to_survey))
    new_sets = {each.new.name for each in given if each.old is None}
    placements = sets.request_placements(tx, to_place, operation_id, new=new_sets)
    by_set = {each.name: id for each, id in zip(to_place, placements, strict=True)}
    change_log.record(tx, _logged(items, edits, by_set, tx.adopted))
    applied = Applied(
        items=[edits.result_of(index, item) for index, item in enumerate(items)],
        warnings=warnings,
        operations=placements,
    )
    return pruning.added_to(applied) if pruning else applied


def _logged(
    items: Sequence[Manifest],
    edits: Edits,
    placements: Mapping[str, str],
    adopted: Mapping[str, str],
) -> Iterator[ObjectChange]:
    for index, item in enumerate(items):
        operation = placements.get(item.name) if isinstance(item, MachineSet) else None
        if edits.results[index] == "created":
            yield change_log.created(item, operation)
        elif edits.results[index] == "updated":
            yield ObjectChange(
                item.kind, item.name, edits.fields.get(index, ()), "update", operation
            )
    for machine, node in adopted.items():
        yield ObjectChange("Node", node, action="adopt", arguments={"machine": machine})


def _save_credentials(
    context: AppContext, tx: Tx, items: list[tuple[int, Credential]], edits: Edits
) -> None:
    if items and tx.actor:
        tx.actor.require("admin", "applying a Credential")
    stored = credentials.get_many(tx, (item.name for _, item in items))
    changed: list[StoredCredential] = []
    flaws: list[Flaw] = []
    for index, item in items:
        old = stored.get(item.name)
        secret = old and old.secret
        if item.password is None:
            if old is None:
                flaws.append(flaw_in(index, item, "password", "is required for a new credential"))
        elif context.vault.open(secret) != (password := item.password.get_secret_value()):
            if (size := len(password.encode())) > MAX_PASSWORD_BYTES:
                message = too_many_bytes(size, MAX_PASSWORD_BYTES)
                flaws.append(flaw_in(index, item, "password", message))
                continue
            secret = context.vault.seal(password)
        new = StoredCredential(item.name, item.username, secret)
        if edits.compare(index, old and _as_fields(old), _as_fields(new), ["password"]):
            changed.append(new)
    refuse(flaws)
    credentials.save(tx, changed)
    edited = [each.name for each in changed if each.name in stored]
    logins.forgive(tx, edited)
    edits.to_survey.update(nodes.using_credentials(tx, edited))


def _as_fields(credential: StoredCredential) -> dict[str, str | None]:
    return {"username": credential.username, "password": credential.secret}


def _save_definitions(tx: Tx, items: Sequence[Manifest], edits: Edits) -> None:
    changed: list[Definition] = []
    for index, old, item in compared_definitions(tx, items):
        if edits.compare(index, old and old.model_dump(), item.model_dump()):
            changed.append(item)
            _check_group_stays(tx, index, old, item, edits)
            own = {each.cluster for each in (old, item) if isinstance(each, AffinityGroup)}
            for cluster in own or tx.locked_clusters:
                tx.touch(cluster, item.kind, [item.name])
                edits.clusters.add(cluster)
    definitions.save(tx, changed)


def _check_group_stays(
    tx: Tx, index: int, old: Definition | None, new: Definition, edits: Edits
) -> None:
    if not (isinstance(old, AffinityGroup) and isinstance(new, AffinityGroup)):
        return
    if old.cluster != new.cluster and (members := GroupMembers(tx, [new.name]).of(new.name)):
        message = f"cannot change while the group has members: {lookup.listed(members)}"
        edits.conflicts.append(flaw_in(index, new, "cluster", message, "in_use"))


def _save_node_groups(tx: Tx, items: list[tuple[int, NodeGroup]], edits: Edits) -> None:
    stored = node_groups.get_many(tx, (item.name for _, item in items))
    for index, item in items:
        old = stored.get(item.name)
        if not edits.compare(index, old and old.manifest.model_dump(), item.model_dump()):
            continue
        edits.clusters.add(item.cluster)
        if old is None:
            groups.add(tx, node_groups.record_of(NodeGroupFacts(item)))
        elif old.upcoming:
            message = groups.why_not_ready(old)
            edits.conflicts.append(flaw_in(index, item, "name", message, "in_use"))
        elif old.cluster != item.cluster and node_groups.members(tx, item.name):
            message = "cannot change while the group has nodes"
            edits.conflicts.append(flaw_in(index, item, "cluster", message, "in_use"))
        else:
            groups.edit(tx, old, item)
