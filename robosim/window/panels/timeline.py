"""The scrubber, with the depth of recursion drawn along it."""

from functools import partial

import numpy as np
import pygame
from numpy.typing import NDArray

from robosim.replay import landmarks
from robosim.replay.show import Show
from robosim.window.drawing import figures
from robosim.window.drawing.pen import Pen
from robosim.window.drawing.theme import Color, mix
from robosim.window.state.geometry import Box, Point
from robosim.window.state.targets import Target


class Timeline:
    def __init__(self) -> None:
        self._key: object = None
        self._played = self._ahead = pygame.Surface((0, 0))

    def draw(self, pen: Pen, box: Box, show: Show, running: bool = False) -> None:
        theme, transport, lane = pen.theme, show.transport, show.lanes[0]
        pen.box(box, theme.card, 10)
        label, chart = box.inset(pen(12), pen(6)).cut_left(pen(62), pen(8))
        upper, lower = label.grid(1, 2, 0)
        recursion = landmarks.recurses(lane.reel)
        for word, row in zip(
            ("recursion", "depth") if recursion else ("path", "length"), (upper, lower), strict=True
        ):
            pen.text(word, row, theme.muted, pen.font(12))

        key = show, transport.end, chart.w, chart.h, theme, recursion
        if key != self._key:
            self._key, heights = key, _heights(show, chart.w)
            self._played = _chart(heights, chart.h, theme.card, theme.path)
            self._ahead = _chart(heights, chart.h, theme.card, theme.faint)
        split = round(chart.w * transport.clock / transport.end) if transport.end else 0
        pen.surface.blit(self._ahead, chart[:2])
        pen.surface.blit(self._played, chart[:2], (0, 0, split, chart.h))
        pen.fill(Box(chart.x + split - 1, chart.y, max(2, pen(2)), chart.h), theme.text)
        pen.put(figures.dot(pen(11), theme.text), (chart.x + split, chart.bottom - 1))
        if running:
            pen.text("still running…", chart.inset(pen(12), 0), theme.text, pen.font(13), "right")
        grip = Box(chart.x, box.y, chart.w, box.h).inset(-pen(8), 0)
        pen.targets.append(Target(grip, "timeline", drag=partial(_scrub, show, chart)))


def _scrub(show: Show, chart: Box, point: Point) -> None:
    share = (point[0] - chart.x) / max(1, chart.w)
    clock = share * show.transport.end
    show.transport.seek(clock if share >= 1 else round(clock))


def _heights(show: Show, width: int) -> NDArray[np.float64]:
    """For each lane and each column of pixels, from 0 to 1."""
    clocks, start = np.linspace(0, show.transport.end, width).tolist(), show.start_line
    rows = [
        landmarks.depth_profile(lane.reel, [lane.own_clock(clock, start) for clock in clocks])
        for lane in show.lanes
    ]
    return np.array(rows) / max(1.0, float(np.max(rows, initial=0)))


def _chart(heights: NDArray[np.float64], h: int, ground: Color, color: Color) -> pygame.Surface:
    """A smooth line for each lane, with the area under it shaded."""
    below = np.arange(h, dtype=np.float32) - (1 - heights[:, :, None].astype(np.float32)) * (h - 2)
    rise = np.abs(np.diff(heights, axis=1, prepend=heights[:, :1]))[:, :, None] * (h - 2)
    share = (np.clip(below + 1, 0, 1) - 0.7 * np.clip(below - 1 - rise, 0, 1)).max(axis=0)
    shades = np.array([mix(ground, color, n / 16) for n in range(17)], np.uint8)
    picture = pygame.Surface((len(share), h), depth=32)
    if picture.get_width() and h:
        pygame.surfarray.blit_array(picture, shades[np.rint(share * 16).astype(int)])
    return picture
