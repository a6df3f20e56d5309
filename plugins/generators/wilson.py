"""No bias at all: every perfect maze is equally likely. Made of loop-erased walks."""

from random import Random

from robosim import World, hookimpl
from robosim.carving import Carving


@hookimpl
def robosim_generate(width: int, height: int, random: Random) -> World:
    maze = Carving(width, height)
    maze.check_walkable()
    inside = bytearray(len(maze.cells))
    inside[maze.at(width // 2, height // 2)] = True
    # Keeping only the last way out of each cell erases the loops.
    next_cell = [0] * len(maze.cells)
    for first in maze.cells:
        if inside[first]:
            continue
        cell = first
        for ahead in maze.wander(first, random):
            next_cell[cell] = ahead
            cell = ahead
            if inside[cell]:
                break
        cell = first
        while not inside[cell]:
            inside[cell] = True
            maze.join(cell, next_cell[cell])
            cell = next_cell[cell]
    return maze.world()
