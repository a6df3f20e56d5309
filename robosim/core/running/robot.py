"""The robot that a strategy steers."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from operator import index as as_int
from random import Random
from typing import NoReturn

from robosim.core.errors import Crash, MapForbidden
from robosim.core.recording.events import Kind
from robosim.core.recording.writer import TraceWriter, codes_of
from robosim.core.running import arguments
from robosim.core.running.arguments import Color, label_text, to_hex
from robosim.core.running.recorded_map import recorded_map
from robosim.core.running.rules import Rules
from robosim.core.world.grid import Cell, Direction, Mark, strides
from robosim.core.world.model import World

_MOVE, _SENSE, _MARK = codes_of(Kind.MOVE), codes_of(Kind.SENSE), codes_of(Kind.MARK)
_MARKS = (None, Mark.PATH, Mark.DEAD_END)
_MOVES_IN_A_GROUP = 256
"""Moves are counted down in groups, because Python counts fastest with small numbers."""
_FLUSH_EVERY = 1 << 16


@lru_cache(maxsize=64)
def _steps_from(width: int) -> list[tuple[int | None, ...]]:
    """For each cell byte and direction, how a move changes the cell's index; None for a wall."""
    ways = list(enumerate(strides(width)))
    return [tuple(step if byte >> i & 1 else None for i, step in ways) for byte in range(32)]


