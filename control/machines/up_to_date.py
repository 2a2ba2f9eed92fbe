"""Whether a machine has been booted as its set's `boot` now says. All who ask that, ask here."""

from collections import Counter
from collections.abc import Iterable

from ...models.bmc import Boot
from ...models.records import ClaimRecord, Document, SetRecord
from ...store import claims
from ...store.db.transaction import Tx


def wanted(tx: Tx, sets: Iterable[SetRecord]) -> dict[str, Document | None]:
    """Return what each set's machines should have booted. None if the set has no `boot`."""
    return {record.name: _version(record.spec["boot"]) for record in sets}


def is_up_to_date(claim: ClaimRecord, version: Document | None) -> bool:
    return version is None or (not claim.boot_unfinished and _version(claim.boot) == version)


def count(tx: Tx, sets: Iterable[SetRecord]) -> Counter[str]:
    """Count each set's placed machines that are up to date."""
    versions, counts = wanted(tx, sets), Counter[str]()
    for claim, number in claims.count_by_boot(tx, versions):
        counts[claim.machine_set] += number * is_up_to_date(claim, versions[claim.machine_set])
    return counts


def _version(boot: Document | None) -> Document | None:
    # Parsed, since one that an earlier release stored lacks the newer fields.
    return boot and Boot.model_validate(boot).model_dump()
