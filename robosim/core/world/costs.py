"""The cost of entering each cell, and the search for the cheapest route."""

from __future__ import annotations

from collections.abc import Collection
from heapq import heappop, heappush
from typing import TYPE_CHECKING

from robosim.core.errors import WorldError
from robosim.core.world.search import SOURCE, ways_onward

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

MAX_COST = 255


def checked_costs(costs: ArrayLike, blocks: NDArray[np.bool_]) -> bytes | None:
    """A byte for each cell; or None if every cost is 1. The cost of a block is ignored."""
    import numpy as np

    height, width = blocks.shape
    try:
        table = np.asarray(costs)
    except ValueError:
        table = np.zeros(0)
    if table.shape != blocks.shape:
        raise WorldError(
            f"costs must be a table of the world's size, as costs[y][x]: {height} rows of {width}."
        )
    try:
        numbers = table if table.dtype.kind in "iu" else table.astype(float)
    except (TypeError, ValueError, OverflowError):
        raise WorldError(f"costs must be whole numbers from 1 to {MAX_COST}.") from None
    is_valid = (numbers >= 1) & (numbers <= MAX_COST) & (numbers == numbers.round())
    if not (is_valid | blocks).all():
        y, x = np.argwhere(~is_valid & ~blocks)[0]
        raise WorldError(
            f"the cost of ({x}, {y}) is {table[y, x]}."
            f" A cost is a whole number from 1 to {MAX_COST}."
        )
    checked = np.where(blocks, 1, numbers).astype(np.uint8)
    return checked.tobytes() if (checked > 1).any() else None


def flood_by_cost(
    cells: bytes, width: int, costs: bytes, source: int, targets: Collection[int], enough: int
) -> tuple[bytearray, dict[int, int]]:
    """Spread from `source`, cheapest first, until `enough` targets are reached or nothing is left.

    Returns the way each cell was entered, and the cost of each target that was reached, in order.
    A cell costs the same from every side, so the first way into it is also the cheapest.
    """
    entered = bytearray(len(cells))
    entered[source] = SOURCE
    onward, wanted = ways_onward(width), frozenset(targets)
    reached: dict[int, int] = {}
    totals, cells_by_total = [0], {0: [source]}
    while totals:
        total = heappop(totals)
        frontier = cells_by_total.pop(total)
        if not wanted.isdisjoint(frontier):
            reached.update(dict.fromkeys(sorted(wanted.intersection(frontier)), total))
            if len(reached) >= enough:
                break
        for cell in frontier:
            for step, way in onward[entered[cell]][cells[cell]]:
                if not entered[ahead := cell + step]:
                    entered[ahead] = way
                    if (later := total + costs[ahead]) in cells_by_total:
                        cells_by_total[later].append(ahead)
                    else:
                        cells_by_total[later] = [ahead]
                        heappush(totals, later)
    return entered, reached
