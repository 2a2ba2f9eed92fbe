"""Where PostgreSQL and RabbitMQ are installed. As a script, prints those that are missing."""

import os
import re
from pathlib import Path

PREFIX_VARIABLE = "TEST_SERVERS_PREFIX"
"""Names an installation, such as a conda environment, to use instead of any other."""

_OWN_PREFIX = Path(__file__).parents[2] / ".venv" / "servers"
_HOMEBREW = ("opt/homebrew", "usr/local", "home/linuxbrew/.linuxbrew")


class NotInstalled(RuntimeError):
    pass


def postgres_folder() -> Path:
    places = ["usr/lib/postgresql/*/bin", *(f"{brew}/opt/postgresql*/bin" for brew in _HOMEBREW)]
    return _folder_with(["initdb", "postgres", "pg_dump", "psql"], places)


def rabbitmq_folder() -> Path:
    # Debian's comes before PATH, which has a wrapper that runs only the system's own broker.
    places = ["usr/lib/rabbitmq/bin", *(f"{brew}/opt/rabbitmq/sbin" for brew in _HOMEBREW)]
    return _folder_with(["rabbitmq-server"], places)


def erlang_folder() -> Path:
    beside = rabbitmq_folder()
    if _has(beside, ["erl", "epmd"]):
        return beside
    return _folder_with(["erl", "epmd"], [f"{brew}/opt/erlang*/bin" for brew in _HOMEBREW])


def _folder_with(programs, patterns):
    if prefix := os.environ.get(PREFIX_VARIABLE):
        folders = [Path(prefix).absolute() / "bin"]
    else:
        folders = [
            _OWN_PREFIX / "bin",
            *(folder for pattern in patterns for folder in _newest_first(pattern)),
            *(Path(folder).absolute() for folder in os.get_exec_path()),
        ]
    for folder in folders:
        if _has(folder, programs):
            return folder
    advice = f"see {PREFIX_VARIABLE}" if prefix else "`make test` installs what is missing"
    raise NotInstalled(f"found no folder with {', '.join(programs)}; {advice}")


def _has(folder, programs):
    return all(os.access(folder / program, os.X_OK) for program in programs)


def _newest_first(pattern):
    def version(folder):
        return [int(number) for number in re.findall("[0-9]+", str(folder))]

    return sorted(Path("/").glob(pattern), key=version, reverse=True)


if __name__ == "__main__":
    for server, find in (("PostgreSQL", postgres_folder), ("RabbitMQ", erlang_folder)):
        try:
            find()
        except NotInstalled:
            print(server)
