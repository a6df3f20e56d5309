"""A world as the list of lists that a grid function searches."""

from collections.abc import Sequence
from typing import Any

from robosim.core.running.symbols import Symbol, TableSymbols
from robosim.core.world.grid import Cell, Direction
from robosim.core.world.model import SOLID, World

Rows = list[list[Symbol]]

_MOST_CELLS_PRINTED = 10_000_000


def _is_open_if(bit: int, is_set: bool) -> bytes:
    """For `bytes.translate`: it turns a world's cells into 1 for open and 0 for a wall."""
    return bytes(bool(byte & bit) == is_set for byte in range(256))


_NOT_SOLID = _is_open_if(SOLID, False)
_EAST, _SOUTH = _is_open_if(Direction.EAST.bit, True), _is_open_if(Direction.SOUTH.bit, True)


class Table:
    """Where the walls are. A place is a `Cell` of the table: (column, row).

    A thin wall becomes a block, so that the world's cell (x, y) is at (2x + 1, 2y + 1).
    """

    def __init__(self, world: World) -> None:
        self.world = world
        self.open_rows = _open_rows(world)
        """1 for each open place, and 0 for each wall."""
        self.width, self.height = len(self.open_rows[0]), len(self.open_rows)
        self.start = self._place_of(world.start)
        self.goals = frozenset(map(self._place_of, world.goals))

    def _place_of(self, cell: Cell) -> Cell:
        return Cell(2 * cell.x + 1, 2 * cell.y + 1) if self.world.thin else cell

    @property
    def nearest_goal(self) -> Cell:
        route = self.world.cheapest_route if len(self.goals) > 1 else None
        return self._place_of(self.world.cell_at(route[-1])) if route else min(self.goals)

    @property
    def open_count(self) -> int:
        return sum(row.count(1) for row in self.open_rows)

    def is_open(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height and self.open_rows[y][x] == 1

    def new_rows(self, symbols: TableSymbols, square: bool) -> Rows:
        """A start or goal whose symbol is None is floor. `square` adds walls to make a square."""
        rows = _filled(self.open_rows, symbols.wall, symbols.floor)
        if symbols.start is not None:
            rows[self.start.y][self.start.x] = symbols.start
        if symbols.goal is not None:
            for x, y in self.goals:
                rows[y][x] = symbols.goal
        if square:
            side = max(self.width, self.height)
            rows += [[] for _ in range(side - self.height)]
            rows = [row + [symbols.wall] * (side - len(row)) for row in rows]
        return rows

    def new_costs(self) -> list[list[int]]:
        """The cost of entering each place.

        With thin walls a step enters two places: a passage, which costs 1, and then a cell. These
        two together cost twice what the step does, so the cheapest route stays the same.
        """
        rows = [[1] * self.width for _ in range(self.height)]
        costs, width = self.world.costs or b"", self.world.width
        for y in range(len(costs) // width):
            row = costs[y * width : (y + 1) * width]
            if self.world.thin:
                rows[2 * y + 1][1::2] = [2 * cost - 1 for cost in row]
            else:
                rows[y] = list(row)
        return rows

    def has_shape_of(self, rows: object) -> bool:
        """Whether a value has rows, with a value for each place of this table."""
        return (
            isinstance(rows, list)
            and len(rows) >= self.height
            and all(
                isinstance(row, list | str) and len(row) >= self.width
                for row in rows[: self.height]
            )
        )

    def text(self, rows: Rows) -> str:
        """The rows as the function left them, with S and G written in as in every marked maze."""
        if self.width * self.height > _MOST_CELLS_PRINTED or not self.has_shape_of(rows):
            return ""
        shown = [
            row if len(row) == self.width else row[: self.width] for row in rows[: self.height]
        ]
        for (x, y), letter in (dict.fromkeys(self.goals, "G") | {self.start: "S"}).items():
            shown[y] = [*shown[y][:x], letter, *shown[y][x + 1 :]]
        lines = list(map(as_line, shown))
        if all(line and line.isprintable() for line in lines):
            return "\n".join(lines) + "\n"
        try:
            values = set().union(*shown)
        except TypeError:  # The function has put lists into the table.
            return ""
        words = {value: _word(value) for value in values}
        size = max(map(len, words.values()))
        words = {value: word.rjust(size) for value, word in words.items()}
        separator = " " if size > 1 else ""
        return "".join(separator.join(map(words.__getitem__, row)) + "\n" for row in shown)


def as_line(row: Sequence[Any]) -> str:
    """A row of single characters as one string, which is quicker to work with; or else nothing."""
    try:
        line = "".join(row)
    except TypeError:
        return ""
    return line if len(line) == len(row) else ""


def _filled(open_rows: list[bytes], wall: Symbol, floor: Symbol) -> Rows:
    values = wall, floor
    letters = as_line(values)
    if letters and letters.isascii():  # This is several times quicker.
        translation = letters.encode().ljust(256)
        return [list(row.translate(translation).decode()) for row in open_rows]
    return [[values[is_open] for is_open in row] for row in open_rows]


def _word(value: object) -> str:
    text = str(value)
    return (text if text.isprintable() else ascii(text))[:8]


def _open_rows(world: World) -> list[bytes]:
    width = world.width
    rows = [world.cells[at : at + width] for at in range(0, len(world.cells), width)]
    if not world.thin:
        return [row.translate(_NOT_SOLID) for row in rows]
    found = [bytes(2 * width + 1)]
    for row in rows:
        beside, below = bytearray(2 * width + 1), bytearray(2 * width + 1)
        beside[1::2], beside[2::2] = row.translate(_NOT_SOLID), row.translate(_EAST)
        below[1::2] = row.translate(_SOUTH)
        found += bytes(beside), bytes(below)
    return found
