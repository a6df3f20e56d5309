"""The variables that may hold a cell: `x` and `y`, a pair, an object, or the end of a path."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from robosim.core.recording.value_text import STRING, Value
from robosim.replay.following.playback import Key, Playback, RunningCall
from robosim.replay.following.uses import RowAndColumn

_MAX_STEPS = 3
_MAX_KEYS = 30


class CellVariable(NamedTuple):
    """Two integers side by side. For `node.cell[0]`, `holder` leads to `node.cell`."""

    holder: tuple[Key, ...]
    """A variable's name and then keys. It is empty if the integers are variables themselves."""
    row: Key
    column: Key

    @property
    def names(self) -> set[Key]:
        """The variables that it is read from."""
        return {self.holder[0]} if self.holder else {self.row, self.column}

    def read(self, playback: Playback, call: RunningCall) -> RowAndColumn | None:
        if self.holder:
            value = playback.variable(call, self.holder[0])
            for key in self.holder[1:]:
                value = playback.part(value, key)
            row, column = playback.part(value, self.row), playback.part(value, self.column)
        else:
            row, column = (playback.variable(call, name) for name in (self.row, self.column))
        if type(row.plain) is int and type(column.plain) is int:
            return row.plain, column.plain
        return None


def is_near(rows_apart: int, columns_apart: int) -> bool:
    """True for the eight neighbours, two steps in a line, and the move of a knight in chess."""
    return abs(rows_apart) + abs(columns_apart) <= 2 or abs(rows_apart * columns_apart) == 2


def variables_near(
    cell: RowAndColumn, playback: Playback, call: RunningCall
) -> dict[CellVariable, RowAndColumn]:
    """Everything in a call's variables that is near a cell now, with its own cell."""
    parts: dict[Key, Value] = {n: playback.variable(call, n) for n in playback.names_in(call)}
    return dict(_near(cell, playback, (), parts))


def _near(
    cell: RowAndColumn, playback: Playback, holder: tuple[Key, ...], parts: dict[Key, Value]
) -> Iterator[tuple[CellVariable, RowAndColumn]]:
    numbers = [(key, part.plain) for key, part in parts.items() if type(part.plain) is int]
    rows = [each for each in numbers if abs(each[1] - cell[0]) <= 2]
    for (row_key, row), (column_key, column) in product(rows, numbers):
        if is_near(row - cell[0], column - cell[1]) and _can_be_a_pair(row_key, column_key):
            yield CellVariable(holder, row_key, column_key), (row, column)
    if len(holder) < _MAX_STEPS:
        for key, part in parts.items():
            if keys := _keys_of(part, playback):
                inside = {each: playback.part(part, each) for each in keys}
                yield from _near(cell, playback, (*holder, key), inside)


def _can_be_a_pair(first: Key, second: Key) -> bool:
    if isinstance(first, int) and isinstance(second, int):
        return abs(first - second) == 1 and min(first, second) >= 0
    return first != second


def _keys_of(value: Value, playback: Playback) -> list[Key]:
    if value.kind == "cell":
        return [0, 1]
    if value.kind in ("tuple", "list", "array"):
        length = len(playback.contents[value.owner] if value.owner else value.items)
        return [*range(length), -1] if length <= 4 or value.kind == "tuple" else [0, -1]
    if value.kind in ("object", "dict") and len(keys := playback.contents[value.owner]) < _MAX_KEYS:
        return [key for key in keys if str(key).startswith(STRING)]
    return []
