"""A micromouse's statistics and score, counted as the mms simulator counts them."""

from dataclasses import dataclass, replace

from robosim.core.recording.events import Kind
from robosim.core.recording.trace import Trace
from robosim.core.world.model import World

UNSOLVED = 2000
_RESET_PENALTY = 15


@dataclass
class Tally:
    distance: int = 0
    """In half-steps."""
    effective_distance: int = 0
    turns: int = 0

    @property
    def cost(self) -> int:
        return self.effective_distance + self.turns


class Scorecard:
    """A run lasts from leaving the start to stopping on a goal."""

    def __init__(self, world: World) -> None:
        self.total = Tally()
        self.current: Tally | None = None
        self.best: Tally | None = None
        self._start, self._goals = world.index(world.start), world.goal_indexes
        self._running = False
        self._penalty = 0

    @property
    def score(self) -> float:
        return round(self.best.cost + self.total.cost / 10, 1) if self.best else UNSOLVED

    def forward(self, origin: int, cells: int, destination: int) -> None:
        """The moves of one command. A move that a wall stopped counts too."""
        if origin == self._start:
            self.current, self._running = Tally(effective_distance=self._penalty), True
            self.total.effective_distance += self._penalty
            self._penalty = 0
        for tally in self._counting():
            tally.distance += 2 * cells
            tally.effective_distance += cells + 1
        if destination in self._goals and self.current and self._running:
            if self.best is None or self.current.cost < self.best.cost:
                self.best = replace(self.current)
            self._running = False
        elif destination == self._start:
            self._running = False

    def turn(self) -> None:
        for tally in self._counting():
            tally.turns += 1

    def reset(self) -> None:
        self._running, self._penalty = False, _RESET_PENALTY

    def _counting(self) -> tuple[Tally, ...]:
        return (self.total, self.current) if self._running and self.current else (self.total,)


def scorecard_of(trace: Trace) -> Scorecard:
    """Score a mouse from its trace, so that one that had to be killed is scored too."""
    card, origin = Scorecard(trace.world), trace.beginning.robot
    here, moved, blocked, is_carried = origin, 0, 0, False
    for events in trace.read_all():
        at = events.where(Kind.MOVE, Kind.BUMP, Kind.STRAIGHT, Kind.TURN, Kind.RESET)
        for kind, robot in zip(events.kind[at].tolist(), events.robot[at].tolist(), strict=True):
            if kind == Kind.MOVE:
                here, moved = robot, moved + 1
            elif kind == Kind.BUMP:
                blocked += 1
            else:  # Any other event ends the straight line before it.
                if moved and not is_carried:
                    card.forward(origin, moved + blocked, here)
                origin, moved, blocked = here, 0, 0
                if kind == Kind.RESET:
                    card.reset()
                elif kind == Kind.TURN and not is_carried:
                    card.turn()
                is_carried = kind == Kind.RESET or (is_carried and kind != Kind.STRAIGHT)
    if moved and not is_carried:
        card.forward(origin, moved + blocked, here)
    return card
