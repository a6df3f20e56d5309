"""The referee trusts only moves: it replays them in its own copy of the world."""

from __future__ import annotations

from dataclasses import replace

from robosim.core.judging.all_goals import ALL_GOALS
from robosim.core.judging.objective import ANY_GOAL, Objective
from robosim.core.judging.run import Run
from robosim.core.recording.trace import PUT_BACK, Trace
from robosim.core.running.ending import Ending, Outcome
from robosim.core.running.rules import Rules
from robosim.core.world.grid import DIRECTIONS


def judge(
    strategy: str, trace: Trace, rules: Rules, ending: Ending, objective: Objective = ANY_GOAL
) -> Run:
    """The result of a run, from what was recorded and how the strategy stopped."""
    import numpy as np

    objective = ALL_GOALS if rules.all_goals else objective.after_run(trace, rules)
    world, most_moves = trace.world, rules.moves_in(trace.world)
    directions, trail = trace.moves()
    is_move = directions != PUT_BACK
    if np.count_nonzero(is_move) > most_moves:
        kept = np.flatnonzero(is_move)[most_moves]
        directions, trail, is_move = directions[:kept], trail[: kept + 1], is_move[:kept]
        ending = replace(ending, fault=Outcome.MOVE_LIMIT)
    exits = np.frombuffer(world.cells, np.uint8).take(trail[:-1], mode="clip")
    allowed = ((exits | 1 << PUT_BACK) >> directions) & 1
    if not allowed.all():
        trail = trail[: int(allowed.argmin()) + 1]
        way, cell = DIRECTIONS[directions[len(trail) - 1]], world.cell_at(int(trail[-1]))
        ending = Ending(Outcome.CRASHED, ending.seconds, f"walked {way} into the wall at {cell}")

    moves = int(np.count_nonzero(is_move[: len(trail) - 1]))
    if objective.is_solved(world, trail, ending):
        outcome = Outcome.SOLVED
    elif ending.fault:
        outcome = ending.fault
    else:
        outcome = Outcome.GAVE_UP if objective.has_route(world) else Outcome.NO_PATH
    return Run(strategy, world, outcome, rules, objective, trace, ending, trail, moves)
