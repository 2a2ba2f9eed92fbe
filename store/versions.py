"""The schema's version: checking it, and migrating to ours."""

from pathlib import Path

from sqlalchemy import inspect, text

from ..config.settings import BadSettings
from .db.database import Database
from .db.transaction import Tx

SCRIPTS = Path(__file__).parent / "migrations"

# From the file names, so that a process with nothing to migrate need not load Alembic.
KNOWN = sorted(path.name[:4] for path in (SCRIPTS / "versions").glob("[0-9]*.py"))
HEAD = KNOWN[-1]


def stored_version(tx: Tx) -> str | None:
    """None for an empty database. Raises BadSettings for one that a later release wrote."""
    if not inspect(tx.connection).has_table("alembic_version"):
        return None
    version = tx.run(text("SELECT version_num FROM alembic_version")).scalar()
    if version is not None and version not in KNOWN:
        raise BadSettings(
            f"the database has schema {version}, which is newer than this Rackspread's {HEAD}: "
            "upgrade Rackspread"
        )
    return version


def is_current(database: Database) -> bool:
    with database.read() as tx:
        return stored_version(tx) == HEAD


def migrate(database: Database) -> str | None:
    """Bring the schema to our version, all or nothing, and give the one that it had."""
    if is_current(database):
        return HEAD
    from alembic import command
    from alembic.config import Config

    with database.write() as tx:
        database.allow_idle(tx, 60)
        tx.lock("migration")
        before = stored_version(tx)
        config = Config(attributes={"connection": tx.connection})
        config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
        command.upgrade(config, "head")
    return before
