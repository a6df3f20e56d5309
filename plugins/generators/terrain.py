"""Blocks and costs: grass, hills, lakes with marshy shores, and a cheap winding road."""

from random import Random

import numpy as np
from numpy.typing import NDArray

from robosim import World, hookimpl
from robosim.regions import main_region

ROAD, GRASS, MARSH, SUMMIT = 1, 2, 5, 9
LAKE_LEVEL, MARSH_LEVEL, HILL_LEVEL = 0.10, 0.18, 0.52
"""The share of the land that lies below each."""


@hookimpl
def robosim_generate(width: int, height: int, random: Random) -> World:
    numbers = np.random.default_rng(random.getrandbits(64))
    hill_size = max(5.0, (width * height) ** 0.4 / 1.4)
    heights = sum(noise(width, height, hill_size / 2**n, numbers) / 2.6**n for n in range(3))
    ranks = np.argsort(np.argsort(heights, axis=None)).reshape(height, width)
    levels = (ranks + 0.5) / ranks.size

    costs = np.interp(levels, [HILL_LEVEL, 0.75, 1], [GRASS + 0.4, 5, SUMMIT + 0.4]).round()
    costs[levels < MARSH_LEVEL] = MARSH
    road = find_road(costs + MARSH * (levels < LAKE_LEVEL), numbers)
    costs[road] = ROAD
    # Where the road crosses a lake it is a bridge. Land that cannot be reached becomes water.
    water = (levels < LAKE_LEVEL) & ~road
    land = main_region(water)
    rows, columns = np.nonzero(land)
    from_top_left = rows + columns
    first = from_top_left.argmin()
    last = np.flatnonzero(from_top_left == from_top_left.max())[-1]
    start, goal = (columns[first], rows[first]), (columns[last], rows[last])
    return World.from_blocks(~land, start, [goal], costs=costs)


def noise(
    width: int, height: int, spacing: float, numbers: np.random.Generator
) -> NDArray[np.float64]:
    """Random heights that are `spacing` cells apart, with smooth slopes between them."""
    table = numbers.random((int(height / spacing) + 3, int(width / spacing) + 3))
    for length in (height, width):  # Stretch it downwards, turn it, and do the same again.
        places = np.arange(length) / spacing + numbers.random()
        before, share = places.astype(int), (places % 1)[:, None]
        share = share * share * (3 - 2 * share)
        table = (table[before] * (1 - share) + table[before + 1] * share).T
    return table


def find_road(costs: NDArray[np.float64], numbers: np.random.Generator) -> NDArray[np.bool_]:
    """A road along the longer side of the map, which keeps to the easiest ground."""
    if costs.shape[0] > costs.shape[1]:
        return find_road(costs.T, numbers).T
    height, width = costs.shape
    road = np.zeros(costs.shape, bool)
    if height < 4:
        return road
    # totals[y, x] is the lowest cost of a road from the left edge. It bends one row a column.
    totals = costs + noise(width, height, max(3, height / 8), numbers) * 3
    totals += 6 * np.linspace(-1, 1, height)[:, None] ** 4  # This keeps it away from the edges.
    for x in range(1, width):
        before = totals[:, x - 1]
        best = before.copy()
        best[1:] = np.minimum(best[1:], before[:-1] + 0.2)
        best[:-1] = np.minimum(best[:-1], before[1:] + 0.2)
        totals[:, x] += best
    y = int(totals[:, -1].argmin())
    for x in reversed(range(width)):
        top = max(y - 1, 0)
        next_y = top + int(totals[top : y + 2, x].argmin())
        road[[y, next_y], x] = True
        y = next_y
    return road
