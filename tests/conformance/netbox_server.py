"""A real NetBox on loopback, with private PostgreSQL and Redis servers."""

import os
import secrets
import shutil
from contextlib import ExitStack, contextmanager
from pathlib import Path

from platformdirs import user_cache_path

from support.daemons import Programs, is_listening, is_on_loopback
from support.environments import from_conda_forge, from_pypi
from support.servers import Postgres
from support.waiting import LOOPBACK, free_port

VERSION = "4.7.3"
CACHE = user_cache_path("rackspread") / f"netbox-{VERSION}"
PAGE_SIZE = 12
"""So small that each long list has several pages."""


def _install():
    """Returns the folder of NetBox's programs, and Redis."""
    from_conda_forge(CACHE / "python", ["python=3.12"])
    python = CACHE / "python/bin/python"
    from_pypi(CACHE / "venv", [f"netbox=={VERSION}"], Path(os.devnull), python)
    if not (redis := shutil.which("redis-server")):
        from_conda_forge(CACHE / "redis", ["redis-server"])
    return CACHE / "venv/bin", redis or CACHE / "redis/bin/redis-server"


def _configure(root, postgres, database_url, redis_port):
    database = {"HOST": LOOPBACK, "PORT": postgres.port, "USER": "postgres", "CONN_MAX_AGE": 300}
    redis = {"HOST": LOOPBACK, "PORT": redis_port}
    settings = {
        "ALLOWED_HOSTS": ["*"],
        "DATABASES": {"default": {**database, "NAME": database_url.rpartition("/")[2]}},
        "REDIS": {"tasks": {**redis, "DATABASE": 0}, "caching": {**redis, "DATABASE": 1}},
        "SECRET_KEY": secrets.token_hex(32),
        "API_TOKEN_PEPPERS": {1: secrets.token_hex(32)},
        "MAX_PAGE_SIZE": PAGE_SIZE,
        "ISOLATED_DEPLOYMENT": True,
        "CENSUS_REPORTING_ENABLED": False,
    }
    (root / "conf").mkdir()
    lines = (f"{name} = {value!r}\n" for name, value in settings.items())
    (root / "conf/configuration.py").write_text("".join(lines))


@contextmanager
def netbox(folder, script):
    """Yields the URL of a NetBox in which `script` has run. The first call takes minutes."""
    programs, redis = _install()
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres(folder / "postgres"))
        run = stack.enter_context(Programs(folder / "netbox"))
        database, redis_port, port = postgres.create_database(), free_port(), free_port()
        _configure(run.folder, postgres, database, redis_port)
        root = {"NETBOX_ROOT": str(run.folder)}
        command = [redis, "--bind", LOOPBACK, "--port", str(redis_port), "--save", ""]
        started = [run.start("redis", command, lambda: is_listening(redis_port))]

        if (migrated := CACHE / "migrated.sql").exists():
            postgres.restore(database, migrated.read_text())
        else:
            run.run("migrate", [programs / "netbox", "migrate", "--no-input"], **root)
            (whole := migrated.with_suffix(".part")).write_text(postgres.dump(database))
            whole.rename(migrated)

        run.run("script", [programs / "netbox", "shell", "--command", script], **root)
        command = [programs / "gunicorn", "--bind", f"{LOOPBACK}:{port}", "--timeout", "300"]
        command += ["--no-control-socket", "--preload", "netbox.wsgi"]
        started.append(run.start("gunicorn", command, lambda: is_listening(port), **root))
        assert all(map(is_on_loopback, started))
        yield f"http://{LOOPBACK}:{port}"
