"""Every type of event has words of its own in the dashboard."""

import re
from pathlib import Path

import pytest

from rackspread.api import dashboard_routes
from rackspread.models import events

SOURCE = Path(dashboard_routes.__file__).with_name("dashboard") / "js" / "events.js"
SAMPLES = {"string": "text", "integer": 1, "number": 1, "boolean": True}


def sample(schema, definitions):
    if name := schema.get("$ref"):
        return sample(definitions[name.rpartition("/")[2]], definitions)
    if choices := schema.get("anyOf"):
        return sample(choices[0], definitions)
    if schema["type"] == "object":
        return {k: sample(v, definitions) for k, v in schema.get("properties", {}).items()}
    if schema["type"] == "array":
        return [sample(schema["items"], definitions)]
    return SAMPLES[schema["type"]]


def test_each_type_has_wording():
    worded = re.findall(r'^  "([a-z_.]+)": \[', SOURCE.read_text(), re.MULTILINE)
    assert sorted(events.EVENT_PREFIX + name for name in worded) == sorted(events.event_types())


@pytest.mark.integration
@pytest.mark.xdist_group("browser")
def test_the_wording_uses_only_fields_that_the_event_has(page, visit):
    samples = []
    for model in (each for each in vars(events).values() if hasattr(each, "event_type")):
        schema = model.model_json_schema()
        samples.append({"type": model.event_type, "data": sample(schema, schema.get("$defs"))})
    visit()

    said = page.evaluate(
        "async (all) => all.map((await import('./dashboard/js/events.js')).described)", samples
    )

    assert [each for each in said if re.search(r"undefined|NaN|\[object|^$", each["text"])] == []
