"""The one clock that every run follows, and the controls that move it."""

import math
from typing import NamedTuple

from robosim.replay.timing import TOLERANCE

SPEEDS = (1, 2, 4, 8, 15, 30, 60, 120, 250, 500, 1000, 2500, 10_000, 50_000, 250_000, math.inf)
"""In moves per second."""
STEP_SECONDS = 0.18
"""How long the robot takes to glide through one step, when the user steps."""


def speed_for(open_cells: int) -> float:
    """A speed at which exploring a world takes about half a minute."""
    return next(speed for speed in SPEEDS if speed >= max(2, open_cells / 30))


class ExactMoment(NamedTuple):
    """Many events can share one time. This says how many have happened in one of the runs."""

    run_number: int
    event: int


class Clock:
    def __init__(self, speed: float) -> None:
        self.speed = speed
        self.time = 0.0
        self.end = 0.0
        self.complete = False
        """Whether `end` is final."""
        self.direction = 1
        """1 when playing, -1 when playing backwards, 0 when paused."""
        self.exact: ExactMoment | None = None
        """It is kept until the time changes."""
        self._target: float | None = None
        """Where a step or a jump is heading while paused."""

    @property
    def at_end(self) -> bool:
        return self.complete and self.time >= self.end

    @property
    def moving(self) -> bool:
        return bool(self.direction) or self._target is not None

    @property
    def position(self) -> float:
        """The time that the clock will show when the current animation has finished."""
        return self.time if self._target is None else min(self._target, self.end)

    def tick(self, seconds: float) -> None:
        if seconds and self.moving:
            self.exact = None
        if self._target is not None:
            gap = self.position - self.time
            stride = max(1, abs(gap)) * seconds / STEP_SECONDS
            if abs(gap) > stride and self._target != math.inf:
                self.time += math.copysign(stride, gap)
            else:
                self.time = self.position
                if self.complete or self._target <= self.end:
                    self._target = None
        elif self.direction and seconds:
            self.time = min(max(self.time + self.direction * self.speed * seconds, 0), self.end)
            finished = self.at_end if self.direction > 0 else self.time == 0
            if finished:
                self.direction = 0

    def toggle(self, direction: int = 1) -> None:
        """Play that way, or pause. Playing forward from the end starts again."""
        if self.direction == direction or (self.direction and direction > 0):
            self.seek(self.time if self.at_end else round(self.time))
            return
        if direction > 0 and self.at_end and not self.exact:
            self.set_time(0)
        self.direction, self._target = direction, None

    def restart(self) -> None:
        self.seek(0)
        self.direction = 1

    def seek(self, time: float, exact: ExactMoment | None = None) -> None:
        """Pause at a time."""
        self.time, self.direction, self._target = min(max(time, 0), self.end), 0, None
        self.exact = exact

    def set_time(self, time: float) -> None:
        """Jump to a time without pausing."""
        if time != self.time:
            self.time, self.exact = time, None

    def play(self, speed: float) -> None:
        self.direction, self.speed = 1, speed

    def seek_end(self) -> None:
        """Go to the end, and keep up with it while the strategy still runs."""
        self.seek(self.end)
        self._target = math.inf

    def step(self, steps: int) -> None:
        """Move smoothly forward or back by whole moves, and pause."""
        here = self.position
        whole = math.floor(here + TOLERANCE) if steps > 0 else math.ceil(here - TOLERANCE)
        self.animate_to(max(0, whole + steps))

    def animate_to(self, time: float) -> None:
        self.direction, self._target = 0, time

    def change_speed(self, steps: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + steps, 0), len(SPEEDS) - 1)]
