"""A helper for strategies that plan."""

from collections.abc import Mapping
from typing import Any, TypeVar

from robosim.core.world.grid import Cell, plain_numbers

State = TypeVar("State")


def retrace(came_from: Mapping[State, State | None], last: State) -> list[State]:
    """The route by which a search reached a cell or a state, from the one that came from None."""
    route: list[State] = []
    cell: Any = last
    while cell is not None:
        if cell.__hash__ is None:  # A list or a NumPy array cannot be looked up.
            cell = Cell(*plain_numbers(*cell))
        if len(route) == len(came_from) and cell in came_from:
            raise ValueError(
                f"came_from goes round in a circle, through {cell}. Set came_from for a cell only"
                " when it is first reached, or reached more cheaply; and give the start None."
            )
        route.append(cell)
        cell = came_from[cell]
    return route[::-1]
