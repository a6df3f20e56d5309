"""A trace cut into stretches, each with keyframes, so that any moment can be reached at once.

A keyframe holds only the cells that its stretch touches. Memory and the cost of a seek therefore
follow the length of the run, whatever the size of the world.
"""

import math
import re
from bisect import bisect_right
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from robosim.core.trace import Cursor, Events, Op, Trace
from robosim.core.world import World
from robosim.view.playback import pace
from robosim.view.playback.calls import CallLog, PrintLog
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
_SAMPLES = 1000
_CODE_STOPS = (*range(Op.MOVE, Op.SENSE), Op.LINE, Op.RETURN)
_TURNING = np.isin(np.arange(256) >> 2, (Op.MOVE >> 2, Op.FACE >> 2))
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
        self.turns = np.flatnonzero(_TURNING[events.op])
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
        self.used_map = False
        self.used: set[Layer] = set()
        self.calls, self.prints = CallLog(trace.texts), PrintLog(trace.texts)
        self.profile: list[NDArray[np.float64]] = []
        """Samples from each stretch, in three rows: the clock, the path's length, the depth."""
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

    def next_stop(self, clock: float, direction: int) -> float:
        """The next or previous time at which something new is to be seen, however small."""
        number = max(0, bisect_right(self.clocks, clock) - 1)
        for stretch in self.stretches[number::direction]:
            opened = self.open(stretch)
            op, ends = opened.events.op, opened.ends
            followed = (op == Op.LINE).any()
            shown = np.isin(op, _CODE_STOPS) if followed else op >= Op.MOVE
            stops = ends[shown & ((ends - clock) * direction > pace.NEARLY)]
            if len(stops):
                return float(stops[0 if direction > 0 else -1])
        return self.end if direction > 0 else 0

    def grow(self, complete: bool, eager: bool = False) -> bool:
        """Take in one more stretch, if one is ready.

        `complete`: the trace will not grow again. `eager`: do not wait for the next move.
        """
        ops = self.trace.ops[self.cursor.event : self.cursor.event + STRETCH]
        first = _A_MOVE.search(ops)
        if not self.moves and ops and not (first and first.start() == 0):
            self._add(first.start() if first else len(ops), math.inf)
            self.planning = math.ceil(self.end)
        elif first:
            self.end = max(self.end, self.planning)
            self._add(max(ops.rfind(Op.MOVE + way) for way in range(4)) + 1, 0)
        elif ops and complete and self.cursor.event + len(ops) == len(self.trace):
            self._add(len(ops), 10 + self.moves / 5)
        elif len(ops) == STRETCH or (ops and eager):
            self._add(len(ops), pace.INSTANT)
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
        self.used_map |= Op.MAP in events.op.tobytes()
        self.prints.take_in(events, self.cursor.event)
        depths = self.calls.take_in(events, self.cursor.event)
        at = opened.moves if len(opened.moves) else np.arange(length)
        at = at[np.linspace(0, len(at) - 1, min(len(at), _SAMPLES)).astype(int)]
        lengths = stretch.path_lengths[opened.moves.searchsorted(at, "right")]
        self.profile.append(np.stack((opened.ends[at], lengths, depths[at])))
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
