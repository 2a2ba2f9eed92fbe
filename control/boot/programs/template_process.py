"""Renders templates in a process of its own, taking and giving one line of JSON for each.

Jinja's sandbox keeps a template from Python's internals, but not from `9 ** 9 ** 9`. So the kernel
limits this process's memory and CPU time. It is run by its path, and imports nothing of ours.

No error quotes a template or a value, since either may be secret. One may name a missing key.
"""

import json
import re
import resource
import shlex
import signal
import sys
import traceback
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, NoReturn

from jinja2 import StrictUndefined, Template, TemplateSyntaxError, UndefinedError, meta, nodes
from jinja2.exceptions import SecurityError
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.visitor import NodeTransformer

CPU_SECONDS = 1
MEMORY_BYTES = 256 * 2**20
OUTPUT_CHARACTERS = 2 * 2**20

# Nothing that iPXE or the kernel takes for a separator, a quote, a comment or a variable.
_WORD = re.compile(r"[A-Za-z0-9._:/@%+,=~?\[\]-]*")
_LINE_BREAK = re.compile("[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
# The first two write text that no `finalize` sees. The others have nothing to load.
_REFUSED_TAGS = {
    nodes.FilterBlock: "filter",
    nodes.CallBlock: "call",
    nodes.Extends: "extends",
    nodes.Include: "include",
    nodes.Import: "import",
    nodes.FromImport: "from",
}


class _Refused(Exception):
    """The template is wrong, whatever values it gets."""

    def __init__(self, message: str, line: int | None = None):
        super().__init__(message)
        self.line = line


class _UnsafeValue(Exception):
    pass


class _NotSet(UndefinedError):
    pass


class _Named(dict[str, object]):
    """Labels or metadata. A key that is missing is named, but in a trial every key exists."""

    def __init__(self, name: str, items: dict[str, object], trial: bool):
        super().__init__(items)
        self._name = name
        self._trial = trial

    def __missing__(self, key: object) -> object:
        hint = f"{self._name} has no {str(key)[:253]!r}"
        return "1" if self._trial else StrictUndefined(hint, exc=_NotSet)


class _MethodNamesAsKeys(NodeTransformer):
    """Makes `metadata.keys` a key, unless it is called. Jinja would give the mapping's method."""

    def __init__(self, tree: nodes.Template):
        self._called = {id(call.node) for call in tree.find_all(nodes.Call)}

    def visit_Getattr(self, node: nodes.Getattr) -> nodes.Expr:
        self.generic_visit(node)
        if id(node) in self._called or node.attr.startswith("_") or not hasattr(dict, node.attr):
            return node
        return nodes.Getitem(node.node, nodes.Const(node.attr), node.ctx, lineno=node.lineno)


def _as_word(value: object) -> str:
    if not _WORD.fullmatch(text := str(value)):
        raise _UnsafeValue(
            "a value has a space or another character that could add an argument: "
            "pass it through | urlencode"
        )
    return text


def _as_one_line(value: object) -> str:
    if _LINE_BREAK.search(text := str(value)):
        raise _UnsafeValue("a value has a line break: pass it through | tojson")
    return text


def _quote(value: object) -> str:
    return shlex.quote(str(value))


def _not_json(value: object) -> NoReturn:
    str(value)  # One that is not set raises here, with its name.
    raise TypeError


@lru_cache(maxsize=32)
def _compile(source: str, in_script: bool, variables: tuple[str, ...]) -> Template:
    environment = ImmutableSandboxedEnvironment(
        undefined=StrictUndefined,
        finalize=_as_word if in_script else _as_one_line,
        keep_trailing_newline=True,
    )
    environment.filters["quote"] = _quote
    environment.policies["json.dumps_kwargs"] = {"sort_keys": True, "default": _not_json}
    tree = environment.parse(source)
    for tag in tree.find_all(tuple(_REFUSED_TAGS)):
        raise _Refused(f"the tag {_REFUSED_TAGS[type(tag)]} is not allowed", tag.lineno)
    # Jinja takes a name that is set only in the branches of an `if` for undeclared.
    assigned = (name.name for name in tree.find_all(nodes.Name) if name.ctx == "store")
    unknown = meta.find_undeclared_variables(tree).difference(variables, assigned)
    for name in tree.find_all(nodes.Name):
        if name.name in unknown:
            near = get_close_matches(name.name, variables, n=1)
            hint = f"did you mean {near[0]!r}?" if near else f"there are {', '.join(variables)}"
            raise _Refused(f"unknown variable; {hint}", name.lineno)
    _MethodNamesAsKeys(tree).visit(tree)
    tree.set_environment(environment)
    return environment.from_string(tree)


def _within_limit(parts: Iterator[str]) -> Iterator[str]:
    size = 0
    for part in parts:
        if (size := size + len(part)) > OUTPUT_CHARACTERS:
            raise _Refused(f"gives more than {OUTPUT_CHARACTERS // 2**20} MiB of text")
        yield part


def _render(source: str, in_script: bool, values: dict[str, Any], trial: bool) -> str:
    template = _compile(source, in_script, tuple(values))
    known = {name: value for name, value in values.items() if value is not None}
    known |= {name: _Named(name, values[name], trial) for name in ("labels", "metadata")}
    text = "".join(_within_limit(template.generate(known)))
    text.encode()  # A template can spell half of a surrogate pair.
    return text


def _explain(error: Exception) -> tuple[str, bool]:
    """Return what went wrong, and whether other values could not have helped."""
    match error:
        case _Refused():
            return str(error), True
        case TemplateSyntaxError():
            hint = "text that is not for Jinja goes between {% raw %} and {% endraw %}"
            return f"is not valid Jinja, or has an unknown filter or test; {hint}", True
        case SecurityError():
            return "uses an attribute that the sandbox forbids", True
        case MemoryError() | RecursionError() | OverflowError():
            return "takes too much memory, or is nested too deeply", True
        case _UnsafeValue():
            return str(error), False
        case _NotSet():
            return f"{error}: set it, or give it a | default(...)", False
        case UndefinedError():
            return "uses a value that is not set: give it a | default(...)", False
        case _:
            return f"fails with a {type(error).__name__}", False


def _line_of(error: Exception) -> int | None:
    if isinstance(error, _Refused):
        return error.line
    if isinstance(error, TemplateSyntaxError):
        return error.lineno
    frames = traceback.extract_tb(error.__traceback__)
    return next((each.lineno for each in reversed(frames) if each.filename == "<template>"), None)


def _answer(request: dict[str, Any]) -> dict[str, Any]:
    # SIGPROF has no handler, so it ends the process even in the middle of one long operation.
    signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
    try:
        return {"text": _render(**request)}
    except Exception as error:
        (message, certain), line = _explain(error), _line_of(error)
        return {"error": f"line {line}: {message}" if line else message, "certain": certain}
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def main() -> None:
    with suppress(ValueError):  # macOS has no such limit, and the CPU time still holds.
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    for line in sys.stdin:
        print(json.dumps(_answer(json.loads(line))), flush=True)


if __name__ == "__main__":
    main()
