"""Decodes an imported file, which a spreadsheet may have saved as Windows-1252."""

import json
import logging

from ..models.documents import Unreadable
from ..models.errors import Invalid
from .summary import NOTES, Summary

# It warns of bytes that it replaced, even in an empty file. We refuse such a file instead.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def decode_import(name: str, data: bytes, summary: Summary) -> str:
    """Decodes UTF-8, UTF-16, UTF-32 or Windows-1252, and notes the last in the summary."""
    from bs4.dammit import UnicodeDammit  # Slow to import.

    # It tries these in order. Statistical detectors misread or refuse some valid UTF-8.
    decoded = UnicodeDammit(data, user_encodings=[json.detect_encoding(data), "cp1252"])
    text, encoding = decoded.unicode_markup or "", decoded.original_encoding or ""
    is_exact = (
        encoding.startswith(("utf-", "cp1252")) and not decoded.contains_replacement_characters
    )
    if text and not is_exact:
        raise Unreadable("is not UTF-8 text; give its --encoding")
    if encoding == "cp1252":
        note = "is not UTF-8, and was read as Windows-1252; if letters look wrong, give --encoding"
        summary.add(NOTES, note, name)
    return text


def as_utf8(data: bytes, encoding: str) -> bytes:
    """Converts a file from the encoding that `--encoding` names."""
    try:
        return data.decode(encoding).encode()
    except LookupError:
        raise Invalid(f"{encoding!r} is not an encoding, such as cp1251 or shift_jis") from None
    except UnicodeError:
        raise Unreadable(f"is not {encoding} text") from None
