"""The base of the manifests that have write-only fields, which are stored encrypted."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Self

from pydantic import BaseModel, BeforeValidator, PlainSerializer, SecretStr

from .fields import Name, Strict, is_storable

Secrets = dict[str, Any]
"""The values of write-only fields, by their dotted paths."""

WRITE_ONLY = PlainSerializer(lambda _: None, return_type=None, when_used="json")
"""Shows a field as null. A later apply would store a row of stars as the secret."""


def _storable(value: object) -> object:
    if isinstance(value, str) and not is_storable(value):
        raise ValueError("must not contain NUL or half of a surrogate pair")
    return value


SecretText = Annotated[SecretStr, BeforeValidator(_storable), WRITE_ONLY]


class Sealed(Strict):
    """A write-only field that is left out keeps its stored value."""

    SECRETS: ClassVar[tuple[str, ...]]
    """The dotted path of each write-only field."""
    REQUIRED_SECRETS: ClassVar[tuple[str, ...]] = ()
    FOR_ADMINS: ClassVar[bool] = True
    """Only an admin may apply a change to one, or delete it."""

    name: Name

    def secrets(self) -> Secrets:
        """Return the write-only fields that apply to this manifest. One left out is None."""
        found: Secrets = {}
        for path in self.SECRETS:
            *outer, field = path.split(".")
            holder: BaseModel | None = getattr(self, outer[0]) if outer else self
            if holder is not None:
                value = getattr(holder, field)
                found[path] = value.get_secret_value() if isinstance(value, SecretStr) else value
        return found

    @classmethod
    def opened(cls, spec: Mapping[str, Any], secrets: Secrets) -> Self:
        return cls.model_validate(with_secrets(spec, secrets))


def with_secrets(spec: Mapping[str, Any], secrets: Secrets) -> dict[str, Any]:
    """Return a manifest's JSON, with these write-only fields filled in."""
    filled = dict(spec)
    for path, value in secrets.items():
        outer, _, field = path.partition(".")
        if value is not None:
            filled[outer] = {**filled[outer], field: value} if field else value
    return filled
