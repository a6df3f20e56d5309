"""Worlds that differ from another by some walls or costs, or by some rows or columns."""

from dataclasses import replace

from robosim.core.world.grid import DIRECTIONS, Cell, Direction
from robosim.core.world.model import SOLID, World


def with_blocks(world: World, places: list[Cell], solid: bool) -> World:
    """Fill or clear cells of a world of blocks. The start and goals are left open."""
    cells = bytearray(world.cells)
    for cell in places:
        if cell in world and cell != world.start and cell not in world.goals:
            cells[world.index(cell)] = SOLID if solid else 0
            for side in DIRECTIONS:
                beyond = cell.step(side)
                if beyond in world and cells[world.index(beyond)] != SOLID:
                    _set_wall(world, cells, cell, side, solid)
    changed = replace(world, cells=bytes(cells))
    return changed.with_costs(world.cost_table()) if world.costs else changed


def with_cost(world: World, places: list[Cell], cost: int) -> World:
    """Give some cells a cost."""
    costs = world.cost_table().astype(int)
    for x, y in filter(world.is_open, places):
        costs[y, x] = cost
    return world.with_costs(costs)


def with_walls(world: World, places: list[tuple[Cell, Direction]], standing: bool) -> World:
    """Raise or remove thin walls. The edge of the world stays."""
    cells = bytearray(world.cells)
    for cell, side in places:
        if cell in world and cell.step(side) in world:
            _set_wall(world, cells, cell, side, standing)
    return replace(world, cells=bytes(cells))


def _set_wall(world: World, cells: bytearray, cell: Cell, side: Direction, standing: bool) -> None:
    for place, way in ((cell, side), (cell.step(side), side.opposite)):
        at = world.index(place)
        cells[at] = cells[at] & ~way.bit if standing else cells[at] | way.bit


def without_lines(world: World, axis: int, lines: range) -> World:
    """Cut out columns (axis 0) or rows (axis 1). An end in one moves to the nearest that is left.

    Raises `WorldError` if it lands on a wall.
    """
    import numpy as np

    left = (world.width, world.height)[axis] - len(lines)

    def moved(cell: Cell) -> Cell:
        place = list(cell)
        place[axis] = min(max(min(place[axis], lines.start), place[axis] - len(lines)), left - 1)
        return Cell(*place)

    start, goals = moved(world.start), map(moved, world.goals)
    costs = np.delete(world.cost_table(), lines, 1 - axis) if world.costs else None
    if not world.thin:
        blocks = np.delete(world.blocks(), lines, 1 - axis)
        return World.from_blocks(blocks, start, goals, costs=costs)
    east, south = (np.delete(world.walls(side), lines, 1 - axis) for side in DIRECTIONS[1:3])
    return World.from_walls(east, south, start, goals, costs=costs)
