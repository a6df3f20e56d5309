"""What the readers of thin walls drawn in text have in common.

A drawing is a table of characters with lines every `pitch` columns, and on some of its rows.
"""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from robosim.core.world.cost_key import CostKey
from robosim.core.world.grid import Cell
from robosim.core.world.model import Symbols, World
from robosim.core.world.source import Source
from robosim.reading.costs import check_costs_option, cost_symbols, costs_clause, costs_of_drawing
from robosim.reading.ends import Ends, marker_pair, wall_gaps
from robosim.reading.lines import Line, body_lines, fault, passed_over
from robosim.reading.table import Table

_WIDEST_CELL = 8
"""In characters, where there are no posts to show the width."""
_SOLVERS_MARKS = set(" +xX*.")
"""Solvers leave these in the cells."""


def drawing_lines(source: Source) -> list[Line]:
    """The lines from the top of a drawing to its bottom, with the blank ones between them.

    Lines of numbers above and below it, such as its size, are left out.
    """
    lines = body_lines(source)
    drawn = [at for at, line in enumerate(lines) if line.text.strip("0123456789 \t,;x")]
    if not drawn:
        return []
    return [Line(n, text.expandtabs(4).rstrip()) for n, text in lines[drawn[0] : drawn[-1] + 1]]


def table_of(lines: list[Line], left: int, spare: int = 12) -> Table:
    """The characters from column `left` on. A cell may take `spare` of them."""
    rows = [line.text[left:] for line in lines]
    return Table.of_characters(rows, lambda x, y: (lines[y].number, left + x + 1), spare)


def segments(marked: NDArray[np.bool_], pitch: int) -> NDArray[np.bool_]:
    """The characters between each two lines of posts, indexed [row, cell, character]."""
    return marked[:, :-1].reshape(len(marked), -1, pitch)[:, :, 1:]


def any_stroke(strokes: NDArray[np.bool_], pitch: int) -> NDArray[np.bool_]:
    """Whether each side of a cell holds a stroke, indexed [row, cell]."""
    return np.asarray(segments(strokes, pitch).any(axis=2))


def find_pitch(bars: NDArray[np.bool_], strokes: NDArray[np.bool_], most: int) -> int | None:
    """The width of a cell. Every vertical bar is on a line, and no horizontal wall is cut short.

    If several widths fit, the right one is that which leaves the corners empty. Otherwise it is the
    widest up to `most`; or the narrowest, if there is no inner bar to show a width.
    """
    common = int(np.gcd.reduce([*np.flatnonzero(bars.any(axis=0)), bars.shape[1] - 1]))
    fitting = [
        pitch
        for pitch in range(2, _WIDEST_CELL + 1)
        if common % pitch == 0
        and (any_stroke(strokes, pitch) == segments(strokes, pitch).all(axis=2)).all()
    ]
    if with_empty_corners := [pitch for pitch in fitting if not strokes[:, ::pitch].any()]:
        return with_empty_corners[0]
    choose = max if bars[:, 1:-1].any() else min
    return choose((pitch for pitch in fitting if pitch <= most), default=None)


class Drawing:
    """A drawing whose walls are known. `world` adds the ends that are marked in it."""

    def __init__(
        self, source: Source, table: Table, pitch: int, first_rows: Sequence[int], name: str
    ) -> None:
        """`first_rows` has the row of the table at which each row of cells begins."""
        self._source, self._table, self._name = source, table, name
        self._pitch, self._first_rows = pitch, first_rows

    def world(
        self,
        across: NDArray[np.bool_],
        down: NDArray[np.bool_],
        wall_symbols: Collection[str],
        *,
        micromouse: bool = False,
        post: str = "+",
    ) -> World:
        """`across` and `down` are the horizontal and the vertical walls, the border included."""
        source, table = self._source, self._table
        others = table.counts.keys() - wall_symbols
        check_costs_option(source, table, wall_symbols)
        others -= cost_symbols(source, table) - {"S", "G"}
        start, goal = marker_pair(others - {source.start, *source.goals})
        start = {source.start} if isinstance(source.start, str) else start
        goal = source.goal_symbols or goal
        if unknown := others - _SOLVERS_MARKS - start - goal - {"S", "G"}:
            x, y = table.cells(unknown, 1)[0]
            symbol = table.symbols[table.codes[y, x]]
            advice = "Remove it" if start and goal else "Remove it, or replace it with S or G"
            if symbol.isdecimal() and not source.cost_key:
                advice += ", or pass --costs digits"
            raise fault(source, *table.locate(x, y), f"unknown symbol {symbol!r}. {advice}.")

        ends = Ends(source)
        ends.from_markers(table, start, goal, self._cell_at)
        ends.from_gaps(wall_gaps(across, down))
        if micromouse:
            ends.by_micromouse_rules(across.shape[1], down.shape[0])
        key = source.cost_key
        used = (table.locate(0, y)[0] for y in range(len(table.codes)))
        return World.from_walls(
            down[:, 1:],
            across[1:],
            ends.start,
            ends.goals,
            costs=self._costs(key, wall_symbols, across.shape[1]) if key else None,
            reading=f"{self._name}; {ends.reading}{costs_clause(key)}{passed_over(source, used)}",
            symbols=Symbols(post=post if post in "+o" else "+", costs=key.named if key else None),
        )

    def _costs(self, key: CostKey, walls: Collection[str], width: int) -> NDArray[np.uint8]:
        written = costs_of_drawing(self._source, key, self._table, walls)
        y, x = np.nonzero(written)
        rows = np.maximum(np.searchsorted(self._first_rows, y, "right") - 1, 0)
        columns = np.minimum(x // self._pitch, width - 1)
        costs = np.ones((len(self._first_rows), width), np.uint8)
        costs[rows, columns] = written[y, x]
        if len(differing := np.flatnonzero(costs[rows, columns] != written[y, x])):
            place = self._table.locate(int(x[differing[0]]), int(y[differing[0]]))
            raise fault(self._source, *place, "this cell has two costs. Keep one.")
        return costs

    def _cell_at(self, place: Cell) -> Cell:
        width = (self._table.codes.shape[1] - 1) // self._pitch
        row = int(np.searchsorted(self._first_rows, place.y, "right")) - 1
        return Cell(min(place.x // self._pitch, width - 1), max(row, 0))
