"""Find the route in the cells that a grid function left marked."""

from collections.abc import Sequence
from itertools import permutations

from robosim.adapters.grid.table import Table, as_line
from robosim.core.world.grid import Cell


def _holding(row: Sequence[object], mark: object, width: int) -> bytes:
    """1 for each place of a row that holds the mark, and 0 for the others."""
    line = as_line(row)[:width]
    if line and line.isascii() and isinstance(mark, str) and len(mark) == 1 and mark.isascii():
        translation = bytearray(256)
        translation[ord(mark)] = 1
        return line.encode().translate(translation)
    return bytes([value == mark for value in row[:width]])


class MarkedCells:
    """The open places that hold one mark. Each place is an index into a table with a margin."""

    def __init__(self, table: Table, rows: Sequence[Sequence[object]], mark: object) -> None:
        self._stride = stride = table.width + 1
        marked, is_open = bytearray(stride), bytearray(stride)
        for row, open_row in zip(rows, table.open_rows, strict=False):
            marked += _holding(row, mark, table.width) + b"\0"
            is_open += open_row + b"\0"
        both = int.from_bytes(marked) & int.from_bytes(is_open)
        self._marked = bytearray(both.to_bytes(len(marked)) + bytes(stride))
        self._start = self._index(table.start)
        self._goals = set(map(self._index, table.goals))
        for end in (self._start, *self._goals):
            self._marked[end] = 0
        self._steps = (-stride, 1, stride, -1)

    def route(self) -> list[tuple[int, int]]:
        """From the start to a goal; or, if the marks lead to no goal, as far as they go."""
        stride = self._stride
        indexes = self._route_through_all() or self._shortest_route()
        return [(index % stride, index // stride - 1) for index in indexes]

    @property
    def count(self) -> int:
        """How many places are marked, apart from the start and the goals."""
        return self._marked.count(1)

    def _index(self, place: Cell) -> int:
        return (place.y + 1) * self._stride + place.x

    def _route_through_all(self) -> list[int] | None:
        """The route that the function took, even where it touches itself.

        A search that tries the four ways in a fixed order always took the first marked one.
        """
        count = self.count
        steps_left = 3 * count + 20_000
        for order in permutations(self._steps):
            unvisited, at = self._marked.copy(), self._start
            route = [at]
            while True:
                for step in order:
                    if unvisited[at + step]:
                        at += step
                        unvisited[at] = 0
                        route.append(at)
                        break
                else:
                    break
            goals = [at + step for step in order if at + step in self._goals]
            if goals and len(route) > count:
                return [*route, goals[0]]
            steps_left -= len(route)
            if steps_left < 0:
                break
        return None

    def _shortest_route(self) -> list[int]:
        """For marks that branch."""
        unvisited, goals = self._marked.copy(), self._goals
        for goal in goals:
            unvisited[goal] = 1
        came_from: dict[int, int] = {}
        frontier = [self._start]
        for at in frontier:
            if at in goals:
                break
            for step in self._steps:
                if unvisited[at + step]:
                    unvisited[at + step] = 0
                    came_from[at + step] = at
                    frontier.append(at + step)
        route = [at]
        while route[-1] in came_from:
            route.append(came_from[route[-1]])
        return route[::-1]
