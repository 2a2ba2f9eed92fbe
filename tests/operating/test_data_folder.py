"""Embedded mode on a host that is not fit for it."""

import os
import resource
import shutil
import sqlite3

import pytest

from rackspread.config.settings import BadSettings, Settings
from rackspread.store.db.database import Database
from support.site import Site


def test_old_sqlite_is_refused_at_start_with_a_way_out(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    with pytest.raises(BadSettings, match=r"SQLite 3\.34\.1.*3\.35.*RACKSPREAD_DATABASE_URL"):
        Database(Settings(data_dir=tmp_path))
    Database(Settings(database_url="postgresql://127.0.0.1/unused")).close()

    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 35, 0))
    Database(Settings(data_dir=tmp_path)).close()


@pytest.fixture
def site(tmp_path):
    """One whose processes are bound by file permissions, as root's are not."""
    site = Site(tmp_path)
    if os.geteuid() == 0:
        if not shutil.which("setpriv"):
            pytest.skip("root needs setpriv to be refused a write")
        site.command = ["setpriv", "--bounding-set=-dac_override", *site.command]
    with site:
        yield site


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit")
def test_full_or_read_only_data_folder_fails_readyz_and_the_start(site):
    def readiness():
        reply = site.api.http.get(f"{site.url}/readyz")
        return reply.status_code, reply.json()["checks"]["database"]

    folder, pid = site.settings["data_dir"], site.server.popen.pid
    # A limit on the size of files stands in for a full disk.
    before = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (32_768, before[1]))
    assert readiness() == (503, f"cannot write to {folder}: File too large")
    resource.prlimit(pid, resource.RLIMIT_FSIZE, before)
    assert readiness() == (200, "ok")

    folder.chmod(0o500)
    assert readiness() == (503, f"cannot write to {folder}: Permission denied")
    folder.chmod(0o700)
    site.server.terminate()

    [file] = folder.glob("*.db")
    file.chmod(0o400)
    refused = site.run("serve", "--port", 0)
    assert refused.returncode != 0
    assert f"cannot write to {file}" in refused.stderr
