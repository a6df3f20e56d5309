"""Made a row at a time, remembering only which cells of that row are connected."""

from random import Random

from robosim import World, hookimpl
from robosim.carving import Carving, Groups


@hookimpl
def robosim_generate(width: int, height: int, random: Random) -> World:
    maze = Carving(width, height)
    connected = Groups(width)
    for y in range(height):
        row, last = maze.at(0, y), y == height - 1
        for x in range(width - 1):
            if (last or random.random() < 0.5) and connected.merge(x, x + 1):
                maze.join(row + x, row + x + 1)
        if last:
            break
        members: dict[int, list[int]] = {}
        for x in range(width):
            members.setdefault(connected.find(x), []).append(x)
        connected = Groups(width)
        for columns in members.values():  # Each group needs a way down, or it would be cut off.
            down = [x for x in columns if random.random() < 0.35] or [random.choice(columns)]
            for x in down:
                maze.join(row + x, row + x + width)
                connected.merge(x, down[0])
    return maze.world()
