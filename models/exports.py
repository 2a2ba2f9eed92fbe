"""The reply to `export`."""

from typing import Any

from .fields import Reply


class OmittedSecret(Reply):
    kind: str
    name: str
    field: str
    """Its dotted path."""
    files: list[str] = []
    """For a BootProfile, the names of its files."""


class Export(Reply):
    items: list[dict[str, Any]]
    """Manifests without their defaults and their write-only fields."""
    secrets: list[OmittedSecret]
    """The write-only fields that have a stored value."""
    warnings: list[str]
    """What of the present state the manifests do not carry."""
