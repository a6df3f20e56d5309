"""A trace cut into chunks, each with keyframes, so that any moment can be reached at once.

A keyframe holds only the cells that its chunk touches. Memory and the cost of a seek therefore
follow the length of the run, whatever the size of the world.
"""

import math
from bisect import bisect_right
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from robosim.core.recording.events import Cursor, Events, Kind
from robosim.core.recording.trace import Trace
from robosim.core.world.model import World
from robosim.replay import timing
from robosim.replay.calls import CallLog
from robosim.replay.layers import (
    CORNER,
    FLAGS,
    LAYERS,
    SEARCH,
    TRAIL,
    VISITS,
    Ints,
    Keyframe,
    Layer,
    Writes,
    advance,
    first_writes,
)
from robosim.replay.paths import PathFollower
from robosim.replay.prints import PrintLog
from robosim.replay.table import TableLog
from robosim.replay.track import Track
from robosim.replay.values import ValueLog

CHUNK_SIZE = 1 << 15
"""The most events in a chunk."""
_SAMPLES = 1000
"""The most samples that one chunk adds to `ReplayIndex.profile`."""
_MAX_DECODED_CHUNKS = 4
_CODE_STOPS = (Kind.MOVE, Kind.BUMP, Kind.LINE, Kind.RETURN)
_INVISIBLE = (Kind.TOOK_MAP, Kind.ALL_GOALS, Kind.STRAIGHT, Kind.CODE_STOPPED)


@dataclass(eq=False)
class Chunk:
    cursor: Cursor
    length: int
    time: float
    max_duration: float
    """For a chunk without steps: how long it may take."""
    moves: int
    heading: int
    visited: int
    expanded: int
    """`moves`, `heading`, `visited` and `expanded` are the values when the chunk begins."""
    discoveries: Ints
    """The events that enter a cell for the first time."""
    path_lengths: Ints
    path_costs: Ints
    path: Writes
    corners: Writes
    keyframes: dict[Layer, Keyframe]
    frontier_sizes: Ints = field(init=False)
    """The size of the frontier when the chunk begins, and after each of its expansions."""


class DecodedChunk:
    """A chunk with its events. Only a few are kept, because they take a lot of memory."""

    def __init__(self, chunk: Chunk, events: Events, world: World) -> None:
        self.events = events
        self.moves = events.where(Kind.MOVE)
        self.is_test = events.are(Kind.SENSE, Kind.BUMP)
        self.expansions = events.where(Kind.EXPANSION)
        steps = self.expansions if chunk.max_duration == math.inf else self.moves
        if len(steps):
            self.ends = timing.times_with_steps(events, steps, chunk.time)
        else:
            self.ends = timing.times_without_steps(events, chunk.time, chunk.max_duration)
        self._path, self._world = chunk.path, world
        self._writes: dict[Layer, list[Writes]] = {CORNER: [chunk.corners]}

    def writes(self, layer: Layer) -> list[Writes]:
        if layer not in self._writes:
            self._writes[layer] = layer.writes(self.events, self._path, self._world)
        return self._writes[layer]


