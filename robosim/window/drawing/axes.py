"""The numbers of the columns and rows, beside a view of the maze."""

import math
from collections.abc import Callable
from itertools import count

from robosim.core.world.grid import Cell
from robosim.replay.captions import OWN_COORDINATES, own_cell
from robosim.window.drawing import fonts
from robosim.window.drawing.fonts import Font
from robosim.window.drawing.pen import Pen
from robosim.window.state.camera import MARGIN, Camera
from robosim.window.state.geometry import Box

_OWN_HEADING = f"{OWN_COORDINATES} y"


def view_in(pen: Pen, box: Box, world_height: int) -> Box:
    """The part of a box that is left for the maze, beside its axes."""
    w, h = room(pen, world_height)
    return box.cut_left(w)[1].cut_top(h)[1]


def room(pen: Pen, world_height: int) -> tuple[int, int]:
    """The width of the rows' numbers, and the height of the columns' numbers."""
    return fonts.width("0" * len(str(world_height - 1)), _font(pen)) + pen(6), pen(14)


def own_axis_width(pen: Pen) -> int:
    return fonts.width(_OWN_HEADING, _font(pen)) + pen(4)


def draw_own_axis(pen: Pen, view: Box, camera: Camera) -> None:
    """Write the numbers that a program gives the rows on the right, if its y counts up."""
    font, pointed, theme = _font(pen), cell_under(pen, view, camera), pen.theme
    (width, height), (x, y), scale = camera.world_size, camera.origin, camera.scale
    left = min(view.right, view.x + x + round(width * scale) + MARGIN)
    w, h = room(pen, height)
    heading = Box(left, view.y + max(0, y - MARGIN) - h, own_axis_width(pen), h)
    pen.text(_OWN_HEADING, heading, theme.keyword, font)
    for row in _numbers_to_write(camera, 1, h, pointed):
        box = Box(left, view.y + y + round((row + 0.5) * scale) - h // 2, w, h)
        is_pointed = pointed is not None and row == pointed.y
        if is_pointed:
            pen.box(box, theme.keyword, 4)
        text = str(own_cell(Cell(0, row), height).y)
        pen.text(text, box, theme.card if is_pointed else theme.keyword, font, "center")


def cell_under(pen: Pen, view: Box, camera: Camera) -> Cell | None:
    """The cell under the pointer."""
    x, y = map(math.floor, camera.to_world((pen.pointer[0] - view.x, pen.pointer[1] - view.y)))
    width, height = camera.world_size
    return Cell(x, y) if view.holds(pen.pointer) and 0 <= x < width and 0 <= y < height else None


def draw(pen: Pen, view: Box, camera: Camera) -> None:
    """The axes stay next to the maze, or next to the view where the maze is larger than that."""
    font, pointed = _font(pen), cell_under(pen, view, camera)
    w, h = room(pen, camera.world_size[1])
    origin, scale = camera.origin, camera.scale
    left, top = (view[axis] + max(0, origin[axis] - MARGIN) for axis in (0, 1))
    widest = fonts.width(str(camera.world_size[0] - 1), font)
    for axis, spacing in enumerate((widest + pen(7), pen(14))):
        for number in _numbers_to_write(camera, axis, spacing, pointed):
            middle = view[axis] + origin[axis] + round((number + 0.5) * scale)
            if axis == 0:
                box = Box(middle - spacing // 2, top - h, spacing, h)
                tick = Box(middle, top - 1, 1, 3)
            else:
                box = Box(left - w, middle - h // 2, w, h)
                tick = Box(left - 1, middle, 3, 1)
            is_pointed = pointed is not None and number == pointed[axis]
            if is_pointed:
                pen.box(box, pen.theme.accent, 4)
            color = pen.theme.on_accent if is_pointed else pen.theme.muted
            pen.text(str(number), box, color, font, "center")
            if scale < spacing:  # The number is wider than its cell, so point at the cell.
                pen.fill(tick, pen.theme.muted)


def _numbers_to_write(camera: Camera, axis: int, spacing: int, pointed: Cell | None) -> list[int]:
    # Where some cells have no number anyway, a few numbers are easier to read than many.
    apart = spacing if camera.scale >= spacing else 2 * spacing
    numbers = list(shown_numbers(camera, axis, apart))
    if pointed is None:
        return numbers
    chosen = pointed[axis]
    return [n for n in numbers if abs(n - chosen) * camera.scale >= spacing] + [chosen]


def shown_numbers(camera: Camera, axis: int, spacing: int) -> range:
    """Round numbers of the cells in view, at least `spacing` pixels apart. Axis 0 is x."""
    # The steps are 1, 2, 5, 10, 20, 50 and so on.
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if step * camera.scale >= spacing)
    area = camera.cells_in_view()
    first, end = (area.x, area.x + area.w) if axis == 0 else (area.y, area.y + area.h)
    return range(math.ceil(first / step) * step, end, step)


def draw_coordinates(
    pen: Pen,
    view: Box,
    camera: Camera,
    cost_of: Callable[[Cell], int | None],
    y_counts_up: bool = False,
) -> None:
    """Write the coordinates and any cost of the cell under the pointer next to the pointer."""
    if (cell := cell_under(pen, view, camera)) is None:
        return
    text, font = f"x={cell.x}, y={cell.y}", pen.font(12.5, "bold")
    if y_counts_up:
        own = own_cell(cell, camera.world_size[1])
        text += f" (in {OWN_COORDINATES}: x={own.x}, y={own.y})"
    if cost := cost_of(cell):
        text += f", cost {cost}"
    w, h = fonts.width(text, font) + pen(14), pen(22)
    x, y = pen.pointer[0] + pen(14), pen.pointer[1] + pen(18)
    box = Box(min(x, view.right - w), y if y + h <= view.bottom else y - h - pen(30), w, h)
    pen.box(box, pen.theme.text, 6)
    pen.text(text, box, pen.theme.page, font, "center")


def _font(pen: Pen) -> Font:
    return pen.font(11)
