"""Draw a sketch. pygame's own shapes are jagged, so it is drawn large with Pillow and shrunk."""

import math
from itertools import pairwise

import pygame
from PIL import Image, ImageDraw

from robosim.replay.sketch import Sketch
from robosim.replay.theme import Color


def picture_of(sketch: Sketch, size: int) -> pygame.Surface:
    enlargement = 4 if size < 64 else 2
    canvas = _Canvas(max(1, size) * enlargement)
    for kind, color, numbers in sketch.parts:
        getattr(canvas, kind)(color, *numbers)
    image = canvas.image.rotate(-sketch.degrees, Image.Resampling.BILINEAR).reduce(enlargement)
    if sketch.is_mirrored:
        image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    return pygame.image.frombytes(image.tobytes("raw", "BGRA"), image.size, "BGRA")


class _Canvas:
    """It has a method for each kind of part of a sketch."""

    def __init__(self, size: int) -> None:
        self._size = size
        self.image = Image.new("RGBA", (size, size))
        self._draw = ImageDraw.Draw(self.image)

    def disc(self, color: Color, x: float, y: float, radius: float, ring: float = 0) -> None:
        box = self._box(x - radius, y - radius, x + radius, y + radius)
        self._draw.ellipse(box, None if ring else color, color, max(1, round(ring * self._size)))

    def box(self, color: Color, *numbers: float) -> None:
        *corners, radius = numbers
        self._draw.rounded_rectangle(self._box(*corners), int(radius * self._size), color)

    def polygon(self, color: Color, *points: float) -> None:
        self._draw.polygon([n * self._size - 0.5 for n in points], color)

    def line(self, color: Color, width: float, *points: float) -> None:
        pairs = list(zip(points[::2], points[1::2], strict=True))
        for (x, y), (to_x, to_y) in pairwise(pairs):
            # dx and dy lead from the middle of the line to its edge.
            share = width / 2 / (math.hypot(to_x - x, to_y - y) or 1)
            dx, dy = (y - to_y) * share, (to_x - x) * share
            start_corners = x - dx, y - dy, x + dx, y + dy
            end_corners = to_x + dx, to_y + dy, to_x - dx, to_y - dy
            self.polygon(color, *start_corners, *end_corners)
        for x, y in pairs:
            self.disc(color, x, y, width / 2)

    def arc(self, color: Color, width: float, radius: float, start: float, end: float) -> None:
        box = self._box(0.5 - radius, 0.5 - radius, 0.5 + radius, 0.5 + radius)
        self._draw.arc(box, start, end, color, round(width * self._size))

    def _box(self, *corners: float) -> tuple[int, int, int, int]:
        left, top, right, bottom = (round(n * self._size) for n in corners)
        return left, top, max(left, right - 1), max(top, bottom - 1)
