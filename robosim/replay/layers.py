"""What a run leaves on the cells, as arrays, and the writes by which events change them."""

from bisect import bisect_left
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from robosim.core.recording.events import ALONE, Events, Kind
from robosim.core.world.grid import strides
from robosim.core.world.model import SOLID, World

Ints = NDArray[np.integer[Any]]

ALL_SIDES = 0x0F
"""The `Direction.bit` of all four sides."""
TRAIL = ALL_SIDES
"""In `FLAGS`: the sides, as `Direction.bit`, by which the robot has entered the cell."""
MARK_SHIFT = 4
MARK = 0x30
"""In `FLAGS`: the cell's `Mark.code`."""
ON_PATH = 0x40
"""In `FLAGS`. This is the highest bit, so that the maximum of several cells shows the path."""
ENTERED_BY = np.array([4, 8, 1, 2], np.uint8)
"""For the index of a move's direction, the side by which it enters a cell."""
KEPT_SHIFT = 4
"""In `PATH`: the sides of the path up to the last collected goal are shifted by this much."""
REACHED, EXPANDED = 1, 2
"""In `SEARCH`. An expanded cell has both bits. A cell that is only reached is in the frontier."""
CORNER_SIDES = (0, 3, 6, 12, 9)
"""For each value in `CORNER`, the two sides that the diagonal joins, as `Direction.bit`."""
ADD, WHOLE = 0, -1
"""Special masks of `Writes`: add to the cell's value, or replace all of it."""


class Writes(NamedTuple):
    """Changes to some bits of some cells, in the order of the events that make them."""

    mask: int
    """The bits that are replaced; or `WHOLE`, or `ADD`."""
    event: Ints
    cell: Ints
    value: Ints

    def apply(self, array: Ints, start: int, stop: int) -> None:
        """Make the writes of events `start` to `stop`. A later write replaces an earlier one."""
        events = self.event.data
        part = slice(bisect_left(events, start), bisect_left(events, stop))
        if part.start == part.stop:
            return
        cell, value = self.cell[part], self.value[part].astype(array.dtype, copy=False)
        if self.mask == ADD:
            np.add.at(array, cell, value)
        elif self.mask == WHOLE:
            array[cell] = value
        else:
            array[cell] = array[cell] & (0xFF ^ self.mask) | value


class Layer(NamedTuple):
    """One array of cell state."""

    dtype: type[np.integer[Any]]
    writes: Callable[[Events, Writes, World], list[Writes]]
    """Computes the layer's writes from a chunk's events, its changes to the path, and the world."""


class Keyframe(NamedTuple):
    """The cells of a layer that a chunk touches, as they were before it and after it."""

    cell: Ints
    before: Ints
    after: Ints


def advance(array: Ints, writes: list[Writes], length: int) -> Keyframe:
    """Apply all of a chunk's writes to an array."""
    touched = np.concatenate([part.cell for part in writes])
    touched.sort()
    cell = touched[np.diff(touched, prepend=-1) != 0]
    before = array[cell]
    for part in writes:
        part.apply(array, 0, length)
    return Keyframe(cell, before, array[cell])


def _sides(event: Ints, cell: Ints, side: Ints) -> list[Writes]:
    """Make separate writes for each side, so that setting one side does not clear another."""
    chosen = {bit: np.flatnonzero(side == bit) for bit in (1, 2, 4, 8)}
    return [Writes(bit, event[at], cell[at], side[at]) for bit, at in chosen.items()]


def _flags(events: Events, path: Writes, world: World) -> list[Writes]:
    moves, marks = events.where(Kind.MOVE), events.where(Kind.MARK)
    return [
        *_sides(moves, events.robot[moves], ENTERED_BY[events.variant[moves]]),
        Writes(MARK, marks, events.robot[marks], events.variant[marks] << MARK_SHIFT),
        Writes(ON_PATH, path.event, path.cell, (path.value != 0) * np.uint8(ON_PATH)),
    ]


def _visits(events: Events, path: Writes, world: World) -> list[Writes]:
    moves = events.where(Kind.MOVE)
    return [Writes(ADD, moves, events.robot[moves], np.ones(len(moves), np.int32))]


def _sensed(events: Events, path: Writes, world: World) -> list[Writes]:
    tests = events.where(Kind.BUMP, Kind.SENSE)
    return _sides(tests, events.robot[tests], 1 << events.variant[tests])


def _known_walls(events: Events, path: Writes, world: World) -> list[Writes]:
    at = events.where(Kind.WALL_SHOWN, Kind.WALL_HIDDEN)
    is_shown = events.are(Kind.WALL_SHOWN)
    parts = _sides(at, events.number[at], 1 << events.variant[at])
    return [part._replace(value=part.value * is_shown[part.event]) for part in parts]


def _search(events: Events, path: Writes, world: World) -> list[Writes]:
    """Each event reaches its own cell. An expansion that is not `ALONE` reaches its neighbours."""
    at, cells = events.where(Kind.EXPAND, Kind.REACH), world.array().ravel()
    at = at[cells[events.number[at]] != SOLID]
    cell = events.number[at]
    is_expansion = events.kind[at] == Kind.EXPAND
    exits = cells[cell] * (is_expansion & (events.variant[at] != ALONE))
    # The lowest bit stands for the cell itself, and the next four for its exits.
    exits_and_itself = exits[:, None] << 1 | 1
    row, way = np.nonzero(exits_and_itself >> np.arange(5, dtype=np.uint8) & 1)
    reached = cell[row] + np.array((0, *strides(world.width)), np.int32)[way]
    at_expansions, expanded = at[is_expansion], cell[is_expansion]
    return [
        Writes(REACHED, at[row], reached, np.full(len(row), REACHED, np.uint8)),
        Writes(EXPANDED, at_expansions, expanded, np.full(len(expanded), EXPANDED, np.uint8)),
    ]


def first_writes(array: Ints, writes: Writes) -> Ints:
    """The events, in order, that set the mask's bit in a cell where `array` does not have it."""
    is_new = array[writes.cell] & writes.mask == 0
    firsts = np.unique(writes.cell[is_new], return_index=True)[1]
    return np.sort(writes.event[is_new][firsts])


def _texts(kind: Kind) -> Layer:
    def writes(events: Events, path: Writes, world: World) -> list[Writes]:
        at = events.where(kind)
        return [Writes(WHOLE, at, events.number[at], events.value[at])]

    return Layer(np.int32, writes)


FLAGS = Layer(np.uint8, _flags)
PATH = Layer(np.uint8, lambda events, path, world: [path])
"""For each cell of the path, the side by which the path enters it."""
VISITS = Layer(np.int32, _visits)
SENSED = Layer(np.uint8, _sensed)
"""The sides that the robot has tested from each cell."""
KNOWN_WALLS = Layer(np.uint8, _known_walls)
"""The sides on which the strategy says that there is a wall."""
SEARCH = Layer(np.uint8, _search)
"""How far a search on the map has got with each cell."""
CORNER = Layer(np.uint8, lambda events, path, world: [])
"""The corner that the robot cut when it last crossed the cell. Its writes come from `Track`."""
PAINT = _texts(Kind.PAINT)
LABEL = _texts(Kind.LABEL)
LAYERS = (FLAGS, PATH, VISITS, SENSED, KNOWN_WALLS, SEARCH, CORNER, PAINT, LABEL)
