"""Draw cells that are large enough for detail. Only those that changed are drawn again."""

import numpy as np
import pygame

from robosim.core.world.grid import Cell
from robosim.replay import cells
from robosim.replay.cells import CellView
from robosim.replay.layers import Ints
from robosim.replay.theme import TEXT_ON_PATH, Theme, ground_color, tint_color
from robosim.replay.tile_parts import diagonal_path
from robosim.window.drawing import fonts, tiles

SMALLEST_CELL = 5
"""The smallest cell that is drawn this way, in pixels."""
_LINES_AND_MARKS = (1 << cells.KNOWN_WALLS) - (1 << cells.MARK)
"""The bits of a shape for its mark, its path, its trail and the shortest path."""
_TINT_SHIFT = 32
"""A cell's key is one integer: its shape, with its tint shifted by this much."""
_SHAPE_MASK = (1 << _TINT_SHIFT) - 1


class NearView:
    def __init__(self) -> None:
        self._canvas = pygame.Surface((0, 0))
        self._style: object = None
        self._drawn: Ints = np.zeros(0, np.int32)

    def draw(self, view: CellView, theme: Theme, size: int, leaving: Cell | None) -> pygame.Surface:
        """The cells in view. `leaving` is a cell that is just being removed from the path."""
        # These three tables hold each cell's shape, its tint and its label.
        contents = np.zeros((3, view.area.h, view.area.w), np.int32)
        contents[0] = view.shapes(leaving)
        if (tints := view.tints()) is not None:
            contents[1] = tints
        if size >= cells.STRATEGY_LABELS_FROM and (labels := view.labels()) is not None:
            contents[2] = labels

        style = contents.shape, size, theme, view.views.heat
        if style != self._style:
            self._canvas = pygame.Surface((view.area.w * size, view.area.h * size), depth=32)
            self._style, self._drawn = style, np.full_like(contents, -1)
        rows, columns = np.nonzero((contents != self._drawn).any(axis=0))
        self._drawn = contents
        if len(rows):
            places = list(zip((columns * size).tolist(), (rows * size).tolist(), strict=True))
            self._redraw(view, theme, size, places, contents[:, rows, columns])
        return self._canvas

    def _redraw(
        self, view: CellView, theme: Theme, size: int, places: list[tuple[int, int]], contents: Ints
    ) -> None:
        keys = (contents[1].astype(np.int64) << _TINT_SHIFT | contents[0]).tolist()
        thin = view.world.thin
        pictures = {
            key: tiles.tile(
                key & _SHAPE_MASK, tint_color(view, key >> _TINT_SHIFT, theme), size, thin, theme
            )
            for key in set(keys)
        }
        blits = [(pictures[key], place) for key, place in zip(keys, places, strict=True)]
        self._canvas.blits(blits, doreturn=False)
        for at in np.flatnonzero(contents[2]).tolist():
            self._draw_label(view, theme, view.text(contents[2, at]), places[at], size, keys[at])

    def _draw_label(
        self, view: CellView, theme: Theme, text: str, place: tuple[int, int], size: int, key: int
    ) -> None:
        pixels = max(8, round(size * min(0.4, 1.35 / len(text))))
        font = fonts.Font("bold", min(pixels, 28))
        diagonal = diagonal_path(key)  # Such a path passes beside the label.
        on_path = cells.path_sides(key) and not diagonal
        color = TEXT_ON_PATH if on_path else theme.text
        picture = fonts.render(fonts.shorten(text, font, size - 2), font, color)
        box = picture.get_rect(center=(place[0] + size // 2, place[1] + size // 2))
        if key & _LINES_AND_MARKS:  # Clear a space, so that the label can be read.
            cell = pygame.Rect(place, (size, size))
            space = box.inflate(size // 7, font.pixels - box.h + size // 8).clip(cell)
            tint = tint_color(view, key >> _TINT_SHIFT, theme)
            ground = theme.path if on_path else ground_color(cells.land_level(key), tint, theme)
            pygame.draw.rect(self._canvas, ground, space, border_radius=size // 6)
            width = tiles.line_width(size)
            tiles.diagonal(self._canvas.subsurface(cell), diagonal, theme.path, width)
        self._canvas.blit(picture, box)
