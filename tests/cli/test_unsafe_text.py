"""Data cannot reorder or split a line of output."""

import pytest
import yaml

from support.manifests import WHOLE, machine_set

HIDDEN = "\u202e\u2066\u200f\u061c\u200b\xa0\U000e0041"


def test_yaml_spells_out_what_cannot_be_seen_and_reads_back_the_same(cli):
    metadata = {f"key{HIDDEN}": f"café{HIDDEN}\\", "plain": "東京"}
    cli.apply(WHOLE, machine_set(replicas=0, metadata=metadata))

    printed = cli("get", "machine-sets", "db", "-o", "yaml").stdout

    assert not set(HIDDEN) & set(printed)
    assert "café" in printed
    assert yaml.safe_load(printed)["metadata"] == metadata
    assert "unchanged" in cli("apply", "-f", "-", stdin=printed).stdout


@pytest.mark.parametrize(
    "arguments",
    [
        ("get", "nodes", "a\nb"),
        ("scale", "a\nb", "1", "--yes"),
        ("apply", "-f", "a\nb.yaml"),
        ("apply", "-f", "name.json"),
        ("apply", "-f", "field.json"),
    ],
)
def test_a_newline_in_a_name_does_not_split_an_error(cli, arguments):
    cli.file({"kind": "Node", "name": "a\nb"}, name="name.json")
    cli.file({"kind": "Node", "name": "n", "a\nb": 1}, name="field.json")

    [line] = cli(*arguments, status=2).stderr.splitlines()

    assert r"a\nb" in line
