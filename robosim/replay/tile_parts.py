"""What to draw in one cell, from the shape and the tint that `replay.cells` gives it."""

from typing import Literal, NamedTuple

from robosim.core.world.grid import Mark
from robosim.core.world.model import SOLID
from robosim.replay.cells import (
    CORNER,
    FOG,
    KNOWN_WALLS,
    MARK,
    SHORTEST,
    TRAIL,
    land_level,
    path_sides,
)
from robosim.replay.layers import ALL_SIDES, CORNER_SIDES
from robosim.replay.theme import Color, Theme, ground_color

MarkSymbol = Literal["", "cross", "dot"]


class TileParts(NamedTuple):
    """Each integer has a `Direction.bit` for each side that has the part."""

    ground: Color
    is_fog: bool
    is_block: bool
    walls: int
    """Only a world with thin walls draws them."""
    known_walls: int
    mistaken_walls: int
    """The known walls that are not really there."""
    trail: int
    path: int
    shortest: int
    mark: MarkSymbol
    land: int
    """The level of the cell's cost."""
    diagonal_trail: int
    diagonal_path: int
    """Each joins the middles of two sides, and does not go through the centre."""


def diagonal_path(shape: int) -> int:
    """The two sides between which the path cuts the cell's corner, or 0."""
    corner, path = _corner_sides(shape), path_sides(shape)
    return corner if path and not path & ~corner else 0


def tile_parts(shape: int, tint: Color, theme: Theme) -> TileParts:
    is_fog = bool(shape >> FOG & 1)
    is_block = bool(shape & SOLID) and not is_fog
    known, trail = shape >> KNOWN_WALLS & ALL_SIDES, shape >> TRAIL & ALL_SIDES
    land, corner, diagonal = land_level(shape), _corner_sides(shape), diagonal_path(shape)
    path = 0 if diagonal else path_sides(shape)
    if is_fog:
        ground = theme.fog
    elif is_block:
        ground = theme.block
    else:
        ground = ground_color(land, tint, theme)
    return TileParts(
        ground=ground,
        is_fog=is_fog,
        is_block=is_block,
        walls=~shape & ALL_SIDES,
        known_walls=known,
        mistaken_walls=known & shape,
        trail=trail & ~path if trail & ~corner else 0,
        path=path,
        shortest=shape >> SHORTEST & ALL_SIDES,
        mark=_mark_symbol(shape, has_path=bool(path)),
        land=land,
        diagonal_trail=corner & ~diagonal,
        diagonal_path=diagonal,
    )


def _corner_sides(shape: int) -> int:
    return CORNER_SIDES[shape >> CORNER & 0b111]


def _mark_symbol(shape: int, has_path: bool) -> MarkSymbol:
    code = shape >> MARK & 0b11
    if code == Mark.DEAD_END.code:
        return "cross"
    return "dot" if code and not has_path else ""
