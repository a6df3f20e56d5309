"""Helpers for plugins that have blocks but no ends: what is connected, and what is far apart."""

import numpy as np
from numpy.typing import NDArray

from robosim.core.errors import WorldError
from robosim.core.world.grid import Cell
from robosim.core.world.model import SOLID, World
from robosim.core.world.search import flood

_TRIES = 8


def main_region(walls: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The largest of several connected regions of floor that are tried."""
    return _main_region(_without_ends(walls))[0].reshape(walls.shape)


def far_apart(walls: NDArray[np.bool_], given: Cell | None = None) -> tuple[Cell, Cell]:
    """Two connected cells: `given`, or an outlying one, and the one farthest from it."""
    world = _without_ends(walls)
    first = world.index(world.with_ends(given).start) if given else _main_region(world)[1]
    second = flood(world.cells, world.width, first, ())[1]
    if not given:
        first, second = sorted((first, second))
    return world.cell_at(first), world.cell_at(second)


def _without_ends(walls: NDArray[np.bool_]) -> World:
    if walls.all():
        raise WorldError("every cell is a wall.")
    y, x = divmod(int(walls.argmin()), walls.shape[1])
    return World.from_blocks(walls, (x, y), [(x, y)])


def _main_region(world: World) -> tuple[NDArray[np.bool_], int]:
    """The region, and a cell at its edge."""
    cells = np.frombuffer(world.cells, np.uint8)
    untried = (cells != SOLID) & (cells != 0)
    alone = world.index(world.start)
    best, size = (np.arange(len(cells)) == alone, alone), 0
    for _ in range(_TRIES):
        left = np.flatnonzero(untried)
        if len(left) <= size:
            break
        entered, farthest = flood(world.cells, world.width, int(left[len(left) // 2]), ())
        region = np.frombuffer(entered, np.uint8) != 0
        untried &= ~region
        if (found := int(np.count_nonzero(region))) > size:
            best, size = (region, farthest), found
    return best
