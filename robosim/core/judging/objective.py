"""An objective says what counts as solved, and which path a run is judged by."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from robosim.core.judging.explain import count, describe_path, distance_left, first_arrival
from robosim.core.judging.loops import LoopEraser
from robosim.core.recording.trace import Trace
from robosim.core.running.ending import Ending
from robosim.core.running.rules import Rules
from robosim.core.world.model import World

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from robosim.core.judging.run import Run

    Trail = NDArray[np.int32]
    """The index of each cell that the robot stood on, in order, from the start."""

_MOVES_AT_ONCE = 1 << 16


@dataclass(frozen=True)
class Objective:
    """The usual objective: the strategy returns with the robot on any goal.

    For another objective, write a subclass, and replace the methods that differ.
    """

    destination: ClassVar[str] = "to the goal"
    """The end of the words "there is a route"."""
    score_of_failure: ClassVar[float | None] = None
    """Set if strategies are ranked by the figure "score", where less is better."""
    score_name: ClassVar[str] = "score"
    """What that figure is called when it is shown."""

    def after_run(self, trace: Trace, rules: Rules) -> Objective:
        """The objective that judges one run. It may hold more than the trail shows."""
        return self

    def is_solved(self, world: World, trail: Trail, ending: Ending) -> bool:
        return not ending.fault and int(trail[-1]) in world.goal_indexes

    def has_route(self, world: World) -> bool:
        """Whether the world can be solved at all."""
        return world.shortest_route is not None

    def best_route(self, world: World, by_cost: bool) -> tuple[int, ...] | None:
        """The cheapest or the shortest way to solve it; None if there is none or it is unknown."""
        return world.cheapest_route if by_cost else world.shortest_route

    def arrival(self, world: World, trail: Trail) -> int | None:
        """The first move after which the strategy should have returned, if there is one."""
        return first_arrival(world, trail)

    def path(self, world: World, trail: Trail) -> list[int]:
        """The cells of the path that the run is judged by."""
        eraser = LoopEraser(world, int(trail[0]))
        for first in range(1, len(trail), _MOVES_AT_ONCE):
            eraser.follow(trail[first : first + _MOVES_AT_ONCE].tolist())
        return eraser.path

    def explain_solved(self, run: Run) -> str:
        return f"Reached the goal in {count(run.moves, 'move')}, by {describe_path(run)}."

    def explain_no_route(self, run: Run) -> str:
        """The first clause of a sentence."""
        return "There is no route to the goal"

    def explain_gave_up(self, run: Run) -> str:
        return distance_left(run)

    def remarks(self, run: Run) -> str:
        """Sentences to add to the explanation of any outcome."""
        return ""

    def flaw(self, run: Run) -> str:
        """What is wrong with a run whose outcome is correct, in a word or two; or nothing."""
        return ""

    def figures(self, run: Run) -> dict[str, object]:
        """More keys for the run's JSON."""
        return {}

    def race_key(self, run: Run) -> tuple[float, ...] | None:
        """The lowest key wins a race. With None, a run is ranked by its moves or its path."""
        return None

    def race_figures(self, run: Run) -> str:
        """For a solved run: what `race_key` is made from, in a few words; or nothing."""
        return ""

    def table(self, run: Run) -> list[list[str]]:
        """A table to show with the result. Its headings come first."""
        return []


ANY_GOAL = Objective()
