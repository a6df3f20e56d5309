"""A helper for strategies that plan."""

from collections.abc import Mapping

from robosim.core.world.grid import Cell, plain_numbers


def retrace(came_from: Mapping[Cell, Cell | None], last: Cell) -> list[Cell]:
    """The route by which a search reached a cell, from the cell that came from None."""
    route = []
    cell: Cell | None = last
    while cell is not None:
        if cell.__hash__ is None:  # A list or a NumPy array cannot be looked up.
            cell = Cell(*plain_numbers(*cell))
        route.append(cell)
        cell = came_from[cell]
    return route[::-1]
