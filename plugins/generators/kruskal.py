"""Short dead ends, evenly spread: remove random walls, unless that makes a loop."""

from array import array
from random import Random

from robosim import World, hookimpl
from robosim.carving import Carving, Groups


@hookimpl
def robosim_generate(width: int, height: int, random: Random) -> World:
    maze = Carving(width, height)
    # A wall is one number: twice its cell, plus 1 for the south side. Pairs would be slower.
    walls = array("i", (2 * cell for cell in maze.cells if (cell + 1) % width))
    walls.extend(2 * cell + 1 for cell in maze.cells[:-width])
    random.shuffle(walls)
    connected = Groups(len(maze.cells))
    for wall in walls:
        cell, is_south = divmod(wall, 2)
        other = cell + width if is_south else cell + 1
        if connected.merge(cell, other):
            maze.join(cell, other)
    return maze.world()
