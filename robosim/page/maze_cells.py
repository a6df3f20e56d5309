"""Follow how the cells of a run look, reading only those that a step may have changed."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from robosim.page.looks import tile_data
from robosim.replay import layers
from robosim.replay.cells import Area, CellView
from robosim.replay.index import DecodedChunk
from robosim.replay.layers import Ints
from robosim.replay.overlay_cells import underneath
from robosim.replay.run_replay import RunReplay
from robosim.replay.run_state import RunState
from robosim.replay.views import Views

_SHAPE, _TINT, _LABEL, _END = range(4)
_ENDS = "", "start", "goal"
_ONLY_TINTS = layers.SEARCH, layers.PAINT, layers.VISITS
"""A write to one of these layers changes nothing but the tint of its own cell."""
_SQUARE_WIDTH = 32
"""Changed cells that are far apart are read in squares that are at most this wide."""


class _Writes(NamedTuple):
    """Some writes of one chunk, in order."""

    events: list[int]
    cells: list[int]


class CellLooks:
    def __init__(self, run_replay: RunReplay, views: Views) -> None:
        self._state, self._views = run_replay.state, views
        self._world = world = run_replay.index.world
        self.tiles: list[dict[str, Any]] = []
        self.looks: list[tuple[int, str]] = []
        """Each is the number of a tile, and a label."""
        self._tile_numbers: dict[tuple[int, ...], int] = {}
        self._look_numbers: dict[tuple[int, ...], int] = {}
        self._place = 0, 0
        self._writes: tuple[int, list[_Writes]] | None = None
        self._shows_ends = run_replay.recording.shows_ends
        whole = Area(0, 0, world.width, world.height)
        before_run = CellView(RunState(run_replay.index), views, whole)
        self._ends = self._ends_in(before_run)
        self._contents = self._read(before_run)
        self.first = self._first_looks(before_run)
        """The number of each cell's look before the run begins."""

    def changes(self) -> dict[int, int]:
        """The new look of each cell that has changed since the last call, at an earlier moment."""
        changed: dict[int, int] = {}
        if self._state.place != self._place:
            tinted, others = self._touched_cells()
            for area in self._areas(tinted | others):
                changed.update(self._changes_in(area) if others else self._tint_changes_in(area))
        return changed

    def underneath(self, cells: Ints) -> Ints:
        """What is in some cells now, as far as that affects how variables are drawn in them."""
        shapes, _, labels, _ = self._contents.reshape(4, -1)[:, cells]
        return underneath(shapes, labels, self._world.array().ravel()[cells])

    def _first_looks(self, view: CellView) -> list[int]:
        contents = self._contents.reshape(4, -1)
        # There are no tints and no labels yet.
        keys = contents[_SHAPE].astype(np.int64) * len(_ENDS) + contents[_END]
        _, examples, key_of_cell = np.unique(keys, return_index=True, return_inverse=True)
        numbers = [self._look_number(view, *each) for each in contents[:, examples].T.tolist()]
        first: list[int] = np.array(numbers)[key_of_cell].tolist()
        return first

    def _touched_cells(self) -> tuple[set[int], set[int]]:
        """The cells that have been written to: in the layers of `_ONLY_TINTS`, and in others."""
        (first, start), (last, stop) = self._place, self._state.place
        self._place = last, stop
        touched: tuple[set[int], set[int]] = set(), set()
        for number in range(first, last + 1):
            for found, (events, cells) in zip(touched, self._writes_of(number), strict=True):
                low = bisect_left(events, start) if number == first else 0
                high = bisect_left(events, stop) if number == last else len(events)
                found.update(cells[low:high])
        return touched

    def _writes_of(self, number: int) -> list[_Writes]:
        """The writes of a chunk that can be seen: to the layers of `_ONLY_TINTS`, and to others."""
        if self._writes is None or self._writes[0] != number:
            index = self._state.index
            decoded = index.decode(index.chunks[number])
            shown = [each for each in layers.LAYERS if self._views.fog or each is not layers.SENSED]
            others = [each for each in shown if each not in _ONLY_TINTS]
            self._writes = number, [_merged(decoded, _ONLY_TINTS), _merged(decoded, others)]
        return self._writes[1]

    def _areas(self, touched: set[int]) -> Iterator[Area]:
        """Areas that together hold all these cells."""
        squares: dict[tuple[int, int], list[tuple[int, int]]] = {}
        for cell in touched:
            y, x = divmod(cell, self._world.width)
            squares.setdefault((x // _SQUARE_WIDTH, y // _SQUARE_WIDTH), []).append((x, y))
        for cells in squares.values():
            xs, ys = zip(*cells, strict=True)
            yield Area(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)

    def _changes_in(self, touched: Area) -> Iterator[tuple[int, int]]:
        # A write can change the neighbours of its cell, and their looks depend on their neighbours.
        inner, outer = self._grown(touched, 1), self._grown(touched, 2)
        view = CellView(self._state, self._views, outer)
        top, left = inner.y - outer.y, inner.x - outer.x
        new = self._read(view)[:, top : top + inner.h, left : left + inner.w]
        return self._store_changes(view, inner, new)

    def _tint_changes_in(self, area: Area) -> Iterator[tuple[int, int]]:
        view = CellView(self._state, self._views, area)
        new = self._stored(area).copy()
        if (tints := view.tints()) is not None:
            new[_TINT] = tints
        return self._store_changes(view, area, new)

    def _stored(self, area: Area) -> Ints:
        return self._contents[:, area.y : area.y + area.h, area.x : area.x + area.w]

    def _store_changes(self, view: CellView, area: Area, new: Ints) -> Iterator[tuple[int, int]]:
        """Yields each cell whose contents are different now, with its new look."""
        old = self._stored(area)
        rows, columns = (new != old).any(axis=0).nonzero()
        old[:] = new
        contents = new[:, rows, columns].T.tolist()
        for row, column, content in zip(rows.tolist(), columns.tolist(), contents, strict=True):
            cell = (area.y + row) * self._world.width + area.x + column
            yield cell, self._look_number(view, *content)

    def _grown(self, area: Area, margin: int) -> Area:
        x, y = max(0, area.x - margin), max(0, area.y - margin)
        right = min(self._world.width, area.x + area.w + margin)
        bottom = min(self._world.height, area.y + area.h + margin)
        return Area(x, y, right - x, bottom - y)

    def _read(self, view: CellView) -> Ints:
        """Four tables: each cell's shape, its tint, its label, and its position in `_ENDS`."""
        x, y, w, h = view.area
        contents = np.zeros((4, h, w), np.int32)
        contents[_SHAPE] = view.shapes()
        if (tints := view.tints()) is not None:
            contents[_TINT] = tints
        if (labels := view.labels()) is not None:
            contents[_LABEL] = labels
        if view.state.index.path.all_goals:  # A goal disappears when it has been visited.
            contents[_END] = self._ends_in(view)
        else:
            contents[_END] = self._ends[y : y + h, x : x + w]
        return contents

    def _ends_in(self, view: CellView) -> Ints:
        area, start = view.area, self._world.start
        ends = np.zeros((area.h, area.w), np.int32)
        if self._shows_ends:
            if area.holds(start):
                ends[start.y - area.y, start.x - area.x] = _ENDS.index("start")
            x, y = view.goals().T
            ends[y - area.y, x - area.x] = _ENDS.index("goal")
        return ends

    def _look_number(self, view: CellView, shape: int, tint: int, label: int, end: int) -> int:
        key, tile_key = (shape, tint, label, end), (shape, tint, end)
        if key not in self._look_numbers:
            if tile_key not in self._tile_numbers:
                self._tile_numbers[tile_key] = len(self.tiles)
                self.tiles.append(tile_data(view, shape, tint, _ENDS[end]))
            self._look_numbers[key] = len(self.looks)
            self.looks.append((self._tile_numbers[tile_key], view.text(label) if label else ""))
        return self._look_numbers[key]


def _merged(chunk: DecodedChunk, some_layers: Iterable[layers.Layer]) -> _Writes:
    writes = [part for layer in some_layers for part in chunk.writes(layer)]
    events = np.concatenate([part.event for part in writes])
    cells = np.concatenate([part.cell for part in writes])
    order = events.argsort()
    return _Writes(events[order].tolist(), cells[order].tolist())
