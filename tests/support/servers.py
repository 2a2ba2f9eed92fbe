"""Private PostgreSQL and RabbitMQ servers on loopback, for root and for other users."""

import itertools
import json
import os
import pwd
import re
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import amqp
import httpx
import psycopg

from .processes import Janitor, end
from .programs import erlang_folder, postgres_folder, rabbitmq_folder
from .waiting import LOOPBACK, free_port, wait_for

START_SECONDS = 120
STOP_SECONDS = 60


class _Server:
    """Runs inside a `with` block, where it can be stopped and started on the same port."""

    _stop_signal: signal.Signals

    def __init__(self, directory):
        self.directory = Path(directory).absolute()
        self.directory.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.log = self.directory / f"{type(self).__name__.lower()}.log"
        self._janitor = None
        self._process = None

    def __enter__(self):
        try:
            self._prepare()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        if self._janitor:
            self._janitor.close()

    @property
    def pid(self):
        return self._process.pid

    @property
    def running(self):
        return self._process is not None and self._process.poll() is None

    def start(self):
        """Returns when the server accepts clients."""
        if not self.running:
            self._process = self._spawn()
        wait_for(
            lambda: not self.running or self._is_ready(),
            f"the server that writes {self.log} to start",
            START_SECONDS,
        )
        if not self.running:
            raise self._failure()

    def stop(self):
        """Shut down in good order."""
        self._end(self._stop_signal)

    def kill(self):
        """Crash: SIGKILL to each of the server's processes."""
        self._end(signal.SIGKILL)

    def _end(self, first_signal):
        if self.running:
            end(self._process.pid, first_signal, STOP_SECONDS)
            self._process.wait()

    def _failure(self):
        tail = self.log.read_text(errors="replace")[-4000:]
        return RuntimeError(f"{type(self).__name__} did not start. {self.log} ends:\n{tail}")


class Postgres(_Server):
    """Commits survive `kill()` either way; `durable` also flushes them, at a real server's cost."""

    _stop_signal = signal.SIGINT  # SIGTERM would wait for the clients to leave.

    def __init__(self, directory, *, durable=False):
        super().__init__(directory)
        self._durable = durable
        self._programs = postgres_folder()
        self._numbers = itertools.count(1)

    def create_database(self) -> str:
        """The URL of a new, empty database."""
        name = f"test_{next(self._numbers)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def dump(self, url) -> str:
        """The database as SQL, less the lines that only some versions of PostgreSQL accept."""
        sql = self._client("pg_dump", "--no-owner", "--no-privileges", url)
        return re.sub(r"(?m)^(\\(un)?restrict \w+|SET transaction_timeout = 0;)\n", "", sql)

    def restore(self, url, sql):
        """Load a dump into an empty database."""
        options = ("--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1", "--file=-")
        self._client("psql", *options, url, sql=sql)

    def _url(self, database):
        return f"postgresql://postgres@{LOOPBACK}:{self.port}/{database}"

    def _client(self, program, *arguments, sql=""):
        done = subprocess.run(
            [self._programs / program, *arguments],
            input=sql,
            capture_output=True,
            encoding="utf-8",
            env={"PATH": os.defpath, "PGCLIENTENCODING": "UTF8"},
        )
        if done.returncode:
            raise RuntimeError(f"{program} failed: {done.stderr}")
        return done.stdout

    def _prepare(self):
        self._options = {"env": {"PATH": os.defpath, "LC_ALL": "C"}, "cwd": "/", "log": self.log}
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root, and no other user can enter root's pytest folder.
            nobody = pwd.getpwnam("nobody")
            self._data = Path(tempfile.mkdtemp(prefix="rackspread-postgres-", dir="/tmp"))
            self._janitor = Janitor(self._data)
            os.chown(self._data, nobody.pw_uid, nobody.pw_gid)
            self._options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        else:
            self._data = Path(tempfile.mkdtemp(prefix="postgres-", dir=self.directory))
            self._janitor = Janitor(self._data)
        options = ("--auth=trust", "--username=postgres", "--encoding=UTF8", "--no-sync")
        if self._run("initdb", *options).wait():
            raise self._failure()

    def _spawn(self):
        settings = {
            "listen_addresses": LOOPBACK,
            "port": self.port,
            "unix_socket_directories": "",
            "max_connections": 300,
            "fsync": "on" if self._durable else "off",
            "dynamic_shared_memory_type": "mmap",  # A crash leaves nothing in /dev/shm.
        }
        return self._run("postgres", *(f"--{name}={value}" for name, value in settings.items()))

    def _run(self, program, *arguments):
        command = [self._programs / program, "-D", self._data, *arguments]
        try:
            return self._janitor.spawn(command, last_signal=signal.SIGQUIT, **self._options)
        except PermissionError as error:
            raise RuntimeError(
                f"root runs PostgreSQL as nobody, who must be able to reach {self._programs}"
            ) from error

    def _is_ready(self):
        try:
            psycopg.connect(self._url("postgres"), connect_timeout=5).close()
        except psycopg.OperationalError:
            return False
        return True


