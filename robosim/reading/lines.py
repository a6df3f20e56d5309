"""Find the lines of a text file that hold the maze."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import groupby, islice, pairwise
from typing import NamedTuple

from robosim.core.errors import WorldError
from robosim.core.world.grid import Cell
from robosim.core.world.source import Source

_INVISIBLE = re.compile("[\ufeff\ufe0f\u200b\x1a]")
_WORD = re.compile(r"[^\W\d_]{2,}")
_RULE = re.compile("={3,}|-{3,}")
_COMMENT = re.compile(r"\s*+(?:#++|//)(?=[^#]*?[^\W\d_]{2})[^#]*+")
_BOOLEAN = re.compile("true|false")
_HEXADECIMAL = re.compile("[0-9a-f]++")
SEPARATOR_LINE = re.compile(r'"?sep=([^\w\n])"?[,;]*$', re.M)
"""The first line of a CSV file may tell a spreadsheet what the separator is."""
_MAZE_LETTERS = set("sgefabpx")
_NOT_TEXT = " \t,;\xa0\ufeff\x1a"
_MOST_PROSE = 200
"""Lines of title or notes at either end."""


class Line(NamedTuple):
    number: int
    text: str


class OptionNeededError(WorldError):
    """An error that options can solve. A reader that can try them may replace the advice."""

    open_cells: Callable[[], list[Cell]] | None = None
    """If only the ends are in doubt: finds two cells that could be suggested for them."""

    def __init__(self, cause: str | WorldError, advice: str = "") -> None:
        super().__init__(f"{cause} {advice}".rstrip())
        self.cause = str(cause)


def fault(source: Source, line: int, column: int, message: str) -> WorldError:
    """An error at a place in a file; both are counted from 1."""
    return WorldError(f"{source.name}:{line}:{column}: {message}")


@lru_cache(maxsize=1)
def body_lines(source: Source) -> list[Line]:
    """The lines inside a code fence, if there is one, without titles, notes and comments."""
    text = _INVISIBLE.sub("", source.text).replace("\xa0", " ")
    lines = [Line(*numbered) for numbered in enumerate(text.split("\n"), 1)]
    if SEPARATOR_LINE.match(text):
        del lines[0]
    if "```" in text:
        fences = [at for at, line in enumerate(lines) if line.text.lstrip().startswith("```")]
        if len(fences) > 1:
            lines = lines[fences[0] + 1 : fences[1]]
    filled = [at for at, line in enumerate(lines) if line.text.strip()]
    sample = [lines[at].text.strip() for at in filled[:: len(filled) // 50 + 1]]
    counts = Counter("".join(row[:200] for row in sample).replace(" ", "").casefold())
    commonest = {symbol for symbol, _ in counts.most_common(3)}
    letters = set(_MAZE_LETTERS)
    if source.cost_key:
        letters |= set("".join(dict(source.cost_key.named)).casefold())
    widths = Counter(map(len, sample))
    drawn = {symbol for row in sample if not _RULE.fullmatch(row) for symbol in row[:200]}
    drawn |= set("-=") if "|" in drawn else set()

    def is_prose(at: int) -> bool:
        row = lines[at].text.strip().casefold()
        if widths[len(row)] > 1 and (
            2 * sum(map(row.count, commonest | {" "})) > len(row) or _HEXADECIMAL.fullmatch(row)
        ):
            return False
        words = (set(word) for word in _WORD.findall(_BOOLEAN.sub(" ", row[:1000])[:200]))
        # A word needs three different letters, or two if none of them is in ASCII.
        long_words = (word for word in words if len(word) >= (3 if min(word).isascii() else 2))
        return any(word - commonest - letters for word in long_words)

    def is_underlining(row: str) -> bool:
        """Dashes as wide as the maze, with or without its corners, are its top or bottom."""
        if not _RULE.fullmatch(row) or len(sample) <= 2:
            return False
        return not any(
            0 <= len(other) - len(row) <= (2 if "|" in other else 0)
            for other in sample
            if not _RULE.fullmatch(other) and (len(set(other)) < 8 or not _WORD.search(other))
        )

    def edge(order: list[int], found: int) -> int:
        """The innermost line of the prose at one end, or of its underlining."""
        for at in order[:_MOST_PROSE]:
            row = lines[at].text.strip()
            under_title = found == at - 1 >= 0 and _RULE.fullmatch(row) and row[0] not in drawn
            if is_prose(at) or under_title or is_underlining(row):
                found = at
            elif row != "#":
                break
        return found

    first, last = edge(filled, -1) + 1, edge(filled[::-1], len(lines))
    inside = [at for at in filled if first <= at < last]
    after_gaps = (at for before, at in pairwise(inside[1:]) if at > before + 1)
    # Words after a blank line end the maze, even if a solved copy of it follows them.
    last = next(filter(is_prose, islice(after_gaps, _MOST_PROSE)), last)
    comments = {at for at in inside if _COMMENT.fullmatch(lines[at].text) and is_prose(at)}
    return [lines[at] for at in range(first, last) if at not in comments]


def passed_over(source: Source, used: Iterable[int]) -> str:
    """A clause for `World.reading` that names the lines which hold text but are not in `used`."""
    lines = enumerate(source.text.split("\n"), 1)
    read = set(used)
    numbers = [n for n, text in lines if n not in read and text.strip(_NOT_TEXT)]
    if not numbers:
        return ""
    # Numbers that follow one another all have the same difference from their position.
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0])]
    names = [str(run[0]) if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs]
    listed = ", ".join(names[:6]) + (" and more" if len(names) > 6 else "")
    return f"; passed over line{'s' if len(numbers) > 1 else ''} {listed}"
