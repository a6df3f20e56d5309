"""Measure a run from outside its worker, and say when it has passed a limit.

The time limit counts CPU time, so that a busy computer does not change a verdict. A strategy that
only waits uses none, so there are two generous limits on the clock as well.
"""

from time import monotonic

from robosim.core.recording.events import COMMANDS_IN_AN_EVENT, Kind
from robosim.core.recording.recording import Recording
from robosim.core.running.ending import Ending, Outcome
from robosim.core.running.rules import clock_seconds, idle_seconds, memory_limit
from robosim.worker.process_tree import ProcessTree

_FIRST_LOOK, _LOOK_EVERY = 0.02, 0.05
"""Seconds. A run that ends before the first look is not measured at all."""
_LONGEST_GAP = 0.5
"""A longer gap between two looks counts as this long: the computer was asleep or overloaded."""
_SOME_WORK = 0.03
"""Seconds of CPU time that show that a strategy is not blocked."""
_TRACING_AN_EVENT, _MOST_TRACING = 4e-6, 8
"""Seconds of CPU time."""
_SECONDS_FOR_A_COMMAND, _MOST_LIMITS_FOR_DRAWING = 20e-6, 9


class UsageMeter:
    def __init__(
        self, tree: ProcessTree, recording: Recording, cpu_limit: float, limits_waiting: bool = True
    ) -> None:
        self._limits_waiting = limits_waiting
        self._tree, self._trace, self._cpu_limit = tree, recording.trace, cpu_limit
        self._follows_code = recording.follows_code
        self._memory_limit = memory_limit(recording.world)
        self._last_look = monotonic()
        self._next_look = self._last_look + _FIRST_LOOK
        self._cpu_at_start: float | None = None
        self._cpu_when_active = 0.0
        self._events_seen = 0
        self._seconds = self._idle_seconds = 0.0

    def check(self, waits_for_user: bool = False) -> Ending | None:
        """The ending of the run, if it has passed a limit. This may be called very often."""
        now = monotonic()
        if now < self._next_look:
            return None
        gap = min(now - self._last_look, _LONGEST_GAP)
        if waits_for_user or not self._limits_waiting:
            gap = 0
        usage = self._tree.usage()
        # Measuring is slow where there are many processes. It may take a tenth of the time.
        self._last_look, self._next_look = now, now + max(_LOOK_EVERY, 10 * (monotonic() - now))
        if self._cpu_at_start is None:
            self._cpu_at_start = usage.cpu_seconds
        cpu_seconds = usage.cpu_seconds - self._cpu_at_start
        self._seconds += gap
        self._idle_seconds += gap
        if self._has_moved() or cpu_seconds > self._cpu_when_active + _SOME_WORK:
            self._idle_seconds, self._cpu_when_active = 0, cpu_seconds

        if usage.memory > self._memory_limit:
            return Ending(Outcome.ERROR, exception="MemoryError")
        extra_seconds = cpu_seconds - self._cpu_limit - self._time_of_tracing()
        if extra_seconds > 0 and extra_seconds > self._time_of_drawing():
            return Ending(Outcome.TIME_LIMIT)
        if self._idle_seconds > idle_seconds(self._cpu_limit):
            return Ending(Outcome.TIME_LIMIT, waited=idle_seconds(self._cpu_limit))
        if self._seconds > clock_seconds(self._cpu_limit):
            return Ending(Outcome.TIME_LIMIT, waited=clock_seconds(self._cpu_limit))
        return None

    def _time_of_tracing(self) -> float:
        """Recording the code is not the strategy's work, so it is not charged."""
        if not self._follows_code:
            return 0
        return min(len(self._trace) * _TRACING_AN_EVENT, _MOST_TRACING)

    def _time_of_drawing(self) -> float:
        """A healthy mouse may send millions of commands that only draw. They earn more time."""
        commands = self._trace.count(Kind.MANY_COMMANDS) * COMMANDS_IN_AN_EVENT
        return min(commands * _SECONDS_FOR_A_COMMAND, _MOST_LIMITS_FOR_DRAWING * self._cpu_limit)

    def _has_moved(self) -> bool:
        since, self._events_seen = self._events_seen, len(self._trace)
        return self._trace.has(Kind.MOVE, since)
