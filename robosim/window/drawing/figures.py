"""Pictures of the robot, the start, a goal and the marks."""

from functools import lru_cache

import pygame

from robosim.window.drawing.sketch import Sketch
from robosim.window.drawing.theme import Color, Theme, mix

_OUTLINE, _SHELL, _TREAD, _EYE = (13, 20, 33), (244, 248, 255), (88, 104, 130), (110, 235, 255)


@lru_cache(maxsize=256)
def robot(size: int, degrees: int, color: Color) -> pygame.Surface:
    """Seen from above, facing north when `degrees` is 0."""
    sketch = Sketch(size)
    if size < 20:
        sketch.disc(_OUTLINE, 0.5, 0.5, 0.5).disc(color, 0.5, 0.5, 0.42)
        return sketch.polygon(_SHELL, 0.5, 0.14, 0.76, 0.74, 0.5, 0.6, 0.24, 0.74).surface(degrees)
    for x in (0.13, 0.69):
        sketch.box(_OUTLINE, x - 0.02, 0.34, x + 0.2, 0.84, radius=0.08)
        sketch.box(_TREAD, x + 0.005, 0.365, x + 0.175, 0.815, radius=0.06)
    sketch.polygon(_OUTLINE, 0.5, 0.0, 0.69, 0.22, 0.31, 0.22)
    sketch.box(_OUTLINE, 0.215, 0.155, 0.785, 0.865, radius=0.21)
    sketch.polygon(color, 0.5, 0.04, 0.635, 0.2, 0.365, 0.2)
    sketch.box(color, 0.24, 0.18, 0.76, 0.84, radius=0.19)
    sketch.box(_SHELL, 0.285, 0.235, 0.715, 0.53, radius=0.14)
    sketch.box(_OUTLINE, 0.315, 0.265, 0.685, 0.5, radius=0.11)
    sketch.disc(_EYE, 0.42, 0.375, 0.052).disc(_EYE, 0.58, 0.375, 0.052)
    vent = mix(color, _OUTLINE, 0.45)
    sketch.line(vent, 0.035, 0.4, 0.64, 0.6, 0.64).line(vent, 0.035, 0.4, 0.72, 0.6, 0.72)
    return sketch.surface(degrees)


@lru_cache(maxsize=32)
def start(size: int, theme: Theme) -> pygame.Surface:
    sketch = Sketch(size).disc(theme.floor, 0.5, 0.5, 0.44)
    return (
        sketch.disc(theme.accent, 0.5, 0.5, 0.4, 0.1).disc(theme.accent, 0.5, 0.5, 0.17).surface()
    )


@lru_cache(maxsize=32)
def goal(size: int, theme: Theme) -> pygame.Surface:
    sketch = Sketch(size).box(theme.good, 0.09, 0.09, 0.91, 0.91, radius=0.2)
    sketch.line(theme.floor, 0.07, 0.35, 0.25, 0.35, 0.76)
    return sketch.polygon(theme.floor, 0.35, 0.22, 0.76, 0.385, 0.35, 0.56).surface()


@lru_cache(maxsize=32)
def frame(size: int, color: Color) -> pygame.Surface:
    """A line around the inside of a cell, which leaves its label visible."""
    near, far = 0.09, 0.91
    corners = near, near, far, near, far, far, near, far, near, near
    return Sketch(size).line(color, max(0.06, 1.5 / size), *corners).surface()


@lru_cache(maxsize=4)
def trophy(size: int, theme: Theme) -> pygame.Surface:
    gold, sketch = theme.gold, Sketch(size)
    sketch.disc(gold, 0.22, 0.32, 0.17, 0.07).disc(gold, 0.78, 0.32, 0.17, 0.07)
    sketch.box(gold, 0.26, 0.08, 0.74, 0.4, radius=0.03).disc(gold, 0.5, 0.38, 0.24)
    sketch.line(gold, 0.12, 0.5, 0.55, 0.5, 0.8)
    return sketch.box(gold, 0.28, 0.78, 0.72, 0.92, radius=0.04).surface()


@lru_cache(maxsize=32)
def cross(size: int, color: Color) -> pygame.Surface:
    width = max(0.075, 1.2 / size)
    sketch = Sketch(size).line(color, width, 0.34, 0.34, 0.66, 0.66)
    return sketch.line(color, width, 0.66, 0.34, 0.34, 0.66).surface()


@lru_cache(maxsize=4)
def flash(size: int, color: Color) -> pygame.Surface:
    return Sketch(size).line(color, 0.2, 0.5, 0.17, 0.5, 0.83).surface()


@lru_cache(maxsize=256)
def dot(size: int, color: Color, radius: float = 0.5, ring: float = 0) -> pygame.Surface:
    return Sketch(size).disc(color, 0.5, 0.5, radius, ring).surface()
