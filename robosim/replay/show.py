"""Some lanes on one world and one clock."""

import math
from time import perf_counter

import numpy as np

from robosim.core.world.grid import Cell
from robosim.core.world.model import World
from robosim.replay import landmarks
from robosim.replay.lane import Lane
from robosim.replay.pace import NEARLY
from robosim.replay.transport import Transport

_SMOOTH_FROM = 6
"""From this speed on, a robot that stopped at every cell to look around would stutter."""


class Show:
    def __init__(self, world: World, lanes: list[Lane], speed: float) -> None:
        self.world = world
        self.lanes = lanes
        self.transport = Transport(speed)

    @property
    def start_line(self) -> int:
        """The beat at which all planning is over."""
        return max(lane.reel.planning for lane in self.lanes)

    @property
    def smooth(self) -> bool:
        return bool(self.transport.direction) and self.transport.speed >= _SMOOTH_FROM

    def take_in(self, seconds: float = math.inf) -> bool:
        """Spend about this long on what the strategies have sent. Returns whether there was any."""
        deadline, changed = perf_counter() + seconds, False
        while sum(lane.take_in() for lane in self.lanes):
            changed = True
            if perf_counter() > deadline:
                break
        start = self.start_line
        self.transport.end = max(lane.shared_clock(lane.reel.end, start) for lane in self.lanes)
        self.transport.complete = all(lane.run for lane in self.lanes)
        return changed

    def settle(self) -> None:
        """Bring every lane to the clock."""
        start = self.start_line
        for lane in self.lanes:
            lane.playhead.seek(lane.own_clock(self.transport.clock, start))

    def step_event(self, direction: int) -> None:
        """Pause at the next or the previous line of code, or else at the next thing that shows."""
        lane, start = self.lanes[0], self.start_line
        own = lane.own_clock(self.transport.position, start)
        self.transport.seek(lane.shared_clock(lane.reel.next_stop(own, direction), start))

    def to_backtrack(self, direction: int) -> bool:
        """Pause at the next or the previous dead end of any lane. Returns whether there is one."""
        now = self.transport.position - self.start_line
        moves = np.concatenate([landmarks.backtracks(lane.reel) for lane in self.lanes])
        ahead = moves[(moves - now) * direction > NEARLY]
        if len(ahead):
            self.transport.seek(
                self.start_line + int(ahead.min() if direction > 0 else ahead.max())
            )
        return len(ahead) > 0

    def to_visit(self, lane: Lane, cell: Cell) -> str:
        """Pause at the robot's next visit to a cell, or else its first. Returns what to say."""
        moves = landmarks.visits(lane.reel, self.world.index(cell))
        if not len(moves):
            return f"The robot never stands on {cell}."
        now = self.transport.position - self.start_line
        number = int(moves.searchsorted(now + NEARLY)) % len(moves)
        self.transport.seek(self.start_line + int(moves[number]))
        return f"Visit {number + 1:,} of {len(moves):,} to {cell}, at move {moves[number]:,}."

    def place(self, lane: Lane) -> int | None:
        """Where a lane finished, once it is seen to have: 1 for the fewest moves. Ties share."""
        solved = [other.run for other in self.lanes if other.run and other.run.outcome == "solved"]
        if (
            lane.run is None
            or lane.run not in solved
            or lane.playhead.moment.moves < lane.run.moves
        ):
            return None
        return 1 + sum(run.moves < lane.run.moves for run in solved)

    def twin(self) -> "Show":
        """The same runs, on a clock of their own."""
        twin = Show(self.world, [lane.twin() for lane in self.lanes], self.transport.speed)
        twin.take_in(0)
        return twin