class ReplayIndex:
    """Call `grow` until it returns False, and again whenever the trace has grown."""

    def __init__(self, trace: Trace) -> None:
        self.world = world = trace.world
        self.trace = trace
        self.chunks: list[Chunk] = []
        self.start_times: list[float] = []
        """When each chunk begins."""
        self.end = 0.0
        self.planning = 0
        """How many whole steps pass before the first move."""
        self.moves = 0
        self.expanded = 0
        self.used_map = False
        self.used: set[Layer] = set()
        self.values = ValueLog(trace.texts)
        self.calls, self.prints = CallLog(trace.texts, self.values), PrintLog(trace.texts)
        self.profile: list[NDArray[np.float64]] = []
        """Samples from each chunk, in rows: time, path length, depth, and frontier size."""
        self.cursor = trace.beginning
        self._heading = 0
        self._visited = 1
        self._frontier = 0
        self.path = PathFollower(world, self.cursor.robot)
        self.track, self.table = Track(world), TableLog(trace.texts)
        self._latest = {layer: np.zeros(len(world.cells), layer.dtype) for layer in LAYERS}
        self._decoded: dict[Chunk, DecodedChunk] = {}

    def decode(self, chunk: Chunk) -> DecodedChunk:
        decoded = self._decoded.pop(chunk, None)
        decoded = decoded or DecodedChunk(chunk, self.read(chunk), self.world)
        self._decoded[chunk] = decoded
        if len(self._decoded) > _MAX_DECODED_CHUNKS:
            del self._decoded[next(iter(self._decoded))]
        return decoded

    def read(self, chunk: Chunk) -> Events:
        return self.trace.read(chunk.cursor, chunk.length)

    def next_stop(self, time: float, direction: int) -> float:
        """The next or previous time at which something new is to be seen, however small."""
        number = max(0, bisect_right(self.start_times, time) - 1)
        for chunk in self.chunks[number::direction]:
            decoded = self.decode(chunk)
            events, ends = decoded.events, decoded.ends
            followed = events.are(Kind.LINE).any()
            shown = events.are(*_CODE_STOPS) if followed else ~events.are(*_INVISIBLE)
            stops = ends[shown & ((ends - time) * direction > timing.TOLERANCE)]
            if len(stops):
                return float(stops[0 if direction > 0 else -1])
        return self.end if direction > 0 else 0

    def first_expansion(self, start: float, stop: float) -> float | None:
        """The time of the first expansion on the way from `start` to `stop`, excluding both."""
        if not self.expanded:
            return None
        direction = 1 if stop > start else -1
        low, high = min(start, stop) + timing.TOLERANCE, max(start, stop) - timing.TOLERANCE
        first = max(0, bisect_right(self.start_times, low) - 1)
        for chunk in self.chunks[first : bisect_right(self.start_times, high)][::direction]:
            if len(chunk.frontier_sizes) > 1:
                decoded = self.decode(chunk)
                times = decoded.ends[decoded.expansions]
                if len(times := times[(low < times) & (times < high)]):
                    return float(times[::direction][0])
        return None

    def goals_left(self, moves: int) -> int | None:
        """How many goals are left after some moves; None unless the run needs every goal."""
        if not self.path.all_goals:
            return None
        at_first = len(self.world.goals) - (self.world.start in self.world.goals)
        return at_first - bisect_right(self.path.collecting_moves, moves)

    def backtracks(self) -> Ints:
        """The numbers of the moves after which the path stops growing and starts to shrink."""
        parts = [np.diff(chunk.path_lengths) < 0 for chunk in self.chunks]
        shrinking = np.concatenate([np.zeros(1, bool), *parts])
        return np.flatnonzero(shrinking[1:] & ~shrinking[:-1])

    def visits(self, cell: int) -> Ints:
        """The numbers of the moves that end on a cell. Standing on the start counts as move 0."""
        found = [np.zeros(int(cell == self.world.index(self.world.start)), np.intp)]
        for chunk in self.chunks:
            if (keyframe := chunk.keyframes.get(VISITS)) and cell in keyframe.cell:
                decoded = self.decode(chunk)
                arrivals = np.flatnonzero(decoded.events.robot[decoded.moves] == cell)
                found.append(arrivals + chunk.moves + 1)
        return np.concatenate(found)

    def grow(self, complete: bool, eager: bool = False) -> bool:
        """Index one more chunk, if one is ready.

        `complete` means that the trace will not grow again. With `eager`, the events after the
        last move are indexed without waiting for another move.
        """
        kinds = self.trace.kinds(self.cursor.event, self.cursor.event + CHUNK_SIZE)
        first_move = kinds.find(Kind.MOVE)
        if not self.moves and kinds and first_move != 0:
            plan = kinds[:first_move] if first_move > 0 else kinds
            if not (length := self._planning_length(plan, first_move > 0 or complete or eager)):
                return False
            self._add(length, math.inf)
            self.planning = math.ceil(self.end)
        elif first_move >= 0:
            self.end = max(self.end, self.planning)
            self._add(kinds.rfind(Kind.MOVE) + 1, 0)
        elif kinds and complete and self.cursor.event + len(kinds) == len(self.trace):
            # The returns after the last move may take a fifth as long as the moves, plus 10 steps.
            self._add(len(kinds), 10 + self.moves / 5)
        elif len(kinds) == CHUNK_SIZE:
            self._add(
                timing.timed_length(kinds) or CHUNK_SIZE, timing.full_chunk_duration(self.end)
            )
        elif kinds and eager:
            self._add(len(kinds), timing.MIN_DURATION)
        else:
            return False
        return True

    def _planning_length(self, kinds: bytes | bytearray, is_all: bool) -> int:
        """How many of these events to index now. `is_all` means that no more are expected."""
        if Kind.EXPANSION in kinds:
            return kinds.rfind(Kind.EXPANSION) + 1
        if len(kinds) == CHUNK_SIZE:
            return timing.timed_length(kinds) or CHUNK_SIZE
        if is_all:
            return len(kinds)
        may_expand = self.used_map or Kind.TOOK_MAP in kinds
        # If an expansion may follow, these events wait for it, so that they can share its step.
        return 0 if may_expand else timing.timed_length(kinds)

    def _add(self, length: int, max_duration: float) -> None:
        events = self.trace.read(self.cursor, length)
        chunk = Chunk(
            self.cursor,
            length,
            self.end,
            max_duration,
            self.moves,
            self._heading,
            self._visited,
            self.expanded,
            self._discoveries(events),
            *self.path.follow(events, self.cursor.event),
            corners=self.track.follow(events),
            keyframes={},
        )
        decoded = DecodedChunk(chunk, events, self.world)
        chunk.frontier_sizes = self._frontier_sizes(decoded)
        for layer, array in self._latest.items():
            writes = decoded.writes(layer)
            if any(len(part.event) for part in writes):
                chunk.keyframes[layer] = advance(array, writes, length)
                self.used.add(layer)
        self.used_map |= Kind.TOOK_MAP in events.kind.tobytes()
        self.prints.load_events(events, self.cursor.event)
        self.table.load_events(events, self.cursor.event)
        self.values.load_events(events, self.cursor.event)
        depths = self.calls.load_events(events, self.cursor.event)
        at = decoded.moves if len(decoded.moves) else np.arange(length)
        at = at[np.linspace(0, len(at) - 1, min(len(at), _SAMPLES)).astype(int)]
        lengths = chunk.path_lengths[decoded.moves.searchsorted(at, "right")]
        frontiers = chunk.frontier_sizes[decoded.expansions.searchsorted(at, "right")]
        self.profile.append(np.stack((decoded.ends[at], lengths, depths[at], frontiers)))
        self.chunks.append(chunk)
        self.start_times.append(self.end)
        self.cursor, self.end = events.end, float(decoded.ends[-1])
        self.moves += len(decoded.moves)
        self.expanded += len(decoded.expansions)
        self._visited += len(chunk.discoveries)
        if len(decoded.moves):
            self._heading = int(events.variant[decoded.moves[-1]])

    def _frontier_sizes(self, decoded: DecodedChunk) -> Ints:
        events = np.concatenate(([0], decoded.expansions, [len(decoded.ends)]))
        reached, expanded = (
            first_writes(self._latest[SEARCH], writes).searchsorted(events)
            for writes in decoded.writes(SEARCH)
        )
        sizes = (self._frontier + reached - expanded).astype(np.int32)
        self._frontier = int(sizes[-1])
        return sizes[:-1]

    def _discoveries(self, events: Events) -> Ints:
        moves = events.where(Kind.MOVE)
        cells = events.robot[moves]
        unseen = self._latest[FLAGS][cells] & TRAIL == 0
        unseen &= cells != self.world.index(self.world.start)
        firsts = np.unique(cells[unseen], return_index=True)[1]
        return np.sort(moves[unseen][firsts]).astype(np.int32)
