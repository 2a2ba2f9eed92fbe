"""What one process needs to serve requests or to run tasks."""

import threading

from ..config.secrets import secret_keys
from ..config.settings import PREFIX, BadSettings, Settings
from ..store import clusters, credentials, versions
from ..store.credentials import Vault
from ..store.db.database import Database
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
            resealed: list[credentials.StoredCredential] = []
            for stored in credentials.page(tx):
                if self.vault.open(stored.secret, current_key_only=True) is not None:
                    continue
                if (password := self.vault.open(stored.secret)) is not None:
                    resealed.append(stored._replace(secret=self.vault.seal(password)))
                elif forget_passwords:
                    resealed.append(stored._replace(secret=None))
            credentials.save(tx, resealed)
        self.check_key()
        return before

    def check_key(self) -> None:
        """A process with the wrong key would fail whatever work it happened to be given."""
        with self.database.read() as tx:
            stored = credentials.page(tx)
        for credential in stored:
            if credential.secret and self.vault.open(credential.secret) is None:
                raise BadSettings(
                    f"{PREFIX}SECRET_KEY does not open the password of credential "
                    f"{credential.name}. All processes need the same key; if it is lost, run "
                    "`rackspread migrate --forget-passwords` and apply the credentials again"
                )
