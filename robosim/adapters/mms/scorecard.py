"""A micromouse's statistics and score, counted as the mms simulator counts them."""

from dataclasses import dataclass, replace
from struct import Struct
from typing import NamedTuple

from robosim.adapters.mms.timing import Route
from robosim.core.recording.events import EIGHTHS, Kind
from robosim.core.recording.trace import Trace
from robosim.core.running.motion import Motion
from robosim.core.world.grid import centre_of
from robosim.core.world.model import World
from robosim.core.world.pose import Pose

UNSOLVED = 2000
HEADINGS = ("run", "distance", "effective", "turns", "time")
_RESET_PENALTY = 15
_FLOAT32 = Struct("f")
_SCORED = (Kind.HALF_STEP, Kind.MOVE, Kind.STRAIGHT, Kind.UNDRIVEN, Kind.TURN, Kind.RESET)


def _as_float32(number: float) -> float:
    """mms keeps its statistics with the 24 bits of a C++ float."""
    rounded: float = _FLOAT32.unpack(_FLOAT32.pack(number))[0]
    return rounded


@dataclass
class Tally:
    distance: float = 0
    """In half-steps."""
    effective_distance: float = 0
    turns: float = 0

    @property
    def cost(self) -> float:
        return _as_float32(self.effective_distance + self.turns)


class FinishedRun(NamedTuple):
    tally: Tally
    seconds: float
    trail: slice
    """Its part of the robot's trail."""

    def figures(self) -> dict[str, float]:
        numbers = {name: int(n) if n % 1 == 0 else n for name, n in vars(self.tally).items()}
        return numbers | {"seconds": round(self.seconds, 3)}

    def row(self, number: int) -> list[str]:
        """The texts under `HEADINGS`."""
        counts = (f"{n:,.1f}".removesuffix(".0") for n in vars(self.tally).values())
        return [str(number), *counts, f"{self.seconds:,.2f} s"]


class Scorecard:
    """A run lasts from leaving the start to stopping on a goal."""

    def __init__(self, world: World, motion: Motion) -> None:
        self.pose = Pose(world)
        self.total, self.current = Tally(), Tally()
        self.best: FinishedRun | None = None
        self.runs: list[FinishedRun] = []
        self.trail_length = 1
        """The owner adds 1 to this for each move of the robot."""
        self.has_stopped_in_centre = False
        self._world, self._motion = world, motion
        self._centre = centre_of(world.width, world.height)
        self._route: Route | None = None
        """None unless a run has started."""
        self._first_of_trail = 0
        self._penalty = 0

    @property
    def score(self) -> float:
        if self.best is None:
            return UNSOLVED
        return float(f"{_as_float32(self.best.tally.cost + 0.1 * self.total.cost):g}")

    def begin_forward(self) -> None:
        """Call this before the first half-step of a command."""
        if self.pose.cell == self._world.start:
            self.current, self._route = Tally(effective_distance=self._penalty), Route()
            self.total.effective_distance += self._penalty
            self._penalty, self._first_of_trail = 0, self.trail_length - 1

    def end_forward(self, driven: int, wanted: int) -> None:
        """A command is charged in full, even if a wall has stopped it."""
        effective = _as_float32(wanted / 2 + 1) if wanted > 2 else wanted
        for tally in self._counting():
            tally.distance = _as_float32(tally.distance + _as_float32(wanted))
            tally.effective_distance = _as_float32(tally.effective_distance + effective)
        if self._route:
            self._route.forward(driven, is_diagonal=self.pose.heading % 2 == 1)
        self._stop()

    def turn(self, eighths: int) -> None:
        """A turn of 45° counts as much as one of 90°."""
        self.pose.turn(eighths)
        for tally in self._counting():
            tally.turns += 1
        if self._route:
            self._route.turn(eighths)
        self._stop()

    def reset(self) -> None:
        self.pose.go_to_start()
        self._route, self._penalty = None, _RESET_PENALTY
        self.trail_length += 1

    def _counting(self) -> tuple[Tally, ...]:
        return (self.total, self.current) if self._route else (self.total,)

    def _stop(self) -> None:
        cell = self.pose.cell
        self.has_stopped_in_centre |= cell in self._centre
        if cell in self._world.goals and (self._route or not self.best):
            seconds = self._route.seconds(self._motion, self._world) if self._route else 0
            trail = slice(self._first_of_trail, self.trail_length)
            self.runs.append(FinishedRun(replace(self.current), seconds, trail))
            if self.best is None or self.current.cost < self.best.tally.cost:
                self.best = self.runs[-1]
        if cell in self._world.goals or cell == self._world.start:
            self._route = None


def scorecard_of(trace: Trace, motion: Motion) -> Scorecard:
    """Score a mouse from its trace, so that one that had to be killed is scored too."""
    card, driven, undriven = Scorecard(trace.world, motion), 0, 0
    for events in trace.read_all():
        at = events.where(*_SCORED)
        for kind, variant in zip(
            events.kind[at].tolist(), events.variant[at].tolist(), strict=True
        ):
            if kind == Kind.HALF_STEP:
                if not driven:
                    card.begin_forward()
                card.pose.half_step()
                driven += 1
            elif kind == Kind.MOVE:
                card.trail_length += 1
            elif kind == Kind.UNDRIVEN:
                undriven = 4 * undriven + variant
            elif kind == Kind.STRAIGHT:
                card.end_forward(driven, driven + undriven)
                driven = undriven = 0
            elif kind == Kind.TURN:
                card.turn(EIGHTHS[variant])
            else:
                card.reset()
    return card
