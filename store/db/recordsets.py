"""Many rows as one JSON parameter, which PostgreSQL reads as a table."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import JSON, ColumnElement, Text, bindparam, cast, column, func
from sqlalchemy.types import TypeEngine

from .statements import Parameters

_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Recordset:
    def __init__(self, types: Mapping[str, TypeEngine[Any]]):
        # Documents go as text: the function refuses escapes, such as NUL, that a column takes.
        self._documents = {name for name, kind in types.items() if isinstance(kind, JSON)}
        fields = (column(name, Text if name in self._documents else types[name]) for name in types)
        rows = func.json_to_recordset(cast(bindparam("rows", type_=Text), JSON))
        given = rows.table_valued(*fields).render_derived(with_types=True).c
        self.columns: dict[str, ColumnElement[Any]] = {
            name: cast(given[name], kind) if name in self._documents else given[name]
            for name, kind in types.items()
        }

    def parameters(self, batch: Sequence[Parameters]) -> Parameters:
        rows = list(map(dict, batch))
        for row in rows:
            for name in self._documents:
                if row[name] is not None:
                    row[name] = _to_json(row[name])
        return {"rows": _to_json(rows)}
