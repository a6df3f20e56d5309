"""What the variables that are drawn on the maze show in each cell."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from robosim.core.world.model import SOLID
from robosim.replay import cells
from robosim.replay.cells import Area
from robosim.replay.entries import SHADES, Drawing
from robosim.replay.layers import ALL_SIDES, Ints
from robosim.replay.theme import Color

DETAIL_FROM = 12
"""The smallest cell, in pixels, that shows arrows and borders."""
VARIABLE_LABELS_FROM = 17
"""The smallest cell that shows a variable's value. Three digits fit in it."""
CORNERS_FROM = 30
"""The smallest cell that shows more values in its corners."""
ORDERED = "sequence", "heap"
FIGURES = "cell", "direction"
"""These shapes are drawn on top of the cells, and not in them."""
WRITTEN = "values", "sequence", "heap", "arrows"
"""The start and the goals are drawn smaller in a cell that has one of these shapes."""
MARK, LABEL, ORDER = range(3)
"""The three numbers that a drawing has for a cell."""
_HAS_LABEL, _IS_WALL = 16, 32
"""What is in a cell already. The lower bits are the sides that the path reaches."""
_NO_ARROW = 5
"""The mark of an arrow is 1 to 9, for its dx and dy. This one is for a dx and a dy of 0."""
_CORNERS = ("bottomright", "topright", "bottomleft")
_MAX_LONG_ARROWS = 400


class Look(NamedTuple):
    """How one variable is drawn."""

    shape: str
    color: Color
    is_pointed: bool = False
    is_on_land: bool = False
    """Whether the world has costs. Their shades must stay visible under the variable."""


class CellParts(NamedTuple):
    """What to draw in one cell. Each item of a list begins with the position of its look."""

    path: int
    """The sides that the path reaches."""
    tints: list[tuple[int, int]]
    """With the shade."""
    arrows: list[tuple[int, int, int, bool]]
    """With the dx, the dy, and whether the arrow is short."""
    middle: str
    corners: list[tuple[int, str, str, bool]]
    """With the text, the corner, and whether the variable's colour is behind the text."""


def tint_opacity(look: Look, shade: int) -> int:
    """From 0 to 255. `shade` is 0 for a cell that has no number."""
    if look.shape == "values":
        least, most = (6, 44) if look.is_on_land and not look.is_pointed else (18, 130)
        return round(least + (most - least) * (shade - 1) / (SHADES - 1)) if shade else 0
    if look.shape in ORDERED:  # These have a border, and usually lie on the search's frontier.
        return 60 if look.is_pointed else 30
    return 120 if look.is_pointed else 64


def far_opacity(look: Look, shade: int) -> int:
    """The opacity in a cell that is too small for more than a tint."""
    return 170 if look.shape in ORDERED else tint_opacity(look, shade)


def far_order(layers: Sequence[tuple[Look, Drawing]]) -> list[int]:
    """The positions of the layers that tint small cells. A later one hides an earlier one."""
    shown = [n for n, (look, _) in enumerate(layers) if look.shape != "arrows" or look.is_pointed]
    return sorted(shown, key=lambda n: (layers[n][0].is_pointed, -len(layers[n][1].x)))


def in_area(drawing: Drawing, area: Area) -> tuple[Ints, Ints, Ints]:
    """The positions in a drawing of the cells in an area, and their rows and columns there."""
    rows, columns = drawing.y - area.y, drawing.x - area.x
    at = np.flatnonzero((rows >= 0) & (rows < area.h) & (columns >= 0) & (columns < area.w))
    return at, rows[at], columns[at]


def long_arrows(drawing: Drawing, area: Area, width: int, height: int) -> list[list[int]]:
    """The x, y, dx and dy of the arrows that go further than the next cell of the world."""
    if drawing.steps is None:
        return []
    is_long = (abs(drawing.steps[0]) > 1) | (abs(drawing.steps[1]) > 1)
    if not is_long.any():
        return []
    at = in_area(drawing, area)[0]
    x, y, dx, dy = (column[at] for column in (drawing.x, drawing.y, *drawing.steps))
    ends_inside = (x + dx >= 0) & (y + dy >= 0) & (x + dx < width) & (y + dy < height)
    shown = is_long[at] & ends_inside
    rows: list[list[int]] = np.stack((x, y, dx, dy), axis=1)[shown][-_MAX_LONG_ARROWS:].tolist()
    return rows


