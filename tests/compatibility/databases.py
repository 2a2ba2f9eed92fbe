"""Creates, dumps and queries either kind of database, in plain SQL."""

import json
import sqlite3
import uuid
from contextlib import closing

from sqlalchemy import NullPool, create_engine, text


class Sqlite:
    def __init__(self, folder):
        self._folder = folder

    def create(self, dump=""):
        path = self._folder / f"{uuid.uuid4()}.db"
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(dump)
        return f"sqlite:///{path}"

    def dump(self, url):
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as connection:
            return "\n".join(connection.iterdump()) + "\n"


class Postgresql:
    def __init__(self, server):
        self._server = server

    def create(self, dump=""):
        self._server.restore(url := self._server.create_database(), dump)
        return url

    def dump(self, url):
        return self._server.dump(url)


def execute(url, statement, **parameters):
    engine = create_engine(url.replace("postgresql:", "postgresql+psycopg:"), poolclass=NullPool)
    with engine.begin() as connection:
        result = connection.execute(text(statement), parameters)
        return result.all() if result.returns_rows else []


def unfinished_operations(url):
    """Gives the `id`, `number`, `type`, `target`, `worker` and `shape` of each, oldest first."""
    query = """SELECT id, number, type, target, worker, CAST(step AS TEXT) AS step FROM operations
               WHERE finished_at IS NULL ORDER BY number"""
    return [{**row._asdict(), "shape": _shape(row.step)} for row in execute(url, query)]


def _shape(stored_step):
    """Names a step, such as `no step`, `moved=false` or `soft-off,on sent`."""
    if stored_step is None:
        return "no step"
    step = json.loads(stored_step)
    if "requests" not in step:
        [(key, value)] = step.items()
        return key if isinstance(value, list) else f"{key}={json.dumps(value)}"
    stage = "intent" if step["sending"] else "sent" if step["sends"] else "unsent"
    return f"{','.join(step['requests'])} {stage}" + " fallen back" * step["fell_back"]
