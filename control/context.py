"""What one process needs to serve requests or to run tasks."""

import threading

from ..config.secrets import secret_keys
from ..config.settings import PREFIX, BadSettings, Settings
from ..store import clusters, credentials, sealed, versions
from ..store.credentials import StoredCredential, Vault
from ..store.db.database import Database
from ..store.db.transaction import Tx
from ..store.sealed import StoredSealed
from .node_groups import autoscaler
from .snapshot_cache import SnapshotCache


class AppContext:
    def __init__(self, settings: Settings):
        self.settings = settings
        self.autoscaler = autoscaler.load(settings)
        self.database = Database(settings)
        self.vault = Vault(secret_keys(settings))
        self.closing = threading.Event()
        self.snapshots = SnapshotCache(self.database, settings.unscoped_extra_specs)
        """For dry runs and reports. The planner has its own, so that no request holds it up."""
        self.capacity_snapshots = SnapshotCache(self.database, settings.unscoped_extra_specs)
        """For headroom and capacity, which can take many seconds and must hold up no dry run."""

    def migrate(self, *, forget_passwords: bool = False) -> str | None:
        """Bring the schema up to date, and every secret under the current key."""
        before = versions.migrate(self.database)
        with self.database.write() as tx:
            clusters.lock_inventory(tx)
            reseal_secrets(tx, self.vault, forget=forget_passwords)
        self.check_key()
        return before

    def check_key(self) -> None:
        """Raise unless our key opens the stored secrets, or work would fail at random."""
        with self.database.read() as tx:
            stored = [*credentials.page(tx), *sealed.with_secrets(tx)]
        for each in stored:
            if each.secret and self.vault.open(each.secret) is None:
                raise BadSettings(
                    f"{PREFIX}SECRET_KEY does not open {secret_of(each)}. "
                    "All processes need the same key; if it is lost, run "
                    "`rackspread migrate --forget-passwords` and apply the credentials again"
                )


def secret_of(stored: StoredCredential | StoredSealed) -> str:
    if isinstance(stored, StoredCredential):
        return f"the password of credential {stored.name}"
    return f"the write-only fields of {stored.kind} {stored.name}"


def reseal_secrets(tx: Tx, vault: Vault, *, forget: bool) -> list[StoredCredential | StoredSealed]:
    """Put every secret under the current key, and return the manifests that no key opens.

    With `forget`, the secrets of those are dropped.
    """
    resealed: list[StoredCredential | StoredSealed] = []
    unopened: list[StoredCredential | StoredSealed] = []
    for stored in (*credentials.page(tx), *sealed.with_secrets(tx)):
        if not stored.secret or vault.open(stored.secret, current_key_only=True) is not None:
            continue
        if (text := vault.open(stored.secret)) is not None:
            resealed.append(stored._replace(secret=vault.seal(text)))
            continue
        unopened.append(stored)
        if forget:
            blank = sealed.FORGOTTEN if isinstance(stored, StoredSealed) else None
            resealed.append(stored._replace(secret=blank))
    credentials.save(tx, (each for each in resealed if isinstance(each, StoredCredential)))
    sealed.save(tx, (each for each in resealed if isinstance(each, StoredSealed)))
    return unopened
