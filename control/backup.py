"""Backs up the database, and restores it with automation paused."""

import secrets
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from ..config.secrets import KEY_FILE, secret_keys
from ..config.settings import PREFIX, BadSettings, Settings
from ..models.errors import Conflict, Invalid
from ..store import backup, backup_file, boots, versions
from ..store.credentials import Vault
from ..store.db.database import Database
from . import automation
from .context import reseal_secrets, secret_of

_IDLE_SECONDS = 600
"""How long a slow disk may keep the transaction waiting between two batches."""


class Summary(NamedTuple):
    schema: str
    taken_at: str
    rows: dict[str, int]
    forgotten: Sequence[str] = ()
    """The manifests whose secrets were dropped."""


def back_up(database: Database, path: Path) -> Summary:
    """Write one moment of the database to `path`, in the schema that the database has."""
    with backup_file.replacing(path) as file:
        with database.read_snapshot() as tx:
            database.allow_idle(tx, _IDLE_SECONDS)
            if (version := versions.stored_version(tx)) is None:
                raise BadSettings(
                    "the database has no Rackspread tables, so there is nothing to back up: "
                    f"check {PREFIX}DATABASE_URL and {PREFIX}DATA_DIR"
                )
            taken_at = datetime.fromtimestamp(tx.now, UTC).isoformat(timespec="seconds")
            header = backup_file.Header(schema_version=version, taken_at=taken_at)
            rows = backup_file.write(file, header, backup.dump(tx, version))
        # To a PostgreSQL snapshot, a table that a later migration rewrote looks empty.
        with database.read() as tx:
            if versions.stored_version(tx) != version:
                raise Conflict("the database was migrated during the backup: back it up again")
    return Summary(version, taken_at, dict(rows))


def restore(
    database: Database, settings: Settings, path: Path, *, forget_passwords: bool
) -> Summary:
    """Load a backup into an empty database, migrate it and pause it, all in one transaction."""
    with backup_file.reading(path) as reader:
        version = reader.header.schema_version
        if version not in versions.KNOWN:
            raise Invalid(
                f"{path} has schema {version}, which is newer than this Rackspread's "
                f"{versions.HEAD}: upgrade Rackspread"
            )
        # Checked first too, so that nobody stops a running service only to be refused again.
        with database.read() as tx:
            backup.require_empty(tx)
        with database.write_alone() as tx:
            database.allow_idle(tx, _IDLE_SECONDS)
            tx.lock("migration")
            backup.require_empty(tx)
            backup.load(tx, version, reader.batches())
            versions.upgrade(tx)
            unopened = reseal_secrets(tx, _vault(settings), forget=forget_passwords)
            if unopened and not forget_passwords:
                raise BadSettings(
                    f"{PREFIX}SECRET_KEY does not open {secret_of(unopened[0])}. "
                    "The key is not in the backup: set the one that was in use, which embedded "
                    f"Rackspread keeps in the file {KEY_FILE} of its data folder. If it is lost, "
                    "restore with --forget-passwords and apply the credentials again"
                )
            backup.forget_workers(tx)
            boots.withdraw_all_scripts(tx)
            automation.pause_after_restore(tx)
    forgotten = [each.name for each in unopened]
    return Summary(version, reader.header.taken_at, dict(reader.row_counts), forgotten)


def _vault(settings: Settings) -> Vault:
    if settings.secret_key or settings.old_secret_key or (settings.data_dir / KEY_FILE).exists():
        return Vault(secret_keys(settings))
    # A new key opens nothing. It is not kept, since a refused restore must leave no key behind.
    return Vault([secrets.token_urlsafe()])
