"""A helper for generators: start with every thin wall standing, and knock some down."""

from collections.abc import Iterable

from robosim.core.world import World


class Carving:
    """A thin-walled maze in the making. Its cells are numbered row by row, from 0."""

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
