"""The manual's reference tables name all that the code has, and its tutorial works."""

import re
import shlex
import shutil
from pathlib import Path

import httpx
import pytest

from rackspread.config.settings import Settings
from rackspread.models import events
from rackspread.models.manifests import COLLECTIONS, KINDS
from support.waiting import wait_for

ROOT = Path(__file__).resolve().parents[2]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text()


def quoted(text):
    return set(re.findall("`([^`\n]+)`", text))


def table_rows(text):
    return [line.split("|")[1:-1] for line in text.splitlines() if line.startswith("| `")]


def test_the_settings_page_has_every_setting_and_no_other():
    listed = {name for row in table_rows(page("settings")) for name in quoted(row[0])}

    assert listed == {name.upper() for name in Settings.model_fields}


@pytest.mark.parametrize("kind", KINDS)
def test_the_manifests_page_has_every_field(kind):
    section = page("manifests").partition(f"\n## {kind}\n")[2].partition("\n## ")[0]

    assert set(KINDS[kind].model_fields) - quoted(section) <= {"kind", "name"}


def test_the_events_table_has_every_type_with_its_data():
    rows = table_rows(page("tasks-and-events").partition("## Events")[2])
    listed = {kind: quoted(data) for kinds, data in rows for kind in quoted(kinds)}

    kinds = [
        each for each in vars(events).values() if isinstance(getattr(each, "event_type", 0), str)
    ]
    assert listed == {kind.event_type: set(kind.model_fields) for kind in kinds}


def test_the_api_page_has_every_route(embedded):
    paths = httpx.get(f"{embedded.url}/openapi.json", trust_env=False).json()["paths"]
    named = set(re.findall(r"/v1/[\w/-]+", page("api")))
    named |= {path.replace("KIND", kind) for path in named for kind in COLLECTIONS}

    served = {re.sub(r"\{(\w+)\}", lambda found: found[1].upper(), path) for path in paths}
    assert {path for path in served if path.startswith("/v1")} <= named


@pytest.mark.parametrize("source", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(source):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", source.read_text()):
        name, _, anchor = link.partition("#")
        target = source.parent / name if name else source
        assert target.exists(), link
        if anchor:
            headings = re.findall("^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in {
                re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings
            }, link


def test_the_tutorial_works_as_written(own_site):
    site = own_site(power_timeout_seconds=60)
    shutil.copytree(ROOT / "examples", site.directory / "examples")
    serve, simulate, *commands = re.findall("^rackspread (.*)", page("tutorial"), re.MULTILINE)
    assert serve == "serve"
    site.spawn(*shlex.split(simulate))
    wait_for((site.directory / "fleet.yaml").exists, "the simulated fleet")

    for line in commands:
        ran = site.run(*shlex.split(line, comments=True))
        assert ran.returncode == ("exits 1" in line), f"{line}\n{ran.stdout}{ran.stderr}"
    assert len(commands) > 10
