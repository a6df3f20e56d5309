"""The local view: a square of cells with the robot in the middle, and north at the top."""

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from robosim.core.world.costs import MAX_COST
from robosim.core.world.grid import DIRECTIONS
from robosim.core.world.model import World

_COST, _GOAL, _CHANNELS = 4, 5, 6
"""Channels 0 to 3 are 1 where that action would be a bump."""


def view_space(size: int) -> spaces.Box:
    highest = np.ones((size, size, _CHANNELS), np.uint8)
    highest[..., _COST] = MAX_COST
    return spaces.Box(np.zeros_like(highest), highest, dtype=np.uint8)


def view_table(world: World, size: int) -> NDArray[np.uint8]:
    """The world with a margin of blocks. The view from (x, y) is `table[y:y+size, x:x+size]`."""
    margin = size // 2
    table = np.zeros((world.height + 2 * margin, world.width + 2 * margin, _CHANNELS), np.uint8)
    table[..., :_COST] = 1
    inside = table[margin : margin + world.height, margin : margin + world.width]
    for direction in DIRECTIONS:
        inside[..., direction.index] = world.walls(direction)
    inside[..., _COST] = np.where(world.blocks(), 0, world.cost_table())
    for x, y in world.goals:
        inside[y, x, _GOAL] = 1
    return table
