"""The strategy's source: the current line, and the kind of token that each character is in."""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from robosim.replay.highlighting import kinds_of_characters
from robosim.replay.run_replay import RunReplay

_MAX_HIGHLIGHTED = 200_000
"""A file with more characters is shown plain, because finding its tokens would take too long."""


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


def pieces_by_kind(text: str, kinds: bytes) -> list[tuple[int, str]]:
    """Split a line wherever the kind of token changes. Each piece has its kind and its text."""
    return [
        (kind, "".join(character for _, character in piece))
        for kind, piece in groupby(zip(kinds, text, strict=True), key=lambda pair: pair[0])
    ]


@lru_cache(maxsize=8)
def source_lines(source: str) -> list[SourceLine]:
    is_short = len(source) <= _MAX_HIGHLIGHTED
    kinds = kinds_of_characters(source) if is_short else bytearray(len(source))
    lines, start = [], 0
    for line in source.rstrip("\n").split("\n"):
        text = line.rstrip()
        lines.append(SourceLine(text, bytes(kinds[start : start + len(text)])))
        start += len(line) + 1
    return lines
