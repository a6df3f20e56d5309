"""One strategy's run in the window."""

import copy

from robosim.core.judging.run import Run
from robosim.core.recording.recording import Recording
from robosim.replay.calls import CodeMoment
from robosim.replay.index import ReplayIndex
from robosim.replay.run_state import RunState


class RunReplay:
    def __init__(self, recording: Recording, eager: bool = False) -> None:
        self.recording = recording
        self.name = recording.name
        self.index = ReplayIndex(recording.trace)
        self.state = RunState(self.index)
        self.run: Run | None = None
        """Set once the whole run is on the reel."""
        self._eager = eager

    def independent_copy(self) -> "RunReplay":
        """The same run, with a playhead of its own."""
        independent_copy = copy.copy(self)
        independent_copy.state = RunState(self.index)
        return independent_copy

    @property
    def used_map(self) -> bool:
        return self.index.used_map

    def code_moment(self) -> CodeMoment | None:
        """None from where the code is no longer followed."""
        event, stop = self.state.moment.event, self.index.calls.stopped_at
        return self.index.calls.at(event) if stop is None or event <= stop else None

    def place_in_code(self) -> tuple[str, int, bool]:
        """A file, its current line or 0, and whether the run failed there."""
        now, ending = self.code_moment(), self.result.ending if self.result else None
        if ending and ending.fault and self.source_of(ending.file):
            return ending.file, ending.line, True
        return (
            (now.call.file, now.line, False)
            if now and now.call
            else (str(self.recording.main_file), 0, False)
        )

    def source_of(self, file: str) -> str:
        """A file as it ran; empty if it is not one of the strategy's."""
        return self.recording.sources.get(file, "").expandtabs(4)

    @property
    def result(self) -> Run | None:
        """The run, if it has been played to its end."""
        return self.run if self.state.moment.event == len(self.recording.trace) else None

    def load_events(self) -> bool:
        """Put a little more of the trace on the reel. Returns whether anything changed."""
        if self.run:
            return False
        run = (
            self.recording.result
        )  # Read first: the trace is complete only if this was set already.
        if not self.index.grow(run is not None, self._eager):
            self.run = run
            return run is not None
        return True

    def own_time(self, time: float, planning_end: int) -> float:
        """Robots wait for the slowest planner, and then all make one move a beat."""
        planning = self.index.planning
        return min(time, planning) if time < planning_end else time - planning_end + planning

    def shared_time(self, own: float, planning_end: int) -> float:
        return own if own < self.index.planning else own + planning_end - self.index.planning

    def robot_at(self, smooth: bool) -> tuple[float, float]:
        """The robot's centre, in cells. `smooth` spreads each glide over its whole beat."""
        moment = self.state.moment
        x, y = self.index.world.cell_at(moment.robot)
        if moment.next_move is None:
            return x + 0.5, y + 0.5
        way = (
            moment.step_progress
            if smooth
            else moment.move_progress**2 * (3 - 2 * moment.move_progress)
        )
        return x + 0.5 + moment.next_move.dx * way, y + 0.5 + moment.next_move.dy * way
