"""Cells, directions and marks."""

from __future__ import annotations

from enum import Enum
from typing import Any, NamedTuple

from robosim.core.cpython import QuickEnumType, store_members_directly


class Direction(Enum, metaclass=QuickEnumType):
    """A way to face or move. North is up: toward row 0."""

    NORTH = (0, 0, -1)
    EAST = (1, 1, 0)
    SOUTH = (2, 0, 1)
    WEST = (3, -1, 0)

    left: Direction
    right: Direction
    opposite: Direction

    def __init__(self, index: int, dx: int, dy: int) -> None:
        self.index = index
        self.dx = dx
        self.dy = dy
        self.bit = 1 << index

    def __hash__(self) -> int:
        # Enum hashes the name, which would order a set of directions differently in each process.
        return self.index

    def __repr__(self) -> str:
        return f"Direction.{self.name}"

    def __str__(self) -> str:
        return self.name.lower()


DIRECTIONS: tuple[Direction, ...] = tuple(Direction)
for _way in DIRECTIONS:
    _way.left, _way.right, _way.opposite = (DIRECTIONS[(_way.index + n) % 4] for n in (3, 1, 2))
_BY_OFFSET = {(way.dx, way.dy): way for way in DIRECTIONS}


class Mark(Enum):
    """The marks that a robot can leave on a cell."""

    PATH = 1
    DEAD_END = 2

    def __init__(self, code: int) -> None:
        self.code = code

    def __repr__(self) -> str:
        return f"Mark.{self.name}"


store_members_directly(Direction)
store_members_directly(Mark)


class Cell(NamedTuple):
    """A place in a world: x is the column, y the row, and (0, 0) the top left."""

    x: int
    y: int

    def step(self, direction: Direction) -> Cell:
        """The next cell that way, whatever is there."""
        return tuple.__new__(Cell, (self[0] + direction.dx, self[1] + direction.dy))

    def direction_to(self, other: tuple[int, int]) -> Direction:
        """The way to a cell that touches this one."""
        x, y = other[0], other[1]
        if type(x) is not int or type(y) is not int:
            x, y = plain_numbers(x, y)
        try:
            return _BY_OFFSET[x - self[0], y - self[1]]
        except KeyError:
            raise ValueError(f"({x}, {y}) is not one step from {self}") from None

    def distance_to(self, other: tuple[int, int]) -> int:
        """Steps to another cell if there were no walls (the Manhattan distance)."""
        x, y = other[0], other[1]
        if type(x) is not int or type(y) is not int:
            x, y = plain_numbers(x, y)
        return abs(x - self[0]) + abs(y - self[1])

    def __str__(self) -> str:
        return f"({self.x}, {self.y})"


def plain_numbers(*numbers: Any) -> list[Any]:
    """NumPy's numbers become Python's, because its small and unsigned integers overflow.

    Code that runs often tests the types first, which is much quicker than this call.
    """
    return [number.tolist() if hasattr(number, "tolist") else number for number in numbers]


def plain_value(value: object) -> object:
    """A list, tuple or NumPy array as a tuple of Python's numbers. Anything else is unchanged."""
    [value] = plain_numbers(value)
    return tuple(plain_numbers(*value)) if isinstance(value, list | tuple) else value


def strides(width: int) -> tuple[int, int, int, int]:
    """How a step north, east, south and west changes a cell's index, y * width + x."""
    return -width, 1, width, -1


EIGHT_WAYS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
"""The dx and dy of each heading of a micromouse, clockwise from north."""


def centre_of(width: int, height: int) -> frozenset[Cell]:
    """The one, two or four cells in the middle, which are the goal of a micromouse."""
    columns, rows = ({(size - 1) // 2, size // 2} for size in (width, height))
    return frozenset(Cell(x, y) for x in columns for y in rows)
