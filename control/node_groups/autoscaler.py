"""Loads the autoscaler that the settings ask for."""

from pkgutil import resolve_name
from typing import TypeVar

from ...config.logs import get_logger
from ...config.settings import PREFIX, BadSettings, Settings
from ...models.errors import Invalid
from ...scheduler.node_groups.autoscaler import Autoscaler, in_words
from ...scheduler.node_groups.expanders import chain
from ...scheduler.provisioners import (
    NodeGroupListProcessor,
    NodeGroupManager,
    ShapeProcessor,
    SpareManager,
)

T = TypeVar("T")

log = get_logger(__name__)


def load(settings: Settings) -> Autoscaler:
    """Build the autoscaler. Raises BadSettings."""
    expanders = settings.expanders.replace(",", " ").split()
    try:
        chain(expanders)
    except Invalid as error:
        raise BadSettings(f"{PREFIX}EXPANDERS: {error.message}") from None
    working = settings.auto_provision
    processor = _named(settings.node_group_processor, "PROCESSOR", NodeGroupListProcessor)
    manager = _named(settings.node_group_manager, "MANAGER", NodeGroupManager)
    return Autoscaler(
        processor or (ShapeProcessor() if working else NodeGroupListProcessor()),
        manager or (SpareManager() if working else NodeGroupManager()),
        expanders,
        max_groups=settings.auto_provision_max_groups if working or processor else 0,
        idle_seconds=settings.auto_provision_idle_seconds,
    )


def clean_up(autoscaler: Autoscaler) -> None:
    for part in (autoscaler.processor, autoscaler.manager):
        try:
            part.clean_up()
        except Exception:
            log.exception("a clean-up hook broke", of=type(part).__name__)


def _named(path: str | None, setting: str, base: type[T]) -> T | None:
    if path is None:
        return None
    try:
        found: object = resolve_name(path)
        if isinstance(found, type) and issubclass(found, base):
            return found()
        why = f"is not a {base.__name__}"
    except Exception as error:
        why = f"cannot be loaded: {in_words(error)}"
    raise BadSettings(f"{PREFIX}NODE_GROUP_{setting}: {path} {why}")
