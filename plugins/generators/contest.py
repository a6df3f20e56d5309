"""A micromouse contest maze: loops, a corner start, and a centre that wall followers miss.

By the contest rules the start has one way out, north; the centre is an open room with one door;
and every post outside it touches a wall. Walls are added between posts until no more may be.
"""

from random import Random

import numpy as np

from robosim import World, hookimpl
from robosim.carving import Groups

Post = tuple[int, int]


class Walls:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.across = np.zeros((height + 1, width), bool)
        self.down = np.zeros((height, width + 1), bool)
        self.touched: set[Post] = set()
        self._joined = Groups((width + 1) * (height + 1))

    def group(self, post: Post) -> int:
        return self._joined.find(post[1] * (self.width + 1) + post[0])

    def build(self, post: Post, other: Post) -> bool:
        """Add a wall, unless it would close a ring of walls and so cut cells off."""
        if not self._joined.merge(self.group(post), self.group(other)):
            return False
        x, y = min(post, other)
        if post[1] == other[1]:
            self.across[y, x] = True
        else:
            self.down[y, x] = True
        self.touched |= {post, other}
        return True


def outline(left: int, top: int, right: int, bottom: int) -> list[tuple[Post, Post]]:
    sides = [((x, y), (x + 1, y)) for x in range(left, right) for y in (top, bottom)]
    return sides + [((x, y), (x, y + 1)) for y in range(top, bottom) for x in (left, right)]


@hookimpl
def robosim_generate(width: int, height: int, random: Random) -> World:
    walls = Walls(width, height)
    left, top, right, bottom = (width - 1) // 2, (height - 1) // 2, width // 2 + 1, height // 2 + 1
    room = outline(left, top, right, bottom)
    random.shuffle(room)  # Its last wall would close a ring, so that is the door.
    for wall in outline(0, 0, width, height) + room:
        walls.build(*wall)
    walls.build((1, height - 1), (1, height))

    def may_join(post: Post, other: Post) -> bool:
        if not (0 <= other[0] <= width and 0 <= other[1] <= height):
            return False
        if any(left < x < right and top < y < bottom for x, y in (post, other)):
            return False
        # If the room's walls touched the border's, a wall follower would find the centre.
        border_and_room = {walls.group((0, 0)), walls.group((left, top))}
        return {walls.group(post), walls.group(other)} != border_and_room

    posts = [(x, y) for x in range(1, width) for y in range(1, height)]
    random.shuffle(posts)
    for post in posts:
        if post in walls.touched and random.random() < 0.25:  # A wall left out makes a loop.
            continue
        for dx, dy in random.sample([(0, -1), (1, 0), (0, 1), (-1, 0)], 4):
            tip = post
            for _ in range(random.randint(1, 4)):  # Long walls make corridors where mice are fast.
                ahead = tip[0] + dx, tip[1] + dy
                if not (may_join(tip, ahead) and walls.build(tip, ahead)):
                    break
                tip = ahead
            if tip != post:
                break

    start = 0, height - 1
    centre = {(x, y) for x in range(left, right) for y in range(top, bottom)} - {start}
    return World.from_walls(walls.down[:, 1:], walls.across[1:], start, centre)
