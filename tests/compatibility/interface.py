"""Describes everything that a program can depend on, in the format of `entries`."""

import json
import re

import httpx
import typer
from compatibility.entries import CLOSED, member
from compatibility.python_names import describe_modules

from rackspread.cli.main import app
from rackspread.config.settings import PREFIX, Settings
from rackspread.models import events, requests
from rackspread.models.operations import QUEUES, TASK_PREFIX


def describe_interface(url, released):
    """Describes the installed code, whose server is at `url`, for comparing with `released`."""
    document = httpx.get(f"{url}/openapi.json", trust_env=False).raise_for_status().json()
    return {
        **describe_modules(released),
        **describe_routes(document),
        **describe_commands(typer.main.get_command(app)),
        **_settings(),
        **_tasks(),
        **_events(),
    }


class Schemas:
    """Turns JSON schemas into entries, with one more for each object that they refer to."""

    def __init__(self, definitions, verb):
        self._definitions = definitions
        self._verb = verb
        self.entries = {}

    def members(self, schema):
        required = schema.get("required", ())
        fields = schema.get("properties", {})
        return [member(name, name not in required, self.values(fields[name])) for name in fields]

    def values(self, schema):
        if "$ref" in schema:
            return self._referred_to(schema["$ref"].rpartition("/")[2])
        if choices := schema.get("anyOf") or schema.get("oneOf"):
            return [value for each in choices for value in self.values(each)]
        if "enum" in schema or "const" in schema:
            return list(map(json.dumps, schema.get("enum") or [schema["const"]]))
        if schema.get("type") == "array":
            return [f"[{value}]" for value in self.values(schema.get("items", {}))]
        if isinstance(inner := schema.get("additionalProperties"), dict):
            return [f"{{{value}}}" for value in self.values(inner)]
        return [schema.get("type", "any")]

    def _referred_to(self, reference):
        name = re.sub("-(Input|Output)$", "", reference)
        schema = self._definitions[reference]
        if name == "JsonValue":
            return ["any"]
        if "properties" not in schema:
            return self.values(schema)
        if (key := f"json {name} {self._verb}") not in self.entries:
            self.entries[key] = []  # An object may refer to itself.
            is_closed = self._verb == "gives" and schema.get("additionalProperties") is False
            self.entries[key] = [CLOSED] * is_closed + self.members(schema)
        return [name]


def describe_routes(document):
    definitions = document["components"]["schemas"]
    inputs, outputs = Schemas(definitions, "takes"), Schemas(definitions, "gives")
    interface = {}
    for path, methods in document["paths"].items():
        for method, route in methods.items():
            subject = f"route {method.upper()} {re.sub('{.*?}', '{}', path)}"
            taken = [
                member(
                    f"path{place}" if each["in"] == "path" else each["name"],
                    not each["required"],
                    inputs.values(each["schema"]),
                )
                for place, each in enumerate(route.get("parameters", ()))
            ]
            if body := route.get("requestBody"):
                taken.append(member("(body)", not body.get("required"), _content(inputs, body)))
            replies = {status: _content(outputs, r) for status, r in route["responses"].items()}
            interface[f"{subject} takes"] = taken
            interface[f"{subject} gives"] = [member(s, values=replies[s]) for s in sorted(replies)]
            interface[f"{subject} role is"] = [route.get("x-role", "none")]
    return interface | inputs.entries | outputs.entries


def _content(schemas, message):
    contents = message.get("content", {}).values()
    return [value for each in contents for value in schemas.values(each.get("schema", {}))]


def describe_commands(command, subject="command rackspread"):
    taken, positional = [], []
    for each in command.params:
        values = list(map(str, each.type_descriptor.choices or ()))
        values += ["(many)"] * (each.multiple or each.nargs == -1)
        if each.param_type_name == "argument":
            # An argument's name is only a word in the help.
            positional.append(f"argument{len(positional) + 1}")
            taken.append(member(positional[-1], not each.required, values))
        else:
            values.append("(flag)" if each.is_flag else "(value)")
            spellings = [*each.opts, *each.secondary_opts]
            taken += (member(flag, not each.required, values) for flag in spellings)
    interface = {f"{subject} takes": taken}
    for name, each in getattr(command, "commands", {}).items():
        interface |= describe_commands(each, f"{subject} {name}")
    return interface


def _model(subject, verb, model):
    schema = model.model_json_schema(mode="validation" if verb == "takes" else "serialization")
    schemas = Schemas(schema.get("$defs", {}), verb)
    return {f"{subject} {verb}": schemas.members(schema)} | schemas.entries


def _settings():
    return _model(f"settings {PREFIX}*", "takes", Settings)


def _tasks():
    interface = {}
    for kind, queue in QUEUES.items():
        subject = f"task {TASK_PREFIX}{kind}"
        interface[f"{subject} queue is"] = [queue]
        if kwargs := getattr(requests, f"{kind.title()}Task", None):
            interface |= _model(subject, "takes", kwargs)
    return interface


def _events():
    interface = {}
    for model in vars(events).values():
        if isinstance(kind := getattr(model, "event_type", None), str):
            interface |= _model(f"event {events.EVENT_PREFIX}{kind}", "gives", model)
    return interface
