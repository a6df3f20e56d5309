"""What the shapes in the maze mean."""

import pygame

from robosim.core.world.grid import Direction, Mark
from robosim.replay.views import Views
from robosim.window.drawing import figures, fonts, tiles
from robosim.window.drawing.pen import Pen
from robosim.window.drawing.scene import HEAT_STEPS, heat_color
from robosim.window.drawing.theme import Color
from robosim.window.state.geometry import Box

_ACROSS = Direction.EAST.bit | Direction.WEST.bit


def draw(pen: Pen, box: Box, views: Views, ground: Color, mouse: bool = False) -> None:
    """Entries flow over one row, or two if there is room."""
    font, size = pen.font(13), pen(18)
    entries = _entries(pen, views, size, ground)
    if mouse:  # It chalks no dead ends, but shows the walls that it knows of.
        entries[-2] = figures.flash(size, pen.theme.accent), "wall believed"
    widths = [size + pen(6) + fonts.width(word, font) + pen(13) for _, word in entries]
    rows = box.grid(1, 1 if sum(widths) <= box.w or box.h < 2 * size else 2, 0)
    row = rows.pop(0)
    for (picture, word), width in zip(entries, widths, strict=True):
        if width - pen(13) > row.w:
            if not rows:
                return
            row = rows.pop(0)
        entry, row = row.cut_left(width)
        spot, entry = entry.cut_left(size, pen(6))
        pen.put(picture, spot.center)
        pen.text(word, entry, pen.theme.muted, font)


def _entries(pen: Pen, views: Views, size: int, ground: Color) -> list[tuple[pygame.Surface, str]]:
    theme = pen.theme

    def swatch(shape: int, ground: Color = ground) -> pygame.Surface:
        return tiles.tile(shape, ground, size, None, theme)

    entries = [(figures.start(size, theme), "start"), (figures.goal(size, theme), "goal")]
    entries.append((swatch(_ACROSS << tiles.PATH), "path"))
    if views.shortest:
        entries.append((swatch(_ACROSS << tiles.SHORTEST), "shortest"))
    if views.fog:
        entries.append((swatch(1 << tiles.FOG), "unseen"))
    if views.heat:
        words = {0: "1 visit", 1: "2", 3: f"{HEAT_STEPS[3]}+", 6: f"{HEAT_STEPS[6]}+"}
        entries += [(swatch(0, heat_color(step, theme)), word) for step, word in words.items()]
    entries.append((swatch(_ACROSS << tiles.TRAIL), "trail"))
    entries.append((swatch(Mark.DEAD_END.code << tiles.MARK), "dead end"))
    entries.append((figures.flash(size, theme.flash), "wall tested"))
    return entries
