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
_CAPTION, _RESULT, _SIDE = 24, 27, 168
_RESULT_AT_SIDE = 128
_NARROWEST_CARD, _LOWEST_SIDE = 230, 190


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


def single_inside(pen: Pen, box: Box) -> Box:
    return box.inset(pen(8), pen(5))


def single(pen: Pen, box: Box, world: World, result_height: int) -> SingleCard:
    """The legend and a short result go beside the maze, if that makes the maze larger."""
    caption, rest = single_inside(pen, box).cut_top(pen(_CAPTION))
    caption = caption.inset(pen(4), 0)
    legend_box, maze = rest.cut_bottom(legend.height(pen, rest.w), pen(3))
    result, maze = maze.cut_bottom(min(result_height, box.h // 3), pen(2))
    below = SingleCard(caption, maze, legend_box.inset(pen(4), 0), result, False)

    side, maze = rest.cut_right(pen(_SIDE), pen(_PADDING))
    result, legend_box = side.inset(0, pen(3)).cut_bottom(pen(_RESULT_AT_SIDE))
    beside = SingleCard(caption, maze, legend_box.inset(pen(8)), result, True)
    has_room = result_height <= pen(_RESULT + 2) and legend_box.h >= pen(126)
    if has_room and _fitted(pen, beside.maze, world).scale > _fitted(pen, below.maze, world).scale:
        return beside
    return below


def race(pen: Pen, box: Box, count: int, world: World) -> list[RaceCard]:
    """Each card is no larger than its maze needs, and together they are in the middle."""
    gap = pen(_GAP)

    def largest_card(columns: int, words_at_side: bool) -> RaceCard:
        return _card(pen, box.grid(columns, math.ceil(count / columns), gap)[0], words_at_side)

    def cell_size(choice: tuple[int, bool]) -> float:
        card = largest_card(*choice)
        if card.box.w < pen(_NARROWEST_CARD) or (choice[1] and card.box.h < pen(_LOWEST_SIDE)):
            return 0
        return _fitted(pen, card.maze, world).scale

    choices = [(columns, side) for side in (False, True) for columns in range(1, count + 1)]
    columns, words_at_side = max(choices, key=cell_size)
    card = largest_card(columns, words_at_side)
    camera = _fitted(pen, card.maze, world)
    spare_w, spare_h = (
        max(0, pixels - math.ceil(cells * camera.scale) - 2 * MARGIN)
        for pixels, cells in zip(camera.size, camera.world_size, strict=True)
    )
    # A long and thin maze keeps some spare room, for the caption and for zooming in.
    w = max(card.box.w - spare_w, min(card.box.w, pen(330)))
    h = max(card.box.h - spare_h, min(card.box.h, pen(240)))
    rows = math.ceil(count / columns)
    whole = box.centered(box.w, rows * (h + gap) - gap)
    cards = []
    for row, strip in enumerate(whole.grid(1, rows, gap)):
        in_row = min(columns, count - row * columns)
        parts = strip.centered(in_row * (w + gap) - gap, h).grid(in_row, 1, gap)
        cards += [_card(pen, part, words_at_side) for part in parts]
    return cards


def _card(pen: Pen, box: Box, words_at_side: bool) -> RaceCard:
    inside = box.inset(pen(_PADDING))
    if words_at_side:
        side, maze = inside.cut_left(pen(_SIDE), pen(_PADDING))
        caption, result = side.cut_top(pen(5 * _CAPTION))
    else:
        caption, maze = inside.cut_top(pen(_CAPTION))
        result, maze = maze.cut_bottom(pen(_RESULT))
    return RaceCard(box, caption.inset(pen(6), 0), maze, result, words_at_side)


def _fitted(pen: Pen, box: Box, world: World) -> Camera:
    camera = Camera(world.width, world.height)
    view = axes.view_in(pen, box, world.height)
    camera.resize(view.w, view.h)
    return camera
