"""A helper for generators: start with every thin wall standing, and knock some down."""

from collections.abc import Iterable, Iterator
from random import Random

from robosim.core.errors import WorldError
from robosim.core.world.model import World


class Carving:
    """A thin-walled maze that is being made. Its cells are numbered row by row, from 0."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.cells = range(width * height)
        self._east = bytearray(b"\1") * len(self.cells)
        self._south = bytearray(b"\1") * len(self.cells)

    def at(self, x: int, y: int) -> int:
        """The number of the cell in column x and row y."""
        return y * self.width + x

    def around(self, cell: int) -> list[int]:
        """The cells that touch this one, whether or not a wall stands between."""
        width = self.width
        x = cell % width
        touching = [cell - width] if cell >= width else []
        if x + 1 < width:
            touching.append(cell + 1)
        if cell + width < len(self._east):
            touching.append(cell + width)
        if x:
            touching.append(cell - 1)
        return touching

    def wander(self, cell: int, random: Random) -> Iterator[int]:
        """The cells of an endless random walk from this one, through walls."""
        width, count = self.width, len(self.cells)
        while True:
            for way in random.randbytes(32):
                if way < 128:
                    ahead = cell - width if way < 64 else cell + width
                    if not 0 <= ahead < count:
                        continue
                elif way < 192:
                    ahead = cell - 1
                    if not cell % width:
                        continue
                elif not (ahead := cell + 1) % width:
                    continue
                cell = ahead
                yield cell

    def check_walkable(self) -> None:
        """Refuse a long thin strip: a random walk takes the square of its length to cross it."""
        short, long = sorted((self.width, self.height))
        if long > max(2000, 50 * short):
            raise WorldError("a side over 2,000 may be at most 50 times the other. Try kruskal.")

    def is_joined(self, cell: int, other: int) -> bool:
        """Whether the wall between two cells that touch is down."""
        walls = self._south if abs(cell - other) == self.width else self._east
        return not walls[cell if cell < other else other]

    def join(self, cell: int, other: int) -> None:
        """Knock down the wall between two cells that touch."""
        walls = self._south if abs(cell - other) == self.width else self._east
        walls[cell if cell < other else other] = 0

    def world(
        self, start: tuple[int, int] = (0, 0), goals: Iterable[tuple[int, int]] | None = None
    ) -> World:
        """The finished maze: from top left to bottom right, unless told otherwise."""
        import numpy as np

        east, south = (
            np.frombuffer(walls, bool).reshape(self.height, self.width)
            for walls in (self._east, self._south)
        )
        return World.from_walls(east, south, start, goals or [(self.width - 1, self.height - 1)])


class Groups:
    """Numbered things in groups that can be merged (a union-find)."""

    def __init__(self, count: int) -> None:
        self._leader = list(range(count))

    def find(self, thing: int) -> int:
        """The same number for all the things of one group."""
        leader = self._leader
        while leader[thing] != thing:
            leader[thing] = leader[leader[thing]]
            thing = leader[thing]
        return thing

    def merge(self, one: int, other: int) -> bool:
        """Returns False if they were one group already."""
        one, other = self.find(one), self.find(other)
        self._leader[one] = other
        return one != other
