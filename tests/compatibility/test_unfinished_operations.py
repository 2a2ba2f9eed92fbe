"""An operation that a release left unfinished ends as that release would have ended it."""

import json

import pytest
from compatibility import databases
from compatibility.entries import from_text
from compatibility.releases import RELEASES, STORED
from compatibility.resuming import resume

STEPS = {
    "power": [
        "soft-off,on intent",
        "soft-off,on sent",
        "off,on sent",
        "off,on sent fallen back",
        "on unsent",
        "on intent",
    ],
    "start": ["on intent", "on sent", "soft-off,on sent", "off,on sent fallen back"],
    "stop": ["soft-off intent", "soft-off sent", "off sent fallen back"],
    "enlist": ["on intent", "on sent"],
    "retire": ["soft-off intent", "soft-off sent", "off sent fallen back"],
    "reprovision": [
        "soft-off,on intent",
        "soft-off,on sent",
        "off,on sent fallen back",
        "on intent",
    ],
    "handover": ["moved=false", "moved=true"],
    "replace": ["released=true"],
    "move": ["stuck"],
    "evacuate": ["stuck"],
    "rebalance": ["stuck"],
    "release": ["began=true"],
    "resize": ["began=true"],
    "audit": ["began=true"],
}
"""The steps that must be among the stored ones, besides one of each type with no step yet."""


def without_additions(stored, found):
    """Gives `found` without the keys that a later release has added."""
    if isinstance(stored, dict) and isinstance(found, dict):
        return {key: without_additions(stored[key], found[key]) for key in stored if key in found}
    if isinstance(stored, list) and isinstance(found, list) and len(stored) == len(found):
        return list(map(without_additions, stored, found))
    return found


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.integration
def test_every_type_of_operation_resumes_from_every_step(release, kind, request, tmp_path):
    folder = STORED / release
    stored = json.loads((folder / f"{kind}.json").read_text())
    if kind == "sqlite":
        database = databases.Sqlite(tmp_path)
    else:
        database = databases.Postgresql(request.getfixturevalue("postgres"))

    unfinished, outcome = resume((folder / f"{kind}.sql").read_text(), stored, database, tmp_path)

    tasks = (key.split() for key in from_text((folder / "interface.txt").read_text()))
    types = {words[1].removeprefix("rackspread.") for words in tasks if words[0] == "task"}
    wanted = {(type, step) for type in types for step in ["no step", *STEPS.get(type, ())]}
    assert types > STEPS.keys()
    assert wanted - {(each["type"], each["shape"]) for each in unfinished} == set()
    assert len(stored["operations"]) == len(unfinished)
    for part in ("operations", "machines", "nodes"):
        assert outcome[part].keys() == stored[part].keys()
        assert without_additions(stored[part], outcome[part]) == stored[part]
