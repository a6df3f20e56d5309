"""Rectangles in pixels, and the ones that respond to the mouse."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from robosim.replay.run_replay import RunReplay
    from robosim.window.state.camera import Camera

Point = tuple[int, int]
Cursor = Literal["arrow", "hand", "columns", "rows"]
CLICK_TOLERANCE = 5
"""Pixels that the mouse may move in what is still a click."""


class Box(NamedTuple):
    x: int
    y: int
    w: int
    h: int

    @property
    def right(self) -> int:
        return self.x + self.w

    @property
    def bottom(self) -> int:
        return self.y + self.h

    @property
    def center(self) -> Point:
        return self.x + self.w // 2, self.y + self.h // 2

    def holds(self, point: Point) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def inset(self, dx: int, dy: int | None = None) -> Box:
        dy = dx if dy is None else dy
        return Box(self.x + dx, self.y + dy, max(0, self.w - 2 * dx), max(0, self.h - 2 * dy))

    def centered(self, w: int, h: int) -> Box:
        """A box of this size, or as much of it as fits, in the middle."""
        w, h = min(w, self.w), min(h, self.h)
        return Box(self.x + (self.w - w) // 2, self.y + (self.h - h) // 2, w, h)

    def cut_left(self, w: int, gap: int = 0) -> tuple[Box, Box]:
        """Split into a strip on this side and the rest. The other `cut_` methods do the same."""
        x, y, width, height = self
        return Box(x, y, w, height), Box(x + w + gap, y, max(0, width - w - gap), height)

    def cut_right(self, w: int, gap: int = 0) -> tuple[Box, Box]:
        x, y, width, height = self
        return Box(x + width - w, y, w, height), Box(x, y, max(0, width - w - gap), height)

    def cut_top(self, h: int, gap: int = 0) -> tuple[Box, Box]:
        x, y, width, height = self
        return Box(x, y, width, h), Box(x, y + h + gap, width, max(0, height - h - gap))

    def cut_bottom(self, h: int, gap: int = 0) -> tuple[Box, Box]:
        x, y, width, height = self
        return Box(x, y + height - h, width, h), Box(x, y, width, max(0, height - h - gap))

    def grid(self, columns: int, rows: int, gap: int) -> list[Box]:
        """Equal parts, row by row."""
        w = max(0, (self.w + gap) // columns - gap)
        h = max(0, (self.h + gap) // rows - gap)
        return [
            Box(self.x + column * (w + gap), self.y + row * (h + gap), w, h)
            for row in range(rows)
            for column in range(columns)
        ]


class Target(NamedTuple):
    """A part of the window that responds to the mouse. Panels list these as they draw."""

    box: Box
    name: str = ""
    tip: str = ""
    click: Callable[[], object] | None = None
    """Called when the button is released over it."""
    drag: Callable[[Point], object] | None = None
    """Called when the button goes down on it, and at each motion until it is released."""
    scroll: Callable[[int], object] | None = None
    run_replay: RunReplay | None = None
    """For a view of a maze: the run that it shows."""
    camera: Camera | None = None
    """For a view of a maze: the camera that it was drawn with."""
    cursor: Cursor = "arrow"
    """The shape of the pointer while it is over this."""
