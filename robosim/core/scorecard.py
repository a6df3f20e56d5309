"""A micromouse's statistics and score, counted as the mms simulator counts them."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from robosim.core.grid import strides
from robosim.core.trace import Op, Trace
from robosim.core.world import World

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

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
        """One command's worth of straight moves. Those asked for count, made or not."""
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


_COMMANDS = re.compile(
    b"%c([%c-%c]+)([%c-%c]*)|(%c)[^%c]*%c|[%c-%c]"
    % (
        Op.STRIDE,
        Op.MOVE,
        Op.MOVE + 3,
        Op.BUMP,
        Op.BUMP + 3,
        Op.RESET,
        Op.STRIDE,
        Op.STRIDE,
        Op.FACE,
        Op.FACE + 3,
    )
)


def without_walks_home(trail: NDArray[np.int32], trace: Trace) -> NDArray[np.int32]:
    """The trail as mms has it: during the moves of a reset, the mouse is already at the start."""
    import numpy as np

    if Op.RESET not in trace.ops:
        return trail
    ops = np.frombuffer(bytes(trace.ops), np.uint8)
    is_command = (ops == Op.RESET) | (ops == Op.STRIDE)
    is_move = (ops >= Op.MOVE) & (ops < Op.MOVE + 4)
    resetting = np.append(False, ops[is_command] == Op.RESET)
    walked_home = resetting[is_command.cumsum(dtype=np.int32)[is_move]]
    counted = trail.copy()
    counted[1:][walked_home[: len(trail) - 1]] = trail[0]
    return counted


def scorecard_of(world: World, trace: Trace) -> Scorecard:
    """From the trace, so that a mouse that had to be killed is scored too."""
    card, at, steps = Scorecard(world), world.index(world.start), strides(world.width)
    for moves, blocked, reset in _COMMANDS.findall(bytes(trace.ops)):
        if moves:
            origin, at = at, at + steps[moves[0] & 3] * len(moves)
            card.forward(origin, len(moves) + len(blocked), at)
        elif reset:
            at = world.index(world.start)
            card.reset()
        else:
            card.turn()
    return card
