"""Writes and reads the backup file, which is JSON lines under gzip.

The first line is a `Header`, each later one is a `Batch`, and the last counts each table's rows.
"""

import gzip
import json
import os
import tempfile
import zlib
from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from pydantic import BaseModel, TypeAdapter

from ..models.errors import Invalid, RackspreadError

_SIGNATURE = b'{"rackspread_backup":'
_FORMAT = 1
_DAMAGE = (EOFError, zlib.error, gzip.BadGzipFile, ValueError)


class Header(BaseModel):
    rackspread_backup: int = _FORMAT
    schema_version: str
    taken_at: str


class Batch(BaseModel):
    table: str
    columns: list[str]
    rows: list[list[Any]]


class _End(BaseModel):
    row_counts: dict[str, int]


_LINE = TypeAdapter[Batch | _End](Batch | _End)


@contextmanager
def replacing(path: Path) -> Generator[gzip.GzipFile]:
    """Give a draft that only its owner can read. It becomes `path` once it is whole on disk."""
    try:
        if path.exists() and not (path.is_file() and _is_blank_or_backup(path)):
            raise Invalid(f"{path} exists and is not a backup, so it is left alone")
        final = path.resolve()
        handle, draft = tempfile.mkstemp(prefix=f".{final.name}.", dir=final.parent)
        try:
            with os.fdopen(handle, "wb") as raw:
                with gzip.GzipFile("", "wb", compresslevel=3, fileobj=raw) as compressed:
                    yield compressed
                raw.flush()
                os.fsync(handle)
            Path(draft).replace(final)
        finally:
            Path(draft).unlink(missing_ok=True)
        _sync_folder(final.parent)
    except OSError as error:
        raise RackspreadError(f"cannot write {path}: {error.strerror}") from None


def write(file: gzip.GzipFile, header: Header, batches: Iterable[Batch]) -> Counter[str]:
    """Write a whole backup, and give the number of rows of each table."""

    def put(line: BaseModel) -> None:
        file.write(json.dumps(dict(line), separators=(",", ":")).encode() + b"\n")

    counts: Counter[str] = Counter()
    put(header)
    for batch in batches:
        put(batch)
        counts[batch.table] += len(batch.rows)
    put(_End(row_counts=counts))
    return counts


class Reader:
    """A backup that has passed its checksum."""

    def __init__(self, path: Path, file: gzip.GzipFile):
        self._path = path
        self._file = file
        self.row_counts: Counter[str] = Counter()
        """The rows read so far."""
        with self._reporting_damage():
            if not _has_signature(file):
                raise Invalid(f"{path} is not a file that `rackspread backup` wrote")
            file.seek(0, os.SEEK_END)  # gzip compares its checksum only at the end.
            file.seek(0)
            first = json.loads(file.readline())
            if first["rackspread_backup"] != _FORMAT:
                raise Invalid(f"{path} has the format of a newer Rackspread: upgrade Rackspread")
            self.header = Header.model_validate(first)

    def batches(self) -> Iterator[Batch]:
        with self._reporting_damage():
            for text in self._file:
                line = _LINE.validate_python(json.loads(text))
                if isinstance(line, Batch):
                    self.row_counts[line.table] += len(line.rows)
                    yield line
                elif line.row_counts == self.row_counts:
                    return
            raise EOFError

    @contextmanager
    def _reporting_damage(self) -> Generator[None]:
        try:
            yield
        except _DAMAGE as error:
            damage = "truncated" if isinstance(error, EOFError) else "corrupt"
            raise Invalid(f"{self._path} is {damage}: use another backup") from None


@contextmanager
def reading(path: Path) -> Generator[Reader]:
    try:
        file = gzip.GzipFile(path)
    except OSError as error:
        raise Invalid(f"cannot read {path}: {error.strerror}") from None
    with file:
        yield Reader(path, file)


def _has_signature(file: gzip.GzipFile) -> bool:
    try:
        return file.read(len(_SIGNATURE)) == _SIGNATURE
    except gzip.BadGzipFile:
        return False


def _is_blank_or_backup(path: Path) -> bool:
    with gzip.GzipFile(path) as file, suppress(*_DAMAGE):
        return path.stat().st_size == 0 or _has_signature(file)
    return False


def _sync_folder(folder: Path) -> None:
    handle = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
