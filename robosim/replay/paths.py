"""Follow the path of a run as its moves arrive: its cells, its length and its cost."""

from typing import NamedTuple

import numpy as np

from robosim.core.judging.loops import LoopEraser
from robosim.core.recording.events import Events, Kind
from robosim.core.world.grid import Direction, strides
from robosim.core.world.model import World
from robosim.replay.layers import ENTERED_BY, KEPT_SHIFT, WHOLE, Ints, Writes


class PathChanges(NamedTuple):
    lengths: Ints
    costs: Ints
    """The path's length and its cost before some events, and after each of their moves."""
    writes: Writes
    """The writes to `layers.PATH`."""


class PathFollower:
    """If a run needs every goal, its path up to a goal is kept. Later loops do not erase it."""

    def __init__(self, world: World, start: int) -> None:
        self.all_goals = False
        self.collected: dict[int, int] = {}
        """For the index of each goal's cell, the event that collected it."""
        self.collecting_moves: list[int] = []
        """The number of each move that collected a goal."""
        self.cost_of_moves = 0
        """The cost of every move so far, loops included. It is counted only if there are costs."""
        self._world, self._eraser = world, LoopEraser(world, start)
        self._goals_left: set[int] = set()
        self._kept_sides: Ints = np.zeros(0, np.uint8)
        self._moves = self._kept_length = self._cost = self._kept_cost = 0
        self._lengths: list[Ints] = []
        self._costs: list[Ints] = []
        self._writes: list[tuple[Ints, Ints, Ints]] = []

    def follow(self, events: Events, first_event: int) -> PathChanges:
        if not self.all_goals and Kind.ALL_GOALS in events.kind.tobytes():
            self._need_all_goals()
        moves, jumps = events.where(Kind.MOVE), events.where(Kind.JUMP)
        self._lengths, self._costs = [np.array([self._length], np.int32)], [np.array([self._cost])]
        self._writes = [(np.zeros(0, np.int32), np.zeros(0, np.int32), np.zeros(0, np.uint8))]
        done = 0
        for event in sorted([*jumps.tolist(), *self._collections(events, moves)]):
            until = int(moves.searchsorted(event, "right"))
            self._follow_moves(events, moves[done:until])
            done, cell = until, int(events.robot[event])
            if events.kind[event] == Kind.MOVE:
                self._goals_left.remove(cell)
                self.collected[cell] = first_event + event
                self.collecting_moves.append(self._moves)
                self._keep_path()
            self._restart(event, cell)
        self._follow_moves(events, moves[done:])
        lengths = np.concatenate(self._lengths)
        costs = np.concatenate(self._costs) if self._world.costs else lengths
        writes = Writes(WHOLE, *map(np.concatenate, zip(*self._writes, strict=True)))
        return PathChanges(lengths, costs, writes)

    @property
    def _length(self) -> int:
        return self._kept_length + len(self._eraser.path) - 1

    def _need_all_goals(self) -> None:
        world = self._world
        self.all_goals, self._kept_sides = True, np.zeros(len(world.cells), np.uint8)
        self._goals_left = set(world.goal_indexes - {world.index(world.start)})

    def _collections(self, events: Events, moves: Ints) -> list[int]:
        """The moves that enter a goal for the first time."""
        if not self._goals_left:
            return []
        on_goals = moves[np.isin(events.robot[moves], list(self._goals_left))]
        _, firsts = np.unique(events.robot[on_goals], return_index=True)
        return [int(event) for event in on_goals[firsts]]

    def _keep_path(self) -> None:
        path = self._eraser.path
        self._kept_sides[path[1:]] |= entry_sides(np.array(path), self._world.width) << KEPT_SHIFT
        self._kept_length, self._kept_cost = self._length, self._cost

    def _restart(self, event: int, cell: int) -> None:
        self._cost = self._kept_cost
        if len(old := self._eraser.restart(cell)) > 1:
            events = np.full(len(old), event, np.int32)
            self._write(events, np.array(old, np.int32), np.zeros(len(old), np.uint8))

    def _write(self, events: Ints, cells: Ints, sides: Ints) -> None:
        values = sides | self._kept_sides[cells] if self.all_goals else sides
        self._writes.append((events, cells, values))

    def _follow_moves(self, events: Events, moves: Ints) -> None:
        if not len(moves):
            return
        self._moves += len(moves)
        costs = self._world.cost_table().ravel() if self._world.costs else None
        if costs is not None:
            self.cost_of_moves += int(costs[events.robot[moves]].sum())
        if self.all_goals and not self._goals_left:  # The path ends at the last goal.
            self._lengths.append(np.full(len(moves), self._length, np.int32))
            self._costs.append(np.full(len(moves), self._cost))
            return
        size_before = len(self._eraser.path)
        sizes, cut = self._eraser.follow(events.robot[moves].tolist())
        lengths = np.array([size_before, *sizes], np.int32) + (self._kept_length - 1)
        growth = lengths[1:] - lengths[:-1]
        event = moves.repeat(abs(growth)).astype(np.int32)
        added = (growth > 0).repeat(abs(growth))
        cells = events.robot[event]
        cells[~added] = cut
        self._lengths.append(lengths[1:])
        self._write(event, cells, ENTERED_BY[events.variant[event]] * added)
        if costs is not None:
            totals = self._cost + (costs[cells] * np.where(added, 1, -1)).cumsum()
            self._costs.append(totals[abs(growth).cumsum() - 1])
            self._cost = int(totals[-1])


def entry_sides(route: Ints, width: int) -> Ints:
    """The side by which a route enters each of its cells but the first."""
    step, (north, east, south, _) = np.diff(route), strides(width)
    # In a world that is one cell wide, a step south equals a step east, so south is tested first.
    ways = np.select(
        [step == north, step == south, step == east],
        [Direction.NORTH.index, Direction.SOUTH.index, Direction.EAST.index],
        Direction.WEST.index,
    )
    sides: Ints = ENTERED_BY[ways]
    return sides
