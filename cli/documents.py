"""Finds and reads manifest files, and fetches the secrets that they point to."""

import gc
import json
import os
import re
from collections.abc import Generator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..models.documents import Unreadable, as_mapping, place_in
from ..models.errors import Flaw, Invalid
from ..models.hooks import Hook
from ..models.limits import MAX_PASSWORD_BYTES, MAX_SECRET_BYTES
from ..models.text_formats import MAX_FILE_BYTES, decode, parse_items, read_bytes
from ..models.webhooks import Webhook

SUFFIXES = (".yaml", ".yml", ".json")

_SECRETS = {"Credential": ("password",), "Hook": Hook.SECRETS, "Webhook": Webhook.SECRETS}
"""The fields of each kind that may be given as `NAME_env` or `NAME_file`."""


class _Source(NamedTuple):
    name: str
    first_index: int
    lines: list[int] | None


@dataclass
class Items:
    """Holds the items of some files, as the API takes them, and where each was written."""

    documents: list[object] = field(default_factory=list[object], repr=False)
    _sources: list[_Source] = field(default_factory=list[_Source])
    unread_secrets: list[str] | None = None
    """If it is a list, a secret that cannot be read is left out, and named there."""

    def place(self, index: int) -> str:
        """Names an item's place, such as `fleet.yaml:12, item 3`, counting from 1 in each file."""
        source = next(s for s in reversed(self._sources) if s.first_index <= index)
        within = index - source.first_index
        return place_in(source.name, source.lines[within] if source.lines else None, within + 1)

    def describe(self, flaws: Sequence[Flaw]) -> list[str]:
        """Returns a line for each flaw, naming its file, item and field."""
        return [f.describe(None if f.item is None else self.place(f.item)) for f in flaws]

    def add(self, name: str, text: str, folder: Path) -> None:
        """Adds one file's items. A `password_file` is relative to `folder`."""
        found, lines = parse_items(text, must_be_json=name.lower().endswith(".json"))
        self._sources.append(_Source(name, len(self.documents), lines))
        for item in found:
            fields = as_mapping(item)
            try:
                for path in _SECRETS.get(str(fields.get("kind")), ()):
                    item = _with_secret(as_mapping(item), path, folder, self.unread_secrets)
                if fields.get("kind") == "BootProfile":
                    item = _with_files(fields, folder, self.unread_secrets)
            except Unreadable as error:
                raise Invalid(f"{self.place(len(self.documents))}: {error}") from None
            if as_mapping(fields.get("status")).get("holds") == []:
                # `get` printed it with no hold, so its `false` is no wish to end a later one.
                given = as_mapping(item).items()
                item = {k: v for k, v in given if (k, v) != ("maintenance", False)}
            if "status" in fields:
                # The server ignores it, but it would count against the limits of a body.
                item = {k: v for k, v in as_mapping(item).items() if k != "status"}
            self.documents.append(item)


def read_items(paths: Sequence[str], *, unread_secrets: list[str] | None = None) -> Items:
    """Reads files, folders of files, and `-` for standard input. Raises Invalid."""
    items = Items(unread_secrets=unread_secrets)
    for path in (file for given in paths for file in _files(given)):
        name = "<stdin>" if path is None else str(path)
        try:
            text = decode(read_bytes(path, MAX_FILE_BYTES))
            with _no_collecting():
                items.add(name, text, Path() if path is None else path.parent)
        except Unreadable as error:
            raise error.in_file(name) from None
    return items


@contextmanager
def _no_collecting() -> Generator[None]:
    """Parsing makes no cycles, and looking for them would take a third of its time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _files(given: str) -> Sequence[Path | None]:
    if given == "-":
        return [None]
    if not given:
        raise Invalid("a file's name is empty")
    try:
        if not Path(given).is_dir():
            return [Path(given)]
        visible = (path for path in Path(given).iterdir() if not path.name.startswith("."))
        files = sorted(p for p in visible if p.suffix.lower() in SUFFIXES and not p.is_dir())
    except OSError as error:
        raise Invalid(f"{place_in(given)}: cannot be read: {error.strerror}") from None
    if not files:
        raise Invalid(f"{place_in(given)}: has no file ending in {', '.join(SUFFIXES)}")
    return files


def _with_secret(
    holder: dict[str, object], path: str, folder: Path, unread: list[str] | None
) -> dict[str, object]:
    """Return `holder` with the secret at a dotted path fetched, if `_env` or `_file` names it."""
    fields = dict(holder)
    name, _, inner = path.partition(".")
    if inner:
        if isinstance(fields.get(name), dict):
            fields[name] = _with_secret(as_mapping(fields[name]), inner, folder, unread)
        return fields
    keys = (name, f"{name}_env", f"{name}_file")
    given = {key: value for key in keys if (value := fields.pop(key, None)) is not None}
    if len(given) > 1:
        raise Unreadable(f"{' and '.join(given)}: give only one of these")
    for key, value in given.items():
        if isinstance(value, list | dict):
            raise Unreadable(f"{key}: must be text; put it in quotes")
        text = value if isinstance(value, str) else json.dumps(value)
        try:
            fields[name] = text if key == name else _fetch_secret(key, text, folder)
        except (Unreadable, ValueError) as error:
            if unread is None:
                raise Unreadable(f"{key}: {text[:200]!r} {error}") from None
            unread.append(text[:200])
    return fields


def _with_files(
    profile: dict[str, object], folder: Path, unread: list[str] | None
) -> dict[str, object]:
    """Return a BootProfile with the files that `files_file` names read into its `files`."""
    fields = dict(profile)
    if (paths := fields.pop("files_file", None)) is None:
        return fields
    if not all(isinstance(each, dict | None) for each in (paths, fields.get("files"))):
        raise Unreadable("files and files_file must be mappings, such as {user-data: web.yaml}")
    files = dict(as_mapping(fields.get("files")))
    for name, path in as_mapping(paths).items():
        if name in files:
            raise Unreadable(f"files and files_file: give {name!r} in only one of these")
        try:
            files[name] = _fetch_secret("files_file", str(path), folder) + "\n"
        except (Unreadable, ValueError) as error:
            if unread is None:
                raise Unreadable(f"files_file: {str(path)[:200]!r} {error}") from None
            unread.append(str(path)[:200])
            return {**fields, "files": None}
    return {**fields, "files": files}


def _fetch_secret(key: str, name: str, folder: Path) -> str:
    if key.endswith("_env"):
        secret = os.environ.get(name)
    else:
        # Path.expanduser raises when there is no such user.
        path = folder / os.path.expanduser(name)  # noqa: PTH111
        most = MAX_PASSWORD_BYTES if key == "password_file" else MAX_SECRET_BYTES
        secret = re.sub(r"\r?\n\Z", "", decode(read_bytes(path, most)))
    if not secret:
        raise Unreadable("is not set" if secret is None else "is empty")
    return secret
