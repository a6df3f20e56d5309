"""Which part of the recursion tree is in view, and how large it is."""

import math
from collections.abc import Callable

from robosim.window.state.geometry import CLICK_TOLERANCE, Box, Point

COLUMN, LEVEL = 50, 28
"""The room of one node at zoom 1, before it is scaled by the text size."""
SMALLEST_WITH_LABELS = 0.72
_MIN_ZOOM, _MAX_ZOOM = 0.12, 1.6


class TreeView:
    def __init__(self) -> None:
        self.zoom = 1.0
        self._is_zoomed_by_user = False
        self._center = 0.0, 0.0
        """The column and the level in the middle of the box."""
        self._box, self._unit = Box(0, 0, 1, 1), 1.0
        self._tree_size = 1, 1

    @property
    def pitch(self) -> tuple[float, float]:
        """Pixels for each column and for each level."""
        return COLUMN * self._unit * self.zoom, LEVEL * self._unit * self.zoom

    def fit(self, box: Box, unit: float, columns: int, levels: int) -> None:
        """Until the user zooms, show the whole tree if its labels can still be read."""
        self._box, self._unit, self._tree_size = box, unit, (columns, levels)
        if not self._is_zoomed_by_user:
            whole = min(box.w / (columns * COLUMN * unit), box.h / (levels * LEVEL * unit))
            self.zoom = min(max(whole, SMALLEST_WITH_LABELS), 1.15)
        self._move_to(*self._center)

    def pixel(self, column: float, level: float) -> Point:
        (x, y), (across, down) = self._box.center, self.pitch
        return (
            round(x + (column - self._center[0]) * across),
            round(y + (level - self._center[1]) * down),
        )

    def place(self, point: Point) -> tuple[float, float]:
        """The column and the level at a pixel."""
        (x, y), (across, down) = self._box.center, self.pitch
        return self._center[0] + (point[0] - x) / across, self._center[1] + (point[1] - y) / down

    def show(self, column: float, level: float) -> None:
        """Move as little as possible to have a place well inside the box."""
        (x, y), (across, down) = self._center, self.pitch
        reach_x, reach_y = 0.3 * self._box.w / across, max(0, self._box.h / down / 2 - 1.6)
        self._move_to(
            min(max(x, column - reach_x), column + reach_x),
            min(max(y, level - reach_y), level + reach_y),
        )

    def zoom_at(self, point: Point, steps: int) -> None:
        column, level = self.place(point)
        self.zoom = min(max(self.zoom * 1.25**steps, _MIN_ZOOM), _MAX_ZOOM)
        self._is_zoomed_by_user = True
        x, y = self.pixel(column, level)
        self.pan(point[0] - x, point[1] - y)

    def pan(self, dx: int, dy: int) -> None:
        across, down = self.pitch
        self._move_to(self._center[0] - dx / across, self._center[1] - dy / down)

    def _move_to(self, column: float, level: float) -> None:
        (columns, levels), (across, down) = self._tree_size, self.pitch
        self._center = (
            _kept_inside(column, columns, self._box.w / across),
            _kept_inside(level, levels, self._box.h / down),
        )


def _kept_inside(center: float, count: int, visible: float) -> float:
    if count <= visible:
        return (count - 1) / 2
    return min(max(center, visible / 2 - 0.5), count - 0.5 - visible / 2)


class TreeDrag:
    """One press of the mouse button on the tree. It either pans the tree or is a click."""

    def __init__(self, view: TreeView) -> None:
        self._view = view
        self._last: Point | None = None
        self._has_panned = False

    def move(self, point: Point) -> None:
        last = self._last = self._last or point
        if self._has_panned or math.dist(point, last) > CLICK_TOLERANCE:
            self._view.pan(point[0] - last[0], point[1] - last[1])
            self._last, self._has_panned = point, True

    def release(self, click: Callable[[Point], object]) -> None:
        if self._last and not self._has_panned:
            click(self._last)
        self._last, self._has_panned = None, False
