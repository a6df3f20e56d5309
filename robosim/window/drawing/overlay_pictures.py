"""The pictures that show a variable in one cell."""

from functools import lru_cache

import pygame

from robosim.replay import figures
from robosim.replay.overlay_cells import ORDERED, Look, tint_opacity
from robosim.replay.theme import Color
from robosim.window.drawing import tiles
from robosim.window.drawing.sketch import picture_of

_TRANSPARENT = 0, 0, 0, 0


@lru_cache(maxsize=1024)
def tint(look: Look, shade: int, size: int, path: int) -> pygame.Surface:
    """It does not cover the walls or the path. `path` has a bit for each side that it reaches."""
    surface = pygame.Surface((size, size), pygame.SRCALPHA)
    margin = tiles.half_wall(size)
    if look.shape != "values":
        margin += max(1, size // 18)
    box, radius = surface.get_rect().inflate(-2 * margin, -2 * margin), size // 7
    if look.shape == "values":
        surface.fill((*look.color, tint_opacity(look, shade)), box)
    else:
        pygame.draw.rect(surface, (*look.color, tint_opacity(look, shade)), box, 0, radius)
    if look.shape in ORDERED or (look.is_pointed and look.shape != "values"):
        pygame.draw.rect(surface, look.color, box, max(1, size // 28), radius)
    width = tiles.line_width(size)
    for line in tiles.line_boxes(size, path, width, (size + width) // 2):
        surface.fill(_TRANSPARENT, line)
    return surface


@lru_cache(maxsize=256)
def arrow(color: Color, size: int, dx: int, dy: int, is_short: bool) -> pygame.Surface:
    return picture_of(figures.arrow(color, size, dx, dy, is_short), size)


@lru_cache(maxsize=64)
def large_arrow(color: Color, edge: Color, size: int, dx: int, dy: int) -> pygame.Surface:
    return picture_of(figures.large_arrow(color, edge, dx, dy), size)
