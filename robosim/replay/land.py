"""Costs are shown as land. Each cost has a level, which decides its shade and its marks."""

from functools import lru_cache

from robosim.core.world.model import World
from robosim.core.world.picture import LAND_LEVELS, cost_ranges, land_levels
from robosim.replay.layers import Ints

LEVELS = range(LAND_LEVELS + 1)
"""Level 0 is plain floor, which costs 1."""


@lru_cache(maxsize=2)
def level_of_cost(world: World) -> Ints:
    """The level of each cost from 0 to 255."""
    return land_levels(world)


@lru_cache(maxsize=2)
def level_table(world: World) -> Ints:
    """The level of each cell, indexed [y, x]."""
    return level_of_cost(world)[world.cost_table()]


@lru_cache(maxsize=2)
def level_names(world: World) -> dict[int, str]:
    """The costs that each level stands for, such as "4" or "20-35"."""
    return cost_ranges(world)
