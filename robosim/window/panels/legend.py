"""What the shapes in the maze mean."""

import pygame

from robosim.core.world.grid import Direction, Mark
from robosim.replay import cells
from robosim.replay.legend import LegendEntry
from robosim.window.drawing import figures, fonts, overlays, tiles
from robosim.window.drawing.pen import Pen
from robosim.window.drawing.theme import Color, Theme, heat_color
from robosim.window.state.geometry import Box

_ACROSS = Direction.EAST.bit | Direction.WEST.bit
_SHAPES = {
    "path": _ACROSS << cells.PATH,
    "shortest": _ACROSS << cells.SHORTEST,
    "trail": _ACROSS << cells.TRAIL,
    "fog": 1 << cells.FOG,
    "dead end": Mark.DEAD_END.code << cells.MARK,
}


def draw(pen: Pen, box: Box, entries: list[LegendEntry], ground: Color) -> None:
    """The entries take one row, or two if they need it and there is room."""
    font, size = pen.font(13), pen(18)
    widths = [size + pen(6) + fonts.width(entry.text, font) + pen(13) for entry in entries]
    rows = box.grid(1, 1 if sum(widths) <= box.w or box.h < 2 * size else 2, 0)
    row = rows.pop(0)
    for entry, width in zip(entries, widths, strict=True):
        if width - pen(13) > row.w:
            if not rows:
                return
            row = rows.pop(0)
        entry_box, row = row.cut_left(width)
        spot, text_box = entry_box.cut_left(size, pen(6))
        pen.put(_picture(entry, size, ground, pen.theme), spot.center)
        pen.text(entry.text, text_box, pen.theme.muted, font)


def _picture(entry: LegendEntry, size: int, ground: Color, theme: Theme) -> pygame.Surface:
    match entry.symbol:
        case "start":
            return figures.start(size, theme)
        case "goal":
            return figures.goal(size, theme)
        case "known wall":
            return figures.flash(size, theme.accent)
        case "tested wall":
            return figures.flash(size, theme.flash)
        case "heat":
            return tiles.tile(0, heat_color(entry.heat_step, theme), size, None, theme)
        case "variable":
            return overlays.legend_picture(entry, size, theme)
        case _:
            return tiles.tile(_SHAPES[entry.symbol], ground, size, None, theme)
