"""Sketches of the robot, the start, a goal, the marks and the arrows.

Where one takes a `size`, that is its width in pixels. A small picture is made simpler or bolder.
"""

import math

from robosim.replay.sketch import Sketch
from robosim.replay.theme import Color, Theme, land_mark_color, mix

MAX_RINGED_GOALS = 4
"""Where cells are tiny, each goal gets a ring, unless there are more goals than this."""
LAND_MARKS_FROM = 12
"""The smallest cell that has room for the marks of its land, in pixels."""
_PLACES_OF_LAND_MARKS = (0.78, 0.87), (0.22, 0.3), (0.78, 0.3)
_OUTLINE, _SHELL, _TREAD, _EYE = (13, 20, 33), (244, 248, 255), (88, 104, 130), (110, 235, 255)


def robot(size: int, color: Color) -> Sketch:
    """Seen from above, facing north."""
    sketch = Sketch()
    if size < 20:
        sketch.disc(_OUTLINE, 0.5, 0.5, 0.5).disc(color, 0.5, 0.5, 0.42)
        return sketch.polygon(_SHELL, 0.5, 0.14, 0.76, 0.74, 0.5, 0.6, 0.24, 0.74)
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
    return sketch


def start(theme: Theme) -> Sketch:
    sketch = Sketch().disc(theme.floor, 0.5, 0.5, 0.44)
    return sketch.disc(theme.accent, 0.5, 0.5, 0.4, 0.1).disc(theme.accent, 0.5, 0.5, 0.17)


def goal(theme: Theme) -> Sketch:
    sketch = Sketch().box(theme.good, 0.09, 0.09, 0.91, 0.91, radius=0.2)
    sketch.line(theme.floor, 0.07, 0.35, 0.25, 0.35, 0.76)
    return sketch.polygon(theme.floor, 0.35, 0.22, 0.76, 0.385, 0.35, 0.56)


def land(level: int, theme: Theme) -> Sketch:
    """Tufts of grass, then hills, and then peaks. They keep clear of the path and of labels."""
    sketch, color = Sketch(), land_mark_color(level, theme)
    kind, extra = divmod(level, 3)
    for x, y in _PLACES_OF_LAND_MARKS[: extra + 1 if kind else extra]:
        if kind == 0:
            for lean, height in ((-1, 0.1), (0, 0.15), (1, 0.1)):
                sketch.line(color, 0.028, x + 0.035 * lean, y, x + 0.085 * lean, y - height)
        elif kind == 1:
            curve = [(x + 0.03 * n, y - 0.12 * math.cos(n * math.pi / 8)) for n in range(-4, 5)]
            sketch.line(color, 0.035, *(number for point in curve for number in point))
        else:
            sketch.polygon(color, x - 0.13, y + 0.02, x, y - 0.2, x + 0.13, y + 0.02)
    return sketch


def frame(size: int, color: Color) -> Sketch:
    """A line around the inside of a cell, which leaves its label visible."""
    near, far = 0.09, 0.91
    corners = near, near, far, near, far, far, near, far, near, near
    return Sketch().line(color, max(0.06, 1.5 / size), *corners)


def trophy(theme: Theme) -> Sketch:
    gold, sketch = theme.gold, Sketch()
    sketch.disc(gold, 0.22, 0.32, 0.17, 0.07).disc(gold, 0.78, 0.32, 0.17, 0.07)
    sketch.box(gold, 0.26, 0.08, 0.74, 0.4, radius=0.03).disc(gold, 0.5, 0.38, 0.24)
    sketch.line(gold, 0.12, 0.5, 0.55, 0.5, 0.8)
    return sketch.box(gold, 0.28, 0.78, 0.72, 0.92, radius=0.04)


def cross(size: int, color: Color) -> Sketch:
    width = max(0.075, 1.2 / size)
    sketch = Sketch().line(color, width, 0.34, 0.34, 0.66, 0.66)
    return sketch.line(color, width, 0.66, 0.34, 0.34, 0.66)


def flash(color: Color) -> Sketch:
    return Sketch().line(color, 0.2, 0.5, 0.17, 0.5, 0.83)


def arrow(color: Color, size: int, dx: int, dy: int, is_short: bool) -> Sketch:
    """An arrow towards the next cell. A short one leaves the middle free for a label."""
    sketch, width = Sketch(), max(0.045, 1.3 / size)
    if is_short:
        sketch.polygon(color, 0.5, 0.01, 0.62, 0.19, 0.38, 0.19)
    else:
        sketch.line(color, width, 0.5, 0.62, 0.5, 0.2).polygon(
            color, 0.5, 0.04, 0.65, 0.29, 0.35, 0.29
        )
    return sketch.turned(math.degrees(math.atan2(dx, -dy)))


def large_arrow(color: Color, edge: Color, dx: int, dy: int) -> Sketch:
    sketch = Sketch().polygon(edge, 0.5, 0.2, 0.8, 0.63, 0.2, 0.63)
    sketch.polygon(color, 0.5, 0.26, 0.735, 0.595, 0.265, 0.595)
    return sketch.turned(math.degrees(math.atan2(dx, -dy)))
