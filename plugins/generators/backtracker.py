"""Long winding corridors with few branches: a random walk that backs out of dead ends."""

from random import Random

from robosim import World, hookimpl
from robosim.carving import Carving


@hookimpl
def robosim_generate(width: int, height: int, random: Random) -> World:
    maze = Carving(width, height)
    path = [random.choice(maze.cells)]
    visited = bytearray(len(maze.cells))
    visited[path[0]] = True
    while path:
        unvisited = [cell for cell in maze.around(path[-1]) if not visited[cell]]
        if unvisited:
            cell = random.choice(unvisited)
            maze.join(path[-1], cell)
            visited[cell] = True
            path.append(cell)
        else:
            path.pop()
    return maze.world()