class RabbitMQ(_Server):
    """One node, with an Erlang port mapper of its own."""

    _stop_signal = signal.SIGTERM
    _USER = "guest"
    _RIGHTS = {"configure": ".*", "write": ".*", "read": ".*"}

    def __init__(self, directory):
        super().__init__(directory)
        self.url = self._url("%2F")
        self._home = self.directory / f"rabbitmq-{self.port}"
        self._http_port = free_port()
        self._vhosts = ["/"]
        self._numbers = itertools.count(1)

    def create_vhost(self) -> str:
        """The URL of a new, empty virtual host. It is there after `wipe()` and `start()` too."""
        name = f"test-{next(self._numbers)}"
        self._manage("PUT", f"vhosts/{name}", {}).raise_for_status()
        self._manage("PUT", f"permissions/{name}/{self._USER}", self._RIGHTS).raise_for_status()
        self._vhosts.append(name)
        return self._url(name)

    def wipe(self):
        """Lose every exchange, queue and message."""
        if self.running:
            raise RuntimeError("stop or kill the broker before wiping it")
        shutil.rmtree(self._home / "data")
        (self._home / "data").mkdir()

    def _url(self, vhost):
        return f"amqp://{self._USER}:{self._USER}@{LOOPBACK}:{self.port}/{vhost}"

    def _manage(self, method, path, body=None):
        url = f"http://{LOOPBACK}:{self._http_port}/api/{path}"
        login = (self._USER, self._USER)
        return httpx.request(method, url, json=body, auth=login, timeout=60, trust_env=False)

    def _prepare(self):
        (self._home / "data").mkdir(parents=True)
        (self._home / "env.conf").touch()
        (self._home / "plugins").write_text("[rabbitmq_management].\n")
        (self._home / "rabbitmq.conf").write_text(
            f"load_definitions = {self._home / 'definitions.json'}\n"
            f"management.tcp.ip = {LOOPBACK}\n"
            f"management.tcp.port = {self._http_port}\n"
            "management_agent.disable_metrics_collector = true\n"
        )
        self._environment = self._new_environment()
        self._janitor = Janitor()
        self._janitor.spawn([erlang_folder() / "epmd"], env=self._environment, log=self.log)

    def _new_environment(self):
        return {
            "PATH": f"{erlang_folder()}{os.pathsep}{os.defpath}",
            "HOME": str(self._home),
            "LANG": "C.UTF-8",
            "ERL_EPMD_ADDRESS": LOOPBACK,
            "ERL_EPMD_PORT": str(free_port()),
            "RABBITMQ_NODENAME": f"test{self.port}@localhost",
            "RABBITMQ_NODE_IP_ADDRESS": LOOPBACK,
            "RABBITMQ_NODE_PORT": str(self.port),
            "RABBITMQ_DIST_PORT": str(free_port()),
            "RABBITMQ_CONFIG_FILE": str(self._home / "rabbitmq.conf"),
            "RABBITMQ_ADVANCED_CONFIG_FILE": str(self._home / "advanced.config"),
            "RABBITMQ_CONF_ENV_FILE": str(self._home / "env.conf"),
            "RABBITMQ_ENABLED_PLUGINS_FILE": str(self._home / "plugins"),
            "RABBITMQ_MNESIA_BASE": str(self._home / "data"),
            "RABBITMQ_LOG_BASE": str(self._home),
            "RABBITMQ_LOGS": "-",
            # Without +sbwt and its kin, idle schedulers spin on the cores that the tests need.
            "RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS": (
                "-start_epmd false -kernel inet_dist_use_interface {127,0,0,1} "
                "+sbwt none +sbwtdcpu none +sbwtdio none"
            ),
        }

    def _spawn(self):
        user = self._USER
        definitions = {
            "users": [{"name": user, "password": user, "tags": "administrator"}],
            "vhosts": [{"name": name} for name in self._vhosts],
            "permissions": [{"user": user, "vhost": name, **self._RIGHTS} for name in self._vhosts],
        }
        (self._home / "definitions.json").write_text(json.dumps(definitions))
        command = [rabbitmq_folder() / "rabbitmq-server"]
        return self._janitor.spawn(command, env=self._environment, cwd=self._home, log=self.log)

    def _is_ready(self):
        address = f"{LOOPBACK}:{self.port}"
        try:
            with amqp.Connection(address, self._USER, self._USER, virtual_host=self._vhosts[-1]):
                return self._manage("GET", "whoami").is_success
        except (OSError, amqp.AMQPError, httpx.TransportError):
            return False
