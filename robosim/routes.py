"""A helper for strategies that plan."""

from collections.abc import Mapping

from robosim.core.grid import Cell


def retrace(came_from: Mapping[Cell, Cell | None], last: Cell) -> list[Cell]:
    """The route by which a search reached a cell, from the cell that came from None."""
    route = [last]
    while (before := came_from[route[-1]]) is not None:
        route.append(before)
    return route[::-1]
