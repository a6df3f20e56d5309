"""The referee trusts only moves: it replays them in its own copy of the world."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from robosim.core.drive import Rules
from robosim.core.ending import Ending, Outcome
from robosim.core.grid import DIRECTIONS, strides
from robosim.core.run import Run
from robosim.core.scorecard import without_walks_home
from robosim.core.trace import Op, Trace
from robosim.core.world import World

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def judge(strategy: str, world: World, rules: Rules, trace: Trace, ending: Ending) -> Run:
    """The result of a run, from what was recorded and how the strategy stopped."""
    moves = trace.moves()
    if len(moves) > rules.moves_in(world):
        del moves[rules.moves_in(world) :]
        ending = replace(ending, fault=Outcome.MOVE_LIMIT)
    trail = _replay(world, moves)
    if len(trail) <= len(moves):
        way, cell = DIRECTIONS[moves[len(trail) - 1] - Op.MOVE], world.cell_at(int(trail[-1]))
        message = f"walked {way} into the wall at {cell}"
        ending = Ending(Outcome.CRASHED, ending.seconds, message)

    counted = without_walks_home(trail, trace) if rules.mouse else trail
    if rules.mouse and not world.goal_indexes.isdisjoint(counted.data):
        outcome = Outcome.SOLVED
    elif ending.fault:
        outcome = ending.fault
    elif int(counted[-1]) in world.goal_indexes:
        outcome = Outcome.SOLVED
    else:
        outcome = Outcome.NO_PATH if world.shortest_route is None else Outcome.GAVE_UP
    return Run(strategy, world, outcome, rules, trace, ending, trail)


def _replay(world: World, moves: bytearray) -> NDArray[np.int32]:
    """The cells that the robot stood on, up to the first move that the walls forbid."""
    import numpy as np

    ways = np.frombuffer(moves, np.uint8) & 3
    trail = np.empty(len(ways) + 1, np.int32)
    trail[0] = world.index(world.start)
    trail[1:] = np.array(strides(world.width), np.int32).take(ways)
    trail.cumsum(dtype=np.int32, out=trail)
    allowed = np.frombuffer(world.cells, np.uint8).take(trail[:-1], mode="clip") >> ways & 1
    return trail if allowed.all() else trail[: int(allowed.argmin()) + 1]
