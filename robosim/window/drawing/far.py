"""Draw cells that are a few pixels or less across: as whole arrays, a colour a cell."""

from functools import lru_cache

import numpy as np
import pygame

from robosim.core.world.grid import Direction, Mark
from robosim.core.world.model import SOLID
from robosim.replay import layers
from robosim.replay.layers import Ints
from robosim.window.drawing.scene import Scene, both_ends, shortest_sides
from robosim.window.drawing.theme import Color, Theme, mix

_MOST_SAMPLES = 4
"""Cells looked at across one pixel. The cap keeps a frame's cost to the size of the view."""
_SHADES = 16


class FarView:
    def __init__(self) -> None:
        self._style: object = None
        self._ground = self._walls = pygame.Surface((0, 0))

    def draw(self, scene: Scene, scale: float) -> pygame.Surface:
        size, group = max(1, int(scale)), max(1, round(1 / scale))
        thin_lines = scene.world.thin and size > 1
        if (style := (scene.cells, scale, scene.theme)) != self._style:
            self._style = style
            self._ground = _ground(scene, group, thin_lines)
            if thin_lines:
                self._walls = _thin_walls(scene, size)

        canvas, theme = self._ground.copy(), scene.theme
        if layer := scene.tint_layer:
            canvas.blit(_tinted(scene, scene.layer(layer)[::group, ::group]), (0, 0))
        flags = _pooled(scene.layer(layers.FLAGS), group)
        shown = flags & layers.ON_PATH if scene.views.heat else flags
        canvas.blit(_picture(shown, _flags_palette(theme)), (0, 0))
        if size > 1:
            canvas = pygame.transform.scale_by(canvas, size)
        if thin_lines:
            canvas.blit(self._walls, (0, 0))
        if scene.views.fog:
            sensed = _pooled(scene.layer(layers.SENSED), group)
            unseen = ((both_ends(sensed) if group == 1 else sensed) | flags) == 0
            canvas.blit(_mask(unseen.view(np.uint8), theme.fog, size), (0, 0))
        if scene.views.shortest:
            route = _pooled(scene.crop(shortest_sides(scene.world)), group)
            canvas.blit(_mask(np.minimum(route, 1), theme.shortest, size), (0, 0))
        return canvas


def _pooled(table: Ints, group: int) -> Ints:
    """The greatest value in each square of `group` cells, so that a thin line never vanishes."""
    for _ in range(2 if group > 1 else 0):
        pooled = table[::group].copy(order="K")
        for offset in range(1, group, -(-group // _MOST_SAMPLES)):
            more = table[offset::group]
            np.maximum(pooled[: len(more)], more, out=pooled[: len(more)])
        table = pooled.T
    return table


def _picture(table: Ints, palette: list[Color], clear: bool = True) -> pygame.Surface:
    """A table of indexes into a palette. Index 0 is see-through, if `clear`."""
    pixels = np.ascontiguousarray(table, np.uint8)
    picture = pygame.image.frombuffer(pixels.data, pixels.shape[::-1], "P")
    picture.set_palette(palette)
    if clear:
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
        return mix(theme.floor, theme.dead_end, 0.55) if dead_end else theme.trail

    return [color(flags) for flags in range(256)]


def _tinted(scene: Scene, values: Ints) -> pygame.Surface:
    tints = scene.tints(values)
    present = np.zeros(int(tints.max()) + 1, bool)
    present[tints] = present[0] = True
    numbers = np.flatnonzero(present)
    every = -(-len(numbers) // 255)  # Beyond a palette's size, neighbouring colours share one.
    index = -(-(present.cumsum() - 1) // every)
    palette = [scene.tint(n) for n in (*numbers[::every].tolist(), int(numbers[-1]))]
    return _picture(index.astype(np.uint8)[tints], palette)


def _ground(scene: Scene, group: int, bare: bool) -> pygame.Surface:
    """Floor and walls; where several cells share a pixel, it is shaded by how much is wall."""
    cells, theme = scene.crop(scene.world.array()), scene.theme
    if scene.world.thin:
        walls = [0 if bare else 6 - 3 * (byte & 6).bit_count() for byte in range(SOLID + 1)]
    else:
        walls = [0] * SOLID + [_SHADES]
    shade, samples = np.array(walls, np.uint8), min(group, 2)
    total = np.zeros(cells[::group, ::group].shape, np.uint8)
    for y, x in np.ndindex(samples, samples):
        part = shade[cells[y::group, x::group]]
        total[: part.shape[0], : part.shape[1]] += part
    color = theme.wall if scene.world.thin else theme.block
    color = mix(theme.floor, color, 0.6) if group > 2 else color  # By then walls are only grain.
    palette = [mix(theme.floor, color, n / _SHADES) for n in range(_SHADES + 1)]
    picture = _picture(total // samples**2, palette, clear=False)
    ground = pygame.Surface(picture.get_size(), depth=32)
    ground.blit(picture, (0, 0))
    return ground


def _thin_walls(scene: Scene, size: int) -> pygame.Surface:
    cells = scene.crop(scene.world.array())
    lines = np.zeros((cells.shape[0], size, cells.shape[1], size), np.uint8)
    lines[:, :, :, -1] |= (cells & Direction.EAST.bit == 0)[:, None, :]
    lines[:, -1, :, :] |= (cells & Direction.SOUTH.bit == 0)[:, :, None]
    lines[:, -1, :, -1] = 1
    color = mix(scene.theme.floor, scene.theme.wall, 0.7)
    return _mask(lines.reshape(cells.shape[0] * size, -1), color, 1)
