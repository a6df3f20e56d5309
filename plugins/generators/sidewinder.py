"""One corridor along the top; every other row is runs of cells, each with one way up."""

from random import Random

import numpy as np

from robosim import World, hookimpl


@hookimpl
def robosim_generate(width: int, height: int, random: Random) -> World:
    chance = np.random.default_rng(random.getrandbits(64))
    east = chance.random((height, width)) < 0.5
    east[0], east[:, -1] = False, True
    run_ends = np.flatnonzero(east[1:]) + 1
    ways_up = chance.integers(np.concatenate(([0], run_ends))[:-1], run_ends)
    south = np.ones((height, width), bool)
    south.flat[ways_up] = False  # Counted from the second row, so each is the cell above.
    return World.from_walls(east, south, (0, 0), [(width - 1, height - 1)])
