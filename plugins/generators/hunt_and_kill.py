"""Long corridors: walk until stuck, then go on from the first unvisited cell."""

from random import Random

from robosim import World, hookimpl
from robosim.carving import Carving


@hookimpl
def robosim_generate(width: int, height: int, random: Random) -> World:
    maze = Carving(width, height)
    visited = bytearray(len(maze.cells))
    cell = first_unvisited = 0
    while first_unvisited >= 0:
        visited[cell] = True
        if unvisited := [other for other in maze.around(cell) if not visited[other]]:
            ahead = random.choice(unvisited)
            maze.join(cell, ahead)
            cell = ahead
        elif (first_unvisited := visited.find(False, first_unvisited)) >= 0:
            cell = first_unvisited
            maze.join(cell, random.choice([other for other in maze.around(cell) if visited[other]]))
    return maze.world()
