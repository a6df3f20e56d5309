"""Build a world from a format that lists all four walls of every cell."""

import numpy as np
from numpy.typing import NDArray

from robosim.core.errors import WorldError
from robosim.core.world.model import World, check_size
from robosim.reading.ends import Ends


def world_from_sides(
    x: NDArray[np.int64],
    y: NDArray[np.int64],
    walls: NDArray[np.bool_],
    ends: Ends,
    name: str,
    note: str = "",
) -> World:
    """`walls` has a row for each x and y: north, east, south, west. Every cell must be listed.

    `name` begins the summary of how the file was read, and `note` ends it.
    """
    width, height = int(x.max()) + 1, int(y.max()) + 1
    check_size(width, height)
    if len(x) != width * height or len(np.unique(y * width + x)) != len(x):
        raise WorldError(
            f"{name} of {width}×{height} must list each of its {width * height:,} cells once, but"
            f" this has {len(np.unique(y * width + x)):,} different cells in {len(x):,} lines."
        )
    table = np.empty((4, height, width), bool)
    table[:, y, x] = walls.T
    north, east, south, west = table
    one_sided = (east[:, :-1] != west[:, 1:]).sum() + (south[:-1] != north[1:]).sum()
    east[:, :-1] |= west[:, 1:]
    south[:-1] |= north[1:]
    remark = f" ({one_sided:,} listed on one side only count as walls)" if one_sided else ""
    reading = f"{name}{remark}; {ends.reading}{note}"
    return World.from_walls(east, south, ends.start, ends.goals, reading=reading)
