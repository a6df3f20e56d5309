"""The code is coloured rightly, and a file with mistakes is coloured too."""

from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st

from robosim.replay.highlighting import TOKEN_KINDS, kinds_of_characters


def coloured(source):
    """Each piece of text that is not plain, with its kind."""
    pairs = zip(kinds_of_characters(source), source, strict=True)
    return [
        ("".join(character for _, character in piece), TOKEN_KINDS[kind])
        for kind, piece in groupby(pairs, lambda pair: pair[0])
        if kind
    ]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("def größe_路(): pass", "def=keyword größe_路=function pass=keyword"),
        ("x = len(a.len) + 0x1F #if", "len=function 0x1F=number #if=comment"),
        ("@a.b(c)\nclass A: (a\n@ b)", "@a.b=function class=keyword A=function"),
        ("f'{{if}}'", "f'{{if}}'=string"),
        ("\tx = '''if\nif''' or f'if'", "'''if\nif'''=string or=keyword f'if'=string"),
        ("match way:\n  case 1: match = way", "match=keyword case=keyword 1=number"),
    ],
)
def test_each_kind_of_token_gets_its_colour(source, expected):
    assert " ".join(f"{text}={kind}" for text, kind in coloured(source)) == expected


@pytest.mark.parametrize(
    "mistake", ["'open", "        a\n   b", "(]", "a\0", "a \\ b", "1__0", "€"]
)
def test_the_lines_after_a_mistake_are_coloured(mistake):
    assert coloured(f"{mistake}\n    return 7\n")[-2:] == [("return", "keyword"), ("7", "number")]


LATER_CODE = """
def f(a):
    if a: print(f"s{a}", "t", {1: 2})  # c
    return 7
"""


@pytest.mark.parametrize("prefix", ["", "f", "rb"])
@pytest.mark.parametrize("quotes", ['"', "'", '"""', "'''"])
def test_an_unclosed_string_or_bracket_does_not_change_the_later_lines(prefix, quotes):
    expected = kinds_of_characters(LATER_CODE)
    for inside in ["", "a", "a\\", "{a", "{a:", "{a!r:{w", "{(a}", "{f'{a", "{a" + quotes]:
        for before in ["", "x = ", "print([{", "'''\n''', "]:
            kinds = kinds_of_characters(before + prefix + quotes + inside + LATER_CODE)
            assert kinds[-len(expected) :] == expected, before + prefix + quotes + inside


@given(st.lists(st.sampled_from([*"\n\r\t\0\f\\ '\"#@(){}f1é", "'''", "if"]) | st.characters()))
def test_any_text_gets_one_kind_for_each_character(pieces):
    source = "".join(pieces)
    assert len(kinds_of_characters(source)) == len(source)
