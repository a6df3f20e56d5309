"""Long straight walls: each chamber is cut in two, with one door between."""

from random import Random

from robosim import World, hookimpl
from robosim.carving import Carving


@hookimpl
def robosim_generate(width: int, height: int, random: Random) -> World:
    maze = Carving(width, height)
    chambers = [(0, width, height)]  # Each is its top left cell, and its size.
    while chambers:
        corner, w, h = chambers.pop()
        if w == 1 or h == 1:
            step = width if w == 1 else 1
            for cell in range(corner, corner + (w * h - 1) * step, step):
                maze.join(cell, cell + step)
        elif w > h or (w == h and random.random() < 0.5):
            cut = 1 + int(random.random() * (w - 1))
            door = corner + cut + width * int(random.random() * h)
            maze.join(door - 1, door)
            chambers += (corner, cut, h), (corner + cut, w - cut, h)
        else:
            cut = 1 + int(random.random() * (h - 1))
            door = corner + cut * width + int(random.random() * w)
            maze.join(door - width, door)
            chambers += (corner, w, cut), (corner + cut * width, w, h - cut)
    return maze.world()
