"""The maze: one immutable model for blocks and for thin walls."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import index as as_int
from typing import TYPE_CHECKING

from robosim.core.errors import WorldError
from robosim.core.world.costs import checked_costs, flood_by_cost
from robosim.core.world.grid import Cell, Direction, plain_numbers
from robosim.core.world.search import route_back, shortest_route, ways_out_of

if TYPE_CHECKING:  # NumPy is imported where it is used, so that a worker starts without it.
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

SOLID = 16
"""The bit of a cell's byte that makes it a block. Below it are its exits, `Direction.bit`."""

MAX_CELLS = 50_000_000

_new = tuple.__new__
"""Makes a `Cell` twice as quickly as `Cell(x, y)`, which goes through a Python function."""


def check_size(width: int, height: int, spare: int = 1) -> None:
    """Refuse a world that is empty or too large. Call it before allocating one.

    `spare` is for text, which may take that many characters for each cell.
    """
    if width < 1 or height < 1:
        raise WorldError(f"a world of {width}×{height} has no cells.")
    if width * height > MAX_CELLS * spare:
        raise WorldError(
            f"a world of {width:,}×{height:,} is over the limit of {MAX_CELLS:,} cells."
        )


@dataclass(frozen=True)
class Symbols:
    """How to write a world as text, so that it is printed in the symbols it came in."""

    wall: str = "#"
    floor: str = "."
    start: str = "S"
    goal: str = "G"
    separator: str = ""
    """What stands between the cells of a row of blocks."""
    post: str = "+"
    """Where thin walls meet."""
    costs: tuple[tuple[str, int], ...] | None = None
    """The symbols that were named as costs; None if no costs were looked for."""

    @property
    def path(self) -> str:
        return "X" if self.floor == " " and self.goal.upper() == "F" else "+"

    @property
    def dead_end(self) -> str:
        return "x"


