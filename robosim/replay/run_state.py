"""One moment of a run: where the robot is, and the state of every cell."""

from bisect import bisect_right
from typing import NamedTuple

import numpy as np

from robosim.core.recording.events import Kind
from robosim.core.world.grid import DIRECTIONS, Direction
from robosim.replay.index import DecodedChunk, ReplayIndex
from robosim.replay.layers import Ints, Layer
from robosim.replay.timing import TOLERANCE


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
    next_move: Direction | None = None
    """The move that ends the current step."""
    step_progress: float = 0
    move_progress: float = 0
    """How far the current step and its move have got, each from 0 to 1."""
    expanded: int = 0
    frontier: int = 0
    """How many cells a search on the map has expanded so far, and has in its frontier."""
    path_cost: int = 0


class RunState:
    def __init__(self, index: ReplayIndex) -> None:
        self.index = index
        self._first = Moment(0, index.world.index(index.world.start), Direction.NORTH)
        self.moment = self._first
        self.time = 0.0
        self._place = 0, 0
        """A chunk, and how many of its events have happened."""
        self._arrays: dict[Layer, tuple[Ints, tuple[int, int]]] = {}

    def seek(self, time: float) -> None:
        self.time = time
        number = bisect_right(self.index.start_times, time + TOLERANCE) - 1
        if number < 0:
            self._place, self.moment = (0, 0), self._first
            return
        chunk = self.index.chunks[number]
        decoded = self.index.decode(chunk)
        done = int(decoded.ends.searchsorted(time + TOLERANCE))
        moves = int(decoded.moves.searchsorted(done))
        expansions = int(decoded.expansions.searchsorted(done))
        variant, is_test = decoded.events.variant, decoded.is_test
        self._place = number, done
        since = slice(decoded.moves[moves - 1] + 1 if moves else 0, done)
        self.moment = Moment(
            chunk.cursor.event + done,
            int(decoded.events.robot[done - 1]) if done else chunk.cursor.robot,
            DIRECTIONS[variant[decoded.moves[moves - 1]] if moves else chunk.heading],
            chunk.moves + moves,
            chunk.visited + int(chunk.discoveries.searchsorted(done)),
            int(chunk.path_lengths[moves]),
            frozenset(DIRECTIONS[way] for way in set(variant[since][is_test[since]].tolist())),
            Kind.BUMP in decoded.events.kind[since].tobytes(),
            *_next_move(decoded, moves, time),
            chunk.expanded + expansions,
            int(chunk.frontier_sizes[expansions]),
            int(chunk.path_costs[moves]),
        )

    @property
    def goals_left(self) -> int | None:
        """None unless the run needs every goal."""
        return self.index.goals_left(self.moment.moves)

    @property
    def place(self) -> tuple[int, int]:
        """The number of the chunk that the layers have reached, and how many of its events."""
        return self._place

    def layer(self, layer: Layer) -> Ints:
        """A layer as it is now, indexed [y, x]. A layer is updated only when it is asked for."""
        world, chunks = self.index.world, self.index.chunks
        if layer not in self._arrays:
            self._arrays[layer] = np.zeros(len(world.cells), layer.dtype), (0, 0)
        array, (at, done) = self._arrays[layer]
        number, wanted = self._place
        if (at, done) > self._place:
            for chunk in reversed(chunks[number : at + 1]):
                if keyframe := chunk.keyframes.get(layer):
                    array[keyframe.cell] = keyframe.before
            done = 0
        elif at < number:
            for chunk in chunks[at:number]:
                if keyframe := chunk.keyframes.get(layer):
                    array[keyframe.cell] = keyframe.after
            done = 0
        if done < wanted and layer in chunks[number].keyframes:
            for writes in self.index.decode(chunks[number]).writes(layer):
                writes.apply(array, done, wanted)
        self._arrays[layer] = array, self._place
        return array.reshape(world.height, world.width)


def _next_move(
    decoded: DecodedChunk, moves: int, time: float
) -> tuple[Direction | None, float, float]:
    if moves == len(decoded.moves):
        return None, 0, 0
    event = int(decoded.moves[moves])
    end = float(decoded.ends[event])
    start = float(decoded.ends[event - 1]) if event else end - 1
    move_progress = max(0, (time - start) / (end - start))
    return DIRECTIONS[decoded.events.variant[event]], max(0, time - end + 1), move_progress
