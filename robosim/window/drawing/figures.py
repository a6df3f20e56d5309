"""Pictures of the robot, the start, a goal and the marks."""

from functools import lru_cache

import pygame

from robosim.replay import figures
from robosim.replay.sketch import Sketch
from robosim.replay.theme import Color, Theme
from robosim.window.drawing.sketch import picture_of


@lru_cache(maxsize=256)
def robot(size: int, degrees: int, color: Color) -> pygame.Surface:
    return picture_of(figures.robot(size, color).turned(degrees), size)


@lru_cache(maxsize=32)
def start(size: int, theme: Theme) -> pygame.Surface:
    return picture_of(figures.start(theme), size)


@lru_cache(maxsize=32)
def goal(size: int, theme: Theme) -> pygame.Surface:
    return picture_of(figures.goal(theme), size)


@lru_cache(maxsize=64)
def land(size: int, level: int, theme: Theme) -> pygame.Surface:
    return picture_of(figures.land(level, theme), size)


@lru_cache(maxsize=32)
def frame(size: int, color: Color) -> pygame.Surface:
    return picture_of(figures.frame(size, color), size)


@lru_cache(maxsize=4)
def trophy(size: int, theme: Theme) -> pygame.Surface:
    return picture_of(figures.trophy(theme), size)


@lru_cache(maxsize=32)
def cross(size: int, color: Color) -> pygame.Surface:
    return picture_of(figures.cross(size, color), size)


@lru_cache(maxsize=4)
def flash(size: int, color: Color) -> pygame.Surface:
    return picture_of(figures.flash(color), size)


@lru_cache(maxsize=256)
def dot(size: int, color: Color, radius: float = 0.5, ring: float = 0) -> pygame.Surface:
    return picture_of(Sketch().disc(color, 0.5, 0.5, radius, ring), size)
