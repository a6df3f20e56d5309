"""No bias, like wilson, but slower: one random walk until it has been everywhere."""

from random import Random

from robosim import World, hookimpl
from robosim.carving import Carving


@hookimpl
def robosim_generate(width: int, height: int, random: Random) -> World:
    maze = Carving(width, height)
    maze.check_walkable()
    cell = random.choice(maze.cells)
    visited = bytearray(len(maze.cells))
    visited[cell] = True
    remaining = len(maze.cells) - 1
    for ahead in maze.wander(cell, random):
        if not visited[ahead]:
            maze.join(cell, ahead)
            visited[ahead] = True
            remaining -= 1
            if not remaining:
                break
        cell = ahead
    return maze.world()
