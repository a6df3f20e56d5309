"""One run, or a race of several, in one world and on one clock."""

import math
from bisect import bisect_left, bisect_right
from time import perf_counter

import numpy as np

from robosim.core.recording.recording import Recording
from robosim.core.world.grid import Cell
from robosim.core.world.model import World
from robosim.replay.calls import Call
from robosim.replay.clock import Clock, ExactMoment, speed_for
from robosim.replay.run_replay import RunReplay
from robosim.replay.timing import TOLERANCE

SMOOTH_FROM = 6
"""From this speed on, a robot that stopped at every cell to look around would stutter."""


class Replay:
    def __init__(self, world: World, runs: list[RunReplay], speed: float) -> None:
        self.world = world
        self.runs = runs
        self.clock = Clock(speed)

    @property
    def planning_end(self) -> int:
        """The step at which every strategy has finished planning."""
        return max(run_replay.index.planning for run_replay in self.runs)

    @property
    def smooth(self) -> bool:
        return bool(self.clock.direction) and self.clock.speed >= SMOOTH_FROM

    def load_events(self, seconds: float = math.inf) -> bool:
        """Spend about this long indexing new events. Returns whether there were any."""
        deadline, changed = perf_counter() + seconds, False
        # Every run must be asked each time, so `any` cannot be used here.
        while sum(run_replay.load_events() for run_replay in self.runs):
            changed = True
            if perf_counter() > deadline:
                break
        start = self.planning_end
        self.clock.end = max(
            run_replay.shared_time(run_replay.index.end, start) for run_replay in self.runs
        )
        self.clock.complete = all(run_replay.run for run_replay in self.runs)
        return changed

    def speed_up_long_planning(self) -> None:
        """The usual speed suits a search that expands each cell once. Learning takes far longer."""
        cells = self.world.open_count
        if self.clock.speed == speed_for(cells) and self.planning_end > 3 * max(cells, 60):
            self.clock.speed = speed_for(self.planning_end // 2)

    def sync_to_clock(self) -> None:
        """Move every run to the clock's time."""
        start = self.planning_end
        for run_replay in self.runs:
            run_replay.state.seek(run_replay.own_time(self.clock.time, start))
        if exact := self.clock.exact:
            state = self.runs[exact.run_number].state
            state.moment = state.moment._replace(event=exact.event)

    def seek_event(self, run_replay: RunReplay, event: int) -> None:
        """Pause at the moment when exactly that many of a run's events have happened."""
        event = min(max(event, 0), run_replay.index.cursor.event)
        is_last = run_replay.run and event == run_replay.index.cursor.event
        exact = None if is_last else ExactMoment(self.runs.index(run_replay), event)
        self.clock.seek(self.time_of(run_replay, event), exact)
        self.sync_to_clock()

    def time_of(self, run_replay: RunReplay, event: int) -> float:
        """The clock's time when that many of a run's events have happened."""
        return run_replay.shared_time(run_replay.time_of(event), self.planning_end)

    def start_of_line(self) -> int | None:
        """If the clock shows the very time of a line or a return, the exact event of that.

        The changes that a line makes share its time, so the time alone would show them too early.
        """
        run_replay = self.runs[0]
        events = run_replay.index.calls.events
        event = events[bisect_left(events, run_replay.state.moment.event) - 1] + 1
        if self.clock.exact or self.clock.at_end or not event:
            return None
        return event if self.clock.time - self.time_of(run_replay, event) < TOLERANCE else None

    def step_event(self, direction: int) -> None:
        """Pause at the next or the previous line of code, or else at the next visible event."""
        run_replay, start = self.runs[0], self.planning_end
        own = run_replay.own_time(self.clock.position, start)
        self.clock.seek(run_replay.shared_time(run_replay.index.next_stop(own, direction), start))
        self.sync_to_clock()
        run_replay.select(None)
        if event := self.start_of_line():
            self.seek_event(run_replay, event)

    def to_call(self, call: Call) -> None:
        """Pause at a call's first line. From there, pause just after it has returned."""
        run_replay = self.runs[0]
        event = max(call.start, call.first_line) + 1
        ended = call.ending_before(run_replay.index.cursor.event)
        if ended and run_replay.state.moment.event == event:
            event = ended.end + 1
        self.seek_event(run_replay, event)
        run_replay.select(None)

    def to_lost_call(self) -> bool:
        """Pause after the next lost call, or else the first. Returns whether there is one."""
        run_replay = self.runs[0]
        ends = [frame.end + 1 for frame in run_replay.lost_calls]
        if ends:
            self.sync_to_clock()
            number = bisect_right(ends, run_replay.state.moment.event) % len(ends)
            self.seek_event(run_replay, ends[number])
            run_replay.select(None)
        return bool(ends)

    def advance(self, direction: int) -> None:
        """Go to the next backtrack that way. If there is none, go a twentieth of the run."""
        if not self.to_backtrack(direction):
            self.clock.step(direction * max(1, int(self.clock.end / 20)))

    def backtrack_times(self) -> list[int]:
        """The times at which a robot turns back from a dead end, in order."""
        moves = np.concatenate([run_replay.index.backtracks() for run_replay in self.runs])
        times: list[int] = (np.unique(moves) + self.planning_end).tolist()
        return times

    def to_backtrack(self, direction: int) -> bool:
        """Pause at the next or the previous dead end of any run. Returns whether there is one."""
        now = self.clock.position
        times = self.backtrack_times()[::direction]
        time = next((time for time in times if (time - now) * direction > TOLERANCE), None)
        if time is not None:
            self.clock.seek(time)
        return time is not None

    def to_visit(self, run_replay: RunReplay, cell: Cell) -> str:
        """Pause at the robot's next visit to a cell, or else its first. Returns a notice."""
        moves = run_replay.index.visits(self.world.index(cell))
        if not len(moves):
            return f"The robot never stands on {cell}."
        now = self.clock.position - self.planning_end
        number = int(moves.searchsorted(now + TOLERANCE)) % len(moves)
        self.clock.seek(self.planning_end + int(moves[number]))
        return f"Visit {number + 1:,} of {len(moves):,} to {cell}, at move {moves[number]:,}."

    def independent_copy(self) -> "Replay":
        """The same runs, on a clock of their own."""
        other = Replay(
            self.world,
            [run_replay.independent_copy() for run_replay in self.runs],
            self.clock.speed,
        )
        other.load_events(0)
        other.clock.time, other.clock.exact = self.clock.time, self.clock.exact
        return other


def finished_replay(recordings: list[Recording]) -> Replay:
    """A replay of runs that have ended, at the speed that suits their world."""
    world = recordings[0].world
    replay = Replay(world, list(map(RunReplay, recordings)), speed_for(world.open_count))
    replay.load_events()
    replay.speed_up_long_planning()
    if not recordings[0].shows_ends:
        replay.clock.speed = speed_for(int(replay.clock.end))
    return replay
