"""Labels as other tools get them."""

import itertools
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rackspread.models.label_encoding import (
    ANSIBLE,
    CEPH,
    KUBERNETES,
    PROMETHEUS,
    SLURM,
    encode,
    encode_value,
)

RULES = [
    (KUBERNETES, "[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?"),
    (ANSIBLE, "[A-Za-z_][A-Za-z0-9_]*"),
    (PROMETHEUS, "(?!__)[A-Za-z_][A-Za-z0-9_]*"),
    (SLURM, "[-A-Za-z0-9_.]{1,63}"),
    (CEPH, "[-A-Za-z0-9_.]+"),
]


def test_names_never_change():
    assert encode_value(KUBERNETES, "r1") == encode_value(KUBERNETES, ["r1"]) == "r1"
    assert encode_value(KUBERNETES, ["b", "a", "b"]) == "a__b"
    assert encode_value(KUBERNETES, "DC One/Hall A/R01") == "DC_One_Hall_A_R01_1744f955cf25a7e6"
    assert encode(ANSIBLE, "rack", "r1") == "rack_r1"
    assert encode(ANSIBLE, "power_feed", "a") == "power_feed__a"
    assert encode(CEPH, "rack", "eu-1.r1") == "rack_eu-1.r1"


@given(st.lists(st.text() | st.text("a1_-.", max_size=300), min_size=1, max_size=3))
def test_each_tool_accepts_any_text(words):
    for syntax, rule in RULES:
        assert re.fullmatch(rule, encode(syntax, *words))
        assert re.fullmatch(rule, encode_value(syntax, words))


@pytest.mark.parametrize("syntax", [KUBERNETES, ANSIBLE, CEPH])
def test_different_labels_have_different_names(syntax):
    words = ["".join(each) for size in range(5) for each in itertools.product("a_ ", repeat=size)]
    words += [encode(syntax, "a a"), "a" * 300, "a" * 301, "Å", "Ä"]
    pairs = list(itertools.product(words, repeat=2))
    values = [*words, *map(list, itertools.combinations(words, 2))]
    assert len({encode(syntax, *pair) for pair in pairs}) == len(pairs)
    assert len({encode_value(syntax, value) for value in values}) == len(values)
