"""Cut a grid's text into cells: packed, separated, or written as a list."""

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from robosim.core.errors import WorldError
from robosim.core.limits import check_size
from robosim.core.source import Source
from robosim.reading.lines import Line, body_lines
from robosim.reading.table import Table

_QUOTED = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
_GAP = r"(?:\s|,|#[^\n]*+|//[^\n]*+)*+"
_INNER_LIST = r"[\[({][^\[\](){}]*+[\])}]"
_LIST_OF_LISTS = re.compile(rf"[\[({{]{_GAP}((?:{_INNER_LIST}{_GAP})++)[\])}}]")
_LIST_OF_STRINGS = re.compile(rf"[\[({{]{_GAP}((?:(?:{_QUOTED}){_GAP})++)[\])}}]")
_ITEM = re.compile(rf"{_QUOTED}|[^\s,\[\](){{}}]+")
_SHORT_TOKENS = re.compile(r"\s*+(?:(?:-?\d{1,3}(?:\.0+)?|\S)(?:\s++|$)){2,}+")
_NUMBERS = re.compile(r"\d+(?:\s*[\s,;x×]\s*\d+){0,5}")
_ONE_FIELD = re.compile(r'("?)([^",;]*+)\1[,;]*')
_SEPARATORS = {"\t": "tabs", ",": "commas", ";": "semicolons"}


def split_cells(source: Source) -> Table:
    """Blank rows and margins are kept: whether they are cells depends on what the floor is."""
    if table := _from_list(source.text):
        return replace(table, layout="written as a list")
    lines = _without_packaging(body_lines(source))
    rows = [line.text for line in lines if line.text.strip(" \t,;")]
    if not rows:
        raise WorldError("there is no maze in this file.")
    middle = sorted((row.strip() for row in rows[len(rows) // 2 :][:51]), key=len)
    typical = middle[(len(middle) - (len(rows) > 3)) // 2]
    separator = next((s for s in _SEPARATORS if s in typical), None)
    lines = _without_numbers(lines, typical, separator)
    rows = [line.text for line in lines if line.text.strip()]
    check_size(len(typical.split(separator)), max(1, len(rows)))
    if separator or _is_spaced(rows):
        return _from_fields(lines, separator)
    while lines and not lines[-1].text:
        lines = lines[:-1]
    rows = [line.text.expandtabs(4) for line in lines]
    spare = 2 if " " in typical else 1  # Cells may be doubled, or the maze indented.
    return Table.of_characters(rows, lambda x, y: (lines[y].number, x + 1), spare)


def _without_packaging(lines: list[Line]) -> list[Line]:
    """A spreadsheet saves packed rows as one column: perhaps quoted, or with empty ones after."""
    rows = [_ONE_FIELD.fullmatch(line.text) for line in lines]
    if not all(rows):
        return lines
    return [line._replace(text=row[2]) for line, row in zip(lines, rows, strict=True) if row]


def _is_spaced(rows: list[str]) -> bool:
    """Whether spaces part the cells. They must not be needed for the floor."""
    if not all(map(_SHORT_TOKENS.fullmatch, rows)):
        return False
    kinds = {token for row in rows[:: len(rows) // 50 + 1] for token in row.upper().split()}
    return len(kinds - set("SGEFABP+X")) > 1 or bool(kinds & set(".0-"))


def _without_numbers(lines: list[Line], typical: str, separator: str | None) -> list[Line]:
    """Drop a size line and its like: a few numbers, above or below, that do not fit as a row."""

    def is_note(line: Line) -> bool:
        text = line.text.strip(" \t,;")
        if len(text) > 60 or not _NUMBERS.fullmatch(text):
            return False
        if separator or _SHORT_TOKENS.fullmatch(typical):
            return len(re.findall(r"\d+", text)) < len(typical.split(separator))
        return not text.isdigit() or len(text) < min(5, len(typical))

    first, last = 0, len(lines)
    filled = [at for at, line in enumerate(lines) if line.text.strip(" \t,;")]
    for at in filled[: min(4, len(filled) - 1)]:
        if not is_note(lines[at]):
            break
        first = at + 1
    sizes = set(re.findall(r"\d+", lines[filled[0]].text)) if first else set()
    for at in filled[:-4:-1]:
        # An odd last row of numbers is a fault to report, unless it is a pair or past the size.
        text, rows_above = lines[at].text.strip(), sum(first <= row < at for row in filled)
        is_pair = is_note(lines[at]) and len(re.findall(r"\d+", text)) == 2
        is_extra = str(rows_above) in sizes and len(text.split()) != len(typical.split())
        if at <= first or not (
            is_pair or (is_extra and _NUMBERS.fullmatch(text[:60]) and " " in typical)
        ):
            break
        last = at
    return lines[first:last]


def _from_fields(lines: list[Line], separator: str | None) -> Table:
    def locate(x: int, y: int) -> tuple[int, int]:
        text = lines[y].text
        fields = re.finditer(f"(?:^|(?<={separator})) *" if separator else r"(?<!\S)(?=\S)", text)
        field = next(islice(fields, x, None), None)
        return lines[y].number, (field.end() if field else len(text)) + 1

    table = Table.of_tokens((line.text.split(separator) for line in lines), _tidy, locate)
    layout = f"separated by {_SEPARATORS.get(separator or '', 'spaces')}"
    return replace(table, separator=separator or " ", layout=layout)


def _from_list(text: str) -> Table | None:
    """The longest list of lists, or of strings, in JSON, Python or C."""
    if not any(bracket in text for bracket in "[({"):
        return None
    lists = [*_LIST_OF_LISTS.finditer(text), *_LIST_OF_STRINGS.finditer(text)]
    best = max(lists, key=lambda match: len(match[0]), default=None)
    if best is None or 4 * len(best[0]) < len(text) - 400:
        return None
    nested = best.re is _LIST_OF_LISTS
    row = re.compile(f"({_INNER_LIST if nested else _QUOTED}){_GAP}")
    rows = [match.span(1) for match in row.finditer(text, *best.span(1))]

    def items(y: int) -> Iterator[re.Match[str]]:
        return _ITEM.finditer(text, *rows[y])

    def locate(x: int, y: int) -> tuple[int, int]:
        item = next(islice(items(y), x, None), None)
        at = (item.start() if item else rows[y][1] - 1) if nested else rows[y][0] + 1 + x
        return text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at)

    if not nested:
        return Table.of_characters([_unquoted(text[start:end]) for start, end in rows], locate)
    table = Table.of_tokens((_ITEM.findall(text, *span) for span in rows), _tidy, locate)
    return replace(table, separator="," if any(len(s) > 1 for s in table.symbols) else "")


def _tidy(token: str) -> str:
    return re.sub(r"^(-?\d+)\.0*$", r"\1", _unquoted(token.strip()).strip())


def _unquoted(token: str) -> str:
    if not re.fullmatch(_QUOTED, token):
        return token
    try:
        with warnings.catch_warnings(action="ignore"):
            return str(ast.literal_eval(token)) if "\\" in token else token[1:-1]
    except (SyntaxError, ValueError):
        return token[1:-1]
