"""Make a maze as small as possible while a strategy still fails in it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from time import monotonic

from robosim.core.errors import WorldError
from robosim.core.world.edits import with_blocks, with_cost, with_walls, without_lines
from robosim.core.world.grid import DIRECTIONS
from robosim.core.world.model import World

_MOST_CELLS_FILLED = 400
"""In a larger world only rows and columns are cut: cell by cell would take minutes."""


def shrink(world: World, still_fails: Callable[[World], bool], seconds: float) -> World:
    """Cut until no single cut leaves a world that still fails, or the time is up."""
    deadline, tried = monotonic() + seconds, {hash(world)}
    while True:
        for smaller in cuts(world):
            if monotonic() > deadline:
                return world
            if hash(smaller) not in tried and smaller.start not in smaller.goals:
                tried.add(hash(smaller))
                if still_fails(smaller):
                    world = smaller
                    break
        else:
            return world


def cuts(world: World) -> Iterator[World]:
    """Each way to take something out, the largest first: rows, columns, goals, cells, costs."""
    if world.costs:
        yield world.with_costs(None)
    sizes = world.width, world.height
    count = max(sizes) // 2
    while count:
        for axis, size in enumerate(sizes):
            for first in (
                range(0, size - count + 1, count if count > 2 else 1) if count < size else ()
            ):
                with suppress(WorldError):
                    yield without_lines(world, axis, range(first, first + count))
        count = count // 2 if count != 3 else 2
    if len(world.cells) > _MOST_CELLS_FILLED:
        return
    for goal in sorted(world.goals) if len(world.goals) > 1 else ():
        yield world.with_ends(goals=world.goals - {goal})
    for cell in () if world.thin else world.neighbors(world.start):
        yield with_blocks(world.with_ends(cell), [world.start], True)
    for cell in world.cells_at(range(len(world.cells))):
        if world.thin:
            yield from (with_walls(world, [(cell, side)], True) for side in DIRECTIONS[1:3])
        else:
            yield with_blocks(world, [cell], True)
    for cell in world.cells_at(range(len(world.cells))) if world.costs else ():
        cost = world.cost(cell)
        lower = dict.fromkeys((1, cost // 2, cost - 1)) if cost > 1 else ()
        yield from (with_cost(world, [cell], each) for each in lower)
