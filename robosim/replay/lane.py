"""One strategy's run in the window."""

import copy

from robosim.core.judging.run import Run
from robosim.core.recording.recording import Recording
from robosim.replay.calls import CodeMoment
from robosim.replay.playhead import Playhead
from robosim.replay.reel import Reel


class Lane:
    def __init__(self, recording: Recording, eager: bool = False) -> None:
        self.recording = recording
        self.name = recording.name
        self.reel = Reel(recording.trace)
        self.playhead = Playhead(self.reel)
        self.run: Run | None = None
        """Set once the whole run is on the reel."""
        self._eager = eager

    def twin(self) -> "Lane":
        """The same run, with a playhead of its own."""
        twin = copy.copy(self)
        twin.playhead = Playhead(self.reel)
        return twin

    @property
    def used_map(self) -> bool:
        return self.reel.used_map

    def code_moment(self) -> CodeMoment | None:
        """None from where the code is no longer followed."""
        event, stop = self.playhead.moment.event, self.reel.calls.unfollowed_at
        return self.reel.calls.at(event) if stop is None or event <= stop else None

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
        return self.run if self.playhead.moment.event == len(self.recording.trace) else None

    def take_in(self) -> bool:
        """Put a little more of the trace on the reel. Returns whether anything changed."""
        if self.run:
            return False
        run = (
            self.recording.result
        )  # Read first: the trace is complete only if this was set already.
        if not self.reel.grow(run is not None, self._eager):
            self.run = run
            return run is not None
        return True

    def own_clock(self, clock: float, start_line: int) -> float:
        """Robots wait for the slowest planner, and then all make one move a beat."""
        planning = self.reel.planning
        return min(clock, planning) if clock < start_line else clock - start_line + planning

    def shared_clock(self, own: float, start_line: int) -> float:
        return own if own < self.reel.planning else own + start_line - self.reel.planning

    def robot_at(self, smooth: bool) -> tuple[float, float]:
        """The robot's centre, in cells. `smooth` spreads each glide over its whole beat."""
        moment = self.playhead.moment
        x, y = self.reel.world.cell_at(moment.robot)
        if moment.going is None:
            return x + 0.5, y + 0.5
        way = moment.beat if smooth else moment.glide**2 * (3 - 2 * moment.glide)
        return x + 0.5 + moment.going.dx * way, y + 0.5 + moment.going.dy * way
