"""Draw variables in cells that are large enough for detail. Only changed cells are drawn again."""

from collections.abc import Callable

import numpy as np
import pygame

from robosim.replay.cells import Area, CellView
from robosim.replay.entries import Drawing
from robosim.replay.layers import Ints
from robosim.replay.overlay_cells import CellParts, Look, cell_parts, entries, underneath
from robosim.replay.theme import TEXT_ON_PATH, Color, Theme
from robosim.window.drawing import fonts, overlay_pictures


class OverlayCells:
    def __init__(self) -> None:
        self._canvas = pygame.Surface((0, 0))
        self._style: object = None
        self._drawn: Ints = np.zeros(0, np.int32)

    def draw(
        self,
        layers: list[tuple[Look, Drawing]],
        view: CellView,
        size: int,
        theme: Theme,
        label_text: Callable[[int], str],
    ) -> pygame.Surface:
        area, looks = view.area, [look for look, _ in layers]
        contents = np.concatenate([_contents(drawing, area, size) for _, drawing in layers])
        below = underneath(view.shapes(), view.labels(), view.walls())
        contents = np.concatenate([contents, [below * contents.any(axis=0)]])

        style = contents.shape, size, theme, looks
        if style != self._style:
            self._canvas = pygame.Surface((area.w * size, area.h * size), pygame.SRCALPHA)
            self._style, self._drawn = style, np.zeros_like(contents)
        rows, columns = np.nonzero((contents != self._drawn).any(axis=0))
        self._drawn = contents
        changed = contents[:, rows, columns].T.tolist()
        for row, column, content in zip(rows.tolist(), columns.tolist(), changed, strict=True):
            box = pygame.Rect(column * size, row * size, size, size)
            self._canvas.fill(0, box)
            self._draw_cell(box, looks, cell_parts(looks, content, size, label_text), theme)
        return self._canvas

    def _draw_cell(
        self, box: pygame.Rect, looks: list[Look], parts: CellParts, theme: Theme
    ) -> None:
        for n, shade in parts.tints:
            self._canvas.blit(overlay_pictures.tint(looks[n], shade, box.w, parts.path), box)
        for n, dx, dy, is_short in parts.arrows:
            color = TEXT_ON_PATH if parts.path else looks[n].color
            self._canvas.blit(overlay_pictures.arrow(color, box.w, dx, dy, is_short), box)
        if parts.middle:
            self._draw_middle(box, parts.middle, bool(parts.path), theme)
        for n, text, corner, is_filled in parts.corners:
            if is_filled:
                corner_text(self._canvas, box, text, corner, theme.floor, looks[n].color)
            else:
                corner_text(self._canvas, box, text, corner, looks[n].color, theme.floor)

    def _draw_middle(self, box: pygame.Rect, text: str, on_path: bool, theme: Theme) -> None:
        pixels = min(26, max(9, round(box.w * min(0.36, 1.2 / max(1, len(text))))))
        font = fonts.Font("bold", pixels)
        color = TEXT_ON_PATH if on_path else theme.text
        picture = fonts.render(fonts.shorten(text, font, box.w - 2), font, color)
        place = picture.get_rect(center=box.center)
        if on_path:
            ground = place.inflate(box.w // 7, pixels - place.h + box.w // 9).clip(box)
            pygame.draw.rect(self._canvas, theme.path, ground, border_radius=box.w // 6)
        self._canvas.blit(picture, place)


def corner_text(
    surface: pygame.Surface, box: pygame.Rect, text: str, corner: str, color: Color, ground: Color
) -> None:
    """Write in a corner of a cell, such as "topleft", on a small background."""
    font = fonts.Font("bold", min(17, max(9, round(box.w * 0.25))))
    picture = fonts.render(fonts.shorten(text, font, box.w - 8), font, color)
    badge = pygame.Rect(0, 0, max(picture.get_width() + 4, font.pixels + 1), font.pixels + 1)
    margin = max(2, box.w // 16)
    inside = box.inflate(-2 * margin, -2 * margin)
    setattr(badge, corner, getattr(inside, corner))  # For example, badge.topleft = inside.topleft.
    pygame.draw.rect(surface, ground, badge, border_radius=font.pixels // 3)
    surface.blit(picture, picture.get_rect(center=badge.center).clamp(box))


def _contents(drawing: Drawing, area: Area, size: int) -> Ints:
    """Three tables: each cell's mark, its label and its number in the order."""
    contents = np.zeros((3, area.h, area.w), np.int32)
    rows, columns, numbers = entries(drawing, area, size)
    contents[:, rows, columns] = numbers
    return contents