def entries(drawing: Drawing, area: Area, size: int) -> tuple[Ints, Ints, Ints]:
    """The rows and the columns of a drawing's cells in an area, and three numbers for each cell.

    These are its mark, which is never 0, its label and its number in the order. If a cell is
    there twice, its last entry counts.
    """
    at, rows, columns = in_area(drawing, area)
    has_labels = size >= VARIABLE_LABELS_FROM
    order = drawing.order()[at] if drawing.order and has_labels and len(at) else None
    if order is not None:
        last_first = order.argsort()[::-1]
        at, rows, columns, order = (each[last_first] for each in (at, rows, columns, order))
    contents = np.zeros((3, len(at)), np.int32)
    contents[MARK] = marks(drawing, at)
    if drawing.labels is not None and has_labels:
        contents[LABEL] = drawing.labels[at]
    if order is not None:
        contents[ORDER] = order
    return rows, columns, contents


def marks(drawing: Drawing, at: Ints | slice) -> Ints | int:
    """The mark of some of a drawing's cells; or one number, if they all have the same."""
    if drawing.steps:
        dx, dy = (step[at] for step in drawing.steps)
        is_near = (abs(dx) <= 1) & (abs(dy) <= 1)
        return _NO_ARROW + (dx + 3 * dy) * is_near
    return 1 if drawing.shades is None else 1 + drawing.shades[at]


def underneath(shapes: Ints, labels: Ints | None, walls: Ints) -> Ints:
    """For each cell, one number for all that is in it already and affects how variables look."""
    below: Ints = shapes >> cells.PATH & ALL_SIDES | (walls & SOLID != 0) * _IS_WALL
    return below if labels is None else below | (labels != 0) * _HAS_LABEL


def shows_far_tint(below: int) -> bool:
    """Whether a small cell is tinted, given its number from `underneath`."""
    return not below & (ALL_SIDES | _IS_WALL)


def cell_parts(
    looks: Sequence[Look], content: Sequence[int], size: int, label_text: Callable[[int], str]
) -> CellParts:
    """`content` is the cell's three numbers for each look, and then that from `underneath`."""
    path, has_own_label = content[-1] & ALL_SIDES, content[-1] & _HAS_LABEL
    tints, labels, priorities, orders, arrows = [], [], [], [], []
    is_ordered = any(content[3 * n] and look.shape in ORDERED for n, look in enumerate(looks))
    # Shading would make the tint of a queue grey, and a wall look like floor.
    has_shading = not (is_ordered or content[-1] & _IS_WALL)
    for n, look in enumerate(looks):
        mark, label, order = content[3 * n : 3 * n + 3]
        if look.shape == "arrows":
            if mark not in (0, _NO_ARROW) and (look.is_pointed or not path):
                arrows.append((n, (mark - 1) % 3 - 1, (mark - 1) // 3 - 1))
        elif mark and (has_shading or look.shape != "values"):
            tints.append((n, mark - 1))
        if size < VARIABLE_LABELS_FROM:
            continue
        if label and look.shape == "heap":
            priorities.append((n, label_text(label)))
        elif label:
            labels.append((n, label_text(label)))
        if order:
            orders.append((n, str(order)))
    if size < CORNERS_FROM and looks[-1].is_pointed and content[-2]:
        labels = []  # There is room for one number, and the user is asking for the order.
    middle = None
    if not has_own_label and (labels or (orders and size < CORNERS_FROM)):
        middle = labels.pop() if labels else orders.pop()
    corners = []
    if size >= CORNERS_FROM:
        texts = zip([*orders[:-1], *labels, *priorities], _CORNERS, strict=False)
        corners = [(n, text, corner, False) for (n, text), corner in texts]
        corners += [(n, text, "topleft", True) for n, text in orders[-1:]]
    is_short = bool(middle or has_own_label or path)
    sized_arrows = [(*arrow, is_short) for arrow in arrows]
    return CellParts(path, tints, sized_arrows, middle[1] if middle else "", corners)
