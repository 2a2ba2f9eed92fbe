"""What an import left out, changed or assumed, for the person who will apply it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

ROLES = "Roles"
SKIPPED = "Skipped"
NO_BMC = "Without a BMC, so placed on but never powered"
MAINTENANCE = "In maintenance"
RENAMED = "Renamed"
LEFT_OUT = "Left out"
CREDENTIALS = "Credentials"
NOTES = "Notes"

_HEADINGS = (ROLES, SKIPPED, NO_BMC, MAINTENANCE, RENAMED, LEFT_OUT, NOTES, CREDENTIALS)


@dataclass
class Summary:
    entries: dict[str, dict[str, list[str]]] = field(
        default_factory=dict[str, dict[str, list[str]]]
    )
    """By heading, then by reason: what it concerns."""

    def add(self, heading: str, reason: str, *subjects: str) -> None:
        self.entries.setdefault(heading, {}).setdefault(reason, []).extend(subjects)

    def lines(self, most_subjects: int | None = None) -> Iterator[str]:
        for heading in filter(self.entries.__contains__, _HEADINGS):
            yield f"{heading}:"
            for reason, subjects in self.entries[heading].items():
                line = ": ".join(filter(None, (_listed(subjects, most_subjects), reason)))
                yield f"  {printable(line)}"


def printable(text: str) -> str:
    """Text from a file, which a terminal will show and not obey."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def _listed(subjects: list[str], most: int | None) -> str:
    distinct = list(dict.fromkeys(subjects))
    shown = distinct[:most]
    more = len(distinct) - len(shown)
    return ", ".join(shown) + (f" and {more:,} more" if more else "")
