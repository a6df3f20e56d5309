"""Arrange the card of a run, or the cards of a race, so that mazes are as large as possible."""

import math
from typing import NamedTuple

from robosim.core.world.model import World
from robosim.window.drawing import axes
from robosim.window.drawing.pen import Pen
from robosim.window.panels import legend
from robosim.window.state.camera import MARGIN, Camera
from robosim.window.state.geometry import Box

_GAP, _PADDING = 8, 6
_CAPTION_HEIGHT, _RESULT_HEIGHT, _RESULT_HEIGHT_AT_SIDE = 24, 27, 128
_SIDE_WIDTH = 168
"""The width of the column of words, when that is beside the maze."""
_NARROWEST_CARD, _LOWEST_CARD_WITH_SIDE = 230, 190
_MAZE_ROOM = 320, 230
_MAZE_SHARES = (0.28, 0.40), (0.33, 0.45)
"""The least and the greatest share of the window that `_MAZE_ROOM` may be, across and down."""


class RaceCard(NamedTuple):
    box: Box
    caption: Box
    maze: Box
    """With its axes."""
    result: Box
    words_at_side: bool


class SingleCard(NamedTuple):
    caption: Box
    maze: Box
    """With its axes."""
    legend: Box
    result: Box
    words_at_side: bool

    def legend_room(self, shows_result: bool) -> Box:
        """Until there is a result, a legend under the maze may use the result's room too."""
        if shows_result or self.words_at_side:
            return self.legend
        return self.legend._replace(y=self.result.y, h=self.legend.bottom - self.result.y)


def single_inside(pen: Pen, box: Box) -> Box:
    return box.inset(pen(8), pen(5))


def maze_size_needed(pen: Pen, world: World) -> tuple[int, int]:
    """The pixels that a maze and its axes are given before any other pane gets its room."""
    w, h = (
        min(max(room * pen.usual_unit, window * least), window * most)
        for room, window, (least, most) in zip(
            _MAZE_ROOM, pen.surface.get_size(), _MAZE_SHARES, strict=True
        )
    )
    scale = min(w / world.width, h / world.height)
    axes_w, axes_h = axes.room(pen, world.height)
    return (
        math.ceil(world.width * scale) + 2 * MARGIN + axes_w,
        math.ceil(world.height * scale) + 2 * MARGIN + axes_h,
    )


def single_size_needed(pen: Pen, world: World, result_height: int) -> tuple[int, int]:
    """The size of a card that has room for its maze, a result and one row of the legend."""
    w, h = maze_size_needed(pen, world)
    words = pen(_CAPTION_HEIGHT) + result_height + pen(2) + legend.row_height(pen) + pen(3)
    return w + 2 * pen(8), h + words + 2 * pen(5)


def single(pen: Pen, box: Box, world: World, result_height: int) -> SingleCard:
    """The legend and a short result go beside the maze, if that makes the maze larger."""
    caption, rest = single_inside(pen, box).cut_top(pen(_CAPTION_HEIGHT))
    caption = caption.inset(pen(4), 0)
    legend_height, row = legend.height(pen, rest.w), legend.row_height(pen)
    if box.h - single_size_needed(pen, world, result_height)[1] < legend_height - row:
        legend_height = row
    legend_box, maze = rest.cut_bottom(legend_height, pen(3))
    result, maze = maze.cut_bottom(min(result_height, box.h // 3), pen(2))
    below = SingleCard(caption, maze, legend_box.inset(pen(4), 0), result, False)

    side, maze = rest.cut_right(pen(_SIDE_WIDTH), pen(_PADDING))
    result, legend_box = side.inset(0, pen(3)).cut_bottom(pen(_RESULT_HEIGHT_AT_SIDE))
    beside = SingleCard(caption, maze, legend_box.inset(pen(8)), result, True)
    has_room = result_height <= pen(_RESULT_HEIGHT + 2) and legend_box.h >= pen(126)
    if not has_room:
        return below
    return max(below, beside, key=lambda card: fitted_camera(pen, card.maze, world).scale)


def race(pen: Pen, box: Box, count: int, world: World) -> list[RaceCard]:
    """Each card is no larger than its maze needs, and together they are in the middle."""
    gap = pen(_GAP)

    def largest_card(columns: int, words_at_side: bool) -> RaceCard:
        return _race_card(pen, box.grid(columns, math.ceil(count / columns), gap)[0], words_at_side)

    def cell_size(choice: tuple[int, bool]) -> float:
        columns, words_at_side = choice
        card = largest_card(columns, words_at_side)
        is_too_low = words_at_side and card.box.h < pen(_LOWEST_CARD_WITH_SIDE)
        if is_too_low or card.box.w < pen(_NARROWEST_CARD):
            return 0
        return fitted_camera(pen, card.maze, world).scale

    choices = [(columns, side) for side in (False, True) for columns in range(1, count + 1)]
    columns, words_at_side = max(choices, key=cell_size)
    card = largest_card(columns, words_at_side)
    spare_w, spare_h = spare_room(fitted_camera(pen, card.maze, world))
    # A long and thin maze keeps some spare room, for the caption and for zooming in.
    w = max(card.box.w - spare_w, min(card.box.w, pen(330)))
    h = max(card.box.h - spare_h, min(card.box.h, pen(240)))
    rows = math.ceil(count / columns)
    whole = box.centered(box.w, rows * (h + gap) - gap)
    cards = []
    for row, strip in enumerate(whole.grid(1, rows, gap)):
        in_row = min(columns, count - row * columns)
        parts = strip.centered(in_row * (w + gap) - gap, h).grid(in_row, 1, gap)
        cards += [_race_card(pen, part, words_at_side) for part in parts]
    return cards


def _race_card(pen: Pen, box: Box, words_at_side: bool) -> RaceCard:
    inside = box.inset(pen(_PADDING))
    if words_at_side:
        side, maze = inside.cut_left(pen(_SIDE_WIDTH), pen(_PADDING))
        caption, result = side.cut_top(pen(5 * _CAPTION_HEIGHT))
    else:
        caption, maze = inside.cut_top(pen(_CAPTION_HEIGHT))
        result, maze = maze.cut_bottom(pen(_RESULT_HEIGHT))
    return RaceCard(box, caption.inset(pen(6), 0), maze, result, words_at_side)


def fitted_camera(pen: Pen, box: Box, world: World) -> Camera:
    """A camera that shows the whole world in a box, beside the axes."""
    camera = Camera(world.width, world.height)
    view = axes.view_in(pen, box, world.height)
    camera.resize(view.w, view.h)
    return camera


def spare_room(camera: Camera) -> tuple[int, int]:
    """The pixels of a camera's view that the maze does not need, across and down."""
    w, h = (
        max(0, pixels - math.ceil(cells * camera.scale) - 2 * MARGIN)
        for pixels, cells in zip(camera.size, camera.world_size, strict=True)
    )
    return w, h
