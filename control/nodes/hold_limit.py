"""Limits a request for maintenance, since each node's hold keeps a copy of its selector."""

from pydantic_core import to_json

from ...models.errors import Invalid
from ...models.limits import MAX_COPIED_BYTES, size_text
from ...models.requests import Maintenance
from ...store.db.transaction import Tx
from .. import lookup


def check(tx: Tx, asked: Maintenance) -> None:
    if not (asked.enabled and asked.selector):
        return
    if len(to_json(asked.selector)) * len(lookup.matching(tx, asked)) > MAX_COPIED_BYTES:
        raise Invalid(
            "selector: each node's hold copies it, and one request may copy "
            f"{size_text(MAX_COPIED_BYTES)} at most: shorten it, or name the nodes"
        )
