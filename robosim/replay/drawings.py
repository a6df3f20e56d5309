"""Turn a value into something to draw on the maze."""

from __future__ import annotations

from bisect import bisect_right
from functools import lru_cache

import numpy as np

from robosim.core.recording.events import Kind
from robosim.core.recording.recording import Coordinates
from robosim.core.recording.value_text import Value
from robosim.replay import value_table as kinds
from robosim.replay.entries import Drawing, Entries, Shape
from robosim.replay.history import HistoryIndex
from robosim.replay.index import ReplayIndex
from robosim.replay.layers import Ints
from robosim.replay.places import FARTHEST_COORDINATE, Place, find_place, read_cells
from robosim.replay.scopes import Variable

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
_DISTINCT_SHADES = (0, 12, 4, 8, 2, 10, 6)
_SAMPLES = 12
_LONGEST_HISTORY = 200_000
"""A longer history is not read as a whole, because that would delay a frame."""
_ONE_ROW = np.zeros(1, np.intp)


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
        self._cached_history = lru_cache(maxsize=16)(self._read_history)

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
        else:
            event = values.unchanged_since(slot.value, event)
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

    def _places(self, value_id: int) -> tuple[Place | None, Place | None]:
        length = len(self._values.history(self._values.value(value_id).owner))
        # A short history is examined again at each change, and a long one when it has doubled.
        return self._cached_places(value_id, length if length < 64 else 64 + length.bit_length())

    def _find_places(self, value_id: int, _length: int) -> tuple[Place | None, Place | None]:
        """Where the cell is in the keys and in the values.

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
        return found[0], found[1]

    def _may_be_heap(self, value: Value) -> bool:
        return value.text == "PriorityQueue" or (value.text == "list" and self._uses_heaps)

    def _of_value(self, value_id: int, event: int, y_id: int) -> Drawing | None:
        value, ids = self._values.value(value_id), np.array([value_id])
        if y_id:
            numbers = self._table.numbers(np.array([[value_id], [y_id]]))
            x, y = np.clip(numbers - self._coordinates.origin, -1, FARTHEST_COORDINATE).astype(int)
            return self._entries(ids, x, y, np.ones(1, bool), event).cells("cell", _ONE_ROW)[0]
        if value.kind == "enum" and self._table.kinds(ids)[0] == kinds.DIRECTION:
            y, x = divmod(self._robot_at(event), self._index.world.width)
            steps = self._table.part(ids, 0), self._table.part(ids, 1)
            return Drawing("direction", np.array([x]), np.array([y]), steps=steps)
        if not (value.owner or value.kind in ("cell", "tuple")):
            return None
        if (table := self._as_table(value_id, event)) is not None:
            return self._of_table(table, event)
        is_container = value.kind not in ("object", "cell")
        if is_container and (drawing := self._of_container(value_id, event)):
            return drawing
        place = find_place(self._values, value_id)
        if place is None or place.is_guess:
            return None
        return self._read(ids, ids, place, None, event).cells("cell", _ONE_ROW)[0]

    def _of_table(self, table: Ints, event: int) -> Drawing:
        y, x = np.divmod(np.arange(table.size, dtype=np.int32), table.shape[1])
        labels, is_open = table.ravel(), ~self._index.world.blocks().ravel()
        on_walls = labels[~is_open]
        if len(on_walls) > 1 and (on_walls == on_walls[0]).all():  # It only means "wall".
            x, y, labels = x[is_open], y[is_open], labels[is_open]
        everywhere = np.ones(len(x), bool)
        entries = Entries(self._values, event, labels, x, y, everywhere, everywhere)
        if (self._table.kinds(labels) == kinds.CELL).any():
            entries.steps = self._steps_to_items(entries, Place(()))
        return entries.with_values(np.arange(len(x)))

    def _of_container(self, value_id: int, event: int) -> Drawing | None:
        value = self._values.value(value_id)
        key_place, place = self._places(value_id)
        if value.kind in ("set", "dict"):
            if key_place is None:
                return None
            entries, rows = self._entries_now(value, key_place, place, event)
            return (
                entries.with_values(rows) if value.kind == "dict" else entries.cells("set", rows)[0]
            )
        if place is None or value.kind == "array":
            return None
        entries, rows = self._entries_now(value, place, None, event)
        if value.kind == "tuple" and not entries.has_cell.all():
            return None
        heap = entries.heap(rows, place.steps) if self._may_be_heap(value) else None
        return heap or entries.sequence(rows)

    def _entries_now(
        self, value: Value, place: Place, item_place: Place | None, event: int
    ) -> tuple[Entries, Ints]:
        """Some entries of a container, and the rows of those that it has now, in their order."""
        values, has_keys = self._values, value.kind in ("set", "dict")
        version = values.version(value.owner, event)
        if version and not values.holds_containers(value.owner):
            history = values.history_index(value.owner, version)
            if history.length <= _LONGEST_HISTORY:
                entries = self._cached_history(history, has_keys, place, item_place)
                return entries, history.rows(version, sort_keys=not has_keys)
        if has_keys:
            keys, items = values.keys_and_values(value.owner, event, sort_keys=False)
        else:
            keys = items = self._items(value, event)
        return self._read(keys, items, place, item_place, event), np.arange(len(items))

    def _read_history(
        self, history: HistoryIndex, has_keys: bool, place: Place, item_place: Place | None
    ) -> Entries:
        """With no containers inside them, the entries are the same at every event."""
        with_cells = history.keys if has_keys else history.values
        return self._read(with_cells, history.values, place, item_place, 0)

    def _read(
        self, with_cells: Ints, items: Ints, place: Place, item_place: Place | None, event: int
    ) -> Entries:
        """`with_cells` are the values that say in which cells the items are."""
        entries = self._entries(items, *self._read_cells(with_cells, place, event), event)
        if item_place and not item_place.is_guess:
            entries.steps = self._steps_to_items(entries, item_place)
        return entries

    def _steps_to_items(self, entries: Entries, place: Place) -> tuple[Ints, Ints]:
        x, y, has_cell = self._read_cells(entries.items, place, entries.event)
        if self._coordinates.doubled:  # The arrow points at the gap between two cells.
            x, y = x - entries.x - 1, y - entries.y - 1
        return (x - entries.x) * has_cell, (y - entries.y) * has_cell

    def _is_swapped(self, x_name: str) -> bool:
        """Whether a number with this name is the row. The first of a pair has no name."""
        if not x_name:
            return self._coordinates.pairs_begin_with_row
        return self._coordinates.x_is_row and "x" in x_name

    def _read_cells(self, ids: Ints, place: Place, event: int) -> tuple[Ints, Ints, Ints]:
        x, y, has_cell = read_cells(self._values, ids, place, event)
        x, y = x - self._coordinates.origin, y - self._coordinates.origin
        return (y, x, has_cell) if self._is_swapped(place.x_name) else (x, y, has_cell)

    def _items(self, value: Value, event: int) -> Ints:
        if value.kind == "string":
            return -np.array([ord(letter) for letter in str(value.plain)], np.int32)
        if value.kind == "tuple":
            return np.array(value.items, np.int32)
        return self._values.keys_and_values(value.owner, event, sort_keys=True)[1]

    def _entries(self, items: Ints, x: Ints, y: Ints, has_cell: Ints, event: int) -> Entries:
        """Here the x and the y are in the program's coordinates."""
        world = self._index.world
        if self._coordinates.doubled:
            x, y, has_cell = x // 2, y // 2, has_cell & (x % 2 == 1) & (y % 2 == 1)
        is_inside = has_cell & (x >= 0) & (y >= 0) & (x < world.width) & (y < world.height)
        return Entries(self._values, event, items, x, y, has_cell, is_inside)

    def _as_table(self, value_id: int, event: int) -> Ints | None:
        """The labels of a table of the world's size, indexed [y, x]."""
        value = self._values.value(value_id)
        if value.kind not in ("list", "tuple", "array"):
            return None
        size = self._index.world.height, self._index.world.width
        if self._coordinates.doubled:
            size = 2 * size[0] + 1, 2 * size[1] + 1
        if value.kind != "array" and self._values.size(value_id, event) not in size:
            return None
        items = self._items(value, event)
        if value.kind == "array":
            if value.shape not in (size, size[::-1]) or len(items) != size[0] * size[1]:
                return None
            table = items.reshape(value.shape)
        else:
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

    def _robot_at(self, event: int) -> int:
        chunks = self._index.chunks
        chunk = chunks[bisect_right(chunks, event, key=lambda each: each.cursor.event) - 1]
        return int(self._index.decode(chunk).events.robot[event - chunk.cursor.event])
