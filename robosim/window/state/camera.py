"""Which part of the world is in view, and how large.

A cell is always a whole number of pixels, or a pixel a whole number of cells, so walls stay crisp.
"""

import copy
import math

from robosim.replay.cells import Area
from robosim.window.state.geometry import Point

LARGEST = 160
"""Pixels per cell."""
MARGIN = 6
"""Pixels that are kept free around the world."""
_FOLLOW_SCALE = 18


def _whole_scale(scale: float) -> float:
    return min(LARGEST, math.floor(scale)) if scale >= 1 else 1 / math.ceil(1 / scale - 1e-9)


class Camera:
    def __init__(self, width: int, height: int) -> None:
        self.world_size = width, height
        self.resize(1, 1)
        self.following = False
        self._scale: float | None = None
        """None while the whole world is fitted to the view."""
        self._center = width / 2, height / 2

    @property
    def scale(self) -> float:
        """Pixels per cell."""
        return max(self._scale or 0, self._fitting)

    @property
    def zoomed(self) -> bool:
        return self.scale > self._fitting

    @property
    def origin(self) -> Point:
        """Where the world's top left corner is in the view."""
        scale = self.scale
        x, y = (
            round(view / 2 - center * scale)
            for view, center in zip(self.size, self._clamped_center(), strict=True)
        )
        return x, y

    def resize(self, width: int, height: int) -> None:
        """Set the size of the view, in pixels."""
        self.size = width, height
        columns, rows = self.world_size
        self._fitting = _whole_scale(
            min(max(1, width - 2 * MARGIN) / columns, max(1, height - 2 * MARGIN) / rows)
        )

    def visible(self) -> Area:
        """The cells in view, and one more on each side."""
        (left, top), (right, bottom) = self.to_world((0, 0)), self.to_world(self.size)
        x, y = max(0, int(left) - 1), max(0, int(top) - 1)
        if self.scale < 1:  # Whole pixels, so that the same cells share one as the view pans.
            x, y = x - x % round(1 / self.scale), y - y % round(1 / self.scale)
        width, height = self.world_size
        return Area(x, y, min(width, int(right) + 2) - x, min(height, int(bottom) + 2) - y)

    def cells_in_view(self) -> Area:
        """The cells whose centres are in view."""
        corners = self.to_world((0, 0)), self.to_world(self.size)
        (x, y), (right, bottom) = (
            [
                min(max(math.ceil(place - 0.5), 0), cells)
                for place, cells in zip(corner, self.world_size, strict=True)
            ]
            for corner in corners
        )
        return Area(x, y, right - x, bottom - y)

    def to_world(self, point: Point) -> tuple[float, float]:
        (x, y), scale = self.origin, self.scale
        return (point[0] - x) / scale, (point[1] - y) / scale

    def zoom(self, steps: int, about: Point | None = None) -> None:
        """Zoom in or out, keeping what is at a point of the view where it is."""
        about = about or (self.size[0] // 2, self.size[1] // 2)
        x, y = self.to_world(about)
        for _ in range(abs(steps)):
            scale = self.scale
            if steps < 0:
                self._scale = _whole_scale(scale / 1.3)
            else:
                nearer = scale + 1 if scale >= 1 else 1 / (round(1 / scale) - 1)
                self._scale = _whole_scale(max(scale * 1.35, nearer))
        if not self.zoomed:
            self._scale = None
        self._center = (
            x - (about[0] - self.size[0] / 2) / self.scale,
            y - (about[1] - self.size[1] / 2) / self.scale,
        )

    def fit(self) -> None:
        self._scale, self.following = None, False

    def pan(self, dx: int, dy: int) -> None:
        x, y = self._clamped_center()
        self._center = x - dx / self.scale, y - dy / self.scale
        self.following = False

    def toggle_following(self) -> None:
        """Following also zooms in, if the whole world is in view."""
        self.following = not self.following
        if self.following and not self.zoomed:
            self._scale = _whole_scale(max(_FOLLOW_SCALE, self.scale * 1.6))

    def follow(self, x: float, y: float, seconds: float) -> bool:
        """Move smoothly toward the robot, and keep it in view. Returns whether the view moved."""
        before = self.origin
        slack = math.exp(-6 * seconds)
        reach = min(self.size) / 3 / self.scale
        cx, cy = (
            robot + min(max((center - robot) * slack, -reach), reach)
            for robot, center in zip((x, y), self._center, strict=True)
        )
        self._center = cx, cy
        return self.origin != before

    def centered_on(self, x: float, y: float) -> "Camera":
        """A copy that looks at another robot."""
        other = copy.copy(self)
        other._center = x, y
        return other

    def _clamped_center(self) -> list[float]:
        """The centre, limited so that the view never leaves the world."""
        clamped, scale = [], self.scale
        for view, cells, center in zip(self.size, self.world_size, self._center, strict=True):
            half = min((view / 2 - MARGIN) / scale, cells / 2)
            clamped.append(min(max(center, half), cells - half))
        return clamped
