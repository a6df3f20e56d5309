"""Write a world as text."""

from __future__ import annotations

from typing import TYPE_CHECKING

from robosim.core.world.grid import Direction
from robosim.core.world.model import Symbols, World

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_START, _GOAL, _WALL = 3, 4, 5
"""What a cell shows, after 0 for floor and each `Mark.code`."""


def to_text(world: World, marks: NDArray[np.uint8] | None = None) -> str:
    """The world in the symbols it came in; `marks` holds a `Mark.code` or 0 for each cell."""
    import numpy as np

    shown = np.zeros(len(world.cells), np.uint8) if marks is None else marks.copy()
    shown[list(world.goal_indexes)] = _GOAL
    shown[world.index(world.start)] = _START
    table = shown.reshape(world.height, world.width)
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
    return [_spell(row, glyphs).removesuffix(symbols.separator) for row in table]


def _thin_walls(world: World, table: NDArray[np.uint8], marked: bool) -> list[str]:
    symbols = world.symbols
    post = "o" if marked and symbols.post == "+" else symbols.post
    insides = (" ", "+", "x", symbols.start, symbols.goal)
    cells = [f" {inside} {side}" for side in " |" for inside in insides]
    floors = [f"   {post}", f"---{post}"]
    table[world.walls(Direction.EAST)] += len(insides)
    lines = [post + floors[1] * world.width]
    for row, below in zip(table, world.walls(Direction.SOUTH), strict=True):
        lines += ["|" + _spell(row, cells), post + _spell(below, floors)]
    return lines


def _spell(row: NDArray[np.uint8] | NDArray[np.bool_], glyphs: list[str]) -> str:
    return row.tobytes().decode("ascii").translate(dict(enumerate(glyphs)))
