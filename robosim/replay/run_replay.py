"""The replay of one strategy's run."""

import copy
from bisect import bisect_left

from robosim.core.judging.run import Run
from robosim.core.recording.recording import Recording
from robosim.replay.calls import CodeMoment, Frame
from robosim.replay.index import ReplayIndex
from robosim.replay.layers import KNOWN_WALLS
from robosim.replay.lost_calls import find_lost_calls
from robosim.replay.run_state import RunState


class RunReplay:
    def __init__(self, recording: Recording, eager: bool = False) -> None:
        self.recording = recording
        self.name = recording.name
        self.index = ReplayIndex(recording.trace)
        self.state = RunState(self.index)
        self.run: Run | None = None
        """Set once the whole run has been indexed."""
        self.lost_calls: dict[Frame, None] = {}
        """The calls that failed without stepping back, in order. They are found with `run`."""
        self._eager = eager
        self._clicked: Frame | None = None
        self._last_code_moment: tuple[int, CodeMoment] | None = None

    def independent_copy(self) -> "RunReplay":
        """The same run, with a position in time of its own."""
        other = copy.copy(self)
        other.state = RunState(self.index)
        return other

    @property
    def used_map(self) -> bool:
        return self.index.used_map

    def code_moment(self) -> CodeMoment | None:
        """Returns None after the point where the code stopped being recorded."""
        event, stop = self.state.moment.event, self.index.calls.stopped_at
        if stop is not None and event > stop + 1:
            return None
        # Many parts of one frame ask for the same moment.
        if self._last_code_moment is None or self._last_code_moment[0] != event:
            self._last_code_moment = event, self.index.calls.at(event)
        return self._last_code_moment[1]

    def selected_frame(self) -> Frame | None:
        """The call that the user chose, while it is on the stack; or else the current call."""
        now = self.code_moment()
        if now is None:
            return None
        clicked = self._clicked
        return clicked if clicked and clicked.is_on_stack(self.state.moment.event) else now.frame

    def select(self, frame: Frame | None) -> None:
        """Choosing None, or the current call, makes the selection follow the current call."""
        now = self.code_moment()
        self._clicked = None if now and frame is now.frame else frame

    def printed_lines(self, count: int) -> list[str]:
        """The last lines that the strategy has printed up to now."""
        lines = self.index.prints.last_lines(self.state.moment.event, count)
        return [line.expandtabs() for line in lines]

    def source_of(self, file: str) -> str:
        """A file as it ran; empty if it is not one of the strategy's."""
        return self.recording.sources.get(file, "").expandtabs(4)

    @property
    def result(self) -> Run | None:
        """The run, if it has been played to its end."""
        return self.run if self.state.moment.event == len(self.recording.trace) else None

    @property
    def shows_known_walls(self) -> bool:
        return KNOWN_WALLS in self.index.used

    def load_events(self) -> bool:
        """Index a little more of the trace. Returns whether anything changed."""
        if self.run:
            return False
        # Read the result first: the trace is complete only if the result was already set.
        run = self.recording.result
        if not self.index.grow(run is not None, self._eager):
            self.run = run
            self.lost_calls = dict.fromkeys(find_lost_calls(self.index, run) if run else ())
            return run is not None
        return True

    def time_of(self, event: int) -> float:
        """The run's own time at which that many events have happened."""
        if event == 0:
            return 0
        chunks = self.index.chunks
        chunk = chunks[bisect_left(chunks, event, key=lambda chunk: chunk.cursor.event) - 1]
        return float(self.index.decode(chunk).ends[event - 1 - chunk.cursor.event])

    def own_time(self, time: float, planning_end: int) -> float:
        """Convert the shared clock's time. In a race, robots wait for the slowest planner."""
        planning = self.index.planning
        return min(time, planning) if time < planning_end else time - planning_end + planning

    def shared_time(self, own: float, planning_end: int) -> float:
        return own if own < self.index.planning else own + planning_end - self.index.planning
