"""From users' documents to models, or to flaws that name the item and the field."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar, cast, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from .documents import as_mapping
from .errors import MOST_FLAWS, Flaw, Invalid, did_you_mean, refuse
from .fields import storable
from .limits import MAX_OTHER_ITEMS, MAX_OTHER_VALUES, MAX_VALUES, count_values
from .manifests import KINDS, Manifest

M = TypeVar("M", bound=BaseModel)

_PLAIN_WORDS = {
    "missing": "is required",
    "dict_type": "must be a mapping",
    "model_type": "must be a mapping",
    "list_type": "must be a list",
    "string_type": "must be text",
    "int_type": "must be a whole number",
    "int_parsing": "must be a whole number",
    "int_from_float": "must be a whole number",
    "float_type": "must be a number",
    "float_parsing": "must be a number",
    "bool_type": "must be true or false",
    "bool_parsing": "must be true or false",
}


def parse_manifests(items: Iterable[object]) -> list[Manifest]:
    """Every item as a manifest, in order. Raises Invalid, listing all that is wrong."""
    manifests: list[Manifest] = []
    flaws: list[Flaw] = []
    first_seen: dict[tuple[str, str], int] = {}
    for index, item in enumerate(_within_limits(items)):
        if len(flaws) >= MOST_FLAWS:
            break
        parsed = _parse_item(item)
        if isinstance(parsed, list):
            flaws += (flaw.model_copy(update={"item": index}) for flaw in parsed)
        elif first_seen.setdefault((parsed.kind, parsed.name), index) != index:
            flaws.append(flaw_in(index, parsed, "name", "is given twice"))
        else:
            manifests.append(parsed)
    refuse(flaws)
    return manifests


def parse(model: type[M], document: object) -> M:
    """`document` as a `model`. Raises Invalid."""
    try:
        return model.model_validate(document)
    except ValidationError as error:
        flaws = list(flaws_of(model, _errors_of(error)))
    refuse(flaws)
    raise AssertionError("a failed validation has a flaw")


def flaw_in(index: int, item: Manifest, field: str, message: str, code: str = "invalid") -> Flaw:
    return Flaw(item=index, kind=item.kind, name=item.name, field=field, message=message, code=code)


def _within_limits(items: Iterable[object]) -> Iterator[object]:
    """Yields the items, but raises Invalid at one that is too much to parse."""
    others = other_values = 0
    for index, item in enumerate(items):
        fields = as_mapping(item)
        values = count_values([value for key, value in fields.items() if key != "status"])
        if values > MAX_VALUES:
            message = f"has {values:,} values, and may have {MAX_VALUES:,} at most"
            refuse([Flaw(item=index, message=message)])
        if fields.get("kind") != "Node":
            others, other_values = others + 1, other_values + values
        if others > MAX_OTHER_ITEMS or other_values > MAX_OTHER_VALUES:
            raise Invalid(
                f"beside its nodes, one request may have {MAX_OTHER_ITEMS:,} items "
                f"with {MAX_OTHER_VALUES:,} values at most: send it in parts"
            )
        yield item


def _parse_item(item: object) -> Manifest | list[Flaw]:
    if not isinstance(item, dict):
        return [Flaw(message="must be a mapping with a kind and a name")]
    fields = cast("dict[str, object]", item)
    kind = fields.get("kind")
    name = _excerpt(fields["name"]) if isinstance(fields.get("name"), str) else None
    if not isinstance(kind, str) or kind not in KINDS:
        hint = did_you_mean(_excerpt(kind), KINDS) or f"; the kinds are {', '.join(KINDS)}"
        wrong = "is required" if kind is None else f"{_excerpt(kind)!r} is unknown"
        return [Flaw(name=name, field="kind", message=wrong + hint)]
    # The status is dropped so that what `get` prints can be applied again; `key:` with nothing
    # after it is the same as leaving the key out.
    given = {key: value for key, value in fields.items() if key != "status" and value is not None}
    try:
        return KINDS[kind].model_validate(given)
    except ValidationError as error:
        flaws = flaws_of(KINDS[kind], _errors_of(error))
        return [flaw.model_copy(update={"kind": kind, "name": name}) for flaw in flaws]


def _errors_of(error: ValidationError) -> list[ErrorDetails]:
    return error.errors(include_url=False, include_context=False)


def flaws_of(model: type[BaseModel], errors: Iterable[ErrorDetails]) -> Iterator[Flaw]:
    """Pydantic's errors in plain words. None repeats its input, which may be a password."""
    by_field: dict[str, list[ErrorDetails]] = {}
    for error in errors:
        if len(by_field) > MOST_FLAWS:
            break
        by_field.setdefault(_path(error["loc"]), []).append(error)
    for field, found in by_field.items():
        # A union reports once for each branch: keep the one that got furthest.
        if _is_branch(found[0]) and any(other.startswith(f"{field}[") for other in by_field):
            continue
        error = next((e for e in found if not e["type"].endswith("_type")), found[0])
        yield Flaw(field=field or None, message=_message(model, error))


def _is_branch(error: ErrorDetails) -> bool:
    return any(_is_internal(part) for part in error["loc"])


def _is_internal(part: str | int) -> bool:
    return isinstance(part, str) and part.startswith(("function-", "list[", "[key]"))


def _path(location: Sequence[str | int]) -> str:
    parts = (
        f"[{part}]" if isinstance(part, int) else f".{_excerpt(part)}"
        for part in location
        if not _is_internal(part)
    )
    return "".join(parts).removeprefix(".")


def _message(model: type[BaseModel], error: ErrorDetails) -> str:
    if error["type"] == "extra_forbidden":
        *parents, unknown = error["loc"]
        fields = _model_at(model, parents).model_fields
        known = [field.alias or name for name, field in fields.items()]
        hint = did_you_mean(str(unknown), known) or f"; the fields are {', '.join(known)}"
        return f"unknown field{hint}"
    text = error["msg"].removeprefix("Value error, ")
    for subject in ("Input should", "String should", "List should"):
        text = text.replace(subject, "must")
    return storable(_PLAIN_WORDS.get(error["type"], text))


def _model_at(model: type[BaseModel], path: Sequence[str | int]) -> type[BaseModel]:
    for part in path:
        if isinstance(part, str) and part in model.model_fields:
            annotation = model.model_fields[part].annotation
            inner = (annotation, *get_args(annotation))
            nested = (t for t in inner if isinstance(t, type) and issubclass(t, BaseModel))
            model = next(nested, model)
    return model


def _excerpt(value: object) -> str:
    return storable(str(value)[:200])
