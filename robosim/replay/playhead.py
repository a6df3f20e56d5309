"""One moment of a reel: where the robot is, and the state of every cell."""

from bisect import bisect_right
from typing import NamedTuple

import numpy as np

from robosim.core.recording.events import Kind
from robosim.core.world.grid import DIRECTIONS, Direction
from robosim.replay.layers import Ints, Layer
from robosim.replay.pace import NEARLY
from robosim.replay.reel import Opened, Reel


class Moment(NamedTuple):
    event: int
    """How many events have happened."""
    robot: int
    heading: Direction
    moves: int = 0
    visited: int = 1
    path_length: int = 0
    tested: frozenset[Direction] = frozenset()
    """The sides sensed or bumped since the last move."""
    bumped: bool = False
    going: Direction | None = None
    """The move that this beat ends with."""
    beat: float = 0
    glide: float = 0
    """How far this beat and its move have got, each from 0 to 1."""


class Playhead:
    def __init__(self, reel: Reel) -> None:
        self.reel = reel
        self._first = Moment(0, reel.world.index(reel.world.start), Direction.NORTH)
        self.moment = self._first
        self._place = 0, 0
        """A stretch, and how many of its events have happened."""
        self._arrays: dict[Layer, tuple[Ints, tuple[int, int]]] = {}

    def seek(self, clock: float) -> None:
        number = bisect_right(self.reel.clocks, clock + NEARLY) - 1
        if number < 0:
            self._place, self.moment = (0, 0), self._first
            return
        stretch = self.reel.stretches[number]
        opened = self.reel.open(stretch)
        done = int(opened.ends.searchsorted(clock + NEARLY))
        moves = int(opened.moves.searchsorted(done))
        turns = int(opened.turns.searchsorted(done))
        variant, is_test = opened.events.variant, opened.is_test
        self._place = number, done
        since = slice(opened.moves[moves - 1] + 1 if moves else 0, done)
        self.moment = Moment(
            stretch.cursor.event + done,
            int(opened.events.robot[done - 1]) if done else stretch.cursor.robot,
            DIRECTIONS[variant[opened.turns[turns - 1]] if turns else stretch.heading],
            stretch.moves + moves,
            stretch.visited + int(stretch.discoveries.searchsorted(done)),
            int(stretch.path_lengths[moves]),
            frozenset(DIRECTIONS[way] for way in set(variant[since][is_test[since]].tolist())),
            Kind.BUMP in opened.events.kind[since].tobytes(),
            *_next_move(opened, moves, clock),
        )

    def layer(self, layer: Layer) -> Ints:
        """A layer as it is now, indexed [y, x]. One that is never asked for is never updated."""
        world, stretches = self.reel.world, self.reel.stretches
        if layer not in self._arrays:
            self._arrays[layer] = np.zeros(len(world.cells), layer.dtype), (0, 0)
        array, (at, done) = self._arrays[layer]
        number, wanted = self._place
        if (at, done) > self._place:
            for stretch in reversed(stretches[number : at + 1]):
                if keyframe := stretch.keyframes.get(layer):
                    array[keyframe.cell] = keyframe.before
            done = 0
        elif at < number:
            for stretch in stretches[at:number]:
                if keyframe := stretch.keyframes.get(layer):
                    array[keyframe.cell] = keyframe.after
            done = 0
        if done < wanted and layer in stretches[number].keyframes:
            for writes in self.reel.open(stretches[number]).writes(layer):
                writes.apply(array, done, wanted)
        self._arrays[layer] = array, self._place
        return array.reshape(world.height, world.width)


def _next_move(opened: Opened, moves: int, clock: float) -> tuple[Direction | None, float, float]:
    if moves == len(opened.moves):
        return None, 0, 0
    event = int(opened.moves[moves])
    end = float(opened.ends[event])
    start = float(opened.ends[event - 1]) if event else end - 1
    glide = max(0, (clock - start) / (end - start))
    return DIRECTIONS[opened.events.variant[event]], max(0, clock - end + 1), glide
