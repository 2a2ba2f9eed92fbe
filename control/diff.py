"""`diff`: what an apply would change, found by making that apply and keeping none of it."""

from collections.abc import Collection, Sequence
from typing import TypeVar

from pydantic import BaseModel, SecretStr

from ..models.access import Actor
from ..models.diffs import Diff, ItemDiff
from ..models.field_changes import FieldChange, field_changes
from ..models.fields import natural_key
from ..models.manifests import (
    ADMIN_KINDS,
    SEALED_KINDS,
    Credential,
    MachineSet,
    Manifest,
    secrets_of,
)
from ..models.requests import Applied
from ..models.sealed import Sealed, with_secrets
from ..store import claims, credentials, machine_sets, operations, sealed
from ..store.credentials import Vault
from ..store.db.transaction import Tx
from . import dry_run, lookup
from .context import AppContext
from .machines import up_to_date
from .manifests import locking
from .manifests.apply import apply
from .manifests.catalog import of_kind
from .manifests.edits import Edits
from .operations import triggers

M = TypeVar("M", bound=BaseModel)

MOST_CREATED_IN_FULL = 1000
"""Further new objects are listed without their fields, which the caller has anyway."""

_STAND_IN = SecretStr("not given")


def diff(
    context: AppContext,
    actor: Actor,
    items: list[Manifest],
    *,
    source: str | None,
    prune: bool,
    force: bool,
) -> Diff:
    """Show the apply as an admin would make it. Empties `items`, to make room for planning."""
    edits, count = Edits(), len(items)
    changed: list[ItemDiff] = []
    outdated: set[str] = set()
    with context.database.read() as tx:
        concerned = locking.clusters_concerned(tx, items, prune=prune)

    def store(tx: Tx) -> Applied:
        # Under the lock, or a secret stored meanwhile would be compared.
        locking.lock(tx, items, prune=prune)
        _settle_secrets(tx, context.vault, actor, items, edits.warnings)
        booting = _sets_that_boot(tx, items)
        current = {name for name, is_so in _freshness(tx, booting).items() if is_so}
        applied = apply(context, tx, items, force=force, source=source, prune=prune, edits=edits)
        outdated.update(current & {n for n, is_so in _freshness(tx, booting).items() if not is_so})
        changed.extend(_changed(items, applied, edits))
        items.clear()
        # The apply wakes no planner that is due anyway, and the preview plans only what is woken.
        in_use = (name for name in sorted(edits.clusters) if machine_sets.any_in(tx, name))
        operations.add(tx, *map(triggers.reconcile_request, in_use))
        return Applied(items=[], warnings=applied.warnings, operations=[])

    shown = dry_run.preview(context, actor.model_copy(update={"role": "admin"}), store, concerned)
    released = {step.machine for step in shown.steps if step.action == "release"}
    return Diff(
        items=changed,
        unchanged=count - sum(each.result != "deleted" for each in changed),
        violations=shown.violations,
        out_of_date=sorted(outdated - released, key=natural_key),
        steps=shown.steps,
        machine_sets=shown.machine_sets,
        stops=shown.stops,
        warnings=shown.warnings + [refusal.message for refusal in shown.refusals],
    )


def _changed(items: Sequence[Manifest], applied: Applied, edits: Edits) -> list[ItemDiff]:
    found: list[ItemDiff] = []
    room = MOST_CREATED_IN_FULL
    for index, each in enumerate([*applied.items, *applied.postponed]):
        fields = edits.fields.get(index, [])
        if each.renamed_from:
            fields = [FieldChange(field="name", old=each.renamed_from, new=each.name), *fields]
        if each.result == "created" and (room := room - 1) >= 0:
            fields = _fields_of_new(items[index])
        if each.result != "unchanged":
            found.append(ItemDiff(**vars(each), fields=fields))
    return found


def _fields_of_new(item: Manifest) -> list[FieldChange]:
    given = item.model_dump(mode="json", exclude_defaults=True, exclude={"kind", "name"})
    secrets = secrets_of(item)
    return field_changes(None, with_secrets(given, secrets), secrets)


def _settle_secrets(
    tx: Tx, vault: Vault, actor: Actor, items: list[Manifest], warnings: list[str]
) -> None:
    """Leave out the secrets that the caller may not set, or a diff would test guesses of them.

    A required one that is missing gets a stand-in, so that a check needs no secret at all.
    """
    stored: dict[tuple[str, str], Collection[str]] = {}
    for name in credentials.get_many(tx, (item.name for _, item in of_kind(items, Credential))):
        stored["Credential", name] = ["password"]
    for kind, model in SEALED_KINDS.items():
        for each in sealed.get_many(tx, kind, (i.name for _, i in of_kind(items, model))).values():
            stored[kind, each.name] = list(each.secrets(vault))
    withheld: list[str] = []
    missing: list[str] = []
    for index, item in enumerate(items):
        if not isinstance(item, Credential | Sealed):
            continue
        may_set = actor.role == "admin" or (
            actor.role == "operator" and item.kind not in ADMIN_KINDS
        )
        required = item.REQUIRED_SECRETS if isinstance(item, Sealed) else ("password",)
        for path, value in secrets_of(item).items():
            is_stored = path in stored.get((item.kind, item.name), ())
            if is_stored and value is not None and not may_set:
                items[index] = _with_field(items[index], path, None)
                withheld.append(f"{path} of {item.kind} {item.name}")
            elif not is_stored and value is None and path in required:
                items[index] = _with_field(items[index], path, _STAND_IN)
                missing.append(f"{path} of {item.kind} {item.name}")
    if withheld:
        warnings.append(
            f"not compared, since {actor.name} may not set it: {lookup.listed(withheld)}"
        )
    if missing:
        warnings.append(f"not given, and an apply will need it: {lookup.listed(missing)}")


def _with_field(holder: M, path: str, value: object) -> M:
    name, _, inner = path.partition(".")
    new = _with_field(getattr(holder, name), inner, value) if inner else value
    return holder.model_copy(update={name: new})


def _sets_that_boot(tx: Tx, items: Sequence[Manifest]) -> set[str]:
    """Return the sets whose `boot` the items may change, in itself or in its profile."""
    profiles = (item.name for item in items if item.kind == "BootProfile")
    users = {s.name for name in profiles for s in machine_sets.using(tx, "BootProfile", name)}
    return users | {item.name for _, item in of_kind(items, MachineSet) if item.boot}


def _freshness(tx: Tx, sets: Collection[str]) -> dict[str, bool]:
    """Say of each placed machine of these sets whether it is up to date."""
    versions = up_to_date.wanted(tx, machine_sets.get_many(tx, sets).values())
    held = [claim for name in versions for claim in claims.of_set(tx, name) if not claim.leaving]
    revisions = up_to_date.revisions(tx, held)
    return {
        c.machine: up_to_date.is_up_to_date(c, versions[c.machine_set], revisions.get(c.node))
        for c in held
    }
