"""The strategy's source: the current line, and the kind of token that each character is in."""

from functools import lru_cache
from typing import Any, ClassVar, NamedTuple

from pygments.lexers.python import PythonLexer
from pygments.token import Token, is_token_subtype

from robosim.replay.run_replay import RunReplay

TOKEN_KINDS = ("plain", "keyword", "function", "string", "number", "comment")

_KIND_OF_TOKEN = (
    (Token.Keyword, "keyword"),
    (Token.Operator.Word, "keyword"),
    (Token.Name.Function, "function"),
    (Token.Name.Class, "function"),
    (Token.Name.Decorator, "function"),
    (Token.Name.Builtin, "function"),
    (Token.String, "string"),
    (Token.Number, "number"),
    (Token.Comment, "comment"),
)
_MAX_HIGHLIGHTED = 200_000
"""A file with more characters is shown plain, because finding its tokens would take too long."""


def _with_short_name_pattern(rule: Any) -> Any:
    if isinstance(rule, tuple) and isinstance(rule[0], str):
        return (rule[0].replace(PythonLexer.uni_name, r"[^\W\d]\w*"), *rule[1:])
    return rule


class _Lexer(PythonLexer):
    """Pygments' pattern for a name lists every letter of Unicode, and is slow to compile."""

    tokens: ClassVar = {
        state: list(map(_with_short_name_pattern, rules))
        for state, rules in PythonLexer.tokens.items()
    }


class CodePosition(NamedTuple):
    file: str
    line: int
    """0 if there is no current line."""
    failed: bool
    """Whether the run ended with an error on this line."""


class SourceLine(NamedTuple):
    text: str
    kinds: bytes
    """For each character, an index into `TOKEN_KINDS`."""


def code_position(run_replay: RunReplay) -> CodePosition:
    """The line that the selected call is on."""
    result, now = run_replay.result, run_replay.code_moment()
    selected = run_replay.selected_frame()
    if now and now.frame and selected and selected is not now.frame:
        called = now.frame.at_depth(selected.depth + 1) or now.frame
        return CodePosition(selected.call.function.file, called.caller_line, False)
    if result and result.ending.fault and run_replay.source_of(result.ending.file):
        return CodePosition(result.ending.file, result.ending.line, True)
    if now and now.frame:
        return CodePosition(now.frame.call.function.file, now.line, False)
    return CodePosition(str(run_replay.recording.main_file), 0, False)


@lru_cache(maxsize=8)
def source_lines(source: str) -> list[SourceLine]:
    kinds = bytearray(len(source))
    if len(source) <= _MAX_HIGHLIGHTED:
        for start, token, text in _Lexer().get_tokens_unprocessed(source):
            matches = (kind for family, kind in _KIND_OF_TOKEN if is_token_subtype(token, family))
            number = TOKEN_KINDS.index(next(matches, "plain"))
            kinds[start : start + len(text)] = bytes([number]) * len(text)
    lines, start = [], 0
    for line in source.rstrip("\n").split("\n"):
        text = line.rstrip()
        lines.append(SourceLine(text, bytes(kinds[start : start + len(text)])))
        start += len(line) + 1
    return lines
