"""Tell a grid's rows from the lines above and below them: sizes, comments and end marks."""

import re
from collections import Counter
from collections.abc import Callable

from robosim.core.world.source import Source
from robosim.reading.lines import Line, fault

USUAL_WALLS = frozenset("#█%@▓▒■⬛")
_USUAL_SYMBOLS = USUAL_WALLS | set(".+xXSGEFABPsgefabp")
_END_LETTERS = "SGEFABP"
_NUMBER = r"-?(?:0|[1-9]\d{0,4})"
_NUMBERS = re.compile(rf"{_NUMBER}(?:\s*[\s,;x×]\s*{_NUMBER}){{0,7}}")
_COMMENT_IN_WORDS = re.compile(r"# [^\W\d_]{3}[\w ]*")
"""This is needed because many letters are also markers: only the m of "map" is not one."""
_MOST_NOTES = 40
"""Lines that are looked at, at either end."""
_LONGEST_NOTE = 200

Split = Callable[[str], list[str]]
"""Cuts a line into its cells."""


def without_notes(source: Source, lines: list[Line], typical: str, split: Split) -> list[Line]:
    """`typical` is a line that is surely a row. A line in doubt is kept, and refused later."""
    filled = [at for at, line in enumerate(lines) if line.text.strip(" \t,;")]
    grid = _Grid(source, [lines[at].text for at in filled], typical, split)
    top = grid.count_notes(range(len(filled)))
    bottom = grid.count_notes(range(len(filled) - 1, top - 1, -1), rows_from=top)
    for at in filled[top : len(filled) - bottom]:
        if grid.is_stray_text(lines[at].text):
            message = "this line is among the rows, but is not one. Keep one maze in a file, with"
            raise fault(source, lines[at].number, 1, f"{message} its notes above or below it.")
    for y in range(top + 3, len(filled) - bottom - 2):
        after_blank = filled[y] - filled[y - 1] > 1 and filled[y - 1] - filled[y - 2] == 1
        if after_blank and grid.is_solid(y - 1) and grid.is_solid(y):
            message = "a second maze seems to begin here. Keep one maze in a file."
            raise fault(source, lines[filled[y]].number, 1, message)
    for y in (top, len(filled) - bottom - 1):
        if grid.is_lone_wall(y):
            message = "it cannot be told whether this line is a row. Remove it, or fill it with"
            raise fault(source, lines[filled[y]].number, 1, f"{message} spaces like the others.")
    return lines[filled[top - 1] + 1 if top else 0 : filled[-bottom] if bottom else None]


