"""The schema's version: checking it, and migrating to ours."""

from pathlib import Path

from sqlalchemy import NullPool, create_engine, inspect, text

from ..config.settings import BadSettings
from .db.database import Database
from .db.transaction import Tx

SCRIPTS = Path(__file__).parent / "migrations"

# From the file names, so that a process with nothing to migrate need not load Alembic.
KNOWN = sorted(path.name[:4] for path in (SCRIPTS / "versions").glob("[0-9]*.py"))
HEAD = KNOWN[-1]
VERSION_TABLE = "alembic_version"


def stored_version(tx: Tx) -> str | None:
    """Return the schema's version, or None if empty. Raises BadSettings for a later release's."""
    if not inspect(tx.connection).has_table(VERSION_TABLE):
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
    with database.write() as tx:
        database.allow_idle(tx, 60)
        tx.lock("migration")
        before = stored_version(tx)
        upgrade(tx)
    return before


def upgrade(tx: Tx, version: str = HEAD) -> None:
    """Run the migrations up to `version`, within the caller's transaction."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": tx.connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    command.upgrade(config, version)


def table_names(version: str) -> list[str]:
    """Name the tables of a version, by running its migrations on a database in memory."""
    with create_engine("sqlite://", poolclass=NullPool).begin() as connection:
        upgrade(Tx(connection), version)
        return [name for name in inspect(connection).get_table_names() if name != VERSION_TABLE]