@dataclass(frozen=True)
class World:
    """A grid of cells with a start and goals. Build one with `from_blocks` or `from_walls`.

    Worlds are equal when their walls, costs, start and goals are, however they were written.
    """

    width: int
    height: int
    cells: bytes = field(repr=False)
    """One byte for each cell, row by row."""
    start: Cell
    goals: frozenset[Cell]
    thin: bool
    """Whether walls stand between cells, rather than fill them."""
    name: str = field(default="world", compare=False)
    reading: str = field(default="", compare=False, repr=False)
    """How the world was read or made, in one line."""
    symbols: Symbols = field(default=Symbols(), compare=False, repr=False)
    costs: bytes | None = field(default=None, repr=False)
    """The cost of entering each cell, row by row; None if every cost is 1."""

    def __post_init__(self) -> None:
        if not self.goals:
            raise WorldError("there is no goal. Mark one, or pass --goal X,Y.")
        for role, cell in (("start", self.start), *(("goal", goal) for goal in self.goals)):
            if not self.is_open(cell):
                outside = f"outside the {self.width}×{self.height} world"
                raise WorldError(
                    f"the {role} {cell} is {'on a wall' if cell in self else outside}. Pass"
                    f" --{role} X,Y with an open cell; X is the column, Y the row, both from 0."
                )

    def _repr_png_(self) -> bytes:
        """The picture that a notebook shows."""
        from robosim.core.world.picture import to_png

        return to_png(self, f"{self.name}, {self.width} by {self.height}")

    @classmethod
    def from_blocks(
        cls,
        walls: ArrayLike,
        start: tuple[int, int],
        goals: Iterable[tuple[int, int]],
        *,
        costs: ArrayLike | None = None,
        reading: str = "",
        symbols: Symbols | None = None,
    ) -> World:
        """A world whose walls fill cells: `walls[y][x]` is true for each block."""
        solid = _table(walls)
        free = ~solid
        cells = _exits(free[:, :-1] & free[:, 1:], free[:-1] & free[1:])
        cells[solid] = SOLID
        return cls._of(cells, start, goals, False, reading, symbols).with_costs(costs)

    @classmethod
    def from_walls(
        cls,
        east: ArrayLike,
        south: ArrayLike,
        start: tuple[int, int],
        goals: Iterable[tuple[int, int]],
        *,
        costs: ArrayLike | None = None,
        reading: str = "",
        symbols: Symbols | None = None,
    ) -> World:
        """A thin-walled world: `east[y][x]` and `south[y][x]` are true where (x, y) has a wall.

        Both tables are the size of the world. Its edge is always a wall.
        """
        right, below = _table(east), _table(south)
        if right.shape != below.shape:
            raise WorldError("the tables of east and south walls must be the same size.")
        cells = _exits(~right[:, :-1], ~below[:-1])
        return cls._of(cells, start, goals, True, reading, symbols).with_costs(costs)

    @classmethod
    def _of(
        cls,
        cells: NDArray[np.uint8],
        start: tuple[int, int],
        goals: Iterable[tuple[int, int]],
        thin: bool,
        reading: str,
        symbols: Symbols | None,
    ) -> World:
        height, width = cells.shape
        ends = _cell(start), frozenset(map(_cell, goals))
        return cls(
            width, height, cells.tobytes(), *ends, thin, "world", reading, symbols or Symbols()
        )

    def with_ends(
        self, start: tuple[int, int] | None = None, goals: Iterable[tuple[int, int]] | None = None
    ) -> World:
        """The same walls with another start, other goals, or both."""
        return replace(
            self,
            start=self.start if start is None else _cell(start),
            goals=self.goals if goals is None else frozenset(map(_cell, goals)),
        )

    def with_costs(self, costs: ArrayLike | None) -> World:
        """The same world, in which entering (x, y) costs `costs[y][x]`. None makes every cost 1."""
        checked = None if costs is None else checked_costs(costs, self.blocks())
        return self if checked == self.costs else replace(self, costs=checked)

    def __getstate__(self) -> dict[str, object]:
        """Leave out the cached values, which are quicker to work out again than to send."""
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    def __contains__(self, cell: tuple[int, int]) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def is_open(self, cell: tuple[int, int]) -> bool:
        """Whether a robot could stand there: inside the world, and not a block."""
        x, y = cell[0], cell[1]
        if type(x) is not int or type(y) is not int:
            x, y = plain_numbers(x, y)
        inside = 0 <= x < self.width and 0 <= y < self.height
        return inside and self.cells[y * self.width + x] != SOLID

    def neighbors(self, cell: tuple[int, int]) -> list[Cell]:
        """The cells one move away, in the order north, east, south, west."""
        x, y = cell
        index = self.index((x, y))
        ways_out = ways_out_of(self.width)[self.cells[index]] if (x, y) in self else ()
        return self.cells_at([index + step for step, _ in ways_out])

    def can_move(self, cell: tuple[int, int], direction: Direction) -> bool:
        """Whether a robot could leave a cell that way. Unlike `neighbors`, it is no expansion."""
        x, y = cell[0], cell[1]
        if type(x) is not int or type(y) is not int:
            x, y = plain_numbers(x, y)
        inside = 0 <= x < self.width and 0 <= y < self.height
        return inside and self.cells[y * self.width + x] & direction.bit != 0

    def cost(self, cell: tuple[int, int]) -> int:
        """The cost of entering a cell, from 1 to 255."""
        if self.costs is None:
            return 1
        x, y = cell
        try:
            return self._cost_rows[y][x] if x >= 0 and y >= 0 else 1
        except IndexError:
            return 1

    @cached_property
    def _cost_rows(self) -> list[bytes]:
        costs, width = self.costs or b"", self.width
        return [costs[first : first + width] for first in range(0, len(costs), width)]

    def route_cost(self, route: Sequence[int]) -> int:
        """The cost of walking through some cell indexes. The first is where the walk begins."""
        return len(route) - 1 if self.costs is None else sum(map(self.costs.__getitem__, route[1:]))

    def shortest_path(self) -> list[Cell] | None:
        """The cells from the start to the nearest goal, both included; None if no route exists."""
        return None if self.shortest_route is None else self.cells_at(self.shortest_route)

    @cached_property
    def shortest_route(self) -> tuple[int, ...] | None:
        """`shortest_path` as cell indexes."""
        route = shortest_route(self.cells, self.width, self.index(self.start), self.goal_indexes)
        return None if route is None else tuple(route)

    def cheapest_path(self) -> list[Cell] | None:
        """Like `shortest_path`, but with the lowest cost in place of the fewest steps."""
        return None if self.cheapest_route is None else self.cells_at(self.cheapest_route)

    @cached_property
    def cheapest_route(self) -> tuple[int, ...] | None:
        """`cheapest_path` as cell indexes."""
        if self.costs is None:
            return self.shortest_route
        start, width = self.index(self.start), self.width
        entered, goals = flood_by_cost(self.cells, width, self.costs, start, self.goal_indexes, 1)
        return tuple(route_back(entered, width, start, min(goals))) if goals else None

    @cached_property
    def goal_indexes(self) -> frozenset[int]:
        return frozenset(map(self.index, self.goals))

    @cached_property
    def open_count(self) -> int:
        return len(self.cells) - self.cells.count(SOLID)

    def index(self, cell: tuple[int, int]) -> int:
        """Where a cell's byte is in `cells`."""
        x, y = cell[0], cell[1]
        if type(x) is not int or type(y) is not int:
            x, y = plain_numbers(x, y)
        return y * self.width + x

    def cell_at(self, index: int) -> Cell:
        return _new(Cell, (index % self.width, index // self.width))

    def cells_at(self, indexes: Iterable[int]) -> list[Cell]:
        width = self.width
        return [_new(Cell, (index % width, index // width)) for index in indexes]

    def array(self) -> NDArray[np.uint8]:
        """`cells` as a read-only table, indexed [y, x]."""
        import numpy as np

        return np.frombuffer(self.cells, np.uint8).reshape(self.height, self.width)

    def cost_table(self) -> NDArray[np.uint8]:
        """Each cell's cost as a read-only table, indexed [y, x]. A block has 1."""
        import numpy as np

        if self.costs is None:
            return np.broadcast_to(np.uint8(1), (self.height, self.width))
        return np.frombuffer(self.costs, np.uint8).reshape(self.height, self.width)

    def blocks(self) -> NDArray[np.bool_]:
        """A table that is true at each block, as `from_blocks` takes."""
        solid: NDArray[np.bool_] = self.array() == SOLID
        return solid

    def walls(self, side: Direction) -> NDArray[np.bool_]:
        """A table that is true where a cell cannot be left that way, as `from_walls` takes."""
        closed: NDArray[np.bool_] = self.array() & side.bit == 0
        return closed


def _cell(pair: tuple[int, int]) -> Cell:
    try:
        x, y = pair
        return Cell(as_int(x), as_int(y))
    except (TypeError, ValueError):
        raise WorldError(
            f"{pair!r} is not a cell. A start is (x, y), and goals are a list: [(x, y)]."
        ) from None


def _table(rows: ArrayLike) -> NDArray[np.bool_]:
    import numpy as np

    try:
        table = np.asarray(rows, dtype=bool)
        height, width = table.shape
    except ValueError:
        raise WorldError("walls must be rows of true and false, all the same length.") from None
    check_size(width, height)
    return table


def _exits(across: NDArray[np.bool_], down: NDArray[np.bool_]) -> NDArray[np.uint8]:
    """Cell bytes from the passages between neighbouring columns and rows."""
    import numpy as np

    cells = np.zeros((across.shape[0], down.shape[1]), np.uint8)
    cells[1:] |= down * np.uint8(Direction.NORTH.bit)
    cells[:, :-1] |= across * np.uint8(Direction.EAST.bit)
    cells[:-1] |= down * np.uint8(Direction.SOUTH.bit)
    cells[:, 1:] |= across * np.uint8(Direction.WEST.bit)
    return cells
