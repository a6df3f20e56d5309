"""Turn what a grid function returned into a route, and walk it with the robot."""

import reprlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, pairwise
from numbers import Real
from operator import index as as_int
from typing import Any

from robosim.adapters.grid.marks import MarkedCells
from robosim.adapters.grid.reading import FunctionSource
from robosim.adapters.grid.table import Rows, Table
from robosim.core.errors import WrongAnswer
from robosim.core.running.robot import Robot
from robosim.core.running.symbols import TableSymbols
from robosim.core.world.grid import DIRECTIONS

Route = list[tuple[int, int]]
"""Places of the table, as (column, row)."""

_WAYS = {(way.dx, way.dy): way for way in DIRECTIONS}
_HOW_TO_ANSWER = (
    "Return the list of the route's cells, or return True and leave the route's cells marked in"
    " the table, the start too."
)


class Answer:
    """What one call of a grid function gave."""

    def __init__(
        self,
        source: FunctionSource,
        table: Table,
        symbols: TableSymbols,
        column_first: bool,
        all_goals: bool,
    ) -> None:
        """`column_first` is the order in which the function most likely writes a cell."""
        self._source, self._name = source, source.name
        self._table, self._symbols = table, symbols
        self._column_first, self._all_goals = column_first, all_goals
        self.route: Route = []

    def read(self, result: Any, rows: Rows) -> None:
        """Set `route`, which stays empty if the function says that there is none."""
        start, goals = self._table.start, self._table.goals
        if start in goals and (len(goals) == 1 or not self._all_goals):
            return
        if isinstance(result, Iterator):
            result = list(islice(result, 100 * self._table.width * self._table.height))
        result = _without_extras(result.tolist() if hasattr(result, "tolist") else result)
        if not result or (isinstance(result, Real) and result < 0):
            return
        if result is rows or isinstance(result, Real):
            self._read_marks(rows, "the table" if result is rows else repr(result))
        elif (cells := _cells_in(result)) and isinstance(result, set | frozenset):
            self._read_set(cells)
        elif cells and not (self._table.has_shape_of(result) and self._is_table(cells)):
            self.route = max(self._readings(cells), key=self._rank_of)
        elif self._table.has_shape_of(result):
            self._read_second_table(result, rows)
        else:
            raise WrongAnswer(
                f"{self._name} returned {reprlib.repr(result)}, which is not a route."
                f" {_HOW_TO_ANSWER} If there is no route, return None."
            )

    def walk(self, robot: Robot) -> None:
        """Raises `Crash` at a wall, and `WrongAnswer` if the route is wrong in another way."""
        table, move = self._table, robot.move
        thin, standing_at = table.world.thin, table.start
        for (x, y), place in pairwise(self.route):
            way = _WAYS.get((place[0] - x, place[1] - y))
            if way is None:
                if place != (x, y):
                    raise self._wrong(f"jumps from {_named((x, y))} to {_named(place)}")
            elif not thin:
                move(way)
            elif not table.is_open(*place):
                if (x, y) == standing_at:
                    move(way)
                raise self._wrong(f"goes into the wall at {_named(place)}")
            elif place[0] % 2 and place[1] % 2 and place != standing_at:
                move(way)
                standing_at = place  # type: ignore[assignment]
        if self.route and not robot.at_goal and not self._all_goals:
            raise self._wrong(f"ends at {_named(self.route[-1])}, which is not the goal")

    def _wrong(self, fault: str) -> WrongAnswer:
        return WrongAnswer(f"The route that {self._name} gave {fault}.")

    def _is_table(self, cells: Route) -> bool:
        """A table of numbers with two columns looks like a list of cells."""
        return self._table.width == 2 and not max(map(self._rank_of, self._readings(cells)))[0]

    def _read_second_table(self, result: Rows, rows: Rows) -> None:
        """Its mark may be the floor's symbol, as in a table of 0 with 1 on the route."""
        table, floor = self._table, self._symbols.floor
        if result[table.start.y][table.start.x] == floor:
            route = self._route_in(result, floor)
            # A plain copy of the maze is a route only if the maze is one corridor.
            is_corridor = len(route) == table.open_count
            if route[-1] in table.goals and (result != rows or is_corridor):
                self.route = route
                return
        self._read_marks(result, "a table")

    def _read_marks(self, rows: Rows, returned: str) -> None:
        table, symbols = self._table, self._symbols
        said = f"{self._name} returned {returned}, but"
        marks: list[object] = []
        if table.has_shape_of(rows):
            x, y = table.start
            if (
                symbols.start is not None
                and rows[y][x] == symbols.start
                and self._source.writes_cells
            ):
                # The function has kept the S, so its mark is on a cell next to the start.
                beside = [(x + dx, y + dy) for dx, dy in _WAYS if table.is_open(x + dx, y + dy)]
                marks = [rows[row][column] for column, row in beside]
            elif rows[y][x] != symbols.start:
                marks = [rows[y][x]]
        routes = [self._route_in(rows, m) for m in marks if m != symbols.floor]
        if not routes:
            raise WrongAnswer(f"{said} gave no route for the robot to walk. {_HOW_TO_ANSWER}")
        self.route = max(routes, key=lambda route: route[-1] in table.goals)
        if self.route[-1] not in table.goals:
            raise WrongAnswer(
                f"{said} the open cells that it left marked like the start do not lead to the"
                f" goal: they stop at {_named(self.route[-1])}. {_HOW_TO_ANSWER}"
            )

    def _read_set(self, cells: Route) -> None:
        table, routes = self._table, []
        for places in map(set, self._in_both_orders(cells)):
            rows = [[(x, y) in places for x in range(table.width)] for y in range(table.height)]
            routes.append(self._route_in(rows, True))
        self.route = max(routes, key=self._rank_of)

    def _route_in(self, rows: Sequence[Sequence[object]], mark: object) -> Route:
        """A search may well mark every open cell, so that is refused only if there is no search."""
        table = self._table
        marked = MarkedCells(table, rows, mark)
        route = marked.route()
        if self._source.may_search:
            return route
        if len(route) < table.open_count == marked.count + len(table.goals | {table.start}):
            raise WrongAnswer(
                f"{self._name} gave every open cell of the maze, and it never goes from a cell to"
                f" its neighbour. That is not a route. {_HOW_TO_ANSWER}"
            )
        return route

    def _in_both_orders(self, cells: Route) -> list[Route]:
        swapped = [(second, first) for first, second in cells]
        return [cells, swapped] if self._column_first else [swapped, cells]

    def _readings(self, cells: Route) -> Iterator[Route]:
        """Each route that the cells may mean, with the ends added. The likeliest is the first."""
        start, goals = self._table.start, self._table.goals
        for places in self._in_both_orders(cells):
            for route in (places, places[::-1]):
                x, y = route[-1]
                beside = [(x + dx, y + dy) for dx, dy in _WAYS if (x + dx, y + dy) in goals]
                first = [] if route[0] == start else [start]
                yield [*first, *route, *([] if (x, y) in goals else beside[:1])]

    def _rank_of(self, route: Route) -> tuple[bool, bool, int]:
        """The best correct route needed the fewest ends added. The best wrong one goes furthest."""
        is_open, steps = self._table.is_open, 0
        for (x, y), (next_x, next_y) in pairwise(route):
            if abs(next_x - x) + abs(next_y - y) > 1 or not is_open(next_x, next_y):
                break
            steps += 1
        arrives = route[-1] in self._table.goals
        if arrives and steps == len(route) - 1:
            return True, True, -steps
        return False, arrives and steps > 0, steps


def _named(place: tuple[int, int]) -> str:
    return f"row {place[1]}, column {place[0]}"


def _without_extras(result: Any) -> Any:
    """The answer in a pair such as `(True, path)`, `(path, length)` or `(False, [])`."""
    if not (isinstance(result, tuple) and len(result) == 2) or _cells_in(result):
        return result
    if any(part is False for part in result):
        return None
    paths = [part for part in result if part is None or isinstance(part, list)]
    return paths[0] if paths else result


def _cells_in(result: Any) -> Route | None:
    if isinstance(result, Mapping) or not isinstance(result, Iterable):
        return None
    try:
        return [(as_int(first), as_int(second)) for first, second in result]
    except (TypeError, ValueError):
        return None
