"""The best route from the start through every goal."""

from __future__ import annotations

from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

from robosim.core.world.costs import flood_by_cost
from robosim.core.world.model import World
from robosim.core.world.search import flood, route_back

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MAX_GOALS = 16
"""The work doubles with each goal, so the best tour of more goals is not looked for."""


@lru_cache(maxsize=2)
def unreachable_goals(world: World) -> tuple[int, ...]:
    entered, _ = flood(world.cells, world.width, world.index(world.start), ())
    return tuple(sorted(goal for goal in world.goal_indexes if not entered[goal]))


def best_tour(world: World, by_cost: bool) -> tuple[int, ...] | None:
    """Cell indexes. It is None if a goal cannot be reached, or if there are too many goals."""
    if len(world.goals) > MAX_GOALS or unreachable_goals(world):
        return None
    return _best_tour(world, by_cost and world.costs is not None)


@lru_cache(maxsize=4)
def _best_tour(world: World, by_cost: bool) -> tuple[int, ...]:
    import numpy as np

    costs = world.costs if by_cost and world.costs else b"\1" * len(world.cells)
    start = world.index(world.start)
    goals = sorted(world.goal_indexes - {start})
    if not goals:
        return (start,)
    floods = {
        source: flood_by_cost(world.cells, world.width, costs, source, goals, len(goals))
        for source in (start, *goals)
    }
    table = np.array([[reached[goal] for goal in goals] for _, reached in floods.values()])
    stops = [start, *(goals[number] for number in _best_order(table[0], table[1:]))]
    tour = [start]
    for source, goal in pairwise(stops):
        tour += route_back(floods[source][0], world.width, source, goal)[1:]
    return tuple(tour)


def _best_order(from_start: NDArray[np.int64], between: NDArray[np.int64]) -> list[int]:
    """The method of Held and Karp. A set of goals is an integer with one bit for each goal."""
    import numpy as np

    count = len(from_start)
    sets = np.arange(1 << count)
    sizes = np.bitwise_count(sets)
    # best[s, g] is the lowest cost of visiting the goals in s, and ending on g.
    best = np.full((len(sets), count), np.inf)
    best[1 << np.arange(count), np.arange(count)] = from_start
    for size in range(2, count + 1):
        of_size = sets[sizes == size]
        for last in range(count):
            bit = 1 << last
            with_last = of_size[(of_size & bit) != 0]
            best[with_last, last] = (best[with_last - bit] + between[:, last]).min(axis=1)
    visited = len(sets) - 1
    order = [int(best[visited].argmin())]
    while len(order) < count:
        visited -= 1 << order[-1]
        order.append(int((best[visited] + between[:, order[-1]]).argmin()))
    return order[::-1]
