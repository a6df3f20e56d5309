"""Long corridors: walk until stuck, then hunt from the top for a fresh cell."""

from random import Random

from robosim import World, hookimpl
from robosim.carving import Carving


@hookimpl
def robosim_generate(width: int, height: int, random: Random) -> World:
    maze = Carving(width, height)
    visited = bytearray(len(maze.cells))
    cell = hunted = 0
    while hunted >= 0:
        visited[cell] = True
        if fresh := [other for other in maze.around(cell) if not visited[other]]:
            ahead = random.choice(fresh)
            maze.join(cell, ahead)
            cell = ahead
        elif (hunted := visited.find(False, hunted)) >= 0:
            cell = hunted
            maze.join(cell, random.choice([other for other in maze.around(cell) if visited[other]]))
    return maze.world()
