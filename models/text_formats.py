"""From a file of YAML or JSON to its items. No error quotes a file: it may hold a password."""

import json
import re
import sys
from collections.abc import Callable
from pathlib import Path

from .documents import Unreadable
from .json_reader import parse_json
from .yaml_reader import parse_yaml

MAX_FILE_BYTES = 256 * 2**20


def read_bytes(path: Path | None, max_bytes: int = MAX_FILE_BYTES) -> bytes:
    """None is standard input."""
    try:
        if path is None:
            data = sys.stdin.buffer.read(max_bytes + 1)
        else:
            with path.open("rb") as file:
                data = file.read(max_bytes + 1)
    except OSError as error:
        raise Unreadable(f"cannot be read: {error.strerror}") from None
    if len(data) > max_bytes:
        raise Unreadable(f"is larger than {max_bytes:,} bytes")
    return data


def decode(data: bytes) -> str:
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(encoding, "replace").count("\n") + 1
        raise Unreadable("is not UTF-8 or UTF-16 text; save it as UTF-8", line) from None


def parse_items(text: str, *, must_be_json: bool) -> tuple[list[object], Callable[[], list[int]]]:
    """Every document, or the items of one that is a list, and a way to get their lines."""
    # Files joined by `cat` have byte-order marks inside.
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\n\ufeff", "\n")
    if re.match(r"\s*\S" if must_be_json else r"\s*[\[{]", text):
        try:
            return parse_json(text)
        except json.JSONDecodeError as error:
            if must_be_json:
                cause = f"is not JSON: {error.msg.removesuffix(' at')} at column {error.colno}"
                if text[error.pos : error.pos + 1] in tuple(",}]/#`"):
                    cause += "; JSON allows no trailing comma, comment or Markdown fence"
                raise Unreadable(cause, error.lineno) from None
    items, lines = parse_yaml(text)
    return items, lambda: lines
