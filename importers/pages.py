"""Warns when a saved page of an API says that more pages follow."""

from collections.abc import Mapping

from .summary import SKIPPED, Summary

FOLLOW_NEXT = "save each page that `next` leads to, and import the files together"


def note_missing_pages(has_next: Mapping[str, bool], advice: str, summary: Summary) -> None:
    """Warns unless the last page is among the pages of one list, which are given by place."""
    if has_next and all(has_next.values()):
        summary.add(SKIPPED, f"more pages follow, and the last is not here; {advice}", *has_next)