class _Grid:
    """What the rows of one file look like."""

    def __init__(self, source: Source, texts: list[str], typical: str, split: Split) -> None:
        self.texts, self.typical, self.split = texts, typical, split
        self.packed = split is list
        """Whether each character is a cell, with no separator between the cells."""
        self.width = self.width_of(typical)
        self.walls = USUAL_WALLS | set(source.wall or "")
        ends = {end for end in (source.start, *source.goals) if isinstance(end, str)}
        self.usual = {*_USUAL_SYMBOLS, *self.walls, *ends, *self.cells(typical)}
        self.has_costs = source.cost_key is not None
        if source.cost_key:
            self.usual |= source.cost_key.symbols
        if self.usual & {"0", "1"}:
            self.usual |= {"0", "1"}
        sample = {y: self.cells(texts[y]) for y in range(0, len(texts), len(texts) // 30 + 1)}
        self.rows = {
            y: cells
            for y, cells in sample.items()
            if cells and 2 * sum(cell in self.usual for cell in cells) >= len(cells)
        }
        """A sample of the lines that are mostly made of the grid's symbols."""
        self.known = self.usual.union(*self.rows.values())
        spaced = sum(" " in texts[y].strip() for y in self.rows)
        self.ragged = self.packed and (" " in typical.strip() or 3 * spaced > len(self.rows))
        """Where space is the floor, a short line may be a row."""

    def is_solid(self, y: int) -> bool:
        """Whether a line is a border with at most one opening."""
        cells = self.cells(self.texts[y])
        return self.is_border(y) and cells.count(cells[0]) >= max(4, self.width - 1)

    def is_lone_wall(self, y: int) -> bool:
        """Whether a line is one character, though the other rows are all filled with spaces."""
        if not self.packed or len(self.texts[y]) > 1 or self.texts[y].upper() in _END_LETTERS:
            return False
        others = [self.texts[row] for row in self.rows if len(self.texts[row]) > 1]
        is_filled = len(set(map(len, others))) == 1 and any(row.endswith(" ") for row in others)
        return is_filled and len(others) > 1

    def width_of(self, text: str) -> int:
        return len(text.strip() if self.packed else self.split(text))

    def cells(self, text: str) -> list[str]:
        return [cell for cell in self.split(text[: 2 * _LONGEST_NOTE]) if cell.strip()]

    def count_notes(self, order: range, rows_from: int | None = None) -> int:
        """How many lines at one end are notes. An unclear line counts if a note follows it."""
        above = " ".join(self.texts[: rows_from or 0])
        count = 0
        for seen, y in enumerate(order[:-1][:_MOST_NOTES], 1):
            text = self.texts[y]
            if text == self.typical or len(text.strip()) > _LONGEST_NOTE:
                break
            past_size = rows_from is not None and str(y - rows_from) in re.findall(r"\d+", above)
            if self.is_note(y, y + order.step, past_size, after_note=bool(count or above)):
                count = seen
            elif self.fits(text) or len(self.cells(text)) > 4 or (self.ragged and "#" not in text):
                break
        return count

    def is_stray_text(self, text: str) -> bool:
        """Whether a line is words or numbers which, padded with floor, would look like a row."""
        if not self.packed or len(text) > _LONGEST_NOTE:
            return False
        if len(text) == len(self.typical) and not (" " in text and _NUMBERS.fullmatch(text)):
            return False
        symbols = set(text) - {" "}
        unknown = {symbol for symbol in symbols - self.known if symbol.isalnum()}
        return 2 * len(unknown) > len(symbols)

    def fits(self, text: str) -> bool:
        """Whether a line is as wide as a row."""
        same_tabs = text.count("\t") == self.typical.count("\t") > 0
        same_symbols = set(text) <= set(self.typical)
        if len(text) == len(self.typical) and (self.packed or same_tabs or same_symbols):
            return True
        may_be_indented = self.width > 2 or not self.packed
        return may_be_indented and self.width_of(text) == self.width

    def is_note(self, y: int, inner: int, past_size: bool, after_note: bool) -> bool:
        """`inner` is the next line towards the middle."""
        line = self.texts[y]
        text, cells, fits = line.strip(" \t,;"), self.cells(line), self.fits(line)
        others = {cell for row, symbols in self.rows.items() if row != y for cell in symbols}
        unknown_count = sum(cell not in others and cell not in self.usual for cell in cells)
        # A short line of the grid's own symbols can be a row only if it is padded with floor.
        cannot_be_row = not fits and (not self.ragged or self.is_border(inner))

        if len(cells) > 4 and cells == list(map(str, range(len(cells)))):
            return True  # The columns are numbered.
        if (
            self.has_costs
            and fits
            and not any(map(str.isalpha, text))
            and not (self.packed and " " in text)
        ):
            return False  # If it holds a bad cost, the user must be told.
        if _NUMBERS.fullmatch(text) and not (
            self.ragged and not unknown_count and not cannot_be_row
        ):
            numbers = re.findall(r"\d+", text)
            if self.has_costs and self.packed and " " in text and " " not in self.typical:
                return True
            if self.packed and len(numbers) > 1 and (unknown_count or " " not in self.typical):
                return bool(unknown_count) or not fits
            if fits:
                is_size = {str(self.width), str(len(self.texts) - 1)} <= set(numbers)
                return bool(unknown_count) and (is_size or past_size)
            is_size = str(self.width) in numbers and (bool(unknown_count) or len(numbers) <= 2)
            is_pair = len(numbers) == 2 and (after_note or inner < y)
            is_short = 2 * len(cells) <= self.width
            return is_size or is_pair or is_short or past_size or 2 * unknown_count >= len(cells)
        if text.startswith("#") and text.count("#") == 1:
            if text.startswith("# ") and unknown_count > 1 and 2 * unknown_count >= len(cells):
                return True
            if unknown_count and _COMMENT_IN_WORDS.fullmatch(text):
                return True
            if (unknown_count and not fits) or (cannot_be_row and "#" not in others):
                return True
        if fits:
            return unknown_count == len(cells) and self.is_border(inner, self.walls)
        if len(text) == 1 and not unknown_count:
            return cannot_be_row and self.width > 2 and text.upper() not in _END_LETTERS
        return 2 * unknown_count >= len(cells)

    def is_border(self, y: int, walls: frozenset[str] | None = None) -> bool:
        """Whether a line is nearly all one symbol, with which the other rows begin and end."""
        cells = self.cells(self.texts[y])
        if not cells or not self.fits(self.texts[y]):
            return False
        wall, count = Counter(cells).most_common(1)[0]
        if wall == "." or (walls and wall not in walls):
            return False
        rows = [self.texts[row].strip() for row in self.rows if self.fits(self.texts[row])]
        open_rows = sum(not (row.startswith(wall) and row.endswith(wall)) for row in rows)
        return count >= max(3, min(self.width, _LONGEST_NOTE) - 2) and 3 * open_rows <= len(rows)
