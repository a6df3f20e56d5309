"""What to draw in one cell, from the shape and the tint that `replay.cells` gives it."""

from typing import Literal, NamedTuple

from robosim.core.world.grid import Mark
from robosim.core.world.model import SOLID
from robosim.replay.cells import CORNER, FOG, KNOWN_WALLS, LAND, MARK, PATH, SHORTEST, TRAIL
from robosim.replay.layers import CORNER_SIDES
from robosim.replay.theme import Color, Theme, ground_color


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
    mark: Literal["", "cross", "dot"]
    land: int
    """The level of the cell's cost."""
    diagonal_trail: int
    diagonal_path: int
    """Each joins the middles of two sides, and does not go through the centre."""


def diagonal_path(shape: int) -> int:
    """The two sides between which the path cuts the cell's corner, or 0."""
    corner, path = CORNER_SIDES[shape >> CORNER & 7], shape >> PATH & 15
    return corner if path and not path & ~corner else 0


def tile_parts(shape: int, tint: Color, theme: Theme) -> TileParts:
    is_fog = bool(shape >> FOG & 1)
    is_block = bool(shape & SOLID) and not is_fog
    known, path, mark = shape >> KNOWN_WALLS & 15, shape >> PATH & 15, shape >> MARK & 3
    land = shape >> LAND & 15
    corner, diagonal = CORNER_SIDES[shape >> CORNER & 7], diagonal_path(shape)
    trail, path = shape >> TRAIL & 15, 0 if diagonal else path
    return TileParts(
        ground=theme.fog
        if is_fog
        else theme.block
        if is_block
        else ground_color(land, tint, theme),
        is_fog=is_fog,
        is_block=is_block,
        walls=~shape & 15,
        known_walls=known,
        mistaken_walls=known & shape,
        trail=trail & ~path if trail & ~corner else 0,
        path=path,
        shortest=shape >> SHORTEST & 15,
        mark="cross" if mark == Mark.DEAD_END.code else "dot" if mark and not path else "",
        land=land,
        diagonal_trail=corner & ~diagonal,
        diagonal_path=diagonal,
    )
