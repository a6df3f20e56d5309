"""The colours of variables, and the pictures that they leave in one cell."""

import math
from functools import lru_cache
from typing import NamedTuple

import pygame

from robosim.core.world.grid import DIRECTIONS
from robosim.replay.drawings import SHADES
from robosim.window.drawing import tiles
from robosim.window.drawing.sketch import Sketch
from robosim.window.drawing.theme import Color, Theme, rgb

_ON_DARK = ("#c08cff", "#dbe5f5", "#dcf763", "#ff74d4", "#6fe3ff", "#ff9478", "#7be37b")
_ON_LIGHT = ("#8a3fe0", "#34425a", "#5c7000", "#d1159a", "#007ea8", "#cf4520", "#1d8a2e")
ORDERED = "sequence", "heap"
_CLEAR = 0, 0, 0, 0


class Look(NamedTuple):
    """How one variable is drawn."""

    shape: str
    color: Color
    is_pointed: bool = False


def variable_color(number: int, theme: Theme) -> Color:
    return rgb((_ON_DARK if sum(theme.floor) < 384 else _ON_LIGHT)[number])


def tint_opacity(look: Look, shade: int) -> int:
    """From 0 to 255. `shade` is 0 for a cell that has no number."""
    if look.shape == "values":
        return round(18 + 112 * (shade - 1) / (SHADES - 1)) if shade else 0
    if look.shape in ORDERED:  # These have a border, and usually lie on the search's frontier.
        return 60 if look.is_pointed else 30
    return 120 if look.is_pointed else 64


@lru_cache(maxsize=1024)
def tint(look: Look, shade: int, size: int, path: int) -> pygame.Surface:
    """It keeps clear of the walls, and of the path, which reaches the sides given by `path`."""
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
    edge = (size - width) // 2
    for side in DIRECTIONS:
        if path & side.bit:
            x, y, w, h = tiles.wall_box(size, side, edge + width)
            surface.fill(_CLEAR, (x, edge, w, width) if side.dx else (edge, y, width, h))
    return surface


@lru_cache(maxsize=256)
def arrow(color: Color, size: int, dx: int, dy: int, is_short: bool) -> pygame.Surface:
    """An arrow towards the next cell. A short one leaves the middle free for a label."""
    sketch, width = Sketch(size), max(0.045, 1.3 / size)
    if is_short:
        sketch.polygon(color, 0.5, 0.01, 0.62, 0.19, 0.38, 0.19)
    else:
        sketch.line(color, width, 0.5, 0.62, 0.5, 0.2).polygon(
            color, 0.5, 0.04, 0.65, 0.29, 0.35, 0.29
        )
    return sketch.surface(math.degrees(math.atan2(dx, -dy)))


@lru_cache(maxsize=64)
def large_arrow(color: Color, edge: Color, size: int, dx: int, dy: int) -> pygame.Surface:
    sketch = Sketch(size).polygon(edge, 0.5, 0.2, 0.8, 0.63, 0.2, 0.63)
    sketch.polygon(color, 0.5, 0.26, 0.735, 0.595, 0.265, 0.595)
    return sketch.surface(math.degrees(math.atan2(dx, -dy)))
