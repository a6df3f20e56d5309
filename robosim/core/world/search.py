"""Breadth-first search over a world's bytes."""

from collections.abc import Collection
from functools import lru_cache

from robosim.core.world.dead_ends import without_dead_ends
from robosim.core.world.grid import strides

SOURCE = 5
"""In place of the way by which a cell was entered, for the cell where a search begins."""
_WIDE = 96
"""From this many cells on, a frontier advances faster as a NumPy array than in a loop."""


@lru_cache(maxsize=64)
def ways_out_of(width: int) -> list[tuple[tuple[int, int], ...]]:
    """For each cell byte, the (stride, direction index + 1) of its exits."""
    ways = list(enumerate(strides(width)))
    return [tuple((step, i + 1) for i, step in ways if exits >> i & 1) for exits in range(32)]


@lru_cache(maxsize=64)
def ways_onward(width: int) -> list[list[tuple[tuple[int, int], ...]]]:
    """`ways_out_of` for each way of entering a cell, without the exit that leads straight back."""
    backs = (0, *(-step for step in strides(width)), 0)
    return [
        [tuple(way for way in ways if way[0] != back) for ways in ways_out_of(width)]
        for back in backs
    ]


def flood(cells: bytes, width: int, source: int, targets: Collection[int]) -> tuple[bytearray, int]:
    """Spread from `source` until a target is reached, or nothing is left.

    Returns the way each cell was entered (0: never), and the target or else the farthest cell.
    """
    entered = bytearray(len(cells))
    entered[source] = SOURCE
    onward = ways_onward(width)
    wanted = frozenset(targets)
    frontier = [source]
    while wanted.isdisjoint(frontier):
        if len(frontier) >= _WIDE:
            frontier = _advance_while_wide(cells, width, entered, frontier, wanted)
            if not wanted.isdisjoint(frontier):
                break
        following = []
        for cell in frontier:
            for step, way in onward[entered[cell]][cells[cell]]:
                if not entered[ahead := cell + step]:
                    entered[ahead] = way
                    following.append(ahead)
        if not following:
            return entered, frontier[-1]
        frontier = following
    return entered, min(wanted.intersection(frontier))


def _advance_while_wide(
    cells: bytes, width: int, entered: bytearray, frontier: list[int], wanted: frozenset[int]
) -> list[int]:
    """Search with NumPy until the frontier is narrow, holds a target, or is the last one."""
    import numpy as np

    exits = np.frombuffer(cells, np.uint8)
    seen = np.frombuffer(entered, np.uint8)
    targets = np.fromiter(wanted, np.intp, len(wanted))
    # At a wall the step is 0, which leads to a cell that has been seen.
    steps = (np.arange(32) >> np.arange(4)[:, None] & 1) * np.array(strides(width))[:, None]
    layer = np.array(frontier)
    while len(layer) >= _WIDE // 2 and not np.count_nonzero(seen[targets]):
        parts = []
        for way, beside in enumerate(steps.take(exits[layer], axis=1) + layer, 1):
            ahead = beside[np.logical_not(seen[beside])]
            seen[ahead] = way
            parts.append(ahead)
        following = np.concatenate(parts)
        if not len(following):
            break
        layer = following
    last: list[int] = layer.tolist()
    return last


def shortest_route(
    cells: bytes, width: int, source: int, targets: Collection[int]
) -> list[int] | None:
    """The cells from `source` to the nearest target, both included."""
    if _are_far_apart(len(cells), width, source, targets):
        cells = without_dead_ends(cells, width, {source, *targets})
    entered, cell = flood(cells, width, source, targets)
    return route_back(entered, width, source, cell) if cell in targets else None


def _are_far_apart(cell_count: int, width: int, source: int, targets: Collection[int]) -> bool:
    """Whether a search is likely to cover a good part of the world before it meets a target."""
    y, x = divmod(source, width)
    distances = (abs(target % width - x) + abs(target // width - y) for target in targets)
    return all(4 * distance**2 >= cell_count for distance in distances)


def route_back(entered: bytearray, width: int, source: int, cell: int) -> list[int]:
    """The cells by which a flood from `source` reached a cell, both included."""
    back = (0, *strides(width))
    route = [cell]
    while cell != source:
        cell -= back[entered[cell]]
        route.append(cell)
    route.reverse()
    return route
