import subprocess
import sys
from pathlib import Path

import kombu
import psutil
import psycopg
import pytest

from support.processes import is_alive
from support.servers import Postgres, RabbitMQ
from support.waiting import wait_for


def query(url, sql):
    with psycopg.connect(url) as connection:
        cursor = connection.execute(sql)
        return cursor.fetchall() if cursor.description else None


@pytest.mark.integration
def test_postgres_keeps_commits_through_a_crash_a_stop_and_a_dump(tmp_path):
    with Postgres(tmp_path) as postgres:
        url = postgres.create_database()
        query(url, "CREATE TABLE racks AS SELECT 'Zürich' AS name")
        for halt in (postgres.kill, postgres.stop):
            with psycopg.connect(url, autocommit=True) as client:
                halt()
                with pytest.raises(psycopg.OperationalError):
                    client.execute("SELECT 1")
            postgres.start()
        copy = postgres.create_database()
        postgres.restore(copy, postgres.dump(url))
        assert query(copy, "SELECT name FROM racks") == [("Zürich",)]
        with pytest.raises(RuntimeError, match="already exists"):
            postgres.restore(copy, postgres.dump(url))


def declare(url, **options):
    with kombu.Connection(url) as connection:
        connection.channel().queue_declare("work", durable=True, auto_delete=False, **options)


@pytest.mark.integration
def test_a_vhost_is_isolated_and_comes_back_empty_after_a_wipe(tmp_path):
    before = set(psutil.Process().children(recursive=True))
    with RabbitMQ(tmp_path) as broker:
        url = broker.create_vhost()
        declare(url)
        for other in (broker.url, broker.create_vhost()):
            with pytest.raises(Exception, match="NOT_FOUND - no queue"):
                declare(other, passive=True)
        broker.kill()
        broker.wipe()
        broker.start()
        with pytest.raises(Exception, match="NOT_FOUND - no queue"):
            declare(url, passive=True)
        started = set(psutil.Process().children(recursive=True)) - before
        listeners = {
            connection.laddr.ip
            for process in filter(is_alive, started)
            for connection in process.net_connections()
            if connection.status == psutil.CONN_LISTEN
        }
        assert "127.0.0.1" in listeners
        assert listeners <= {"127.0.0.1", "::1"}
    assert not any(map(is_alive, started))


@pytest.mark.integration
def test_a_killed_test_run_leaves_no_server(tmp_path):
    script = (
        "import sys; from support.servers import Postgres\n"
        "with Postgres(sys.argv[1]): print('ready', flush=True); input()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script, tmp_path],
        cwd=Path(__file__).parents[1],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as run:
        assert run.stdout.readline() == b"ready\n"
        started = psutil.Process(run.pid).children(recursive=True)
        assert len(started) > 2
        run.kill()
    wait_for(lambda: not any(map(is_alive, started)), "the server's processes to end")
