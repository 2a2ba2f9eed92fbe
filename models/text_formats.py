"""Reads a YAML or JSON file into items. No error quotes a value, since it may be a password."""

import json
import re
import sys
from pathlib import Path

from .documents import Unreadable
from .json_reader import parse_json
from .yaml_reader import parse_yaml

MAX_FILE_BYTES = 256 * 2**20


def read_bytes(path: Path | None, max_bytes: int = MAX_FILE_BYTES) -> bytes:
    """Reads a file, or standard input if `path` is None."""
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
    """Decodes UTF-8, UTF-16 or UTF-32. It guesses no code page, which could alter a password."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(error.encoding, "replace").count("\n") + 1
        raise Unreadable("is not UTF-8 or UTF-16 text; save it as UTF-8", line) from None


def parse_items(text: str, *, must_be_json: bool) -> tuple[list[object], list[int] | None]:
    """Returns the items of a file, and for YAML the line of each.

    An item is a document, or a member of a document that is a list.
    """
    # Files joined by `cat` have byte-order marks inside.
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\n\ufeff", "\n")
    if re.match(r"\s*\S" if must_be_json else r"\s*[\[{]", text):
        try:
            return parse_json(text), None
        except json.JSONDecodeError as error:
            if must_be_json:
                cause = f"is not JSON: {error.msg.removesuffix(' at')} at column {error.colno}"
                if text[error.pos : error.pos + 1] in tuple(",}]/#`"):
                    cause += "; JSON allows no trailing comma, comment or Markdown fence"
                raise Unreadable(cause, error.lineno) from None
    return parse_yaml(text)
