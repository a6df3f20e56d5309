"""Long straight walls: each chamber is cut in two, with one door between."""

from random import Random

import numpy as np

from robosim import World, hookimpl


@hookimpl
def robosim_generate(width: int, height: int, random: Random) -> World:
    east, south = bytearray(width * height), bytearray(width * height)  # Row by row.
    chambers = [(0, width, height)]  # Each is its top left cell, and its size.
    while chambers:
        corner, w, h = chambers.pop()
        if w == 1 or h == 1:
            continue
        if w > h or (w == h and random.random() < 0.5):
            cut = 1 + int(random.random() * (w - 1))
            top = corner + cut - 1
            east[top : top + h * width : width] = b"\1" * h
            east[top + width * int(random.random() * h)] = False
            chambers += (corner, cut, h), (corner + cut, w - cut, h)
        else:
            cut = 1 + int(random.random() * (h - 1))
            left = corner + (cut - 1) * width
            south[left : left + w] = b"\1" * w
            south[left + int(random.random() * w)] = False
            chambers += (corner, w, cut), (corner + cut * width, w, h - cut)
    walls = np.frombuffer(east + south, bool).reshape(2, height, width)
    return World.from_walls(walls[0], walls[1], (0, 0), [(width - 1, height - 1)])
