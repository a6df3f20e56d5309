"""Blocks: rounded caverns, grown from noise by a cellular automaton."""

from random import Random

import numpy as np

from robosim import World, hookimpl
from robosim.regions import far_apart, main_region


@hookimpl
def robosim_generate(width: int, height: int, random: Random) -> World:
    walls = np.random.default_rng(random.getrandbits(64)).random((height, width)) < 0.43
    for _ in range(4):  # A cell becomes rock if most of the nine around it are.
        rock = np.pad(walls, 1, constant_values=True).view(np.uint8)
        rock = rock[:-2] + rock[1:-1] + rock[2:]
        walls = rock[:, :-2] + rock[:, 1:-1] + rock[:, 2:] >= 5
    if walls.all() or main_region(walls).sum() < max(3, walls.size // 4):
        walls[height // 2] = walls[:, width // 2] = False  # Too little was open, so clear a cross.
    walls = ~main_region(walls)
    start, goal = far_apart(walls)
    return World.from_blocks(walls, start, [goal])
