"""Other tools' names, made valid here."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

_MAX_LENGTH = 200
_MAX_STEM_LENGTH = 190  # Leaves room for a number.


def is_name(text: str) -> bool:
    return len(text) <= _MAX_LENGTH and bool(re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9._-]*", text))


def valid_name(text: str, fallback: str = "unnamed") -> str:
    if is_name(text):
        return text
    letters = unicodedata.normalize("NFKD", text.replace("ß", "ss"))
    unaccented = "".join(each for each in letters if not unicodedata.combining(each))
    stem = re.sub(r"[^A-Za-z0-9._-]+", "-", unaccented).strip("._-")
    return stem[:_MAX_STEM_LENGTH] or fallback


def distinct_names(wanted: Sequence[str], fallback: str = "unnamed") -> list[str]:
    """A different valid name for each of `wanted`. One that is valid already has first claim."""
    unclaimed = set(filter(is_name, wanted))
    taken = set(unclaimed)
    repeats = Counter[str]()
    names: list[str] = []
    for text in wanted:
        name = stem = valid_name(text, fallback)
        if text in unclaimed:
            unclaimed.remove(text)
        else:
            while name in taken:
                repeats[stem] += 1
                name = f"{stem[:_MAX_STEM_LENGTH]}-{repeats[stem] + 1}"
            taken.add(name)
        names.append(name)
    return names


def snake_case(heading: str) -> str:
    """`Power feed` as `power_feed`."""
    return re.sub(r"[\W_]+", "_", unicodedata.normalize("NFKC", heading).lower()).strip("_")


@lru_cache(maxsize=1024)
def folded(key: str) -> str:
    """The same for `Driver Info`, `driver_info` and `driverInfo`."""
    return snake_case(key).replace("_", "")
