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
    left_for = [0] * len(maze.cells)  # Keeping only the last way out of a cell erases the loops.
    for first in maze.cells:
        if inside[first]:
            continue
        cell = first
        for ahead in maze.wander(first, random):
            left_for[cell] = ahead
            cell = ahead
            if inside[cell]:
                break
        cell = first
        while not inside[cell]:
            inside[cell] = True
            maze.join(cell, left_for[cell])
            cell = left_for[cell]
    return maze.world()
