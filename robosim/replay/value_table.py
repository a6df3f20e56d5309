"""The value texts of a trace as columns of numbers, so that NumPy can read many at once."""

import math

import numpy as np
from numpy.typing import NDArray

from robosim.core.recording.value_text import Value, decode_value
from robosim.core.world.grid import DIRECTIONS
from robosim.replay.layers import Ints

Floats = NDArray[np.float64]

OTHER, NUMBER, BOOLEAN, NONE, CELL, DIRECTION, TUPLE, CONTAINER = range(8)
"""The kinds of value."""
PARTS = 4
"""How many numbers are kept for each value."""

_FARTHEST = 1 << 30
_STEPS = {repr(way): (way.dx, way.dy) for way in DIRECTIONS}


class ValueTable:
    def __init__(self, texts: list[str]) -> None:
        self.owners_inside: dict[int, tuple[int, ...]] = {}
        """For a container, its owner. For a tuple, the owners of the containers in it."""
        self.container_owners: set[int] = set()
        self._texts = texts
        self._count = 1
        # A number that is out of range is read as the first or the last entry, which stay empty.
        self._columns = np.zeros((1 + PARTS, 2), np.int32)
        self._numbers = np.full(2, math.nan)

    def load(self, last: int) -> None:
        """Read the texts up to the one with this number."""
        rows, numbers = [], []
        for number, text in enumerate(self._texts[self._count : last + 1], self._count):
            value = decode_value(text)
            kind, *parts = _kind_and_parts(value)
            rows += [kind, *parts] + [0] * (PARTS - len(parts))
            numbers.append(value.plain if isinstance(value.plain, int | float) else math.nan)
            if kind == CONTAINER:
                self.owners_inside[number] = (parts[0],)
                self.container_owners.add(parts[0])
            elif kind == TUPLE and not self.owners_inside.keys().isdisjoint(value.items):
                inside = (self.owners_inside.get(item, ()) for item in value.items)
                self.owners_inside[number] = tuple({owner for each in inside for owner in each})
        self._append(np.array(rows, np.int32).reshape(-1, 1 + PARTS).T, numbers)

    def has_loaded(self, value_id: int) -> bool:
        return value_id < self._count

    def kinds(self, ids: Ints) -> Ints:
        return self._column(ids, 0)

    def part(self, ids: Ints, number: int) -> Ints:
        """A cell's x and y, a direction's dx and dy, a tuple's first items, or an owner."""
        return self._column(ids, 1 + number)

    def numbers(self, ids: Ints) -> Floats:
        """NaN for a value that is not a number."""
        return self._numbers.take(ids, mode="clip")

    def _column(self, ids: Ints, column: int) -> Ints:
        found: Ints = self._columns[column].take(ids, mode="clip")
        return found

    def _append(self, columns: Ints, numbers: list[float]) -> None:
        first, stop = self._count, self._count + len(numbers)
        if stop >= len(self._numbers):
            self._columns = np.pad(self._columns, ((0, 0), (0, stop)))
            self._numbers = np.pad(self._numbers, (0, stop), constant_values=math.nan)
        self._columns[:, first:stop], self._numbers[first:stop] = columns, numbers
        self._count = stop


def _kind_and_parts(value: Value) -> tuple[int, ...]:
    if isinstance(value.plain, tuple):
        return CELL, *map(_limited, value.plain)
    if value.kind == "number":
        return (NUMBER,)
    if value.kind == "tuple":
        return TUPLE, *map(_limited, value.items[:PARTS])
    if value.owner:
        return CONTAINER, _limited(value.owner)
    if value.kind == "keyword":
        return (NONE if value.plain is None else BOOLEAN,)
    if value.kind == "enum" and value.text in _STEPS:
        return DIRECTION, *_STEPS[value.text]
    return (OTHER,)


def _limited(number: int) -> int:
    return number if -_FARTHEST < number < _FARTHEST else _FARTHEST
