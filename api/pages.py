"""Serves a listing one page at a time. A page ends at `limit` items, or at its limit of bytes."""

import json
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from typing import Annotated, TypeVar

from fastapi import Query, Response
from pydantic import BaseModel

from ..models.limits import MAX_PAGE_BYTES

T = TypeVar("T", bound=BaseModel)

MAX_PAGE = 1000
Limit = Annotated[int, Query(ge=1, le=MAX_PAGE)]
Cursor = Annotated[int | None, Query(ge=0, lt=2**63)]


def room_for(sizes: Sequence[int], limit: int) -> int:
    """Returns `limit`, or fewer if rows of these sizes would pass a page's bytes. Never 0."""
    past = (count for count, total in enumerate(accumulate(sizes)) if total > MAX_PAGE_BYTES)
    return max(next(past, limit), 1)


def page_reply(items: Iterable[T], limit: int, cursor_of: Callable[[T], object]) -> Response:
    """`items` has one more than `limit` if there is another page. It is read only as needed."""
    shown: list[bytes] = []
    size, cursor = 0, None
    for item in items:
        encoded = item.model_dump_json().encode()
        size += len(encoded) + 1
        if len(shown) == limit or (shown and size > MAX_PAGE_BYTES):
            break
        shown.append(encoded)
        cursor = str(cursor_of(item))
    else:
        cursor = None
    body = b'{"items":[%b],"next":%b}' % (b",".join(shown), json.dumps(cursor).encode())
    return Response(body, media_type="application/json")
