import io
import json
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from rackspread.cli import documents, yaml_text
from rackspread.cli.documents import read_items
from rackspread.cli.yaml_text import dump_yaml
from rackspread.models import yaml_reader
from rackspread.models.errors import Flaw, Invalid
from rackspread.models.parsing import parse_manifests

FLEET = "kind: Node\nname: n1\nlabels: {site: Zürich}\n---\nkind: Flavor\nname: db\n"
NODE = {"kind": "Node", "name": "n1", "labels": {"site": "Zürich"}}
FLAVOR = {"kind": "Flavor", "name": "db"}
CREDENTIAL = "kind: Credential\nname: lab\nusername: admin\n"


@pytest.fixture(autouse=True, params=["libyaml", "python"])
def _with_and_without_libyaml(request, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    if request.param == "python":
        monkeypatch.setattr(yaml_reader, "_LOADER", yaml.SafeLoader)
        monkeypatch.setattr(yaml_text, "_DUMPER", yaml.BaseDumper)


def read(content, name="f.yaml"):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return read_items([name])


def refusal(content, name="f.yaml"):
    with pytest.raises(Invalid) as caught:
        read(content, name)
    return caught.value.message


@pytest.mark.parametrize(
    "typed",
    ["01", "true", "on", "no", "1e3", "1.10", "12:30", "52:54:00:12:34:56", "2026-01-02", "NULL"],
)
def test_scalars_stay_as_typed(typed):
    assert read(f"{typed}: {typed}").documents == [{typed: typed}]


def test_only_nulls_and_tags_are_not_text():
    text = "- \n- ~\n- null\n- 'null'\n- ''\n- !!str null\n- !!int 4\n- !!float 1.5\n- !!bool true"
    assert read(text).documents == [None, None, None, "null", "", "null", 4, 1.5, True]


def test_json_keeps_its_types_and_the_spelling_of_its_decimals():
    text = '[4, true, 1.5, 1e-7, 1.10, "\\ud83d\\ude00"]'
    assert read(text).documents == [4, True, 1.5, 1e-7, "1.10", "😀"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("text", [FLEET, json.dumps([NODE, FLAVOR], indent="\t")])
def test_any_editor_may_save_the_file(text, newline, encoding):
    assert read(text.replace("\n", newline).encode(encoding)).documents == [NODE, FLAVOR]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("---\na: x\n---\n# none\n---\nb: [y]\n---\n", 6),
        ("\ufeffa: x\n---\n\ufeffb: [y]", 3),
        ("- a: x\n\n- b: [y]", 3),
        ("items:\n- a: x\n- b: [y]\nnext: null", 3),
        ("[{a: x},\n {b: [y]}]", 2),
        ('[\n{"a": "x"},\n\n{"b": ["y"]}]', None),
        ('{"next": "[,", "items": [\n{"a": "x"},\n{"b":\n["y"]}]}', None),
    ],
)
def test_each_form_gives_its_items_and_their_places(text, line):
    items = read(text)
    assert items.documents == [{"a": "x"}, {"b": ["y"]}]
    assert items.place(1) == (f"f.yaml:{line}, item 2" if line else "f.yaml, item 2")


def test_flaws_name_the_file_the_item_and_the_field(monkeypatch):
    Path("site").mkdir()
    Path("site/b.yml").write_text("kind: Flavor\nname: a\n---\nkind: Node\nname: n\nwatts: x")
    Path("site/a.json").write_text(json.dumps(NODE))
    Path("site/notes.txt").write_text("{")
    Path("site/._b.yml").write_text("{")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"\nkind: Flavor")))
    items = read_items(["site", "-"])
    with pytest.raises(Invalid) as caught:
        parse_manifests(items.documents)
    assert items.place(0) == "site/a.json, item 1"
    assert items.describe([*caught.value.flaws, Flaw(message="too many")]) == [
        "site/b.yml:4, item 2: Node n: watts: must be a whole number",
        "<stdin>:2, item 1: Flavor: name: is required",
        "too many",
    ]


