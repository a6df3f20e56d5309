"""The objective of --all-goals: visit every goal, in any order."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

from robosim.core.judging.explain import count, describe_path, sentences
from robosim.core.judging.objective import Objective
from robosim.core.running.ending import Ending
from robosim.core.world.model import World
from robosim.core.world.tours import MAX_GOALS, best_tour, unreachable_goals

if TYPE_CHECKING:
    from robosim.core.judging.objective import Trail
    from robosim.core.judging.run import Run

_MOST_GOALS_NAMED = 3


@dataclass(frozen=True)
class AllGoals(Objective):
    destination = "through every goal"

    def is_solved(self, world: World, trail: Trail, ending: Ending) -> bool:
        return not ending.fault and len(_first_visits(world, trail)) == len(world.goals)

    def has_route(self, world: World) -> bool:
        return not unreachable_goals(world)

    def best_route(self, world: World, by_cost: bool) -> tuple[int, ...] | None:
        return best_tour(world, by_cost)

    def arrival(self, world: World, trail: Trail) -> int | None:
        return None  # Once it has every goal, a robot may walk on.

    def path(self, world: World, trail: Trail) -> list[int]:
        """Loops are erased only between one goal and the next. It ends at the last goal."""
        stops = [0, *sorted(_first_visits(world, trail).values())]
        if len(stops) <= len(world.goals):
            stops.append(len(trail) - 1)
        path = [int(trail[0])]
        for first, last in pairwise(stops):
            path += super().path(world, trail[first : last + 1])[1:]
        return path

    def explain_solved(self, run: Run) -> str:
        goals = len(run.world.goals)
        visited = f"all {goals:,} goals" if goals > 1 else "the goal"
        how = f"Visited {visited} in {count(run.moves, 'move')}, by {describe_path(run)}."
        unknown = f"With more than {MAX_GOALS} goals, the best tour is unknown."
        return sentences(how, unknown if run.shortest is None else "")

    def explain_no_route(self, run: Run) -> str:
        return f"There is no route to {_named(run.world, unreachable_goals(run.world))}"

    def explain_gave_up(self, run: Run) -> str:
        world, visits = run.world, _first_visits(run.world, run.trail_indexes)
        missed = tuple(sorted(world.goal_indexes - set(visits)))
        return (
            f"The strategy returned after visiting {len(visits):,} of"
            f" {count(len(world.goals), 'goal')}. It missed {_named(world, missed)}."
        )


def _first_visits(world: World, trail: Trail) -> dict[int, int]:
    """For each goal that was visited, the number of the move that first reached it."""
    import numpy as np

    moves = np.flatnonzero(np.isin(trail, list(world.goal_indexes)))
    goals, firsts = np.unique(trail[moves], return_index=True)
    return dict(zip(goals.tolist(), moves[firsts].tolist(), strict=True))


def _named(world: World, goals: tuple[int, ...]) -> str:
    names = [str(cell) for cell in world.cells_at(goals[:_MOST_GOALS_NAMED])]
    if len(goals) == 1:
        return f"the goal at {names[0]}"
    if len(goals) > len(names):
        names.append(f"{len(goals) - len(names):,} more")
    return f"the goals at {', '.join(names[:-1])} and {names[-1]}"


ALL_GOALS = AllGoals()
