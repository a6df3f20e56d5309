"""Turn a value into something to draw on the maze."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import Literal

import numpy as np

from robosim.core.recording.events import Kind
from robosim.core.recording.recording import Coordinates
from robosim.core.recording.value_text import Value
from robosim.replay import value_table as kinds
from robosim.replay.index import ReplayIndex
from robosim.replay.layers import Ints
from robosim.replay.places import (
    FARTHEST_COORDINATE,
    Place,
    Step,
    fields_of,
    find_place,
    follow,
    read_cells,
)
from robosim.replay.scopes import Variable
from robosim.replay.value_table import Floats

Shape = Literal["cell", "direction", "set", "keys", "sequence", "heap", "values", "arrows"]

MEANINGS: dict[Shape, str] = {
    "cell": "an outline around its cell",
    "direction": "an arrow from where the robot was when it got this value",
    "set": "a tint on its cells",
    "keys": "a tint on the cells that have an entry",
    "sequence": "its cells, numbered in their order",
    "heap": "its cells, numbered as they will be popped, with each priority at the lower right",
    "values": "each cell's value, with stronger shading for a higher number",
    "arrows": "an arrow from each cell to its value",
}
SHADES = 12
_DISTINCT_SHADES = (0, 12, 4, 8, 2, 10, 6)
_SAMPLES = 12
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


class Drawings:
    """Makes the drawings of one run, and keeps the latest."""

    def __init__(self, index: ReplayIndex, uses_heaps: bool, coordinates: Coordinates) -> None:
        self._coordinates = coordinates
        self._index, self._values, self._table = index, index.values, index.values.table
        self._uses_heaps = uses_heaps
        self._cached_at_event = lru_cache(maxsize=64)(self._of_value)
        self._last_table: tuple[Drawing | None, Drawing | None] = None, None
        self._shade_of_value: dict[int, int] = {}
        self._cached_places = lru_cache(maxsize=1024)(self._find_places)

    def of(self, variable: Variable, event: int) -> Drawing | None:
        """Returns None for a value that has nothing to do with cells."""
        slot, values = variable.slot, self._values
        if variable.y_slot:
            x, y = slot.value, variable.y_slot.value
            is_swapped = self._is_swapped(slot.label)
            return self._cached_at_event(y, 0, x) if is_swapped else self._cached_at_event(x, 0, y)
        value = values.value(slot.value)
        if value.kind == "enum":
            # A direction starts where the robot was when the variable was given it.
            rows = values.history(slot.owner)[: values.version(slot.owner, event)]
            events = rows[rows[:, 1] == slot.key, 0]
            event = int(events[-1]) if len(events) else event - 1
        elif slot.value not in self._table.owners_inside:
            event = 0
        elif value.owner and self._is_flat(slot.value):
            version = values.version(value.owner, event)
            event = int(values.history(value.owner)[version - 1, 0]) + 1 if version else 0
        return self._cached_at_event(slot.value, event, 0)

    def of_table(self, variable: Variable, event: int) -> Drawing | None:
        """The table that a program searches. Each value has a shade of its own."""
        drawing = self.of(variable, event)
        if drawing is None or drawing.labels is None or drawing.shape != "values":
            return drawing
        if not self._shade_of_value and (first := self._at_first_step(variable)):
            # Shades are first given out for the table at the start. Its commonest value is floor.
            self._with_distinct_shades(first, np.asarray(first.labels))
        if self._last_table[0] is not drawing:
            self._last_table = drawing, self._with_distinct_shades(drawing, drawing.labels)
        return self._last_table[1]

    def _at_first_step(self, variable: Variable) -> Drawing | None:
        trace = self._index.trace
        drawing = self.of(variable, trace.kinds(0, len(trace)).find(Kind.JUMP) + 1)
        return drawing if drawing and drawing.labels is not None else None

    def _with_distinct_shades(self, drawing: Drawing, labels: Ints) -> Drawing:
        is_open = ~self._index.world.blocks()[drawing.y, drawing.x]
        x, y, labels = drawing.x[is_open], drawing.y[is_open], labels[is_open]
        values, which, counts = np.unique(labels, return_inverse=True, return_counts=True)
        if len(values) > len(_DISTINCT_SHADES) and drawing.shades is not None:
            return Drawing("values", x, y, shades=drawing.shades[is_open], labels=labels)
        # A value keeps its shade for the whole run.
        for value in values[np.argsort(-counts, kind="stable")].tolist():
            number = len(self._shade_of_value)
            self._shade_of_value.setdefault(value, _DISTINCT_SHADES[number % len(_DISTINCT_SHADES)])
        shades = np.array([self._shade_of_value[value] for value in values.tolist()], np.int32)
        return Drawing("values", x, y, shades=shades[which], labels=labels)

    def label_text(self, label: int) -> str:
        """A label is the number of a value's text, or minus the code of one character."""
        if label < 0:
            return chr(-label)
        value = self._values.value(label)
        if isinstance(value.plain, float):
            return f"{value.plain:.0f}" if abs(value.plain) >= 100 else f"{value.plain:.3g}"
        if value.kind == "enum":
            return value.text.partition(".")[2]
        return str(value.plain) if value.kind == "string" else value.text

    def _is_flat(self, value_id: int) -> bool:
        """Whether a container's drawing can change only when the container itself does."""
        value = self._values.value(value_id)
        return value.kind != "object" and not self._places(value_id)[2]

    def _places(self, value_id: int) -> tuple[Place | None, Place | None, bool]:
        length = len(self._values.history(self._values.value(value_id).owner))
        # A short history is examined again at each change, and a long one when it has doubled.
        return self._cached_places(value_id, length if length < 64 else 64 + length.bit_length())

    def _find_places(self, value_id: int, _length: int) -> tuple[Place | None, Place | None, bool]:
        """Where the cell is in the keys and in the values, and whether they hold containers.

        Items from the whole run are examined, so an empty container keeps its shape.
        """
        value = self._values.value(value_id)
        rows = self._values.history(value.owner)
        rows = rows[rows[:, 2] != 0]
        rows = rows[:: len(rows) // _SAMPLES + 1]
        keys = rows[:, 1].tolist() if value.kind in ("set", "dict") else []
        items = list(value.items) or rows[:, 2].tolist()
        in_heap = self._may_be_heap(value)
        found = []
        for samples in (keys, items):
            places = [find_place(self._values, sample, in_heap) for sample in samples]
            found.append(max(filter(None, places), key=places.count, default=None))
        is_nested = not self._table.owners_inside.keys().isdisjoint(keys + items)
        return found[0], found[1], is_nested

    def _may_be_heap(self, value: Value) -> bool:
        return value.text == "PriorityQueue" or (value.text == "list" and self._uses_heaps)

    def _of_value(self, value_id: int, event: int, y_id: int) -> Drawing | None:
        value, ids = self._values.value(value_id), np.array([value_id])
        if y_id:
            numbers = self._table.numbers(np.array([value_id, y_id]))
            x, y = np.clip(numbers, -1, FARTHEST_COORDINATE).astype(int)
            return self._inside("cell", np.array([x]), np.array([y]))[0]
        if self._table.kinds(ids)[0] == kinds.DIRECTION:
            y, x = divmod(self._robot_at(event), self._index.world.width)
            steps = self._table.part(ids, 0), self._table.part(ids, 1)
            return Drawing("direction", np.array([x]), np.array([y]), steps=steps)
        if not (value.owner or value.kind in ("cell", "tuple")):
            return None
        if (table := self._as_table(value, event)) is not None:
            y, x = np.divmod(np.arange(table.size, dtype=np.int32), table.shape[1])
            labels, is_open = table.ravel(), ~self._index.world.blocks().ravel()
            on_walls = labels[~is_open]
            if len(on_walls) > 1 and (on_walls == on_walls[0]).all():  # It only means "wall".
                x, y, labels = x[is_open], y[is_open], labels[is_open]
            samples = labels[self._table.kinds(labels) == kinds.CELL]
            return self._with_values(
                Drawing("values", x, y), labels, Place(()) if len(samples) else None, event
            )
        if value.kind != "object" and (drawing := self._of_container(value_id, event)):
            return drawing
        place = find_place(self._values, value_id)
        if place is None or place.is_guess:
            return None
        return self._inside("cell", *self._read_cells(ids, place, event))[0]

    def _of_container(self, value_id: int, event: int) -> Drawing | None:
        value, values = self._values.value(value_id), self._values
        key_place, place, _ = self._places(value_id)
        if value.kind in ("set", "dict"):
            if key_place is None:
                return None
            keys, items = values.keys_and_values(value.owner, event, sort_keys=False)
            drawing, kept = self._inside("set", *self._read_cells(keys, key_place, event))
            if value.kind == "set":
                return drawing
            return self._with_values(drawing, items[kept], place, event)
        items = self._items(value, event)
        if place is None or value.kind == "array":
            return None
        x, y, has_cell = self._read_cells(items, place, event)
        if value.kind == "tuple" and not has_cell.all():
            return None
        drawing, kept = self._inside("sequence", x, y, has_cell)
        drawing.order = partial(np.add, kept, 1)
        if self._may_be_heap(value) and (heap_keys := self._heap_keys(items, place, event)):
            drawing.shape, drawing.labels = "heap", heap_keys[0][kept]
            drawing.order = cache(lambda: self._ranks(heap_keys)[kept])
        return drawing

    def _is_swapped(self, x_name: str) -> bool:
        """Whether a number with this name is the row. The first of a pair has no name."""
        if not x_name:
            return self._coordinates.pairs_begin_with_row
        return self._coordinates.x_is_row and "x" in x_name

    def _read_cells(self, ids: Ints, place: Place, event: int) -> tuple[Ints, Ints, Ints]:
        x, y, has_cell = read_cells(self._values, ids, place, event)
        return (y, x, has_cell) if self._is_swapped(place.x_name) else (x, y, has_cell)

    def _items(self, value: Value, event: int) -> Ints:
        if value.kind == "string":
            return -np.array([ord(letter) for letter in str(value.plain)], np.int32)
        if value.kind == "tuple":
            return np.array(value.items, np.int32)
        return self._values.keys_and_values(value.owner, event, sort_keys=True)[1]

    def _inside(
        self, shape: Shape, x: Ints, y: Ints, has_cell: Ints | bool = True
    ) -> tuple[Drawing, Ints]:
        """A drawing of the cells that are in the world, and the positions of those cells."""
        world = self._index.world
        if self._coordinates.doubled:
            x, y, has_cell = x // 2, y // 2, has_cell & (x % 2 == 1) & (y % 2 == 1)
        inside = (x >= 0) & (y >= 0) & (x < world.width) & (y < world.height)
        kept = np.flatnonzero(inside & has_cell)
        return Drawing(shape, x[kept], y[kept], int(np.count_nonzero(~inside & has_cell))), kept

    def _as_table(self, value: Value, event: int) -> Ints | None:
        """The labels of a table of the world's size, indexed [y, x]."""
        if value.kind not in ("list", "tuple", "array"):
            return None
        size = self._index.world.height, self._index.world.width
        if self._coordinates.doubled:
            size = 2 * size[0] + 1, 2 * size[1] + 1
        items = self._items(value, event)
        if value.kind == "array":
            if value.shape not in (size, size[::-1]) or len(items) != size[0] * size[1]:
                return None
            table = items.reshape(value.shape)
        else:
            if len(items) not in size:
                return None
            rows, length = [], len(self._items(self._values.value(int(items[0])), event))
            if sorted((len(items), length)) not in (sorted(size), [max(size)] * 2):
                return None
            for row in map(self._values.value, items.tolist()):
                is_row = row.kind in ("list", "string", "array") or len(row.items) > kinds.PARTS
                if not is_row or len(labels := self._items(row, event)) != length:
                    return None
                rows.append(labels)
            table = np.stack(rows)
        # A function that assumes a square maze is given one, with walls added below or beside it.
        is_square = table.shape[0] == table.shape[1]
        table = table[: size[0], : size[1]] if is_square or table.shape == size else table.T
        return table[1::2, 1::2] if self._coordinates.doubled else table

    def _with_values(
        self, drawing: Drawing, items: Ints, place: Place | None, event: int
    ) -> Drawing:
        """Complete the drawing of a dictionary or a table, which has these values in its cells."""
        table = self._table
        kind = table.kinds(items)
        if place and not place.is_guess:
            x, y, has_cell = self._read_cells(items, place, event)
            if self._coordinates.doubled:  # The arrow points at the gap between two cells.
                x, y = x - drawing.x - 1, y - drawing.y - 1
            drawing.shape = "arrows"
            drawing.steps = (x - drawing.x) * has_cell, (y - drawing.y) * has_cell
        elif (is_way := kind == kinds.DIRECTION).any():
            drawing.shape = "arrows"
            drawing.steps = table.part(items, 0) * is_way, table.part(items, 1) * is_way
        elif (kind == kinds.BOOLEAN).any() and not (kind == kinds.NUMBER).any():
            is_true = table.numbers(items) == 1
            return Drawing("set", drawing.x[is_true], drawing.y[is_true], drawing.outside)
        elif (kind >= kinds.TUPLE).any():
            drawing.shape = "keys"
        else:
            numbers = table.numbers(items)
            drawing.shape, drawing.shades = "values", _shades(numbers)
            drawing.labels = items * ((kind != kinds.NONE) & ~np.isinf(numbers))
        return drawing

    def _heap_keys(self, items: Ints, place: Place, event: int) -> list[Ints]:
        """The values that a heap is sorted by. It is empty if these items are not a heap."""
        if not len(items):
            return [items] if place.steps else []
        steps = self._sorting_steps(int(items[0]))
        if not steps or steps[0] == place.steps:  # The items are only cells, with no priority.
            return []
        keys = [follow(self._values, items, step, event) for step in steps]
        priorities = self._table.numbers(keys[0])
        parents = priorities[(np.arange(1, len(priorities)) - 1) // 2]
        is_heap = not np.isnan(priorities).any() and (parents <= priorities[1:]).all()
        return keys if is_heap else []

    def _sorting_steps(self, sample: int) -> list[tuple[Step, ...]]:
        fields = fields_of(self._values, sample)
        if self._values.value(sample).kind != "object":
            return [(field.step,) for field in fields]
        # The author's `__lt__` cannot be run, so an object is sorted by its likely priority.
        steps = {field.name: field.step for field in fields}
        name = next((name for name in _PRIORITY_NAMES if name in steps), None)
        return [(steps[name],)] if name else []

    def _ranks(self, keys: list[Ints]) -> Ints:
        columns: list[Floats | Ints] = []
        for ids in keys:
            if (self._table.kinds(ids) == kinds.CELL).all():
                # One number that sorts as the pair (x, y) does.
                x, y = (self._table.part(ids, axis).astype(np.int64) for axis in (0, 1))
                columns.append((x << 32) + y)
            else:
                columns.append(self._table.numbers(ids))
        ranks = np.empty(len(keys[0]), np.int32)
        ranks[np.lexsort(columns[::-1])] = np.arange(1, len(ranks) + 1)
        return ranks

    def _robot_at(self, event: int) -> int:
        chunks = self._index.chunks
        chunk = chunks[bisect_right(chunks, event, key=lambda each: each.cursor.event) - 1]
        return int(self._index.decode(chunk).events.robot[event - chunk.cursor.event])


def _shades(numbers: Floats) -> Ints:
    is_finite = np.isfinite(numbers)
    shades = np.zeros(len(numbers), np.int32)
    if len(finite := numbers[is_finite] / 2):  # Halves cannot overflow when they are subtracted.
        share = (finite - finite.min()) / (np.ptp(finite) or 1)
        shades[is_finite] = 1 + np.rint(share * (SHADES - 1))
    return shades
