"""What the shapes in the maze mean."""

import pygame

from robosim.core.world.grid import Direction, Mark
from robosim.replay import cells
from robosim.replay.legend import LegendEntry, legend_entries
from robosim.replay.overlays import variable_legend_in
from robosim.replay.run_replay import RunReplay
from robosim.replay.theme import Color, Theme, heat_color
from robosim.replay.views import Views
from robosim.window.drawing import figures, fonts, near, overlays, tiles
from robosim.window.drawing.pen import Pen
from robosim.window.state.camera import Camera
from robosim.window.state.geometry import Box, Target

_ROW_HEIGHT, _FONT_SIZE = 18, 12.5
_PICTURE_SIZE, _PICTURE_GAP, _ENTRY_GAP = 16, 5, 11
_ROBOT_COVERS_BELOW = 12
"""The robot has a smallest size. In cells smaller than this, it covers its cell and the walls."""
_ACROSS = Direction.EAST.bit | Direction.WEST.bit
_SHAPES = {
    "path": _ACROSS << cells.PATH,
    "shortest": _ACROSS << cells.SHORTEST,
    "trail": _ACROSS << cells.TRAIL,
    "fog": 1 << cells.FOG,
    "dead end": Mark.DEAD_END.code << cells.MARK,
}


def entries_in_view(
    pen: Pen, run_replay: RunReplay, views: Views, camera: Camera
) -> list[LegendEntry]:
    """An entry for each thing that can be seen through a camera now."""
    area, robot_covers = camera.cells_in_view(), camera.scale < pen(_ROBOT_COVERS_BELOW)
    hidden = {"tested wall"} if robot_covers else set()
    has_detail = camera.scale >= near.SMALLEST_CELL
    if not has_detail:
        hidden |= {"tested wall", "known wall"}
        if views.heat:
            hidden |= {"trail", "dead end"}
    drawn = legend_entries(run_replay, views, area, has_detail)
    entries = [entry for entry in drawn if entry.symbol not in hidden]
    return entries + variable_legend_in(run_replay, views, area, robot_covers)


def row_height(pen: Pen) -> int:
    return pen(_ROW_HEIGHT)


def height(pen: Pen, width: int) -> int:
    """The room to keep for a legend. It does not depend on the entries, which come and go."""
    return pen(_ROW_HEIGHT) * (1 if width >= pen(860) else 2)


def draw(
    pen: Pen, box: Box, entries: list[LegendEntry], ground: Color, as_column: bool = False
) -> None:
    """The entries are made smaller until they all fit."""
    for percent in range(100, 39, -6):
        small = pen.with_unit(pen.unit * percent / 100)
        rows = _rows(small, entries, box.w)
        if as_column and len(entries) * small(_ROW_HEIGHT) <= box.h:
            rows = [[entry] for entry in entries]
        if len(rows) * small(_ROW_HEIGHT) <= box.h:
            break
    size = small(_PICTURE_SIZE)
    top = box.y if as_column else box.bottom - len(rows) * small(_ROW_HEIGHT)
    for n, row in enumerate(rows):
        rest = Box(box.x, top + n * small(_ROW_HEIGHT), box.w, small(_ROW_HEIGHT))
        for entry in row:
            entry_box, rest = rest.cut_left(min(_width(small, entry), rest.w))
            spot, text_box = entry_box.cut_left(size, small(_PICTURE_GAP))
            pen.put(_picture(entry, size, ground, pen.theme), spot.center)
            pen.text(entry.text, text_box, pen.theme.muted, small.font(_FONT_SIZE))
            pen.targets.append(Target(entry_box, f"legend {entry.text}"))


def _width(pen: Pen, entry: LegendEntry) -> int:
    text_width = fonts.width(entry.text, pen.font(_FONT_SIZE))
    return pen(_PICTURE_SIZE) + pen(_PICTURE_GAP) + text_width + pen(_ENTRY_GAP)


def _rows(pen: Pen, entries: list[LegendEntry], width: int) -> list[list[LegendEntry]]:
    rows: list[list[LegendEntry]] = []
    room = 0
    for entry in entries:
        if _width(pen, entry) > room:
            rows.append([])
            room = width
        rows[-1].append(entry)
        room -= _width(pen, entry)
    return rows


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
            return tiles.tile(0, heat_color(entry.level, theme), size, None, theme)
        case "land":
            return tiles.tile(entry.level << cells.LAND, theme.floor, size, None, theme)
        case "explored":
            color = theme.far_explored if entry.is_far else theme.explored
            return tiles.tile(0, color, size, None, theme)
        case "frontier":
            color = theme.far_frontier if entry.is_far else theme.frontier
            return tiles.tile(0, color, size, None, theme)
        case "breakpoint":
            return figures.dot(size, theme.breakpoint, 0.3)
        case "variable":
            return overlays.legend_picture(entry, size, theme)
        case _:
            return tiles.tile(_SHAPES[entry.symbol], ground, size, None, theme)
