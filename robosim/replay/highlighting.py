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
_DEEPEST_STRING = 5
"""More f-strings than this inside each other are taken as a mistake, which keeps a search short."""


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
    lines = list(re.finditer(r"[^\S\n]*(.*)(\n?)", re.sub("[\0\r]", " ", source)))
    texts = [line[1][:_LONGEST_LINE] + line[2] for line in lines]
    first = 0
    while first < len(lines):
        tokens, line_count = _tokens_up_to_a_mistake(texts[n] for n in range(first, len(texts)))
        for token in tokens:
            start, end = (lines[first + n - 1].start(1) + x for n, x in (token.start, token.end))
            yield _Token(start, end, token)
        first += line_count


def _tokens_up_to_a_mistake(lines: Iterator[str]) -> tuple[list[tokenize.TokenInfo], int]:
    """The tokens up to the end of the first line with a mistake, and the number of that line.

    If a string is not closed, the mistake is in the line where it begins.
    """
    tokens: list[tokenize.TokenInfo] = []
    open_strings: list[tokenize.TokenInfo] = []
    last_line = 1
    with suppress(tokenize.TokenError, SyntaxError, ValueError):
        for token in tokenize.generate_tokens(lambda: next(lines, "")):
            if _is_in_unclosed_string(token, open_strings):
                break
            # Since Python 3.12, an f-string has tokens for its start and its end.
            name = tokenize.tok_name[token.type]
            if name.endswith("STRING_START"):
                open_strings.append(token)
            elif name.endswith("STRING_END"):
                open_strings.pop()
            if token.string:
                tokens.append(token)
            last_line = token.end[0] + 1 if name in ("NEWLINE", "NL") else token.end[0]
    if open_strings:
        last_line = open_strings[0].start[0]
    return [token for token in tokens if token.end[0] <= last_line], last_line


def _is_in_unclosed_string(
    token: tokenize.TokenInfo, open_strings: list[tokenize.TokenInfo]
) -> bool:
    """In these cases the tokenizer itself would go on, and take the later lines for the string."""
    if token.type == tokenize.ERRORTOKEN and token.end[0] > token.start[0]:
        return True
    if not open_strings:
        return False
    opening = open_strings[0]
    may_go_on = opening.string.endswith(("'''", '"""')) or opening.line.endswith("\\\n")
    is_past_its_line = token.end[0] > opening.start[0] and not may_go_on
    return is_past_its_line or len(open_strings) > _DEEPEST_STRING
