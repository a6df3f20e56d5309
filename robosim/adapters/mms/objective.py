"""How a micromouse is judged: by its best run from the start to a goal, however it ends."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

from robosim.adapters.mms.scorecard import scorecard_of
from robosim.core.judging.explain import describe_path, first_arrival, sentences
from robosim.core.judging.objective import Objective
from robosim.core.judging.run import Run
from robosim.core.recording.events import Kind
from robosim.core.recording.trace import Trace
from robosim.core.running.ending import Ending, Outcome
from robosim.core.world.model import World

if TYPE_CHECKING:
    from robosim.core.judging.objective import Trail


@dataclass(frozen=True)
class MouseObjective(Objective):
    def counted_trail(self, trail: Trail, trace: Trace) -> Trail:
        """While a mouse is carried back after a reset, it counts as being at the start already."""
        import numpy as np

        if not trace.has(Kind.RESET):
            return trail
        kinds = np.frombuffer(trace.kinds(0, len(trace)), np.uint8)
        is_command = (kinds == Kind.RESET) | (kinds == Kind.STRAIGHT)
        command_is_reset = np.append(False, kinds[is_command] == Kind.RESET)
        is_carried = command_is_reset[is_command.cumsum(dtype=np.int32)[kinds == Kind.MOVE]]
        counted = trail.copy()
        counted[1:][is_carried[: len(trail) - 1]] = trail[0]
        return counted

    def is_solved(self, world: World, trail: Trail, ending: Ending) -> bool:
        return not world.goal_indexes.isdisjoint(trail.data)

    def path(self, world: World, trail: Trail) -> list[int]:
        """That of its best run. A run lasts from leaving the start to first meeting a goal."""
        import numpy as np

        at_goal = np.isin(trail, list(world.goal_indexes))
        if not at_goal.any():
            return super().path(world, trail)
        stops = np.flatnonzero(at_goal | (trail == trail[0])).tolist()
        runs = (trail[a : b + 1] for a, b in pairwise(stops) if at_goal[b] and not at_goal[a])
        different_runs = {run.tobytes(): run for run in runs}.values()
        paths = [Objective.path(self, world, run) for run in different_runs]
        return min(paths, key=len, default=[int(trail[0])])

    def explain_solved(self, run: Run) -> str:
        fault = run.ending.fault
        met_a_limit = fault and fault != Outcome.ERROR
        later = f"Later it met the {str(fault).replace('-', ' ')}." if met_a_limit else ""
        return sentences(
            f"The mouse reached the goal at move {first_arrival(run.world, run.counted_trail):,}"
            f" of {run.moves:,}. Its best run took {describe_path(run)}.",
            run.ending.message or later,
        )

    def figures(self, run: Run) -> dict[str, float]:
        return {"score": scorecard_of(run.trace).score}
