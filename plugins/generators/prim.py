"""Many short dead ends, spreading from one cell: each new cell joins at a random place."""

from random import Random

from robosim import World, hookimpl
from robosim.carving import Carving


@hookimpl
def robosim_generate(width: int, height: int, random: Random) -> World:
    maze = Carving(width, height)
    OUTSIDE, FRONTIER, INSIDE = range(3)
    state = bytearray(len(maze.cells))
    frontier = [random.choice(maze.cells)]
    while frontier:
        at = random.randrange(len(frontier))
        cell, frontier[at] = frontier[at], frontier[-1]
        frontier.pop()
        state[cell] = INSIDE
        inside = []
        for other in maze.around(cell):
            if state[other] == INSIDE:
                inside.append(other)
            elif state[other] == OUTSIDE:
                state[other] = FRONTIER
                frontier.append(other)
        if inside:
            maze.join(cell, random.choice(inside))
    return maze.world()
