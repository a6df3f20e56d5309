"""Draw cells that are at most a few pixels wide, with one colour for each cell."""

import math
from functools import lru_cache

import numpy as np
import pygame
from PIL import Image, ImageFilter

from robosim.core.world.grid import Direction, Mark
from robosim.core.world.model import SOLID, World
from robosim.replay import land, layers
from robosim.replay.cells import Area, CellView
from robosim.replay.layers import Ints
from robosim.replay.theme import (
    TINT_ON_LAND,
    Color,
    Theme,
    far_mark_color,
    far_tint_color,
    land_color,
    mix,
)

_SHADES = 255
_BLUR_RADIUS = 0.7
"""In pixels."""
_PALETTE_COLORS = 255
"""How many colours a palette has, besides the one that is see-through."""
_SHADE_OF_A_THIN_WALL = 48


class FarView:
    def __init__(self) -> None:
        self._style: object = None
        self._ground = self._walls = pygame.Surface((0, 0))
        self._land: Ints | None = None

    def draw(self, view: CellView, theme: Theme, scale: float) -> pygame.Surface:
        # A square of `group` by `group` cells is drawn as a square of `size` by `size` pixels.
        size, group = max(1, int(scale)), max(1, round(1 / scale))
        thin_lines = view.world.thin and size > 1
        if (style := (view.area, scale, theme)) != self._style:
            self._style = style
            self._land = view.land(group)
            self._ground = _ground(view, theme, group, thin_lines, self._land)
            if thin_lines:
                self._walls = _thin_walls(view, theme, size)

        canvas, overview = self._ground.copy(), view.overview(group)
        if (tints := _tints(view, group)) is not None:
            canvas.blit(_tinted(view, theme, tints), (0, 0))
            if self._land is not None:  # The land shows through the tints.
                levels = _picture(self._land * (tints != 0), _land_palette(theme))
                levels.set_alpha(round(255 * (1 - TINT_ON_LAND)))
                canvas.blit(levels, (0, 0))
        canvas.blit(_picture(overview.flags, _flags_palette(theme)), (0, 0))
        if size > 1:
            canvas = pygame.transform.scale_by(canvas, size)
        if thin_lines:
            canvas.blit(self._walls, (0, 0))
        if overview.unseen is not None:
            canvas.blit(_mask(overview.unseen, theme.fog, size), (0, 0))
        if overview.shortest is not None:
            canvas.blit(_mask(overview.shortest, theme.shortest, size), (0, 0))
        return canvas


def _picture(table: Ints, palette: list[Color], has_gaps: bool = True) -> pygame.Surface:
    """A table of indexes into a palette. Index 0 is see-through, if `has_gaps`."""
    pixels = np.ascontiguousarray(table, np.uint8)
    picture = pygame.image.frombuffer(pixels.data, pixels.shape[::-1], "P")
    picture.set_palette(palette)
    if has_gaps:
        picture.set_colorkey(0)
    return picture


def _mask(table: Ints, color: Color, size: int) -> pygame.Surface:
    return _picture(table.repeat(size, 0).repeat(size, 1), [(0, 0, 0), color])


@lru_cache(maxsize=4)
def _flags_palette(theme: Theme) -> list[Color]:
    def color(flags: int) -> Color:
        if flags & layers.ON_PATH:
            return theme.path
        dead_end = flags >> layers.MARK_SHIFT == Mark.DEAD_END.code
        return far_mark_color(dead_end, theme)

    return [color(flags) for flags in range(256)]


def _land_palette(theme: Theme) -> list[Color]:
    return [land_color(level, theme) for level in land.LEVELS]


