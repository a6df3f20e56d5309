"""Icons, drawn as shapes so that they need no font and are sharp at any size."""

from functools import lru_cache

import pygame

from robosim.window.drawing.sketch import Sketch
from robosim.window.drawing.theme import Color

_STROKE = 0.09
_Shapes = dict[str, list[tuple[float, ...]]]

_FILLED: _Shapes = {
    "play": [(0.28, 0.15, 0.86, 0.5, 0.28, 0.85)],
    "pause": [(x, 0.18, x + 0.19, 0.18, x + 0.19, 0.82, x, 0.82) for x in (0.23, 0.58)],
    "end": [(0.2, 0.22, 0.64, 0.5, 0.2, 0.78)],
    "race": [(0.22, 0.12, 0.88, 0.35, 0.22, 0.58)],
    "drive": [
        (0.5, 0.04, 0.7, 0.3, 0.3, 0.3),
        (0.5, 0.96, 0.7, 0.7, 0.3, 0.7),
        (0.04, 0.5, 0.26, 0.33, 0.26, 0.67),
        (0.96, 0.5, 0.74, 0.33, 0.74, 0.67),
    ],
    "restart": [(0.08, 0.12, 0.08, 0.46, 0.42, 0.46)],
}
_LINES: _Shapes = {
    "end": [(0.75, 0.24, 0.75, 0.76)],
    "step": [(0.38, 0.22, 0.66, 0.5, 0.38, 0.78)],
    "plus": [(0.22, 0.5, 0.78, 0.5), (0.5, 0.22, 0.5, 0.78)],
    "minus": [(0.22, 0.5, 0.78, 0.5)],
    "zoom out": [(0.74, 0.74, 0.92, 0.92), (0.36, 0.5, 0.64, 0.5)],
    "zoom in": [(0.74, 0.74, 0.92, 0.92), (0.36, 0.5, 0.64, 0.5), (0.5, 0.36, 0.5, 0.64)],
    "new": [
        (0.36, 0.14, 0.86, 0.14, 0.86, 0.62),
        (0.64, 0.86, 0.14, 0.86, 0.14, 0.14),
        (0.14, 0.38, 0.62, 0.38),
        (0.38, 0.62, 0.86, 0.62),
    ],
    "race": [(0.22, 0.12, 0.22, 0.9)],
    "edit": [(0.14, 0.86, 0.2, 0.62, 0.68, 0.14, 0.86, 0.32, 0.38, 0.8, 0.14, 0.86)],
    "views": [
        (
            0.06,
            0.5,
            0.26,
            0.28,
            0.5,
            0.2,
            0.74,
            0.28,
            0.94,
            0.5,
            0.74,
            0.72,
            0.5,
            0.8,
            0.26,
            0.72,
            0.06,
            0.5,
        )
    ],
    "export": [
        (0.5, 0.1, 0.5, 0.62),
        (0.3, 0.44, 0.5, 0.64, 0.7, 0.44),
        (0.14, 0.68, 0.14, 0.87, 0.86, 0.87, 0.86, 0.68),
    ],
    "next backtrack": [(0.06, 0.8, 0.4, 0.24, 0.64, 0.64), (0.78, 0.32, 0.94, 0.5, 0.78, 0.68)],
    "last backtrack": [(0.94, 0.8, 0.6, 0.24, 0.36, 0.64), (0.22, 0.32, 0.06, 0.5, 0.22, 0.68)],
    "into": [(0.08, 0.1, 0.42, 0.1, 0.56, 0.24, 0.56, 0.58), (0.36, 0.42, 0.56, 0.62, 0.76, 0.42)],
    "over": [(0.66, 0.4, 0.85, 0.58, 0.96, 0.32)],
    "out": [(0.44, 0.62, 0.44, 0.38, 0.58, 0.24, 0.9, 0.24), (0.73, 0.05, 0.93, 0.24, 0.73, 0.43)],
    "clear breakpoints": [(0.1, 0.9, 0.9, 0.1)],
    "tick": [(0.2, 0.53, 0.42, 0.74, 0.8, 0.28)],
    "close": [(0.26, 0.26, 0.74, 0.74), (0.74, 0.26, 0.26, 0.74)],
    "fit": [(x, abs(y - 0.2), x, y, abs(x - 0.2), y) for x in (0.82, -0.18) for y in (0.82, -0.18)],
    "follow": [
        (0.5, 0.08, 0.5, 0.22),
        (0.5, 0.78, 0.5, 0.92),
        (0.08, 0.5, 0.22, 0.5),
        (0.78, 0.5, 0.92, 0.5),
        (0.5, 0.5, 0.5, 0.5),
    ],
    "help": [
        (
            0.32,
            0.32,
            0.37,
            0.21,
            0.5,
            0.16,
            0.63,
            0.21,
            0.68,
            0.33,
            0.62,
            0.44,
            0.5,
            0.52,
            0.5,
            0.6,
        ),
        (0.5, 0.81, 0.5, 0.82),
    ],
}
_ARCS: _Shapes = {
    "restart": [(0.38, 205, 150)],
    "follow": [(0.32, 0, 360)],
    "over": [(0.39, 170, 360)],
    "clear breakpoints": [(0.36, 0, 360)],
    "views": [(0.14, 0, 360)],
    "zoom in": [(0.37, 0, 360)],
    "zoom out": [(0.37, 0, 360)],
}
_DISCS: _Shapes = {
    "into": [(0.56, 0.87, 0.12)],
    "over": [(0.48, 0.74, 0.12)],
    "out": [(0.44, 0.87, 0.12)],
}
_MIRRORED = {"back into": "into", "back over": "over", "back out": "out"}
_TURNED = {
    "reverse": ("play", 180),
    "start": ("end", 180),
    "back": ("step", 180),
    "down": ("step", 90),
}


@lru_cache(maxsize=256)
def icon(name: str, size: int, color: Color) -> pygame.Surface:
    if name in _MIRRORED:
        return pygame.transform.flip(icon(_MIRRORED[name], size, color), True, False)
    name, degrees = _TURNED.get(name, (name, 0))
    sketch = Sketch(size)
    for points in _FILLED.get(name, ()):
        sketch.polygon(color, *points)
    for points in _LINES.get(name, ()):
        sketch.line(color, _STROKE, *map(abs, points))
    for arc in _ARCS.get(name, ()):
        sketch.arc(color, _STROKE, *arc)
    for disc in _DISCS.get(name, ()):
        sketch.disc(color, *disc)
    return sketch.surface(degrees)
