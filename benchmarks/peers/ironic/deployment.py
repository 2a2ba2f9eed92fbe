"""Ironic's services and their database, on loopback."""

import configparser
import contextlib
from pathlib import Path

from metering import timing
from support.daemons import Programs
from support.waiting import free_port

from .api import Api
from .mariadb import MariaDB

_HERE = Path(__file__).parent


class Deployment:
    """Without a `database`, Ironic uses SQLite."""

    def __init__(self, prefix, programs, database):
        self._prefix, self._programs, self._port = prefix, programs, free_port()
        self._hash_flag = programs.folder / "cache-hash"
        self._environment = {"PYTHONPATH": _HERE / "site", "CACHE_HASH_FLAG": self._hash_flag}
        self.database = database
        self.api = Api(self._port)
        self.log = programs.log("ironic")

    def create_schema(self):
        command = self._command("ironic-dbsync", "schema", {})
        self._programs.run("schema", [*command, "create_schema"], **self._environment)

    def start(self, **sections):
        """The API and a conductor as one service, with no broker between them."""
        sections["DEFAULT"] = {"rpc_transport": "none", **sections.get("DEFAULT", {})}
        return self.start_service("ironic", "ironic", self.api.has_conductor, **sections)

    def start_service(self, program, name, ready, **sections):
        """`sections` are added to those of ironic.conf."""
        command = self._command(program, name, sections)
        return self._programs.start(name, command, ready, **self._environment)

    def cache_hash(self, cached):
        """Takes effect at once. See sitecustomize.py."""
        if cached:
            self._hash_flag.touch()
        else:
            self._hash_flag.unlink(missing_ok=True)

    def timing(self, count, *services, **roles):
        product = [service.pid for service in services]
        return timing(count, product=product, database=[self.database.pid], **roles)

    def _command(self, program, name, sections):
        folder = self._programs.folder
        url = self.database.url if self.database else f"sqlite:///{folder}/ironic.db"
        settings = configparser.ConfigParser(interpolation=None, default_section="")
        settings.read_dict(
            {
                "DEFAULT": {"host": name, "state_path": folder},
                "api": {"port": self._port},
                "json_rpc": {"port": free_port()},
                "database": {"connection": url},
            }
        )
        settings.read_dict(sections)
        path = folder / f"{name}.conf"
        with path.open("w") as file:
            settings.write(file)
        files = [f"--config-file={each}" for each in (_HERE / "ironic.conf", path)]
        return [self._prefix / "bin" / program, *files]


@contextlib.contextmanager
def deployed(prefix, folder, *, sqlite=False):
    """The schema is there, and no service has started."""
    with Programs(folder) as programs, contextlib.ExitStack() as stack:
        database = None if sqlite else stack.enter_context(contextlib.closing(MariaDB(programs)))
        ironic = Deployment(prefix, programs, database)
        stack.callback(ironic.api.close)
        ironic.create_schema()
        yield ironic
