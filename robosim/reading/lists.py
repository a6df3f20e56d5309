"""A grid written as a list in JSON, Python or C, or as Python and NumPy print one."""

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from robosim.core.errors import WorldError
from robosim.core.world.source import Source
from robosim.reading.lines import body_lines, fault
from robosim.reading.table import Table

LIST_LAYOUT = "written as a list"
FLOAT = r"-?\d(?:\.\d++)?[eE][+-]\d\d"
"""A number as `numpy.savetxt` writes it."""

_QUOTED = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
_GAP = r"(?:\s|,|#[^\n]*+|//[^\n]*+)*+"
_INSIDE = r"[^\[\](){}]*+"
_INNER_LIST = rf"[\[({{]{_INSIDE}[\])}}]"
_LIST_OF_LISTS = re.compile(rf"[\[({{]{_GAP}((?:{_INNER_LIST}{_GAP})++)[\])}}]")
_LIST_OF_STRINGS = re.compile(rf"[\[({{]{_GAP}((?:(?:{_QUOTED}){_GAP})++)[\])}}]")
_PRINTED_ROWS = re.compile(
    rf"^[ \t]*+((?=([\[({{]))(?:(?=\2){_INNER_LIST}(?=[ \t,]*+(?:$|#|//)){_GAP}){{2,}}+)", re.M
)
_ITEM = re.compile(rf"{_QUOTED}|[^\s,\[\](){{}}]+")
_NUMPY_SCALAR = re.compile(r"np\.\w+\(([^()\n]*)\)")
_ROWS_LEFT_OUT = re.compile(r"\],?\s*+\.\.\.,?\s*+\[")


def from_list(source: Source) -> Table | None:
    """The longest list of lists or of strings, or rows that are each printed as a list."""
    text = source.text
    if not any(bracket in text for bracket in "[({"):
        return None
    if "np." in text:  # The padding keeps the columns that messages name.
        text = _NUMPY_SCALAR.sub(lambda match: match[1].ljust(len(match[0])), text)

    def place(at: int) -> tuple[int, int]:
        return text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at)

    if "..." in text and (dots := _ROWS_LEFT_OUT.search(text)):
        raise _cells_left_out_error(source, *place(text.index("...", dots.start())))
    lists = [*_LIST_OF_LISTS.finditer(text), *_LIST_OF_STRINGS.finditer(text)]
    best = max(lists, key=lambda match: len(match[0]), default=None)
    best = _printed_rows(source, text, best) or best
    if best is None or 4 * len(best[0]) < len(text) - 400:
        return None
    nested = best.re is not _LIST_OF_STRINGS
    row = re.compile(f"({_INNER_LIST if nested else _QUOTED}){_GAP}")
    rows = [match.span(1) for match in row.finditer(text, *best.span(1))]
    used = range(place(best.start())[0], place(best.start() + len(best[0].rstrip()))[0] + 1)

    def items(y: int) -> Iterator[re.Match[str]]:
        return _ITEM.finditer(text, *rows[y])

    def locate(x: int, y: int) -> tuple[int, int]:
        item = next(islice(items(y), x, None), None)
        return place((item.start() if item else rows[y][1] - 1) if nested else rows[y][0] + 1 + x)

    if nested:
        table = Table.of_tokens((_ITEM.findall(text, *span) for span in rows), tidy, locate)
        if "..." in table.symbols:
            raise _cells_left_out_error(source, *locate(*table.cells(["..."], 1)[0]))
        table = replace(table, separator="," if any(len(s) > 1 for s in table.symbols) else "")
    else:
        table = Table.of_characters([_unquoted(text[start:end]) for start, end in rows], locate)
    return replace(table, layout=LIST_LAYOUT, line_numbers=used)


def _printed_rows(source: Source, text: str, other: re.Match[str] | None) -> re.Match[str] | None:
    """Lines that are each a list, unless they are part of `other` or a small part of the file."""
    if other and 10 * len(other[0]) > 9 * len(text):
        return None
    rows = max(_PRINTED_ROWS.finditer(text), key=lambda match: len(match[0]), default=None)
    if rows is None or (other and other.start() < rows.start(1) < other.end()):
        return None
    if 2 * len(rows[0]) < sum(len(line.text.strip()) for line in body_lines(source)):
        return None
    for start in re.finditer(rf"^[ \t]*{re.escape(rows[2])}(?![\[({{])", text, re.M):
        if not rows.start() <= start.start() < rows.end():
            message = "this row is cut short, or apart from the other rows. Fix it or remove it."
            raise fault(source, text.count("\n", 0, start.start()) + 1, 1, message)
    return rows


def _cells_left_out_error(source: Source, line: int, column: int) -> WorldError:
    message = "NumPy printed '...' in place of some cells. Save the array with numpy.savetxt."
    return fault(source, line, column, message)


def tidy(token: str) -> str:
    """A cell's symbol: without quotes or spaces, and with a whole number written as one."""
    symbol = _unquoted(token.strip()).strip()
    if re.fullmatch(FLOAT, symbol):
        return f"{float(symbol):g}"
    return re.sub(r"^(-?\d+)\.0*$|^np\.(True|False)_$", r"\1\2", symbol)


def _unquoted(token: str) -> str:
    if not re.fullmatch(_QUOTED, token):
        return token
    try:
        with warnings.catch_warnings(action="ignore"):
            return str(ast.literal_eval(token)) if "\\" in token else token[1:-1]
    except (SyntaxError, ValueError):
        return token[1:-1]
