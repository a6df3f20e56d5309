"""The picture of one cell, from the shape and the tint that `replay.cells` gives it."""

import math
from functools import lru_cache

import pygame

from robosim.core.world.grid import DIRECTIONS, Direction
from robosim.replay.figures import LAND_MARKS_FROM
from robosim.replay.sketch import Sketch
from robosim.replay.theme import Color, Theme, mix
from robosim.replay.tile_parts import tile_parts
from robosim.window.drawing import figures
from robosim.window.drawing.sketch import picture_of

_ALL_SIDES_FROM, _FINE_DETAIL_FROM = 12, 14
"""The smallest cell, in pixels, that draws walls on all its sides; and grid lines and more dots."""


def half_wall(size: int) -> int:
    """Each of two cells draws half of the thin wall between them."""
    return max(1, round(size / 22))


def line_width(size: int, share: float = 0.28) -> int:
    """A width of about that share of a cell, which leaves equal margins of whole pixels."""
    return max(2 - size % 2, size - 2 * round(size * (1 - share) / 2))


def wall_box(size: int, side: Direction, depth: int) -> tuple[int, int, int, int]:
    """The strip of a cell along one side."""
    x, y = (size - depth if step > 0 else 0 for step in (side.dx, side.dy))
    return x, y, depth if side.dx else size, depth if side.dy else size


@lru_cache(maxsize=4096)
def tile(shape: int, ground: Color, size: int, thin: bool | None, theme: Theme) -> pygame.Surface:
    """`thin` is the kind of wall; None draws neither, for a legend."""
    surface = pygame.Surface((size, size), depth=32)
    parts = tile_parts(shape, ground, theme)
    ground = parts.ground
    surface.fill(ground)
    if parts.is_fog:
        for start in range(0, 2 * size, math.ceil(size / 2)):
            pygame.draw.line(surface, mix(ground, theme.faint, 0.25), (start, 0), (0, start))
    if parts.land and size >= LAND_MARKS_FROM:
        surface.blit(figures.land(size, parts.land, theme), (0, 0))
    if thin:
        _thin_walls(surface, parts.walls, theme)
    elif thin is not None and size >= _FINE_DETAIL_FROM and not parts.is_block:
        for side in (Direction.EAST, Direction.SOUTH):
            surface.fill(mix(ground, theme.block, 0.16), wall_box(size, side, 1))
    for side in DIRECTIONS:
        if parts.known_walls & side.bit:
            is_mistaken = parts.mistaken_walls & side.bit
            color = theme.bad if is_mistaken else theme.accent
            surface.fill(color, wall_box(size, side, half_wall(size) + max(1, size // 24)))

    _lines_to_sides(surface, parts.trail, theme.trail, line_width(size, 0.08))
    diagonal(surface, parts.diagonal_trail, theme.trail, line_width(size, 0.08))
    diagonal(surface, parts.diagonal_path, theme.path, line_width(size))
    _lines_to_sides(surface, parts.path, theme.path, line_width(size))
    if parts.mark == "cross":
        surface.blit(figures.cross(size, theme.dead_end), (0, 0))
    elif parts.mark == "dot":
        surface.blit(figures.dot(size, theme.path, 0.14), (0, 0))
    _dots(surface, parts.shortest, theme.floor if parts.path else theme.shortest)
    return surface


def _thin_walls(surface: pygame.Surface, walls: int, theme: Theme) -> None:
    size = surface.get_width()
    depth = half_wall(size)
    # A small cell draws the whole wall on two sides, as half a pixel cannot be drawn.
    is_small = size < _ALL_SIDES_FROM
    posts = (size - depth,) if is_small else (0, size - depth)
    for side in (Direction.EAST, Direction.SOUTH) if is_small else DIRECTIONS:
        if walls & side.bit:
            surface.fill(theme.wall, wall_box(size, side, depth))
    for x in posts:
        for y in posts:
            surface.fill(theme.wall, (x, y, depth, depth))


def _lines_to_sides(surface: pygame.Surface, sides: int, color: Color, width: int) -> None:
    """A line from the middle to each of some sides."""
    if not sides:
        return
    size = surface.get_width()
    edge, half = (size - width) // 2, size // 2
    surface.blit(figures.dot(width, color), (edge, edge))
    for side in DIRECTIONS:
        if sides & side.bit:
            x, y, w, h = wall_box(size, side, size - half)
            surface.fill(color, (x, edge, w, width) if side.dx else (edge, y, width, h))


def diagonal(surface: pygame.Surface, sides: int, color: Color, width: int) -> None:
    """It is `width` wide where it meets each side, so that it joins any line in the next cell."""
    if not sides:
        return
    size = surface.get_width()
    dx, dy = (sum(way[axis] for way in _ways(sides)) for axis in (0, 1))
    reaches = (width / size / 2, -width / size / 2)
    points = [(0.5 + dx * reach, 0.5 + dy / 2) for reach in reaches]
    points += [(0.5 + dx / 2, 0.5 + dy * reach) for reach in reversed(reaches)]
    band = Sketch().polygon(color, *(number for point in points for number in point))
    surface.blit(picture_of(band, size), (0, 0))


def _ways(sides: int) -> list[tuple[int, int]]:
    return [(side.dx, side.dy) for side in DIRECTIONS if sides & side.bit]


def _dots(surface: pygame.Surface, sides: int, color: Color) -> None:
    """A dotted line from the middle to each of some sides."""
    size = surface.get_width()
    width = max(2, line_width(size, 0.13))
    for side in DIRECTIONS:
        if sides & side.bit:
            for reach in (0, size / 3) if size >= _FINE_DETAIL_FROM else (0,):
                at = [round((size - width) / 2 + step * reach) for step in (side.dx, side.dy)]
                surface.blit(figures.dot(width, color), at)
