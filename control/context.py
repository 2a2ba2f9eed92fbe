"""What one process needs to serve requests or to run tasks."""

import threading

from ..config.secrets import secret_keys
from ..config.settings import PREFIX, BadSettings, Settings
from ..store import clusters, credentials, versions
from ..store.credentials import Vault
from ..store.db.database import Database
from ..store.db.transaction import Tx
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
        """For questions. The planner has its own, so that no question holds it up."""

    def migrate(self, *, forget_passwords: bool = False) -> str | None:
        """Bring the schema up to date, and every password under the current key."""
        before = versions.migrate(self.database)
        with self.database.write() as tx:
            clusters.lock_inventory(tx)
            reseal_passwords(tx, self.vault, forget=forget_passwords)
        self.check_key()
        return before

    def check_key(self) -> None:
        """Raise unless our key opens the stored passwords, or work would fail at random."""
        with self.database.read() as tx:
            stored = credentials.page(tx)
        for credential in stored:
            if credential.secret and self.vault.open(credential.secret) is None:
                raise BadSettings(
                    f"{PREFIX}SECRET_KEY does not open the password of credential "
                    f"{credential.name}. All processes need the same key; if it is lost, run "
                    "`rackspread migrate --forget-passwords` and apply the credentials again"
                )


def reseal_passwords(tx: Tx, vault: Vault, *, forget: bool) -> list[str]:
    """Put every password under the current key, and name the credentials that no key opens.

    With `forget`, the passwords of those are dropped.
    """
    resealed: list[credentials.StoredCredential] = []
    unopened: list[str] = []
    for stored in credentials.page(tx):
        if not stored.secret or vault.open(stored.secret, current_key_only=True) is not None:
            continue
        if (password := vault.open(stored.secret)) is not None:
            resealed.append(stored._replace(secret=vault.seal(password)))
            continue
        unopened.append(stored.name)
        if forget:
            resealed.append(stored._replace(secret=None))
    credentials.save(tx, resealed)
    return unopened
