"""Micromouse `.maz`: a byte a cell, column by column, y up; walls are N=1, E=2, S=4, W=8."""

import numpy as np

from robosim import Source, World, hookimpl
from robosim.reading import Ends, world_from_sides

SIDES = {256: 16, 1024: 32}
"""From the size of the file to that of the maze: classic, or half-size."""


@hookimpl
def robosim_read_world(source: Source) -> World | None:
    side = SIDES.get(len(source.data))
    if side is None or "".join(source.text.split()).isprintable():
        return None
    cells = np.frombuffer(source.data, np.uint8)
    walls = cells[:, None] & np.array([1, 2, 4, 8]) != 0
    x, up = np.divmod(np.arange(len(cells)), side)
    border = (
        walls[up == side - 1, 0],
        walls[x == side - 1, 1],
        walls[up == 0, 2],
        walls[x == 0, 3],
    )
    # Some mice keep flags in the upper four bits. Such a file must have most of its border.
    if cells.max() > 0b1111 and np.mean(border) < 0.9:
        return None
    ends = Ends(source)
    ends.by_micromouse_rules(side, side)
    return world_from_sides(x, side - 1 - up, walls, ends, "a binary micromouse maze")
