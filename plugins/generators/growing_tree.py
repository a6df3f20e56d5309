"""Between backtracker and prim: grows from its newest cell, and sometimes from any cell."""

from random import Random

from robosim import World, hookimpl
from robosim.carving import Carving


@hookimpl
def robosim_generate(width: int, height: int, random: Random) -> World:
    maze = Carving(width, height)
    growing = [random.choice(maze.cells)]
    visited = bytearray(len(maze.cells))
    visited[growing[0]] = True
    while growing:
        if random.random() < 0.25:
            at = random.randrange(len(growing))
            growing[at], growing[-1] = growing[-1], growing[at]
        if unvisited := [cell for cell in maze.around(growing[-1]) if not visited[cell]]:
            cell = random.choice(unvisited)
            maze.join(growing[-1], cell)
            visited[cell] = True
            growing.append(cell)
        else:
            growing.pop()
    return maze.world()
