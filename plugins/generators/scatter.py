"""Blocks: an open field with a quarter of its cells blocked at random."""

from random import Random

import numpy as np

from robosim import World, hookimpl
from robosim.regions import far_apart, main_region


@hookimpl
def robosim_generate(width: int, height: int, random: Random) -> World:
    walls = np.random.default_rng(random.getrandbits(64)).random((height, width)) < 0.25
    if walls.all() or main_region(walls).sum() < max(3, walls.size // 4):
        walls[height // 2] = walls[:, width // 2] = False  # It is in pieces, so clear a cross.
    start, goal = far_apart(walls)
    return World.from_blocks(walls, start, [goal])
