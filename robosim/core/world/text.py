"""Write a world as text."""

from __future__ import annotations

from string import ascii_letters
from typing import TYPE_CHECKING, Any

from robosim.core.world.grid import Direction
from robosim.core.world.model import Symbols, World

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Codes = NDArray[Any]
    """For each cell, the place of its symbol in a list."""

_START, _GOAL, _WALL = 3, 4, 5
"""What a cell shows, after 0 for floor and each `Mark.code`."""
_COST_NAMES = set(ascii_letters + "~^*:&") - set("SGEFABPXsgefabpx")
"""Symbols for costs that no reader takes for a wall, an end, a mark or a separator."""


def to_text(world: World, marks: NDArray[np.uint8] | None = None) -> str:
    """The world in the symbols it came in; `marks` holds a `Mark.code` or 0 for each cell.

    A world with costs is written in the usual symbols, and ends with a `costs:` line.
    """
    import numpy as np

    shown = np.zeros(len(world.cells), np.uint8) if marks is None else marks.copy()
    shown[list(world.goal_indexes)] = _GOAL
    shown[world.index(world.start)] = _START
    table = shown.reshape(world.height, world.width)
    if world.costs is not None:
        return "\n".join(_with_costs(world, table, marks is not None)) + "\n"
    write = _thin_walls if world.thin else _blocks
    return "\n".join(write(world, table, marks is not None)) + "\n"


def _blocks(world: World, table: NDArray[np.uint8], marked: bool) -> list[str]:
    symbols = world.symbols
    own = {symbols.wall, symbols.floor, symbols.start, symbols.goal}
    # In a maze with no walls, a reader would take an X for a wall.
    clashing = own | ({"X"} if world.open_count == len(world.cells) else set())
    if len(own) < 4 or (marked and clashing & {symbols.path, symbols.dead_end}):
        symbols = Symbols()
    table[world.blocks()] = _WALL
    glyphs = [symbols.floor, symbols.path, symbols.dead_end, symbols.start, symbols.goal]
    if not symbols.separator:
        glyphs = [glyph.ljust(len(symbols.wall)) for glyph in glyphs]
    glyphs = [glyph + symbols.separator for glyph in (*glyphs, symbols.wall)]
    return [_row_as_text(row, glyphs).removesuffix(symbols.separator) for row in table]


def _with_costs(world: World, table: NDArray[np.uint8], marked: bool) -> list[str]:
    """The cells in the usual symbols, and then a line that says how to read their costs."""
    import numpy as np

    costs = world.cost_table()
    used = [cost for cost in np.flatnonzero(np.bincount(costs.ravel())).tolist() if cost > 1]
    names = {cost: name for name, cost in world.symbols.costs or () if name in _COST_NAMES}
    if world.thin or not names.keys() >= set(used):
        names = {cost: str(cost) for cost in used}
        key = "digits" if used[-1] < 10 else "numbers"
    else:
        key = ",".join(f"{names[cost]}={cost}" for cost in used)
    covered = costs[(table > 0) & ~world.blocks()]
    if (covered > 1).any():
        gap = "" if key == "digits" else " "
        key += f" (under the marks: {gap.join(map(str, covered.tolist()))})"

    glyphs = [" " if world.thin else ".", "+", "x", "S", "G", "#", *(names[n] for n in used)]
    glyph_of_cost = np.zeros(used[-1] + 1, np.uint16)
    glyph_of_cost[used] = range(_WALL + 1, len(glyphs))
    shown = np.where(table > 0, table, glyph_of_cost[costs])
    shown[world.blocks()] = _WALL
    if world.thin:
        return [*_thin_walls(world, shown, marked, glyphs), f"costs: {key}"]
    if (widest := max(map(len, glyphs))) > 1:
        glyphs = [f"{glyph:>{widest}} " for glyph in glyphs]
    return [*(_row_as_text(row, glyphs).rstrip() for row in shown), f"costs: {key}"]


def _thin_walls(
    world: World, table: Codes, marked: bool, insides: list[str] | None = None
) -> list[str]:
    symbols = world.symbols
    post = "o" if marked and symbols.post == "+" else symbols.post
    insides = insides or [" ", "+", "x", symbols.start, symbols.goal]
    cells = [f"{inside:^3}{side}" for side in " |" for inside in insides]
    floors = [f"   {post}", f"---{post}"]
    table[world.walls(Direction.EAST)] += len(insides)
    lines = [post + floors[1] * world.width]
    for row, below in zip(table, world.walls(Direction.SOUTH), strict=True):
        lines += ["|" + _row_as_text(row, cells), post + _row_as_text(below, floors)]
    return lines


def _row_as_text(row: Codes, glyphs: list[str]) -> str:
    if row.itemsize > 1:
        return "".join(map(glyphs.__getitem__, row.tolist()))
    return row.tobytes().decode("ascii").translate(dict(enumerate(glyphs)))
