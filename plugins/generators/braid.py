"""Loops everywhere and no dead ends, so there are many routes of different lengths."""

from random import Random

from robosim import World, hookimpl
from robosim.carving import Carving, Groups


@hookimpl
def robosim_generate(width: int, height: int, random: Random) -> World:
    maze = Carving(width, height)
    connected = Groups(len(maze.cells))
    doors = bytearray(len(maze.cells))

    def open_door(cell: int, other: int) -> None:
        maze.join(cell, other)
        connected.merge(cell, other)
        doors[cell] += 1
        doors[other] += 1

    order = list(maze.cells)
    random.shuffle(order)
    for cell in order:  # Give each cell two doors. Prefer a neighbour that also needs one.
        while doors[cell] < 2:
            closed = [other for other in maze.around(cell) if not maze.is_joined(cell, other)]
            if not closed:
                break
            unconnected = [
                other for other in closed if connected.find(other) != connected.find(cell)
            ]
            with_few_doors = [other for other in unconnected if doors[other] < 2]
            open_door(cell, random.choice(with_few_doors or unconnected or closed))
    for cell in order:
        for other in maze.around(cell):
            if connected.find(other) != connected.find(cell):
                open_door(cell, other)
    return maze.world()
