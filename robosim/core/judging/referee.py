"""The referee trusts only moves: it replays them in its own copy of the world."""

from __future__ import annotations

from dataclasses import replace

from robosim.core.judging.all_goals import ALL_GOALS
from robosim.core.judging.objective import ANY_GOAL, Objective
from robosim.core.judging.run import Run
from robosim.core.recording.trace import Trace
from robosim.core.running.ending import Ending, Outcome
from robosim.core.running.rules import Rules
from robosim.core.world.grid import DIRECTIONS


def judge(
    strategy: str, trace: Trace, rules: Rules, ending: Ending, objective: Objective = ANY_GOAL
) -> Run:
    """The result of a run, from what was recorded and how the strategy stopped."""
    import numpy as np

    objective = ALL_GOALS if rules.all_goals else objective
    world, most_moves = trace.world, rules.moves_in(trace.world)
    directions, trail = trace.moves()
    if len(directions) > most_moves:
        directions, trail = directions[:most_moves], trail[: most_moves + 1]
        ending = replace(ending, fault=Outcome.MOVE_LIMIT)
    exits = np.frombuffer(world.cells, np.uint8).take(trail[:-1], mode="clip")
    allowed = (exits >> directions) & 1
    if not allowed.all():
        trail = trail[: int(allowed.argmin()) + 1]
        way, cell = DIRECTIONS[directions[len(trail) - 1]], world.cell_at(int(trail[-1]))
        ending = Ending(Outcome.CRASHED, ending.seconds, f"walked {way} into the wall at {cell}")

    counted = objective.counted_trail(trail, trace)
    if objective.is_solved(world, counted, ending):
        outcome = Outcome.SOLVED
    elif ending.fault:
        outcome = ending.fault
    else:
        outcome = Outcome.GAVE_UP if objective.has_route(world) else Outcome.NO_PATH
    return Run(strategy, world, outcome, rules, objective, trace, ending, trail, counted)
