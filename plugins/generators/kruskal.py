"""Short dead ends, evenly spread: remove random walls, unless that makes a loop."""

from random import Random

from robosim import World, hookimpl
from robosim.carving import Carving, Groups


@hookimpl
def robosim_generate(width: int, height: int, random: Random) -> World:
    maze = Carving(width, height)
    walls = [(cell, cell + 1) for cell in maze.cells if (cell + 1) % width]
    walls += [(cell, cell + width) for cell in maze.cells[:-width]]
    random.shuffle(walls)
    connected = Groups(len(maze.cells))
    for cell, other in walls:
        if connected.merge(cell, other):
            maze.join(cell, other)
    return maze.world()
