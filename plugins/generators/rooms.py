"""Blocks: open rooms of all sizes, with doors between them."""

from random import Random

import numpy as np

from robosim import World, hookimpl
from robosim.regions import far_apart


@hookimpl
def robosim_generate(width: int, height: int, random: Random) -> World:
    walls = np.zeros((height, width), bool)
    chambers = [walls]
    if min(width, height) >= 5:
        walls[[0, -1]] = walls[:, [0, -1]] = True
        chambers = [walls[1:-1, 1:-1]]
    while chambers:
        chamber = chambers.pop()
        if chamber.shape[0] < chamber.shape[1]:
            chamber = chamber.T
        length, breadth = chamber.shape
        if length < 7 or (length < 12 and random.random() < 0.3 and chamber.size < walls.size / 4):
            continue
        # Walls stand on odd lines and doors on even ones, so no wall ever blocks a door.
        cut = random.randrange(3, length - 3, 2)
        chamber[cut] = True
        for _ in range(random.choice((1, 1, 2))):
            chamber[cut, random.randrange(0, breadth, 2)] = False
        chambers += chamber[:cut], chamber[cut + 1 :]
    start, goal = far_apart(walls)
    return World.from_blocks(walls, start, [goal])