def test_own_keys_beat_merged_ones_and_earlier_merges_beat_later():
    text = "- &a {x: a, y: a}\n- &b {y: b, z: &z b}\n- {x: own, <<: [*a, *b], '<<': *z}"
    assert read(text).documents[2] == {"x": "own", "y": "a", "z": "b", "<<": "b"}


def aliases(count, width):
    lines = (f"- &a{n + 1} [{', '.join([f'*a{n}'] * width)}]" for n in range(count))
    return "\n".join([f"- &a0 {'x' * 1000}", *lines])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "f.yaml: is empty"),
        ("# hunter2\n---\n", "f.yaml: is empty"),
        ("hunter2: a\nhunter2: b", "f.yaml:2: repeats a key"),
        ('{"a": {"b": 1},\n"b": 1,\n"a": "hunter2"}', "f.yaml: repeats the key 'a'"),
        ('[{"a": 1}, {"b": [{"a": "hunter2", "a": 1}]}]', "f.yaml, item 2: repeats the key 'a'"),
        ('{"items": [{}, {}, {"a": 1, "b": 1, "b": 1}]}', "f.yaml, item 3: repeats the key 'b'"),
        ("é: é\na:\n\tb: hunter2", "f.yaml:3: has a tab"),
        (b"a: b\nc: hunter2\xe9\n", "f.yaml:2: is not UTF-8"),
        ("a: b\nc: hunter2\x07", "f.yaml:2: has a control character"),
        ("a: b\nc: *hunter2", "f.yaml:2: has an alias with no anchor"),
        ("a: &hunter2 [*hunter2]", "f.yaml:1: has an alias with no anchor"),
        ("a: &hunter2", "f.yaml:1: has an anchor on nothing"),
        ("a: !hunter2", "f.yaml:1: has an unknown tag"),
        ("a: !!set {hunter2}", "f.yaml:1: has an unknown tag"),
        ("a: !hunter2!x y", "f.yaml:1: is not YAML"),
        ("a: !!int hunter2", "f.yaml:1: has a value that is not a !!int"),
        ("a: !!float .nan", "f.yaml:1: has a value that is not a !!float"),
        ("a: {{hunter2}}", "f.yaml:1: has a key that is not text"),
        ("<<: hunter2", "f.yaml:1: << takes a mapping"),
        ("a: b\nc: hunter2: d", "f.yaml:2: is not YAML: mapping values are not allowed"),
        ("a: 'hunter2\nb: c\n", "f.yaml:3: is not YAML: found unexpected end of stream"),
        pytest.param("a: " + "[" * 500, "f.yaml:1: is nested more", id="deep-yaml"),
        pytest.param("[" * 100_000, "f.yaml: is nested more", id="very-deep-json"),
        pytest.param("[[], " + "[" * 32 + "]" * 33, "f.yaml, item 2: is nested", id="deep-json"),
        pytest.param(aliases(40, 1), "f.yaml:33: is nested more", id="deep-aliases"),
        pytest.param(aliases(20, 10), "f.yaml:6: its aliases expand", id="wide-aliases"),
    ],
)
def test_a_bad_file_is_refused_by_place_and_cause_without_being_quoted(content, message):
    said = refusal(content)
    assert said.startswith(message)
    assert "hunter2" not in said


def test_what_comes_of_pasting_from_a_web_page_is_named():
    assert refusal("```yaml\na: b\n```").startswith("f.yaml:1: has a Markdown fence")
    assert "line 1 has a no-break space" in refusal("a:\xa0b\nc: d")
    assert "no trailing comma" in refusal('{"a": 1,}', "f.json")


def test_a_json_file_is_held_to_json():
    assert refusal('{"a": 1\n"b": 2}', "f.json").startswith("f.json:2: is not JSON")


def test_missing_and_oversized_input_is_refused(monkeypatch):
    with pytest.raises(Invalid, match=r"gone\.yaml: cannot be read: No such file"):
        read_items(["gone.yaml"])
    with pytest.raises(Invalid, match="has no file ending in"):
        read_items(["."])
    monkeypatch.setattr(documents, "MAX_FILE_BYTES", 10)
    assert refusal(FLEET) == "f.yaml: is larger than 10 bytes"


