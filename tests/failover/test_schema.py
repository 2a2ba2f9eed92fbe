"""A database outlives the release that wrote it."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from rackspread.config.settings import Settings
from rackspread.store import versions
from rackspread.store.db.database import Database
from rackspread.store.db.dialects import NOW
from rackspread.store.db.schema import metadata, node_health
from support.site import Site

STORED = Path(__file__).parent / "stored"
REMAKE = "if this schema is not released yet, run `python tests/failover/stored/make.py`"


@pytest.fixture(params=["sqlite", "postgresql"])
def kind(request):
    return request.param


@pytest.fixture
def new_url(request, kind, tmp_path):
    """Makes a database, empty or from a dump."""
    made = []

    def make(sql=""):
        if kind == "postgresql":
            postgres = request.getfixturevalue("postgres")
            postgres.restore(url := postgres.create_database(), sql)
            return url
        made.append(path := tmp_path / f"{len(made)}.db")
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(sql)
        return f"sqlite:///{path}"

    return make


def opened(url):
    return closing(Database(Settings(database_url=url)))


def structure(database):
    """Constraints and indexes in the database's own words, which Alembic does not compare."""
    on_postgresql = """
        SELECT indexdef FROM pg_indexes WHERE schemaname = 'public' UNION ALL
        SELECT conrelid::regclass || ' ' || pg_get_constraintdef(oid) FROM pg_constraint
        WHERE connamespace = 'public'::regnamespace UNION ALL
        SELECT concat_ws(' ', table_name, column_name, data_type, collation_name)
        FROM information_schema.columns WHERE table_schema = 'public'
    """
    on_sqlite = "SELECT sql FROM sqlite_master WHERE type = 'index' AND sql IS NOT NULL"
    with database.read() as tx:
        lines = tx.column(text(on_postgresql if database.on_postgresql else on_sqlite))
    return {line for line in lines if "alembic_version" not in line}


def assert_is_as_declared(url, empty_url):
    with opened(url) as migrated, opened(empty_url) as declared:
        with migrated.read() as tx:
            assert compare_metadata(MigrationContext.configure(tx.connection), metadata) == []
        with declared.write() as tx:
            metadata.create_all(tx.connection)
        assert structure(migrated) == structure(declared)


@pytest.mark.integration
def test_migrated_schema_is_the_declared_one(new_url):
    with opened(url := new_url()) as database:
        assert versions.migrate(database) is None
    assert_is_as_declared(url, new_url())


def as_far_as(stored, found):
    """`found`, less the fields that a later release has added."""
    if isinstance(stored, dict) and isinstance(found, dict):
        return {key: as_far_as(stored[key], found[key]) for key in stored if key in found}
    if isinstance(stored, list) and isinstance(found, list) and len(stored) == len(found):
        return list(map(as_far_as, stored, found))
    return found


@pytest.mark.parametrize("version", versions.KNOWN)
@pytest.mark.integration
def test_stored_database_opens_with_its_data_whole(version, kind, new_url, tmp_path):
    dump = STORED / version / f"{kind}.sql"
    assert dump.exists(), REMAKE
    stored = json.loads(dump.with_suffix(".json").read_text(encoding="utf-8"))
    with opened(url := new_url(dump.read_text(encoding="utf-8"))) as database:
        assert versions.migrate(database) == version
        with database.write() as tx:
            # A reading is shown only while it is fresh, as these were when they were stored.
            tx.run(node_health.update().values(expires_at=NOW + 600, sensors_expire_at=NOW + 600))
    try:
        assert_is_as_declared(url, new_url())
    except AssertionError as error:
        error.add_note(REMAKE)
        raise

    # It starts only if the stored password opens. No audit runs, so no stored BMC is called.
    with Site(tmp_path / "site", database_url=url) as site:
        assert site.api.ended(stored["queued"])["state"] == "succeeded"
        for collection, items in stored["collections"].items():
            found = {each.get("name") or each["id"]: each for each in site.api.list(collection)}
            assert items
            for item in items:
                assert as_far_as(item, found.get(item.get("name") or item["id"])) == item


@pytest.mark.integration
def test_processes_refuse_a_schema_newer_than_themselves(new_url, kind, rabbitmq, tmp_path):
    with opened(url := new_url()) as database:
        versions.migrate(database)
        with database.write() as tx:
            tx.run(text("UPDATE alembic_version SET version_num = '9999'"))

    site = Site(tmp_path, database_url=url, broker_url=rabbitmq.url)
    commands = {"sqlite": [["serve", "--port", site.port]], "postgresql": [["worker"], ["migrate"]]}
    for command in commands[kind]:
        done = site.run(*command, **({"broker_url": None} if kind == "sqlite" else {}))
        assert done.returncode != 0
        assert "schema 9999, which is newer" in done.stderr
        assert "Traceback" not in done.stderr
    site.api.close()
