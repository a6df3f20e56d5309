"""The scrubber, with the frontier's size or the depth of recursion drawn along it."""

from functools import partial

import numpy as np
import pygame
from numpy.typing import NDArray

from robosim.replay import timeline
from robosim.replay.replay import Replay
from robosim.replay.theme import Color, mix
from robosim.window.drawing import figures
from robosim.window.drawing.pen import Pen
from robosim.window.state.geometry import Box, Point, Target


class Scrubber:
    def __init__(self) -> None:
        self._key: object = None
        self._played = self._ahead = pygame.Surface((0, 0))

    def draw(self, pen: Pen, box: Box, replay: Replay, running: bool = False) -> None:
        theme, clock = pen.theme, replay.clock
        pen.box(box, theme.card, 10)
        label, chart = box.inset(pen(12), pen(6)).cut_left(pen(62), pen(8))
        name = timeline.curve_name(replay)
        for word, row in zip(name.split(maxsplit=1), label.grid(1, 2, 0), strict=True):
            pen.text(word, row, theme.muted, pen.font(12))

        key = replay, clock.end, chart.w, chart.h, theme, name
        if key != self._key:
            self._key, heights = key, timeline.curves(replay, chart.w)
            is_search = name == timeline.FRONTIER_SIZE
            color = mix(theme.frontier, theme.text, 0.3) if is_search else theme.path
            self._played = _chart(heights, chart.h, theme.card, color)
            self._ahead = _chart(heights, chart.h, theme.card, theme.faint)
        split = round(chart.w * clock.time / clock.end) if clock.end else 0
        pen.surface.blit(self._ahead, chart[:2])
        pen.surface.blit(self._played, chart[:2], (0, 0, split, chart.h))
        pen.fill(Box(chart.x + split - 1, chart.y, max(2, pen(2)), chart.h), theme.text)
        pen.put(figures.dot(pen(11), theme.text), (chart.x + split, chart.bottom - 1))
        if running:
            pen.text("still running…", chart.inset(pen(12), 0), theme.text, pen.font(13), "right")
        grip = Box(chart.x, box.y, chart.w, box.h).inset(-pen(8), 0)
        pen.targets.append(Target(grip, "timeline", drag=partial(_scrub, replay, chart)))


def _scrub(replay: Replay, chart: Box, point: Point) -> None:
    timeline.scrub(replay, (point[0] - chart.x) / max(1, chart.w))


def _chart(heights: NDArray[np.float64], h: int, ground: Color, color: Color) -> pygame.Surface:
    """A smooth line for each run, with the area under it shaded."""
    # These arrays are indexed [run, x, y], and their numbers are in pixels.
    line_y = (1 - heights[:, :, None].astype(np.float32)) * (h - 2)
    below_line = np.arange(h, dtype=np.float32) - line_y
    steepness = np.abs(np.diff(heights, axis=1, prepend=heights[:, :1]))[:, :, None] * (h - 2)
    # The colour is full from the line down, and then paler. A steep line needs more pixels.
    colored, paler = np.clip(below_line + 1, 0, 1), np.clip(below_line - 1 - steepness, 0, 1)
    share = (colored - 0.7 * paler).max(axis=0)
    shades = np.array([mix(ground, color, n / 16) for n in range(17)], np.uint8)
    picture = pygame.Surface((len(share), h), depth=32)
    if picture.get_width() and h:
        pygame.surfarray.blit_array(picture, shades[np.rint(share * 16).astype(int)])
    return picture
