"""Draw some of the entries of a container, whose cells are known."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Literal

import numpy as np

from robosim.replay import value_table as kinds
from robosim.replay.layers import Ints
from robosim.replay.places import Step, fields_of, follow
from robosim.replay.value_table import Floats
from robosim.replay.values import ValueLog

Shape = Literal["cell", "direction", "set", "keys", "sequence", "heap", "values", "arrows"]
SHADES = 12
_PRIORITY_NAMES = ("f", "priority", "f_score", "f_cost", "total", "cost", "distance", "dist", "g")


@dataclass(eq=False)
class Drawing:
    """Each array has an entry for each cell that is drawn. All those cells are in the world."""

    shape: Shape
    x: Ints
    y: Ints
    outside: int = 0
    """How many cells were left out because they are outside the world."""
    shades: Ints | None = None
    """From 1 for the lowest number to `SHADES` for the highest, and 0 for no number."""
    labels: Ints | None = None
    """For `label_text`, with 0 for none. Those of a heap are its priorities."""
    steps: tuple[Ints, Ints] | None = None
    """The dx and the dy of the arrow from each cell."""
    order: Callable[[], Ints] | None = None
    """Gives each cell's number in the order, from 1. A heap is sorted only when this is called."""


@dataclass(eq=False)
class Entries:
    """Each array has one number for each entry. `rows` chooses the entries to draw.

    These may be all the entries that a container ever has. Then each is read only once, and a
    drawing of the container at any moment only has to pick its rows.
    """

    values: ValueLog
    event: int
    """The moment at which any containers inside the items are read."""
    items: Ints
    x: Ints
    y: Ints
    has_cell: Ints
    is_inside: Ints
    """Whether the entry has a cell, and that is in the world."""
    steps: tuple[Ints, Ints] | None = None
    """If the items are cells: the dx and the dy from each entry's own cell to its item."""

    def __post_init__(self) -> None:
        self._are_all_inside = np.count_nonzero(self.is_inside) == len(self.x)
        self._followed: dict[tuple[Step, ...], Ints] = {}

    def cells(self, shape: Shape, rows: Ints) -> tuple[Drawing, Ints]:
        """A drawing of the cells that are in the world, and the rows of those."""
        outside = 0
        if not self._are_all_inside:
            with_cell = int(np.count_nonzero(self.has_cell[rows]))
            rows = rows[self.is_inside[rows]]
            outside = with_cell - len(rows)
        return Drawing(shape, self.x[rows], self.y[rows], outside), rows

    def with_values(self, rows: Ints) -> Drawing:
        """The drawing of a dictionary or a table, which has the items in its cells."""
        drawing, rows = self.cells("arrows", rows)
        if self.steps:
            drawing.steps = self.steps[0][rows], self.steps[1][rows]
            return drawing
        found = self._kinds_among(rows)
        if kinds.DIRECTION in found:
            drawing.steps = self._directions[0][rows], self._directions[1][rows]
        elif kinds.BOOLEAN in found and kinds.NUMBER not in found:
            is_true = self._numbers[rows] == 1
            return Drawing("set", drawing.x[is_true], drawing.y[is_true], drawing.outside)
        elif kinds.TUPLE in found or kinds.CONTAINER in found:
            drawing.shape = "keys"
        else:
            drawing.shape, drawing.labels = "values", self._labels[rows]
            drawing.shades = _shades(self._numbers[rows])
        return drawing

    def sequence(self, rows: Ints) -> Drawing:
        drawing = self.cells("sequence", rows)[0]
        drawing.order = lambda: np.flatnonzero(self.is_inside[rows]) + 1
        return drawing

    def heap(self, rows: Ints, steps_to_cell: tuple[Step, ...]) -> Drawing | None:
        """Returns None if these entries are not a heap."""
        steps: list[tuple[Step, ...]] = [()]
        if len(rows):
            steps = self._sorting_steps(int(self.items[rows[0]]))
        if not steps or steps[0] == steps_to_cell:  # The items are only cells, with no priority.
            return None
        first_keys = self._follow(steps[0])
        priorities = self.values.table.numbers(first_keys[rows])
        parents = priorities.repeat(2)[: max(0, len(rows) - 1)]
        if np.isnan(priorities[:1]).any() or not (parents <= priorities[1:]).all():
            return None
        drawing, kept = self.cells("heap", rows)
        drawing.labels = first_keys[kept]
        drawing.order = cache(lambda: self._ranks(steps, rows)[self.is_inside[rows]])
        return drawing

    def _sorting_steps(self, sample: int) -> list[tuple[Step, ...]]:
        """The steps to each value that a heap of such items is sorted by."""
        fields = fields_of(self.values, sample)
        if self.values.value(sample).kind != "object":
            return [(field.step,) for field in fields]
        # The author's `__lt__` cannot be run, so an object is sorted by its likely priority.
        steps = {field.name: field.step for field in fields}
        name = next((name for name in _PRIORITY_NAMES if name in steps), None)
        return [(steps[name],)] if name else []

    def _ranks(self, steps: list[tuple[Step, ...]], rows: Ints) -> Ints:
        table = self.values.table
        columns: list[Floats | Ints] = []
        for each in steps:
            ids = self._follow(each)[rows]
            if (table.kinds(ids) == kinds.CELL).all():
                # One number that sorts as the pair (x, y) does.
                x, y = (table.part(ids, axis).astype(np.int64) for axis in (0, 1))
                columns.append((x << 32) + y)
            else:
                columns.append(table.numbers(ids))
        ranks = np.empty(len(rows), np.int32)
        ranks[np.lexsort(columns[::-1])] = np.arange(1, len(ranks) + 1)
        return ranks

    def _follow(self, steps: tuple[Step, ...]) -> Ints:
        if steps not in self._followed:
            self._followed[steps] = follow(self.values, self.items, steps, self.event)
        return self._followed[steps]

    def _kinds_among(self, rows: Ints) -> list[int]:
        bits = int(np.bitwise_or.reduce(self._bits_of_kinds[rows]))
        return [kind for kind in range(bits.bit_length()) if bits & 1 << kind]

    @cached_property
    def _kinds(self) -> Ints:
        return self.values.table.kinds(self.items)

    @cached_property
    def _bits_of_kinds(self) -> Ints:
        return 1 << self._kinds

    @cached_property
    def _numbers(self) -> Floats:
        return self.values.table.numbers(self.items)

    @cached_property
    def _labels(self) -> Ints:
        labels: Ints = self.items * ((self._kinds != kinds.NONE) & ~np.isinf(self._numbers))
        return labels

    @cached_property
    def _directions(self) -> tuple[Ints, Ints]:
        table, is_direction = self.values.table, self._kinds == kinds.DIRECTION
        return table.part(self.items, 0) * is_direction, table.part(self.items, 1) * is_direction


def _shades(numbers: Floats) -> Ints:
    is_finite = np.isfinite(numbers)
    shades = np.zeros(len(numbers), np.int32)
    if len(finite := numbers[is_finite] * 0.5):  # Halves cannot overflow when they are subtracted.
        finite -= finite.min()
        shades[is_finite] = 1 + np.rint(finite / (finite.max() or 1) * (SHADES - 1))
    return shades