class Robot:
    """A robot in a world. It senses and moves one step at a time, and all it does is recorded."""

    __slots__ = (
        "_allow_map",
        "_at",
        "_cells",
        "_colors",
        "_goals",
        "_heading",
        "_height",
        "_last_label",
        "_last_value",
        "_left_in_group",
        "_map",
        "_marks",
        "_moves_left",
        "_on_limit",
        "_random",
        "_record_label",
        "_record_paint",
        "_remarks",
        "_seed",
        "_steps",
        "_steps_from",
        "_width",
        "_world",
        "_write",
        "_writer",
    )

    def __init__(
        self, world: World, writer: TraceWriter, rules: Rules, on_limit: Callable[[], NoReturn]
    ) -> None:
        max_moves = rules.moves_in(world)
        self._world = world
        self._cells = world.cells
        self._goals = world.goal_indexes
        self._width, self._height = world.width, world.height
        self._at = world.index(world.start)
        self._steps_from = _steps_from(world.width)
        self._steps = self._steps_from[world.cells[self._at]]
        self._heading = Direction.NORTH
        self._marks = bytearray(len(world.cells))
        self._writer = writer
        self._write = writer.write
        self._record_paint = writer.recorder(Kind.PAINT)
        self._record_label = writer.recorder(Kind.LABEL)
        self._last_label: object = None
        self._last_value = 0
        self._colors: dict[Color, int] = {}
        self._seed = rules.seed
        self._random: Random | None = None
        self._allow_map = rules.allow_map
        self._map: World | None = None
        self._left_in_group = min(_MOVES_IN_A_GROUP, max_moves)
        self._moves_left = max_moves - self._left_in_group
        self._on_limit = on_limit
        self._remarks: dict[str, str] = {}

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
        if self._map is None:
            self._map = recorded_map(self._world, self._writer)
            self._writer.record(Kind.TOOK_MAP)
        return self._map

    # These methods run millions of times. `write` is fetched before it is called because Python
    # calls a local faster than an attribute that is not a method.

    def can_move(self, direction: Direction) -> bool:
        """Sense one step: false for a wall, and for the edge of the world."""
        try:
            way, write = direction.index, self._write
            write(_SENSE[way])
        except (AttributeError, TypeError):
            raise arguments.not_a_direction("can_move", direction) from None
        except ValueError:
            self._writer.record(Kind.SENSE, way)
        return self._steps[way] is not None

    def cost(self, direction: Direction) -> int | None:
        """Sense the cost of one step: from 1 to 255, or None if the robot cannot move that way."""
        if not isinstance(direction, Direction):
            raise arguments.not_a_direction("cost", direction)
        return self._world.cost(self.position.step(direction)) if self.can_move(direction) else None

    def move(self, direction: Direction) -> None:
        """Take one step. Into a wall, the robot stays where it is and raises `Crash`."""
        try:
            way, write = direction.index, self._write
            step = self._steps[way]
        except (AttributeError, TypeError):
            raise arguments.not_a_direction("move", direction) from None
        if step is None:
            self._crash(direction)
        self._left_in_group = (self._left_in_group or self._next_group()) - 1
        try:
            write(_MOVE[way])
        except ValueError:
            self._writer.record(Kind.MOVE, way)
        self._at = at = self._at + step
        self._steps = self._steps_from[self._cells[at]]
        self._heading = direction

    def follow(self, cells: Iterable[Sequence[int]]) -> None:
        """Move through some cells, each next to the last. The first may be the robot's own."""
        cell_at, move = self._world.cell_at, self.move
        for cell in cells:
            try:
                x, y = cell
            except (TypeError, ValueError):
                raise arguments.not_a_route(cell) from None
            if (x, y) != (here := cell_at(self._at)):
                move(here.direction_to((x, y)))

    def mark(self, mark: Mark | None) -> None:
        """Mark the cell that the robot is on. None removes the mark."""
        try:
            code = self._marks[self._at] = 0 if mark is None else mark.code
            write = self._write
            write(_MARK[code])
        except AttributeError:
            raise arguments.not_a_mark(mark) from None
        except ValueError:
            self._writer.record(Kind.MARK, code)

    def mark_at(self, direction: Direction | None = None) -> Mark | None:
        """The mark on this cell, or on the next one that way. Beyond a wall it is None."""
        try:
            step = 0 if direction is None else self._steps[direction.index]
        except (AttributeError, TypeError):
            raise arguments.not_a_direction("mark_at", direction) from None
        return None if step is None else _MARKS[self._marks[self._at + step]]

    def paint(self, cell: tuple[int, int], color: Color) -> None:
        """Tint a cell in the window: a colour's name, "#rrggbb", (r, g, b), or None to wipe."""
        try:
            value = self._colors[color]
        except KeyError:
            value = self._writer.text_id(to_hex(color))
            if len(self._colors) < 4096:
                self._colors[color] = value
        except TypeError:
            value = self._writer.text_id(to_hex(color))
        self._show(self._record_paint, cell, value)

    def label(self, cell: tuple[int, int], text: object) -> None:
        """Write a short text or a number on a cell in the window, or wipe it with None."""
        if text is not self._last_label or type(text) is not int:
            self._last_label = text
            self._last_value = 0 if text is None else self._writer.text_id(label_text(text))
        self._show(self._record_label, cell, self._last_value)

    def _show(self, record: Callable[[int, int], None], cell: tuple[int, int], value: int) -> None:
        try:
            x, y = cell
            if not (0 <= x < self._width and 0 <= y < self._height):
                return
            if type(x) is not int or type(y) is not int:
                x, y = as_int(x), as_int(y)
        except (TypeError, ValueError):
            method = "paint" if record is self._record_paint else "label"
            raise arguments.not_a_cell(method, cell) from None
        record(y * self._width + x, value)

    def _crash(self, direction: Direction) -> NoReturn:
        self._writer.record(Kind.BUMP, direction.index)
        inside = self.position.step(direction) in self._world
        obstacle = "the wall" if inside else "the edge of the world"
        raise Crash(f"walked {direction} into {obstacle} at {self.position}")

    def _next_group(self) -> int:
        if not self._moves_left:
            self._on_limit()
        if self._moves_left % _FLUSH_EVERY < _MOVES_IN_A_GROUP:
            self._writer.flush()
        size = min(_MOVES_IN_A_GROUP, self._moves_left)
        self._moves_left -= size
        return size


class RobotControls:
    """What an adapter may do with a robot, beyond what a strategy may."""

    def __init__(self, robot: Robot) -> None:
        self.robot = robot
        self.world = robot._world
        """Unlike `robot.map`, using this is not reported, and is never forbidden."""
        self.writer = robot._writer
        self.remarks = robot._remarks
        """Texts for the run's `Ending`, by the names of its fields."""

    def put_on_start(self) -> None:
        """Carry the robot back, as a person carries a micromouse. This is not a move."""
        robot, start = self.robot, self.world.index(self.world.start)
        robot._at, robot._heading = start, Direction.NORTH
        robot._steps = robot._steps_from[robot._cells[start]]
        self.writer.record(Kind.RESET)
        self.writer.recorder(Kind.JUMP)(start, 0)
