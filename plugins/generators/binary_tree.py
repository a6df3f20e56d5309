"""Corridors run diagonally: every cell opens either south or west."""

from random import Random

import numpy as np

from robosim import World, hookimpl


@hookimpl
def robosim_generate(width: int, height: int, random: Random) -> World:
    south = np.random.default_rng(random.getrandbits(64)).random((height, width)) < 0.5
    south[:, 0], south[-1] = False, True
    east = np.roll(~south, -1, axis=1)  # A cell that is open to the south is closed to the west.
    return World.from_walls(east, south, (0, 0), [(width - 1, height - 1)])
