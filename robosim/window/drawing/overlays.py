"""Draw variables on the maze."""

import pygame

from robosim.replay.cells import Area
from robosim.replay.legend import LegendEntry
from robosim.replay.run_replay import RunReplay
from robosim.replay.views import Views
from robosim.window.drawing.pen import Pen
from robosim.window.drawing.theme import Theme


class OverlayPainter:
    def __init__(self, run_replay: RunReplay) -> None:
        self._run_replay = run_replay

    def draw(
        self, pen: Pen, views: Views, area: Area, origin: tuple[int, int], scale: float
    ) -> None:
        """`origin` is the pixel of the world's top left corner, and `scale` a cell's width."""


def legend_picture(entry: LegendEntry, size: int, theme: Theme) -> pygame.Surface:
    return pygame.Surface((size, size), pygame.SRCALPHA)
