"""`backup` and `restore` copy a database whole, between dialects, or refuse and change nothing."""

import gzip
import json
import os
import re
import stat
import tracemalloc
from contextlib import closing
from pathlib import Path

import pytest
from compatibility import databases
from compatibility.databases import execute
from sqlalchemy import MetaData, select, text
from typer.testing import CliRunner

from rackspread.cli.main import app
from rackspread.config.settings import Settings
from rackspread.store import backup, credentials, versions
from rackspread.store.db.database import Database
from support.site import SECRET_KEY
from support.waiting import wait_for

STORED = Path(__file__).parents[1] / "failover" / "stored"
KINDS = ["sqlite", "postgresql"]
OTHER_KEY = "another-key-than-that-of-the-backup"
FILE = "fleet.backup"


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("RACKSPREAD_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("RACKSPREAD_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("RACKSPREAD_SECRET_KEY", SECRET_KEY)
    monkeypatch.chdir(tmp_path)
    # It would tie this process's logs to a stream that the runner closes.
    monkeypatch.setattr("rackspread.config.logs.configure_logging", lambda _: None)


@pytest.fixture
def new_url(request, tmp_path):
    """Makes a database: empty, or as the stored one of a schema's version."""

    def make(kind="sqlite", version=None):
        dump = (STORED / version / f"{kind}.sql").read_text(encoding="utf-8") if version else ""
        if kind == "sqlite":
            return databases.Sqlite(tmp_path).create(dump)
        return databases.Postgresql(request.getfixturevalue("postgres")).create(dump)

    return make


@pytest.fixture
def saved(new_url):
    run(new_url("sqlite", "0001"), "backup", FILE)
    return Path(FILE)


def run(url, *arguments, status=0, **settings):
    given = {f"RACKSPREAD_{k.upper()}": v for k, v in {"database_url": url, **settings}.items()}
    result = CliRunner().invoke(app, list(arguments), env=given, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def opened(url, **settings):
    return closing(Database(Settings(database_url=url, **settings)))


def contents(url):
    """Each table's rows, read with none of the backup's code. SQL's NULL differs from JSON's."""
    with opened(url) as database, database.read() as tx:
        (metadata := MetaData()).reflect(tx.connection)
        return {
            name: sorted(
                json.dumps(list(row), sort_keys=True)
                for row in tx.run(select(table, *(each.is_(None) for each in table.c)))
            )
            for name, table in metadata.tables.items()
        }


def refused(url, *arguments, **settings):
    before = contents(url)
    said = run(url, "restore", *arguments, status=2, **settings)
    assert contents(url) == before
    return said


def lines_of(path):
    return gzip.decompress(Path(path).read_bytes()).splitlines(keepends=True)


def when_dumping(monkeypatch, action):
    """Call `action` once the backup has begun, before it has read any table."""
    dump = backup.dump

    def interrupted(*arguments):
        batches = dump(*arguments)
        yield next(batches)
        action()
        yield from batches

    monkeypatch.setattr(backup, "dump", interrupted)


@pytest.mark.parametrize("version", versions.KNOWN)
@pytest.mark.parametrize(("source_kind", "target_kind"), [KINDS, KINDS[::-1]])
def test_a_backup_of_any_schema_restores_as_that_database_migrated(
    version, source_kind, target_kind, new_url, monkeypatch
):
    # The runbook's test covers the pause. Without it, no row at all may differ.
    monkeypatch.setattr("rackspread.control.automation.pause_after_restore", lambda tx: None)
    monkeypatch.setattr(backup, "forget_workers", lambda tx: None)
    monkeypatch.setattr("time.time", lambda: 1.8e9)  # A migration dates what it adds.
    source, target = new_url(source_kind, "0001"), new_url(target_kind)
    with opened(source) as database, database.write() as tx:
        versions.upgrade(tx, version)
    before = contents(source)

    run(source, "backup", FILE)
    assert contents(source) == before
    said = run(target, "restore", FILE)

    run(source, "migrate")
    assert contents(target) == contents(source)
    assert "Restored 6 nodes" in said
    assert stat.S_IMODE(Path(FILE).stat().st_mode) == 0o600


@pytest.mark.parametrize("kind", KINDS)
def test_numbers_go_on_and_no_worker_of_the_backup_holds_anything(kind, new_url):
    source, target = new_url("sqlite", "0001"), new_url(kind)
    execute(source, "INSERT INTO workers VALUES ('gone:1', '[]', '1', 0, 9e9)")
    execute(source, "INSERT INTO leases VALUES ('node/held', 7, 'gone:1', 9e9, NULL)")
    execute(source, "INSERT INTO logins VALUES ('bmc', 'c', 'a', false, 9e9)")
    execute(source, "INSERT INTO power_starts VALUES (41, 'rack=r1', 'n', 0)")
    held = "lane = 'node/held', held = true, due_at = NULL"
    execute(source, f"UPDATE operations SET {held} WHERE finished_at IS NULL")
    run(source, "backup", FILE)
    run(target, "migrate")

    run(target, "restore", FILE)

    start = "INSERT INTO power_starts (domain, node, started_at) VALUES ('d', 'n', 0)"
    assert execute(target, f"{start} RETURNING number") == [(42,)]
    assert execute(target, "SELECT token, holder FROM leases WHERE key = 'node/held'") == [
        (7, None)
    ]
    assert execute(target, "SELECT name FROM workers UNION SELECT origin FROM logins") == []
    waiting = "SELECT DISTINCT held, due_at IS NULL FROM operations WHERE lane = 'node/held'"
    assert execute(target, waiting) == [(False, False)]


def test_a_backup_of_a_paused_site_holds_back_its_power_actions_too(saved, new_url):
    source, target = new_url(), new_url()
    run(source, "restore", FILE)
    execute(source, "UPDATE pauses SET restored_through = 0")
    run(source, "backup", FILE)

    run(target, "restore", FILE)

    newest = execute(target, "SELECT max(number) FROM operations")
    assert execute(target, "SELECT restored_through FROM pauses") == newest


@pytest.mark.parametrize("kind", KINDS)
def test_a_backup_holds_up_no_writer_and_has_none_of_its_changes(kind, new_url, monkeypatch):
    url = new_url(kind, "0001")
    run(url, "backup", "before")
    when_dumping(monkeypatch, lambda: execute(url, "DELETE FROM claims"))

    run(url, "backup", FILE)

    assert execute(url, "SELECT * FROM claims") == []
    assert lines_of(FILE)[1:] == lines_of("before")[1:]


def test_a_slow_backup_is_not_taken_for_a_frozen_process(new_url, monkeypatch):
    url = new_url("postgresql", "0001")
    idle_too_long = """SELECT 1 FROM pg_stat_activity WHERE datname = current_database()
        AND state = 'idle in transaction' AND state_change < now() - interval '0.8 s'"""

    def stall():
        with opened(url, lease_seconds=1) as service:
            service.listen()
            wait_for(lambda: execute(url, idle_too_long), "the idle time-out to pass", 10)
            service.end_frozen_transactions()

    when_dumping(monkeypatch, stall)
    assert "Backed up 6 nodes" in run(url, "backup", FILE, lease_seconds="1")


def test_a_backup_that_a_migration_overtakes_fails(new_url, monkeypatch):
    url = new_url("sqlite", "0001")
    when_dumping(monkeypatch, lambda: run(url, "migrate"))
    assert "migrated during the backup" in run(url, "backup", FILE, status=2)
    assert not Path(FILE).exists()


def test_a_failed_backup_leaves_the_older_one_and_no_draft(saved, new_url, monkeypatch):
    older = saved.read_bytes()

    def fill_disk():
        assert saved.read_bytes() == older
        raise OSError(28, "No space left on device")

    when_dumping(monkeypatch, fill_disk)
    said = run(new_url("sqlite", "0001"), "backup", FILE, status=1)

    assert f"cannot write {FILE}: No space left on device" in said
    assert saved.read_bytes() == older
    assert [each.name for each in Path().glob(f"*{FILE}*")] == [FILE]


def test_a_backup_replaces_only_another_backup(saved, new_url):
    url, older = new_url("sqlite", "0001"), saved.stat().st_ino
    run(url, "backup", FILE)
    assert saved.stat().st_ino != older
    for other in (url.removeprefix("sqlite:///"), "."):
        assert "exists and is not a backup" in run(url, "backup", other, status=2)
    assert "No such file or directory" in run(url, "backup", "missing/file", status=1)


def test_a_database_with_no_tables_is_not_backed_up(new_url):
    assert "nothing to back up" in run(new_url(), "backup", FILE, status=2)
    assert not Path(FILE).exists()


@pytest.mark.integration
@pytest.mark.parametrize("kind", KINDS)
def test_neither_command_holds_a_whole_table_in_memory(kind, saved, new_url):
    source, target, megabytes = new_url(kind), new_url(kind), 60
    run(source, "restore", FILE)
    add = text("INSERT INTO dead_letters (body, received_at) VALUES (:body, 0)")
    with opened(source) as database, database.write() as tx:
        tx.connection.execute(add, [{"body": "x" * 2000}] * (500 * megabytes))

    tracemalloc.start()
    try:
        run(source, "backup", FILE)
        run(target, "restore", FILE)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()

    assert execute(target, "SELECT count(*) FROM dead_letters") == [(500 * megabytes,)]
    assert peak < megabytes * 1e6 / 3


def edited(old, new):
    return lambda data: gzip.compress(gzip.decompress(data).replace(old, new, 1))


def without_line(index):
    def damage(data):
        lines = gzip.decompress(data).splitlines(keepends=True)
        del lines[index]
        return gzip.compress(b"".join(lines))

    return damage


DAMAGE = {
    "half": (lambda data: data[: len(data) // 2], "is truncated"),
    "last byte lost": (lambda data: data[:-1], "is truncated"),
    "last line lost": (without_line(-1), "is truncated"),
    "last rows lost": (without_line(-2), "is truncated"),
    "bytes zeroed": (lambda data: data[:2000] + bytes(8) + data[2008:], "is (corrupt|truncated)"),
    "bad checksum": (lambda data: data[:-8] + bytes(4) + data[-4:], "is corrupt"),
    "empty": (lambda _: b"", "is not a file that `rackspread backup` wrote"),
    "text": (lambda _: b"kind: Node\n", "is not a file that `rackspread backup` wrote"),
    "other gzip": (lambda _: gzip.compress(b"{}\n"), "is not a file that"),
    "newer schema": (edited(b'"0001"', b'"9999"'), "schema 9999, which is newer"),
    "newer format": (edited(b":1,", b":2,"), "format of a newer Rackspread"),
    "other table": (edited(b'"table":"nodes"', b'"table":"hosts"'), "hosts is not that of schema"),
    "broken row": (edited(b'["events_numbered",', b"[null,"), "refuses the backup's counters"),
}


@pytest.mark.parametrize(
    ("kind", "name"),
    [*(("sqlite", name) for name in DAMAGE), ("postgresql", "broken row")],
)
def test_a_bad_file_is_refused_with_its_cause(kind, name, saved, new_url):
    damage, cause = DAMAGE[name]
    saved.write_bytes(damage(saved.read_bytes()))
    assert re.search(cause, refused(new_url(kind), FILE))


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_a_damaged_database_is_reported_and_spoils_no_backup(command, saved):
    older = saved.read_bytes()
    Path("damaged.db").write_text("no database" * 100)
    said = run("sqlite:///damaged.db", command, FILE, status=1)
    assert "SQLite cannot read the database: file is not a database" in said
    assert saved.read_bytes() == older


def test_a_missing_file_is_refused(new_url):
    assert "cannot read absent: No such file" in refused(new_url(), "absent")


@pytest.mark.parametrize("kind", KINDS)
def test_a_database_that_holds_anything_is_refused(kind, saved, new_url):
    migrated, foreign = new_url(kind), new_url(kind)
    run(migrated, "migrate")
    execute(migrated, "INSERT INTO tokens VALUES ('ci', 'viewer', 'digest', 0, NULL, NULL)")
    execute(foreign, "CREATE TABLE nodes (name TEXT)")

    assert "not empty: it holds tokens" in refused(migrated, FILE)
    assert "the table nodes, which is not Rackspread's" in refused(foreign, FILE)


@pytest.mark.parametrize("kind", KINDS)
def test_a_database_that_another_has_open_is_refused(kind, saved, new_url):
    with opened(url := new_url(kind)) as other:
        versions.migrate(other)
        assert "another process is using the database" in refused(url, FILE)


@pytest.mark.integration
@pytest.mark.parametrize("kind", KINDS)
def test_a_served_database_is_empty_but_only_once_its_server_stops(kind, saved, new_url, own_site):
    periods = {"power_audit_seconds": 0.1, "reconcile_seconds": 0.1, "housekeeping_seconds": 0.1}
    site = own_site(database_url=(url := new_url(kind)), **periods)
    wait_for(lambda: len(execute(url, "SELECT name FROM schedules")) >= 3, "each audit to run")

    assert "another process is using the database" in run(url, "restore", FILE, status=2)
    assert site.api.list("nodes") == []
    site.server.terminate()

    assert "Restored 6 nodes" in run(url, "restore", FILE)


@pytest.mark.parametrize("kind", KINDS)
def test_a_wrong_key_is_refused_unless_the_passwords_are_forgotten(kind, saved, new_url):
    run(url := new_url(kind), "migrate")

    said = refused(url, FILE, secret_key=OTHER_KEY)
    assert "SECRET_KEY does not open the password of credential" in said
    assert "secret-key of its data folder" in said

    said = run(url, "restore", FILE, "--forget-passwords", secret_key=OTHER_KEY)
    [(name, secret)] = execute(url, "SELECT name, secret FROM credentials")
    assert secret is None
    assert f"with their passwords: {name}" in said


def test_a_refused_restore_makes_no_key_and_the_old_key_file_lets_it_through(saved):
    assert "--forget-passwords" in run(None, "restore", FILE, status=2, secret_key=None)
    assert not Path("data/secret-key").exists()

    Path("data/secret-key").write_text(SECRET_KEY)
    assert "Restored" in run(None, "restore", FILE, secret_key=None)


def test_a_restore_moves_passwords_from_the_old_key_to_the_new(saved, new_url):
    run(url := new_url(), "restore", FILE, secret_key=OTHER_KEY, old_secret_key=SECRET_KEY)
    [(secret,)] = execute(url, "SELECT secret FROM credentials")
    password = credentials.Vault([OTHER_KEY]).open(secret)
    assert password
    for kept_out in (password, SECRET_KEY):
        assert kept_out.encode() not in b"".join(lines_of(FILE))
