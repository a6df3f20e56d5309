"""The robot that a strategy steers."""

from collections.abc import Callable, Iterable
from operator import index as as_int
from random import Random
from typing import NoReturn

from robosim.core import misuse
from robosim.core.colors import Color, to_hex
from robosim.core.errors import Crash, MapForbidden
from robosim.core.grid import Cell, Direction, Mark, strides
from robosim.core.tape import Tape
from robosim.core.trace import Op
from robosim.core.world import World

_MOVE, _SENSE, _MARK, _PAINT, _LABEL = Op.MOVE, Op.SENSE, Op.MARK, Op.PAINT, Op.LABEL
_MARKS = (None, Mark.PATH, Mark.DEAD_END)
_LAP = 1 << 16
"""Moves between flushes of the tape."""


class Robot:
    """A robot in a world. It senses and moves one step at a time, and all it does is recorded."""

    __slots__ = (
        "_allow_map",
        "_at",
        "_cells",
        "_colors",
        "_goals",
        "_heading",
        "_lap_left",
        "_marks",
        "_moves_left",
        "_on_limit",
        "_random",
        "_seed",
        "_strides",
        "_tape",
        "_took_map",
        "_world",
        "_write",
    )

    def __init__(
        self,
        world: World,
        tape: Tape,
        *,
        seed: int,
        max_moves: int,
        allow_map: bool,
        on_limit: Callable[[], NoReturn],
    ) -> None:
        self._world = world
        self._cells = world.cells
        self._goals = world.goal_indexes
        self._strides = strides(world.width)
        self._at = world.index(world.start)
        self._heading = Direction.NORTH
        self._marks = bytearray(len(world.cells))
        self._tape = tape
        self._write = tape.write
        self._colors: dict[Color, int] = {}
        self._seed = seed
        self._random: Random | None = None
        self._allow_map = allow_map
        self._took_map = False
        self._lap_left = min(_LAP, max_moves)
        self._moves_left = max_moves - self._lap_left
        self._on_limit = on_limit

    def __repr__(self) -> str:
        return f"<Robot at {self.position} facing {self.heading}>"

    @property
    def position(self) -> Cell:
        """The cell that the robot is on."""
        return self._world.cell_at(self._at)

    @property
    def heading(self) -> Direction:
        """The way it faces: north at first, then the way it last moved."""
        return self._heading

    @property
    def at_goal(self) -> bool:
        """Whether it stands on a goal."""
        return self._at in self._goals

    @property
    def goals(self) -> frozenset[Cell]:
        """The goal cells. Any one of them will do."""
        return self._world.goals

    @property
    def size(self) -> tuple[int, int]:
        """The world's width and height, in cells."""
        return self._world.width, self._world.height

    @property
    def random(self) -> Random:
        """Random numbers that repeat for the same seed."""
        if self._random is None:
            self._random = Random(self._seed)
        return self._random

    @property
    def map(self) -> World:
        """The whole world, for strategies that plan. The run is then reported as using the map."""
        if not self._allow_map:
            raise MapForbidden("robot.map is forbidden by --no-map. Explore with robot.can_move()")
        if not self._took_map:
            self._took_map = True
            self._tape.put(Op.MAP)
        return self._world

    def can_move(self, direction: Direction) -> bool:
        """Sense one step: false for a wall, and for the edge of the world."""
        try:
            free = self._cells[self._at] & direction.bit != 0
            self._write(_SENSE + direction.index)
        except AttributeError:
            raise misuse.not_a_direction("can_move", direction) from None
        except ValueError:
            self._tape.put(_SENSE + direction.index)
        return free

    def move(self, direction: Direction) -> None:
        """Take one step. Into a wall, the robot stays where it is and raises `Crash`."""
        try:
            if not self._cells[self._at] & direction.bit:
                self._crash(direction)
        except AttributeError:
            raise misuse.not_a_direction("move", direction) from None
        if not self._lap_left:
            self._next_lap()
        self._lap_left -= 1
        index = direction.index
        try:
            self._write(_MOVE + index)
        except ValueError:
            self._tape.put(_MOVE + index)
        self._at += self._strides[index]
        self._heading = direction

    def follow(self, cells: Iterable[tuple[int, int]]) -> None:
        """Move through some cells, each next to the last. The first may be the robot's own."""
        for cell in cells:
            if cell != (here := self.position):
                self.move(here.direction_to(cell))

    def mark(self, mark: Mark | None) -> None:
        """Chalk the cell that the robot is on, or wipe it with None."""
        try:
            code = self._marks[self._at] = 0 if mark is None else mark.code
            self._write(_MARK + code)
        except AttributeError:
            raise misuse.not_a_mark(mark) from None
        except ValueError:
            self._tape.put(_MARK + code)

    def mark_at(self, direction: Direction | None = None) -> Mark | None:
        """The chalk on this cell, or on the next one that way. Beyond a wall it is None."""
        at = self._at
        if direction is None:
            return _MARKS[self._marks[at]]
        try:
            if self._cells[at] & direction.bit:
                return _MARKS[self._marks[at + self._strides[direction.index]]]
        except AttributeError:
            raise misuse.not_a_direction("mark_at", direction) from None
        return None

    def paint(self, cell: tuple[int, int], color: Color) -> None:
        """Tint a cell in the window: a colour's name, "#rrggbb", (r, g, b), or None to wipe."""
        try:
            value = self._colors[color]
        except KeyError:
            value = self._tape.intern(to_hex(color))
            if len(self._colors) < 4096:
                self._colors[color] = value
        except TypeError:
            value = self._tape.intern(to_hex(color))
        self._show(_PAINT, cell, value)

    def label(self, cell: tuple[int, int], text: object) -> None:
        """Write a short text or a number on a cell in the window, or wipe it with None."""
        self._show(_LABEL, cell, 0 if text is None else self._tape.intern(str(text)))

    def _show(self, op: int, cell: tuple[int, int], value: int) -> None:
        world = self._world
        try:
            x, y = cell
            if 0 <= x < world.width and 0 <= y < world.height:
                self._tape.note(op, as_int(y * world.width + x), value)
        except (TypeError, ValueError):
            raise misuse.not_a_cell("paint" if op == _PAINT else "label", cell) from None

    def _crash(self, direction: Direction) -> NoReturn:
        self._tape.put(Op.BUMP + direction.index)
        inside = self.position.step(direction) in self._world
        obstacle = "the wall" if inside else "the edge of the world"
        raise Crash(f"walked {direction} into {obstacle} at {self.position}")

    def _next_lap(self) -> None:
        if not self._moves_left:
            self._on_limit()
        self._tape.flush()
        self._lap_left = min(_LAP, self._moves_left)
        self._moves_left -= self._lap_left
