"""Cut a grid's text into cells: packed, separated, or written as a list."""

import re
from collections import Counter
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from robosim.core.errors import WorldError
from robosim.core.world.model import check_size
from robosim.core.world.source import Source
from robosim.reading.costs import NUMBER
from robosim.reading.lines import SEPARATOR_LINE, Line, body_lines
from robosim.reading.lists import FLOAT, from_list, tidy
from robosim.reading.notes import Split, without_notes
from robosim.reading.table import Table

_TOKEN = rf"\S|-?\d{{1,3}}(?:\.0*)?|{FLOAT}|True|False"
_SHORT_TOKENS = re.compile(rf"\s*+(?:(?:{_TOKEN})(?:\s++|$)){{2,}}+")
_TABBED = re.compile(r"(?:[^\t]\t)++[^\t]")
_ONE_FIELD = re.compile(r'("?)([^",;]*+)\1[,;]*')
_SEPARATORS = {"\t": "tabs", ",": "commas", ";": "semicolons"}
_tidy_once = lru_cache(maxsize=256)(tidy)


def split_cells(source: Source) -> Table:
    """Blank rows and margins are kept: whether they are cells depends on what the floor is."""
    if table := from_list(source):
        return table
    lines = body_lines(source)
    if any(mark in source.text for mark in '",;'):
        lines = _without_csv_marks(lines)
    rows = [line.text for line in lines if line.text.strip(" \t,;")]
    if not rows:
        raise WorldError("there is no maze in this file.")
    middle = rows[len(rows) // 3 :][:51]
    typical = _typical(middle)
    declared = SEPARATOR_LINE.match(source.text)
    separators = [declared[1], *_SEPARATORS] if declared else _SEPARATORS
    separator = next((s for s in separators if s in _inside(typical)), None)
    has_spaced_costs = _has_spaced_costs(source, middle, typical)
    split = _splitter(middle, typical, separator, has_spaced_costs)
    lines = without_notes(source, lines, typical, split)
    rows = [line.text for line in lines if line.text.strip()]
    check_size(len(typical.strip().split(separator)), max(1, len(rows)))
    if separator or has_spaced_costs or _is_spaced(rows):
        table = _from_fields(_without_last_separator(lines, separator), separator)
    else:
        while lines and not lines[-1].text:
            lines = lines[:-1]
        rows = [line.text.expandtabs(4) for line in lines]
        spare = 2 if " " in typical.strip() else 1  # Cells may be doubled, or the maze indented.
        table = Table.of_characters(rows, lambda x, y: (lines[y].number, x + 1), spare)
    return replace(table, line_numbers=[line.number for line in lines])


def _inside(row: str) -> str:
    """A line without its margins. Blank cells with tabs between them are not a margin."""
    return row if _TABBED.fullmatch(row) else row.strip()


def _typical(rows: list[str]) -> str:
    """The longest of the lines with the commonest width, in separators or else in characters."""
    widths = [sum(map(_inside(row).count, _SEPARATORS)) or -len(row) for row in rows]
    counts = Counter(widths)
    from_middle = sorted(range(len(rows)), key=lambda y: abs(y - len(rows) // 3))
    return rows[max(from_middle, key=lambda y: (counts[widths[y]], len(_inside(rows[y]))))]


def _has_spaced_costs(source: Source, middle: list[str], typical: str) -> bool:
    """Whether the rows are numbers and single symbols with spaces between them."""
    key = source.cost_key
    if key is None or not key.digits:
        return False
    rows = [row.split() for row in middle[:9]]
    alike = [row for row in rows if len(row) == len(typical.split()) > 1]
    are_cells = all(len(cell) == 1 or NUMBER.fullmatch(cell) for row in alike for cell in row)
    return key.separated or (2 * len(alike) > len(rows) and are_cells)


def _splitter(middle: list[str], typical: str, separator: str | None, is_spaced: bool) -> Split:
    """How the rows in the middle of the file are cut into cells."""
    width = len(typical.split())
    if not separator and not is_spaced:
        alike = [row for row in middle[:9] if len(row.split()) == width]
        if 2 * len(alike) < len(middle[:9]) or not _is_spaced([typical, *alike]):
            return list
    margin = "" if _TABBED.fullmatch(typical) and " " in typical else None
    return lambda text: [_tidy_once(field) for field in text.strip(margin).split(separator)]


def _without_last_separator(lines: list[Line], separator: str | None) -> list[Line]:
    """A separator at the end of every row is not a cell, unless other cells are empty too."""
    rows = [line.text for line in lines if line.text.strip()]
    if not separator or not all(row.endswith(separator) for row in rows):
        return lines
    if any(separator * 2 in row or row.startswith(separator) for row in rows):
        return lines
    return [line._replace(text=line.text.removesuffix(separator)) for line in lines]


def _without_csv_marks(lines: list[Line]) -> list[Line]:
    """A spreadsheet saves packed rows as one column: perhaps quoted, or with empty ones after."""
    rows = [_ONE_FIELD.fullmatch(line.text) for line in lines]
    if not all(rows):
        return lines
    return [line._replace(text=row[2]) for line, row in zip(lines, rows, strict=True) if row]


def _is_spaced(rows: list[str]) -> bool:
    """Whether spaces separate the cells. They must not be needed for the floor."""
    if not all(map(_SHORT_TOKENS.fullmatch, rows)):
        return False
    sample = rows[:: len(rows) // 50 + 1]
    kinds = set("".join(sample).upper()) - set("SGEFABP+X \t")
    if kinds == {"0"}:  # Unless the columns are regular, these are walls of 0 on a floor of spaces.
        return len({re.sub(r"\S", "0", row.strip()) for row in sample}) == 1
    return len(kinds) > 1 or bool(kinds & set(".-"))


def _from_fields(lines: list[Line], separator: str | None) -> Table:
    field_start = f"(?:^|(?<={re.escape(separator)})) *" if separator else r"(?<!\S)(?=\S)"

    def locate(x: int, y: int) -> tuple[int, int]:
        text = lines[y].text
        field = next(islice(re.finditer(field_start, text), x, None), None)
        return lines[y].number, (field.end() if field else len(text)) + 1

    table = Table.of_tokens((line.text.split(separator) for line in lines), tidy, locate)
    if separator is None or separator in _SEPARATORS:
        name = _SEPARATORS.get(separator or "", "spaces")
        return replace(table, separator=separator or " ", layout=f"separated by {name}")
    # The maze is written out with no sep= line, so it needs one of the usual separators.
    return replace(table, separator=",", layout=f"separated by {separator!r}")