def _tinted(view: CellView, theme: Theme, tints: Ints) -> pygame.Surface:
    is_used = np.zeros(int(tints.max()) + 1, bool)
    is_used[tints] = is_used[0] = True
    used = np.flatnonzero(is_used)
    # If there are more tints than a palette has room for, neighbouring tints share a colour.
    tints_per_color = math.ceil(len(used) / _PALETTE_COLORS)
    place_in_palette = np.ceil((is_used.cumsum() - 1) / tints_per_color)
    shown = *used[::tints_per_color].tolist(), int(used[-1])
    palette = [far_tint_color(view, tint, theme) for tint in shown]
    return _picture(place_in_palette.astype(np.uint8)[tints], palette)


def _tints(view: CellView, group: int) -> Ints | None:
    """Four cells are read for each pixel, because one alone may be a wall, which has no tint."""
    tints, (x, y, w, h) = view.tints(group), view.area
    if tints is None or group == 1:
        return tints
    tints = tints.copy()
    for dx, dy in ((1, 0), (0, 1), (1, 1)):
        more = view._replace(area=Area(x + dx, y + dy, w - dx, h - dy)).tints(group)
        if more is not None:
            part = tints[: more.shape[0], : more.shape[1]]
            np.maximum(part, more, out=part)
    return tints


@lru_cache(maxsize=4)
def _wall_shares(world: World, group: int, thin_lines: bool) -> Ints:
    """For each pixel of the whole world, how much of it is wall, from 0 to `_SHADES`."""
    if world.thin:
        # Each cell is shaded for its east and south walls, unless those are drawn as lines.
        shade = 0 if thin_lines else _SHADE_OF_A_THIN_WALL
        sides = Direction.EAST.bit | Direction.SOUTH.bit
        walls = [shade * (~exits & sides).bit_count() for exits in range(SOLID + 1)]
    else:
        walls = [0] * SOLID + [_SHADES]
    shares = np.array(walls, np.uint8)[world.array()]
    if group == 1:
        return shares
    # Regular walls that are finer than the pixels would show as false stripes (a moire pattern).
    # Blurring the cells before they are shrunk makes such walls one even shade.
    blurred = Image.fromarray(shares).filter(ImageFilter.GaussianBlur(_BLUR_RADIUS * group))
    return np.asarray(blurred.reduce(group))


def _ground(
    view: CellView, theme: Theme, group: int, thin_lines: bool, levels: Ints | None
) -> pygame.Surface:
    """Floor and walls; where several cells share a pixel, it is shaded by how much is wall."""
    x, y, w, h = view.area
    rows = slice(y // group, math.ceil((y + h) / group))
    columns = slice(x // group, math.ceil((x + w) / group))
    shares = _wall_shares(view.world, group, thin_lines)[rows, columns]
    color = theme.wall if view.world.thin else theme.block
    if group > 2:  # Single walls can no longer be seen, so make them fainter.
        color = mix(theme.floor, color, 0.6)
    if levels is None:
        picture = _picture(shares, _shades(theme.floor, color), has_gaps=False)
    else:
        shades = np.array([_shades(floor, color) for floor in _land_palette(theme)], np.uint8)
        picture = pygame.surfarray.make_surface(shades[levels.T, shares.T])
    ground = pygame.Surface(picture.get_size(), depth=32)
    ground.blit(picture, (0, 0))
    return ground


@lru_cache(maxsize=64)
def _shades(floor: Color, wall: Color) -> list[Color]:
    return [mix(floor, wall, n / _SHADES) for n in range(_SHADES + 1)]


def _thin_walls(view: CellView, theme: Theme, size: int) -> pygame.Surface:
    cells = view.walls()
    # The indexes are the cell's row, the row of a pixel in the cell, and the same two for columns.
    lines = np.zeros((cells.shape[0], size, cells.shape[1], size), np.uint8)
    lines[:, :, :, -1] |= (cells & Direction.EAST.bit == 0)[:, None, :]
    lines[:, -1, :, :] |= (cells & Direction.SOUTH.bit == 0)[:, :, None]
    lines[:, -1, :, -1] = 1
    color = mix(theme.floor, theme.wall, 0.7)
    return _mask(lines.reshape(cells.shape[0] * size, -1), color, 1)
