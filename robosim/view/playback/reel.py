"""A trace cut into stretches, each with keyframes, so that any moment can be reached at once.

A keyframe holds only the cells that its stretch touches. Memory and the cost of a seek therefore
follow the length of the run, whatever the size of the world.
"""

import math
import re
from dataclasses import dataclass

import numpy as np

from robosim.core.trace import Cursor, Events, Op, Trace
from robosim.core.world import World
from robosim.view.playback import pace
from robosim.view.playback.layers import (
    INK,
    LAYERS,
    TRAIL,
    Ints,
    Keyframe,
    Layer,
    Writes,
    advance,
    of_kind,
)
from robosim.view.playback.path import PathFollower

STRETCH = 1 << 15
"""The most events in a stretch."""
_A_MOVE = re.compile(b"[%c-%c]" % (Op.MOVE, Op.MOVE + 3))


@dataclass(eq=False)
class Stretch:
    cursor: Cursor
    length: int
    clock: float
    most_beats: float
    """For a stretch without moves: how long it may take."""
    moves: int
    heading: int
    visited: int
    """These three as the stretch begins."""
    discoveries: Ints
    """The events that enter a cell for the first time."""
    path_lengths: Ints
    path: Writes
    keyframes: dict[Layer, Keyframe]


class Opened:
    """A stretch decoded, which takes too much memory to keep for all of them."""

    def __init__(self, stretch: Stretch, events: Events) -> None:
        self.events = events
        self.moves = of_kind(events, Op.MOVE)
        self.turns = self.moves
        if len(self.moves):
            self.ends = pace.moving(events, stretch.clock)
        else:
            self.ends = pace.thinking(events, stretch.clock, stretch.most_beats)
        self._path = stretch.path
        self._writes: dict[Layer, list[Writes]] = {}

    def writes(self, layer: Layer) -> list[Writes]:
        if layer not in self._writes:
            self._writes[layer] = layer.writes(self.events, self._path)
        return self._writes[layer]


class Reel:
    """Call `grow` until it returns False; and again when the trace has grown."""

    def __init__(self, world: World, trace: Trace) -> None:
        self.world = world
        self.trace = trace
        self.stretches: list[Stretch] = []
        self.clocks: list[float] = []
        """When each stretch begins."""
        self.end = 0.0
        self.planning = 0
        """Whole beats before the first move."""
        self.moves = 0
        self.used: set[Layer] = set()
        self.cursor = trace.beginning(world)
        self._heading = 0
        self._visited = 1
        self._follower = PathFollower(world)
        self._latest = {layer: np.zeros(len(world.cells), layer.dtype) for layer in LAYERS}
        self._opened: dict[Stretch, Opened] = {}

    def open(self, stretch: Stretch) -> Opened:
        opened = self._opened.pop(stretch, None) or Opened(stretch, self.read(stretch))
        self._opened[stretch] = opened
        if len(self._opened) > 4:
            del self._opened[next(iter(self._opened))]
        return opened

    def read(self, stretch: Stretch) -> Events:
        return self.trace.read(self.world, stretch.cursor, stretch.length)

    def grow(self, complete: bool) -> bool:
        """Take in one more stretch, if one is ready. `complete`: the trace will not grow again."""
        ops = self.trace.ops[self.cursor.event : self.cursor.event + STRETCH]
        first = _A_MOVE.search(ops)
        if not self.moves and ops and not (first and first.start() == 0):
            self._add(first.start() if first else len(ops), math.inf)
            self.planning = math.ceil(self.end)
        elif first:
            self.end = max(self.end, self.planning)
            self._add(max(ops.rfind(Op.MOVE + way) for way in range(4)) + 1, 0)
        elif ops and complete and self.cursor.event + len(ops) == len(self.trace):
            self._add(len(ops), 6 + self.moves / 5)
        elif len(ops) == STRETCH:
            self._add(STRETCH, pace.INSTANT)
        else:
            return False
        return True

    def _add(self, length: int, most_beats: float) -> None:
        events = self.trace.read(self.world, self.cursor, length)
        stretch = Stretch(
            self.cursor,
            length,
            self.end,
            most_beats,
            self.moves,
            self._heading,
            self._visited,
            self._discoveries(events),
            *self._follower.follow(events),
            keyframes={},
        )
        opened = Opened(stretch, events)
        for layer, array in self._latest.items():
            writes = opened.writes(layer)
            if any(len(part.event) for part in writes):
                stretch.keyframes[layer] = advance(array, writes, length)
                self.used.add(layer)
        self.stretches.append(stretch)
        self.clocks.append(self.end)
        self.cursor, self.end = events.end, float(opened.ends[-1])
        self.moves += len(opened.moves)
        self._visited += len(stretch.discoveries)
        if len(opened.turns):
            self._heading = int(events.op[opened.turns[-1]] & 3)

    def _discoveries(self, events: Events) -> Ints:
        moves = of_kind(events, Op.MOVE)
        cells = events.robot[moves]
        unseen = self._latest[INK][cells] & TRAIL == 0
        unseen &= cells != self.world.index(self.world.start)
        firsts = np.unique(cells[unseen], return_index=True)[1]
        return np.sort(moves[unseen][firsts]).astype(np.int32)
