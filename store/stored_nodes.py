"""Turns stored specs into Node manifests by the fleet, without validating them again.

They were validated when they were applied. Doing so again is most of the cost of loading a
cluster, and gives each node its own copy of what all have in common.
"""

from collections.abc import Hashable
from typing import Any, Generic, TypeVar

from pydantic import BaseModel
from pydantic_core import from_json

from ..models.bmc import Bmc
from ..models.manifests import Node
from ..models.records import Document
from .nodes import resources_of

M = TypeVar("M", bound=BaseModel)


class _Builder(Generic[M]):
    """Makes models as unpickling does, since `model_construct` is slower than validating."""

    def __init__(self, model: type[M]):
        self._model = model
        self._names = set(model.model_fields)
        self.defaults: Document = {
            name: field.get_default(call_default_factory=True)
            for name, field in model.model_fields.items()
        }

    def build(self, fields: Document) -> M:
        made = self._model.__new__(self._model)
        made.__setstate__({"__dict__": fields, "__pydantic_fields_set__": self._names})
        return made


class NodeReader:
    """The manifests of one reader share their equal parts, so none may be changed in place."""

    def __init__(self) -> None:
        self._nodes, self._bmcs = _Builder(Node), _Builder(Bmc)
        self._seen: dict[Hashable, Any] = {}

    def read(self, spec: str, hardware: Document | None, *, maintenance: bool) -> Node:
        """Return the manifest in a spec's JSON, with the inspected resources filled in."""
        defaults = self._nodes.defaults
        # This parser gives one object for all equal short strings, such as a label's key.
        fields: Document = defaults | from_json(spec)
        resources, traits = resources_of(fields, hardware), fields["traits"]
        fields["resources"] = self._seen.setdefault(("resources", *resources.items()), resources)
        fields["traits"] = self._seen.setdefault(("traits", *traits), traits)
        for name in ("labels", "capabilities", "macs"):
            fields[name] = fields[name] or defaults[name]
        fields["maintenance"] = maintenance
        if bmc := fields["bmc"]:
            fields["bmc"] = self._bmcs.build(self._bmcs.defaults | bmc)
        return self._nodes.build(fields)
