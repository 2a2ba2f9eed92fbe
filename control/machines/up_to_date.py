"""Whether a machine has been booted as its set's `boot` now says. All who ask that, ask here."""

from collections import Counter
from collections.abc import Iterable

from ...models.bmc import Boot
from ...models.records import ClaimRecord, Document, SetRecord
from ...store import boots, claims, sealed
from ...store.db.transaction import Tx


def wanted(tx: Tx, sets: Iterable[SetRecord]) -> dict[str, Document | None]:
    """Return what each set's machines should have booted. None if the set has no `boot`."""
    sources = {record.name: record.manifest.boot for record in sets}
    versions = {name: boot and boot.model_dump() for name, boot in sources.items()}
    with_profile = [each for each in versions.values() if each and "profile" in each]
    profiles = sealed.get_many(tx, "BootProfile", {each["profile"] for each in with_profile})
    for each in with_profile:
        each["revision"] = (found := profiles.get(each["profile"])) and found.revision
    return versions


def revisions(tx: Tx, held: Iterable[ClaimRecord]) -> dict[str, int | None]:
    """Return, by node, the revision that each claim has booted or is booting from its profile."""
    return boots.revisions(tx, (c.node for c in held if c.boot and "profile" in c.boot))


def is_up_to_date(claim: ClaimRecord, version: Document | None, revision: int | None) -> bool:
    if version is None:
        return True
    booted = _version(claim.boot)
    if booted and "profile" in booted:
        # One that has yet to start will get the profile as it is then.
        booted["revision"] = revision if claim.state == "running" else version.get("revision")
    return not claim.boot_unfinished and booted == version


def count(tx: Tx, sets: Iterable[SetRecord]) -> Counter[str]:
    """Count each set's placed machines that are up to date."""
    versions, counts = wanted(tx, sets), Counter[str]()
    for claim, revision, number in claims.count_by_boot(tx, versions):
        if is_up_to_date(claim, versions[claim.machine_set], revision):
            counts[claim.machine_set] += number
    return counts


def _version(boot: Document | None) -> Document | None:
    # Parsed, since one that an earlier release stored lacks the newer fields.
    return boot and Boot.model_validate(boot).model_dump()