@pytest.mark.parametrize(
    ("source", "password"),
    [
        ("password: 007", "007"),
        ("password: !!int 7", "7"),
        ("password_env: BMC_PASSWORD", "from env"),
        ("password:\npassword_file: secret", " from file \n"),
    ],
)
def test_a_password_comes_from_the_manifest_a_variable_or_a_file(source, password, monkeypatch):
    monkeypatch.setenv("BMC_PASSWORD", "from env")
    Path("site").mkdir()
    Path("site/secret").write_bytes(b" from file \n\r\n")
    [credential] = parse_manifests(read(CREDENTIAL + source, "site/f.yaml").documents)
    assert credential.password.get_secret_value() == password


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("password", ["x", "MZx81-kq", "#$%&!?*+", "aä§€"])
def test_a_short_or_odd_password_file_is_read_exactly(password, encoding):
    Path("secret").write_bytes(password.encode(encoding))
    assert read(CREDENTIAL + "password_file: secret").documents[0]["password"] == password


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("password_env: NO_SUCH_NAME", "password_env: 'NO_SUCH_NAME' is not set"),
        ("password_file: gone", "password_file: 'gone' cannot be read: No such file or directory"),
        ("password_file: blank", "password_file: 'blank' is empty"),
        ("password: [a]", "password: must be text; put it in quotes"),
        ("password: a\npassword_env: B", "password and password_env: give only one of these"),
    ],
)
def test_a_password_that_cannot_be_had_is_refused(source, cause):
    Path("blank").write_text("\n")
    assert refusal(CREDENTIAL + source) == f"f.yaml:1, item 1: {cause}"


def test_written_yaml_is_plain_and_in_key_order():
    node = {"name": "n1", "labels": {"site": "Zürich", "rack": "08"}, "watts": 450, "macs": []}
    assert dump_yaml(node) == (
        'name: n1\nlabels:\n  site: Zürich\n  rack: "08"\nwatts: 450\nmacs: []\n'
    )


def test_written_yaml_tags_only_what_no_model_types_and_has_no_aliases():
    shared = [4, None, "4"]
    written = dump_yaml({"args": {"a": shared}, "b": shared, "c": shared})
    assert written.replace("!!int '4'", "!!int 4") == (
        'args:\n  a:\n  - !!int 4\n  - null\n  - "4"\n'
        'b:\n- 4\n- null\n- "4"\nc:\n- 4\n- null\n- "4"\n'
    )


def test_what_is_written_reads_back_as_the_same_manifests():
    characters = st.characters(codec="utf-8", exclude_characters="\0")
    tricky = ["null", "~", "", "<<", "=", "01", "1e3", "on", "a: b", " a", "a\n", "\ufeff", "---"]
    text = st.sampled_from(tricky) | st.text(characters) | st.text("0189+-._:exob")
    numbers = st.integers() | st.floats(allow_nan=False, allow_infinity=False)
    values = st.recursive(
        st.none() | st.booleans() | numbers | text,
        lambda inner: st.lists(inner) | st.dictionaries(text, inner),
        max_leaves=8,
    )

    @settings(derandomize=True, database=None, deadline=None, max_examples=60)
    @given(st.dictionaries(text, values, max_size=4), text)
    def check(tree, note):
        manifests = parse_manifests(
            [
                NODE | {"capabilities": tree, "watts": 450, "maintenance": True},
                FLAVOR | {"extra_specs": {"note": note}},
                {"kind": "Policy", "name": "p", "scores": [{"name": "S", "args": tree}]},
            ]
        )
        page = {"items": [each.model_dump(mode="json") for each in manifests], "next": None}
        for written in (dump_yaml(page), json.dumps(page)):
            assert parse_manifests(read(written).documents) == manifests
        assert yaml.safe_load(dump_yaml(page)) == page

    check()
