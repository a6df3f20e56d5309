"""Draw variables in cells that are large enough for detail. Only changed cells are drawn again."""

from collections.abc import Callable

import numpy as np
import pygame

from robosim.core.world.model import SOLID
from robosim.replay import cells
from robosim.replay.cells import Area, CellView
from robosim.replay.drawings import Drawing
from robosim.replay.layers import Ints
from robosim.window.drawing import fonts, overlay_marks
from robosim.window.drawing.overlay_marks import Look
from robosim.window.drawing.theme import Color, Theme

_LABELS_FROM, _CORNERS_FROM = 17, 30
"""The smallest cells, in pixels, that have a label in the middle, and labels in the corners."""
_ON_PATH = 28, 20, 4
_MARK, _LABEL, _ORDER = range(3)
_HAS_LABEL, _IS_WALL = 16, 32
"""What is in a cell already. The lower bits are the sides that the path reaches."""
_NO_ARROW = 5
"""The mark of an arrow is 1 to 9, for its dx and dy. This one is for a dx and a dy of 0."""
_CORNERS = ("bottomright", "topright", "bottomleft")


def in_area(drawing: Drawing, area: Area) -> tuple[Ints, Ints, Ints]:
    """The positions in a drawing of the cells in an area, and their rows and columns there."""
    rows, columns = drawing.y - area.y, drawing.x - area.x
    at = np.flatnonzero((rows >= 0) & (rows < area.h) & (columns >= 0) & (columns < area.w))
    return at, rows[at], columns[at]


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
        own_labels, is_used = view.labels(), contents.any(axis=0)
        below = view.shapes() >> cells.PATH & 15
        if own_labels is not None:
            below |= (own_labels != 0) * _HAS_LABEL
        below |= (view.walls() & SOLID != 0) * _IS_WALL
        contents = np.concatenate([contents, [below * is_used]])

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
            self._cell(box, looks, content, theme, label_text)
        return self._canvas

    def _cell(
        self,
        box: pygame.Rect,
        looks: list[Look],
        content: list[int],
        theme: Theme,
        label_text: Callable[[int], str],
    ) -> None:
        size, path, has_own_label = box.w, content[-1] & 15, content[-1] & _HAS_LABEL
        labels, priorities, orders, arrows = [], [], [], []
        marked = [look for n, look in enumerate(looks) if content[3 * n]]
        is_ordered = any(look.shape in overlay_marks.ORDERED for look in marked)
        # Shading would make the tint of a queue grey, and a wall look like floor.
        has_shading = not (is_ordered or content[-1] & _IS_WALL)
        for n, look in enumerate(looks):
            mark, label, order = content[3 * n : 3 * n + 3]
            if look.shape == "arrows":
                if mark not in (0, _NO_ARROW) and (look.is_pointed or not path):
                    arrows.append((look.color, (mark - 1) % 3 - 1, (mark - 1) // 3 - 1))
            elif mark and (has_shading or look.shape != "values"):
                self._canvas.blit(overlay_marks.tint(look, mark - 1, size, path), box)
            if label and look.shape == "heap":
                priorities.append((label_text(label), look.color))
            elif label:
                labels.append((label_text(label), look.color))
            if order:
                orders.append((str(order), look.color))
        if size < _CORNERS_FROM and looks[-1].is_pointed and content[-2]:
            labels = []  # There is room for one number, and the user is asking for the order.
        middle = None
        if not has_own_label and (labels or (orders and size < _CORNERS_FROM)):
            middle = labels.pop() if labels else orders.pop()
        for color, dx, dy in arrows:
            is_short = bool(middle or has_own_label or path)
            color = _ON_PATH if path else color
            self._canvas.blit(overlay_marks.arrow(color, size, dx, dy, is_short), box)
        if middle:
            self._middle(box, middle[0], bool(path), theme)
        if size >= _CORNERS_FROM:
            corners = [*orders[:-1], *labels, *priorities]
            for (text, color), corner in zip(corners, _CORNERS, strict=False):
                self._corner(box, text, corner, color, theme.floor)
            for text, color in orders[-1:]:
                self._corner(box, text, "topleft", theme.floor, color)

    def _middle(self, box: pygame.Rect, text: str, on_path: bool, theme: Theme) -> None:
        pixels = min(26, max(9, round(box.w * min(0.36, 1.2 / max(1, len(text))))))
        font = fonts.Font("bold", pixels)
        color = _ON_PATH if on_path else theme.text
        picture = fonts.render(fonts.shorten(text, font, box.w - 2), font, color)
        place = picture.get_rect(center=box.center)
        if on_path:
            ground = place.inflate(box.w // 7, pixels - place.h + box.w // 9).clip(box)
            pygame.draw.rect(self._canvas, theme.path, ground, border_radius=box.w // 6)
        self._canvas.blit(picture, place)

    def _corner(
        self, box: pygame.Rect, text: str, corner: str, color: Color, ground: Color
    ) -> None:
        font = fonts.Font("bold", min(17, max(9, round(box.w * 0.25))))
        picture = fonts.render(fonts.shorten(text, font, box.w - 8), font, color)
        badge = pygame.Rect(0, 0, max(picture.get_width() + 4, font.pixels + 1), font.pixels + 1)
        margin = -2 * max(2, box.w // 16)
        setattr(badge, corner, getattr(box.inflate(margin, margin), corner))
        pygame.draw.rect(self._canvas, ground, badge, border_radius=font.pixels // 3)
        self._canvas.blit(picture, picture.get_rect(center=badge.center).clamp(box))


def _contents(drawing: Drawing, area: Area, size: int) -> Ints:
    """Three tables: each cell's mark, its label and its number in the order."""
    contents = np.zeros((3, area.h, area.w), np.int32)
    at, rows, columns = in_area(drawing, area)
    if drawing.order and size >= _LABELS_FROM and len(at):
        # A cell can be there twice. The entry that comes first is written last, so it stays.
        order = drawing.order()[at]
        last_first = order.argsort()[::-1]
        at, rows, columns = at[last_first], rows[last_first], columns[last_first]
        contents[_ORDER, rows, columns] = order[last_first]
    if drawing.steps:
        dx, dy = (step[at] for step in drawing.steps)
        is_near = (abs(dx) <= 1) & (abs(dy) <= 1)
        contents[_MARK, rows, columns] = (_NO_ARROW + dx + 3 * dy) * is_near
    else:
        contents[_MARK, rows, columns] = 1 if drawing.shades is None else 1 + drawing.shades[at]
    if drawing.labels is not None and size >= _LABELS_FROM:
        contents[_LABEL, rows, columns] = drawing.labels[at]
    return contents
