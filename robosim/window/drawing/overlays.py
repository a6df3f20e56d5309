"""Draw variables on the maze."""

import math
from functools import lru_cache

import numpy as np
import pygame

from robosim.core.world.model import SOLID
from robosim.replay import layers
from robosim.replay.cells import Area, CellView
from robosim.replay.entries import SHADES, Drawing
from robosim.replay.legend import LegendEntry
from robosim.replay.overlay_cells import (
    DETAIL_FROM,
    FIGURES,
    ORDERED,
    Look,
    far_opacity,
    far_order,
    in_area,
    long_arrows,
)
from robosim.replay.overlays import overlays_of
from robosim.replay.run_replay import RunReplay
from robosim.replay.theme import Theme, variable_color
from robosim.replay.views import Views
from robosim.window.drawing import fonts, overlay_pictures, tiles
from robosim.window.drawing.overlay_cells import OverlayCells
from robosim.window.drawing.pen import MazePlacement, Pen


class OverlayPainter:
    def __init__(self, run_replay: RunReplay) -> None:
        self._run_replay = run_replay
        self._cells = OverlayCells()
        self._key: object = None
        self._picture = pygame.Surface((0, 0))

    def draw(self, pen: Pen, views: Views, area: Area, placement: MazePlacement) -> None:
        scale = placement.scale
        overlays, state = overlays_of(self._run_replay), self._run_replay.state
        has_costs = self._run_replay.index.world.costs is not None
        shown = []
        for each in overlays.shown(self._run_replay, views):
            color = variable_color(each.color, pen.theme)
            look = Look(each.drawing.shape, color, each.is_pointed, has_costs)
            shown.append((look, each.drawing))
        in_cells = [(look, drawing) for look, drawing in shown if look.shape not in FIGURES]
        has_detail = overlays.shows_arrows = scale >= DETAIL_FROM
        if in_cells and area.w and area.h:
            view = CellView(state, views, area)
            key = in_cells, area, scale, pen.theme, views.paint, state.moment.event
            if key != self._key and has_detail:
                label_text = overlays.drawings.label_text
                self._picture = self._cells.draw(in_cells, view, int(scale), pen.theme, label_text)
            elif key != self._key:
                self._picture = _far_picture(in_cells, view, scale)
            self._key = key
            pen.surface.blit(self._picture, placement.pixel(area.x, area.y))
        for look, drawing in shown:
            if look.shape == "arrows" and has_detail:
                self._draw_long_arrows(pen, look, drawing, area, placement)
            elif look.shape in FIGURES and len(drawing.x):
                self._draw_figure(pen, look, drawing, placement)

    def _draw_figure(
        self, pen: Pen, look: Look, drawing: Drawing, placement: MazePlacement
    ) -> None:
        x, y, size = int(drawing.x[0]) + 0.5, int(drawing.y[0]) + 0.5, int(placement.scale)
        if drawing.steps:
            dx, dy = (int(step[0]) for step in drawing.steps)
            picture = overlay_pictures.large_arrow(
                look.color, pen.theme.floor, max(size * 3 // 4, 16), dx, dy
            )
            pen.put(picture, placement.pixel(x + 0.6 * dx, y + 0.6 * dy))
        else:
            size = max(size - 2 * tiles.half_wall(size), pen(11))
            pen.put(_outline(look, size), placement.pixel(x, y))

    def _draw_long_arrows(
        self, pen: Pen, look: Look, drawing: Drawing, area: Area, placement: MazePlacement
    ) -> None:
        """Draw the arrows that go further than the next cell."""
        world = self._run_replay.index.world
        for x, y, dx, dy in long_arrows(drawing, area, world.width, world.height):
            from_x, from_y = x + 0.5, y + 0.5
            start = pygame.Vector2(placement.pixel(from_x, from_y))
            along = pygame.Vector2(dx, dy).normalize() * placement.scale * 0.25
            tip = placement.pixel(from_x + dx, from_y + dy) - along
            pygame.draw.aaline(pen.surface, look.color, start + along, tip)
            head = [tip, tip - along.rotate(22), tip - along.rotate(-22)]
            pygame.draw.polygon(pen.surface, look.color, head)


def _far_picture(shown: list[tuple[Look, Drawing]], view: CellView, scale: float) -> pygame.Surface:
    """Only tints are drawn. When cells are smaller than a pixel, several of them share one."""
    area, group = view.area, math.ceil(1 / scale)
    pixels = np.zeros((math.ceil(area.h / group), math.ceil(area.w / group)), np.uint32)
    for position in far_order(shown):
        look, drawing = shown[position]
        at, rows, columns = in_area(drawing, area)
        opacities = [far_opacity(look, shade) for shade in range(SHADES + 1)]
        colors = np.array([(*look.color, opacity) for opacity in opacities], np.uint8)
        shades = 0 if drawing.shades is None else drawing.shades[at]
        # The four bytes of a colour are written as one number, which is faster.
        pixels[rows // group, columns // group] = colors.view(np.uint32)[shades, 0]
    pixels[view.walls()[::group, ::group] & SOLID != 0] = 0
    pixels[view.overview(group).flags & layers.ON_PATH != 0] = 0
    picture = pygame.image.frombytes(pixels.tobytes(), pixels.shape[::-1], "RGBA")
    return pygame.transform.scale(picture, (round(area.w * scale), round(area.h * scale)))


@lru_cache(maxsize=64)
def _outline(look: Look, size: int) -> pygame.Surface:
    surface = pygame.Surface((size, size), pygame.SRCALPHA)
    width = max(2, size // (9 if look.is_pointed else 14))
    pygame.draw.rect(surface, look.color, surface.get_rect(), width, size // 6)
    return surface


@lru_cache(maxsize=128)
def legend_picture(entry: LegendEntry, size: int, theme: Theme) -> pygame.Surface:
    return shape_picture(Look(entry.shape, variable_color(entry.color, theme)), size)


@lru_cache(maxsize=128)
def shape_picture(look: Look, size: int) -> pygame.Surface:
    """A small sample of how a variable is drawn."""
    size = max(size, 3)
    surface = pygame.Surface((size, size), pygame.SRCALPHA)
    if look.shape == "cell":
        picture = _outline(look, size - 2)
    elif look.shape == "direction":
        picture = overlay_pictures.large_arrow(look.color, look.color, size * 3 // 2, 1, 0)
    elif look.shape == "arrows":
        picture = overlay_pictures.arrow(look.color, size * 3 // 2, 1, 0, False)
        surface.blit(picture, picture.get_rect(center=(size // 4, size // 2)))
        return surface
    elif look.shape == "values":
        picture = pygame.Surface((size - 2, size - 2), pygame.SRCALPHA)
        for n, opacity in enumerate((70, 150, 240)):
            picture.fill((*look.color, opacity), (n * (size - 2) // 3, 0, size, size))
    else:
        with_border = look._replace(is_pointed=look.shape in ("set", "keys"))
        picture = overlay_pictures.tint(with_border, shade=0, size=size + 2, path=0).copy()
        if look.shape in ORDERED:
            digit = fonts.render("1", fonts.Font("bold", size * 2 // 3), look.color)
            picture.blit(digit, digit.get_rect(center=picture.get_rect().center))
    surface.blit(picture, picture.get_rect(center=surface.get_rect().center))
    return surface
