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

_ALL_SIDES_FROM = 12
"""The smallest cell, in pixels, that draws thin walls on all its sides."""
_FINE_DETAIL_FROM = 14
"""The smallest cell that has grid lines, and more than one dot of a dotted line."""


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


def line_boxes(size: int, sides: int, width: int, length: int) -> list[tuple[int, int, int, int]]:
    """The boxes of lines that come into a cell from the middles of some sides."""
    margin, boxes = (size - width) // 2, []
    for side in _sides_in(sides):
        x, y, w, h = wall_box(size, side, length)
        boxes.append((x, margin, w, width) if side.dx else (margin, y, width, h))
    return boxes


def _sides_in(bits: int) -> list[Direction]:
    return [side for side in DIRECTIONS if bits & side.bit]


@lru_cache(maxsize=4096)
def tile(shape: int, ground: Color, size: int, thin: bool | None, theme: Theme) -> pygame.Surface:
    """`thin` says whether the world has thin walls. It is None for a sample without any walls."""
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
    for side in _sides_in(parts.known_walls):
        color = theme.bad if parts.mistaken_walls & side.bit else theme.accent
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
    margin = (size - width) // 2
    surface.blit(figures.dot(width, color), (margin, margin))
    for box in line_boxes(size, sides, width, math.ceil(size / 2)):
        surface.fill(color, box)


def diagonal(surface: pygame.Surface, sides: int, color: Color, width: int) -> None:
    """It is `width` wide where it meets each side, so that it joins any line in the next cell."""
    if not sides:
        return
    size = surface.get_width()
    dx = sum(side.dx for side in _sides_in(sides))
    dy = sum(side.dy for side in _sides_in(sides))
    reaches = (width / size / 2, -width / size / 2)
    points = [(0.5 + dx * reach, 0.5 + dy / 2) for reach in reaches]
    points += [(0.5 + dx / 2, 0.5 + dy * reach) for reach in reversed(reaches)]
    band = Sketch().polygon(color, *(number for point in points for number in point))
    surface.blit(picture_of(band, size), (0, 0))


def _dots(surface: pygame.Surface, sides: int, color: Color) -> None:
    """A dotted line from the middle to each of some sides."""
    size = surface.get_width()
    width = max(2, line_width(size, 0.13))
    distances = (0, size / 3) if size >= _FINE_DETAIL_FROM else (0,)
    for side in _sides_in(sides):
        for distance in distances:
            at = [round((size - width) / 2 + step * distance) for step in (side.dx, side.dy)]
            surface.blit(figures.dot(width, color), at)
