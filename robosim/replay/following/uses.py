"""List the uses of tables, and tell which of them only fill, copy, print or scan one."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from robosim.core.recording.events import Kind
from robosim.core.recording.value_text import TableUse
from robosim.replay.following.playback import Playback
from robosim.replay.following.source import Source

RowAndColumn = tuple[int, int]
_SHORTEST_SCAN = 7
"""Fewer cells than this may come row after row by chance."""


@dataclass(slots=True)
class Use:
    event: int
    place: TableUse
    cell: RowAndColumn
    is_scan: bool

    @property
    def is_read_by_search(self) -> bool:
        return not (self.is_scan or self.place.is_write)

    def counted_from(self, origin: int) -> "Use":
        """The same use, as a program names its cell whose first row and column are `origin`."""
        if not origin:
            return self
        return replace(self, cell=(self.cell[0] + origin, self.cell[1] + origin))


def uses_of(playback: Playback, source: Source) -> list[Use]:
    @cache
    def place_of(number: int) -> tuple[TableUse, bool]:
        place = TableUse.from_text(playback.texts[number] if number < len(playback.texts) else "")
        return place, _counts_through_table(place, source[place.file].counters[place.line])

    events = playback.events
    at = events.where(Kind.TABLE_USE)
    uses = []
    by_place: dict[int, list[Use]] = defaultdict(list)
    columns = (column.tolist() for column in (at, events.number[at], events.value[at]))
    for event, number, value in zip(*columns, strict=True):
        place, is_scan = place_of(number)
        if isinstance(cell := playback.value(value).plain, tuple):
            uses.append(Use(event, place, cell, is_scan))
            if not is_scan:
                by_place[number].append(uses[-1])
        else:  # Like a scan, this shows that there is a table, but not where the search is.
            uses.append(Use(event, place, (0, 0), is_scan=True))
    # This finds the scans that use `while`, or that call a function for each cell.
    for group in by_place.values():
        for index in indexes_of_scans([use.cell for use in group]):
            group[index].is_scan = True
    return uses


def _counts_through_table(place: TableUse, counters: set[str]) -> bool:
    """True for `[i][j]` and `[last][j]`, and false for `[i + 1][j]`, if `i` and `j` count."""
    subscripts = place.row, place.column
    counting = [text for text in subscripts if counters.intersection(re.findall(r"\w+", text))]
    return bool(counting) and counters.issuperset(counting)


def indexes_of_scans(cells: Sequence[RowAndColumn]) -> set[int]:
    """Those of the cells that come row after row, or column after column."""
    return _row_after_row(cells) | _row_after_row([(column, row) for row, column in cells])


def _row_after_row(cells: Sequence[RowAndColumn]) -> set[int]:
    found: set[int] = set()
    first, has_new_row = 0, False
    for index, (row, column) in enumerate(cells):
        next_row, next_column = cells[index + 1] if index + 1 < len(cells) else (row - 1, 0)
        if next_row == row + 1 and next_column <= 1 and column >= next_column + 2:
            has_new_row = True
        elif next_row != row or not 0 <= next_column - column <= 1:
            if has_new_row and len(set(cells[first : index + 1])) >= _SHORTEST_SCAN:
                found.update(range(first, index + 1))
            first, has_new_row = index + 1, False
    return found
