"""A private MariaDB server. Its defaults flush the log at each commit."""

import os
import shutil
from pathlib import Path

import pymysql

from support.daemons import is_listening
from support.environments import Unavailable
from support.waiting import LOOPBACK, free_port


def program(name):
    if found := shutil.which(name) or shutil.which(name, path="/usr/sbin"):
        return Path(found)
    raise Unavailable(f"Ironic needs MariaDB's {name}: install the package mariadb-server")


class MariaDB:
    """Runs for as long as `programs` does."""

    def __init__(self, programs):
        port, folder = free_port(), programs.folder
        options = ["--no-defaults", f"--datadir={folder / 'mariadb'}", "--skip-name-resolve"]
        options += ["--user=root"] if os.geteuid() == 0 else []
        set_up = ["--skip-test-db", "--force", "--auth-root-authentication-method=normal"]
        programs.run("mariadb", [program("mariadb-install-db"), *options, *set_up])
        places = [f"--bind-address={LOOPBACK}", f"--port={port}", "--socket=mariadb.sock"]
        command = [program("mariadbd"), *options, *places, f"--tmpdir={folder}"]
        self.pid = programs.start("mariadb", command, lambda: is_listening(port)).pid
        self.url = f"mysql+pymysql://root@{LOOPBACK}:{port}/ironic?charset=utf8mb4"
        self._connection = pymysql.connect(
            host=LOOPBACK,
            port=port,
            user="root",
            autocommit=True,
            ssl_disabled=True,
            cursorclass=pymysql.cursors.DictCursor,
        )
        self.query("CREATE DATABASE ironic CHARACTER SET utf8mb4")
        self.query("USE ironic")

    def query(self, statement, *values):
        with self._connection.cursor() as cursor:
            cursor.execute(statement, values or None)
            return cursor.fetchall()

    def close(self):
        self._connection.close()
