"""Describes the public Python modules, in the format of `entries`."""

import ast
import dataclasses
import inspect
from importlib import import_module
from typing import Literal, TypeVar, get_args, get_origin

from compatibility.entries import END_OF_POSITIONAL, member
from pydantic import BaseModel

ALL = None
PUBLIC = {
    "client": ALL,
    "client.changes": ["Changes", "DryRun"],
    "client.client": ["Collection", "Machines", "Nodes", "Operations"],
    "drivers.base": ALL,
    "drivers.contract": ALL,
    "models.access": ALL,
    "models.bmc": ALL,
    "models.errors": ALL,
    "models.events": ALL,
    "models.explanation": ALL,
    "models.capacity": ALL,
    "models.fields": ALL,
    "models.fleet_map": ALL,
    "models.manifests": ALL,
    "models.operations": ALL,
    "models.placement": ALL,
    "models.requests": ALL,
    "models.status": ALL,
    "scheduler.columns": ["Column"],
    "scheduler.demand": ["Demand"],
    "scheduler.nodes": ["NodeTable"],
    "scheduler.plugins": ALL,
    "scheduler.provisioners": ALL,
    "scheduler.snapshot": ["Snapshot"],
    "simulator.bmc": ["Bmc", "Server"],
    "simulator.holds": ["Hold"],
    "simulator.log": ["Log", "Request", "Transition"],
    "simulator.service": ALL,
}
"""The public names of each module. `docs/design/compatibility.md` has the same table."""

# Rackspread calls other people's versions of these methods, so not even an option can be added.
IMPLEMENTED_BY_OTHERS = {
    "Driver",
    "FilterPlugin",
    "NodeGroupListProcessor",
    "NodeGroupManager",
    "RemovalPlugin",
    "ScorePlugin",
}
_SPECIAL_METHODS = ("__enter__", "__exit__")


def describe_modules(released):
    """Describes every public name. One of `released` counts even if its module only imports it."""
    interface = {}
    for path, chosen in PUBLIC.items():
        module = import_module(f"rackspread.{path}")
        key = f"python {path} has"
        kept = released.get(key, ())
        names = {*(chosen or _defined_in(module)), *kept}
        interface[key] = sorted(name for name in names if hasattr(module, name))
        for name in interface[key]:
            interface |= describe(f"python {path}.{name}", getattr(module, name))
    return interface


def describe(subject, value):
    if get_origin(value) is Literal:
        return {f"{subject} has": list(map(str, get_args(value)))}
    if inspect.isfunction(value):
        return _parameters(subject, inspect.signature(value).parameters.values())
    if inspect.isclass(value) and not get_origin(value):
        return _class(subject, value)
    return {}


def _defined_in(module):
    if hasattr(module, "__all__"):
        return module.__all__
    names = []
    for statement in ast.parse(inspect.getsource(module)).body:
        match statement:
            case ast.ClassDef(name=name) | ast.FunctionDef(name=name):
                names.append(name)
            case ast.AsyncFunctionDef(name=name):
                names.append(name)
            case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
                names.append(name)
    return [n for n in names if n[0] != "_" and not isinstance(getattr(module, n), TypeVar)]


def _class(subject, cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("rackspread.")] or [cls]
    names = {name for base in ours for name in _attributes(base)}
    interface = {}
    if issubclass(cls, BaseModel):
        fields = cls.model_fields
        interface[f"{subject} takes"] = [member(n, not fields[n].is_required()) for n in fields]
        names -= {*fields, *dir(BaseModel)}
    elif issubclass(cls, tuple) or any(inspect.isfunction(vars(b).get("__init__")) for b in ours):
        interface |= _parameters(subject, inspect.signature(cls).parameters.values())
    if issubclass(cls, BaseException):
        names |= {f"({base.__name__})" for base in cls.__mro__[1:-3]}
    names = sorted(name for name in names if name[0] != "_" or name in _SPECIAL_METHODS)
    if names:
        interface[f"{subject} has"] = names

    methods = {name: inspect.getattr_static(cls, name, None) for name in names if name[0] != "_"}
    for name, method in methods.items():
        if not inspect.isfunction(getattr(method, "__func__", method)):
            continue
        signature = inspect.signature(getattr(cls, name))
        parameters = list(signature.parameters.values())[inspect.isfunction(method) :]
        if cls.__name__ in IMPLEMENTED_BY_OTHERS:
            interface[f"{subject}.{name} is"] = [each.name for each in parameters]
        else:
            interface |= _parameters(f"{subject}.{name}", parameters)
    if cls.__name__ in IMPLEMENTED_BY_OTHERS:
        is_protocol = getattr(cls, "_is_protocol", False)
        required = names if is_protocol else getattr(cls, "__abstractmethods__", ())
        interface[f"{subject} what a subclass must define is"] = sorted(required)
    return interface


def _attributes(cls):
    """Gives the class's own names, with those that its methods set on `self`."""
    yield from vars(cls)
    yield from inspect.get_annotations(cls)
    if "__init__" in vars(cls) and not dataclasses.is_dataclass(cls):
        for node in ast.walk(ast.parse(inspect.getsource(cls))):
            match node:
                case ast.Attribute(value=ast.Name(id="self"), ctx=ast.Store(), attr=name):
                    yield name


def _parameters(subject, parameters):
    positional, named = [], []
    for each in parameters:
        stars = {each.VAR_POSITIONAL: "*args", each.VAR_KEYWORD: "**kwargs"}.get(each.kind)
        spelt = member(stars or each.name, bool(stars) or each.default is not each.empty)
        if each.name[0] != "_" or stars:
            (positional if each.kind < each.KEYWORD_ONLY else named).append(spelt)
    return {f"{subject} takes": [*positional, END_OF_POSITIONAL, *named]}
