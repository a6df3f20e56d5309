"""Find the kind of token that each character of some Python is in, even if it has mistakes."""

import builtins
import keyword
import re
import tokenize
import warnings
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

TOKEN_KINDS = ("plain", "keyword", "function", "string", "number", "comment")

_BUILT_IN_NAMES = {"self", "cls", *(name for name in vars(builtins) if name.islower())}
_MATCH_OR_CASE = re.compile(r"(match|case)\s+[^\s=].*:")
"""These two words are keywords only at the start of such a line."""
_DECORATOR = re.compile(r"@[\w.]+")
_LONGEST_LINE = 1_000
"""The rest of a line is left plain. A very long one would take the tokenizer too long."""


class _Token(NamedTuple):
    start: int
    end: int
    """Places in the whole source."""
    found: tokenize.TokenInfo


def kinds_of_characters(source: str) -> bytearray:
    """For each character, an index into `TOKEN_KINDS`."""
    kinds, earlier_text = bytearray(len(source)), ""
    with warnings.catch_warnings(action="ignore"):
        for start, end, token in _tokens(source):
            number = TOKEN_KINDS.index(_kind_of(token, earlier_text))
            if tokenize.tok_name[token.type].endswith("MIDDLE") and token.string[-1] in "{}":
                end += 1  # In an f-string, the token for `{{` covers only one of the two.
            kinds[start:end] = bytes([number]) * len(kinds[start:end])
            earlier_text = token.string
    return kinds


def _kind_of(token: tokenize.TokenInfo, earlier_text: str) -> str:
    name = tokenize.tok_name[token.type].lower()
    if name in ("number", "comment"):
        return name
    if "string" in name:  # Since Python 3.12, an f-string has several kinds of token.
        return "string"
    is_first = token.start[1] == 0
    if keyword.iskeyword(token.string) or (is_first and _MATCH_OR_CASE.match(token.line)):
        return "keyword"
    is_defined = name == "name" and earlier_text in ("def", "class")
    decorator = _DECORATOR.match(token.line)
    is_decorator = decorator and token.start[1] < decorator.end()
    is_built_in = token.string in _BUILT_IN_NAMES and earlier_text != "."
    return "function" if is_defined or is_decorator or is_built_in else "plain"


def _tokens(source: str) -> Iterator[_Token]:
    """After a mistake, the search goes on from the next line."""
    # Each line is given without its indentation, so that wrong indentation is no mistake here.
    lines = re.finditer(r"[^\S\n]*(.*)(\n?)", re.sub("[\0\r]", " ", source))
    line_starts: list[int] = []

    def read_line() -> str:
        line = next(lines, None)
        line_starts.append(line.start(1) if line else len(source))
        return line[1][:_LONGEST_LINE] + line[2] if line else ""

    while line_starts[-1:] != [len(source)]:
        line_starts.clear()
        with suppress(tokenize.TokenError, SyntaxError, ValueError):
            for token in tokenize.generate_tokens(read_line):
                if token.string:
                    start, end = (line_starts[n - 1] + x for n, x in (token.start, token.end))
                    yield _Token(start, end, token)
