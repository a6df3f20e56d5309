"""Work out whether a program's pairs begin with the row, and whether its `x` is the row."""

import re

from robosim.core.recording.recording import Coordinates
from robosim.core.recording.value_text import STRING
from robosim.replay.following.searches import Search
from robosim.replay.following.source import Source
from robosim.replay.following.uses import Use

_AXIS = re.compile(
    r"(?<![A-Za-z])(?:[a-z]|new|next|cur|curr|pos|start|end)?([xy])(?![a-z])|(?<=[a-z])([XY])\b"
)
"""Finds the `x` of `x`, `nx`, `new_x`, `x2`, `cell.x` and `nextX`."""


def coordinates_of(uses: list[Use], searches: list[Search], source: Source) -> Coordinates:
    """Each piece of evidence adds to a count if it puts the row first, and subtracts if not."""
    places = {use.place for use in uses if not use.is_scan} or {use.place for use in uses}
    subscripts = {(place.file, place.row, place.column) for place in places}
    x_is_row = sum(_x_before_y(row, column) for _, row, column in subscripts)
    written_in_order = 0
    row_comes_first = 0
    for search in searches:
        holder, row, column = search.variable
        if isinstance(row, int) and isinstance(column, int):
            row_comes_first += column - row
        else:
            names = [str(key).removeprefix(STRING if holder else "") for key in (row, column)]
            x_is_row = x_is_row or _x_before_y(*names)
            subscripts.add((search.function.file, names[0], names[1]))
    for file, row, column in subscripts:
        written_in_order += source[file].pairs[row, column] - source[file].pairs[column, row]
    return Coordinates((row_comes_first or written_in_order or x_is_row) >= 0, x_is_row > 0)


def origin_of(uses: list[Use]) -> int:
    """1 if the search always writes its subscripts as in `maze[y - 1][x - 1]`, and otherwise 0."""
    places = {use.place for use in uses if use.is_read_by_search}
    subscripts = [text for place in places for text in (place.row, place.column)]
    return 1 if subscripts and all(text.endswith(" - 1") for text in subscripts) else 0


def _x_before_y(first: str, second: str) -> int:
    axes = [{(a or b).lower() for a, b in _AXIS.findall(text)} for text in (first, second)]
    if axes == [{"x"}, {"y"}]:
        return 1
    return -1 if axes == [{"y"}, {"x"}] else 0
