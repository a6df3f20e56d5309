"""Smooth shapes. pygame's own are jagged, so these are drawn large with Pillow and shrunk."""

from itertools import pairwise
from typing import Self

import pygame
from PIL import Image, ImageDraw

from robosim.window.drawing.theme import Color


class Sketch:
    """A square picture. Coordinates run from 0 to 1, and come as x, y, x, y, ..."""

    def __init__(self, size: int) -> None:
        self._shrink = 4 if size < 64 else 2
        self._size = max(1, size) * self._shrink
        self._image = Image.new("RGBA", (self._size, self._size))
        self._draw = ImageDraw.Draw(self._image)

    def disc(self, color: Color, x: float, y: float, radius: float, ring: float = 0) -> Self:
        """A disc, or only a ring of that width."""
        box = self._box(x - radius, y - radius, x + radius, y + radius)
        self._draw.ellipse(box, None if ring else color, color, max(1, round(ring * self._size)))
        return self

    def box(self, color: Color, *corners: float, radius: float = 0) -> Self:
        self._draw.rounded_rectangle(self._box(*corners), int(radius * self._size), color)
        return self

    def polygon(self, color: Color, *points: float) -> Self:
        self._draw.polygon([n * self._size - 0.5 for n in points], color)
        return self

    def line(self, color: Color, width: float, *points: float) -> Self:
        """A line through the points, with round ends and corners."""
        pairs = list(zip(points[::2], points[1::2], strict=True))
        for (x, y), (to_x, to_y) in pairwise(pairs):
            reach = width / 2 / (abs(complex(to_x - x, to_y - y)) or 1)
            dx, dy = (y - to_y) * reach, (to_x - x) * reach
            near, far = (
                (x - dx, y - dy, x + dx, y + dy),
                (to_x + dx, to_y + dy, to_x - dx, to_y - dy),
            )
            self.polygon(color, *near, *far)
        for x, y in pairs:
            self.disc(color, x, y, width / 2)
        return self

    def arc(self, color: Color, width: float, radius: float, start: float, end: float) -> Self:
        """Part of a ring around the middle; degrees run clockwise from the east."""
        box = self._box(0.5 - radius, 0.5 - radius, 0.5 + radius, 0.5 + radius)
        self._draw.arc(box, start, end, color, round(width * self._size))
        return self

    def surface(self, turn: float = 0) -> pygame.Surface:
        """The finished picture, turned clockwise by some degrees."""
        image = self._image.rotate(-turn, Image.Resampling.BILINEAR).reduce(self._shrink)
        return pygame.image.frombytes(image.tobytes("raw", "BGRA"), image.size, "BGRA")

    def _box(self, *corners: float) -> tuple[int, int, int, int]:
        left, top, right, bottom = (round(n * self._size) for n in corners)
        return left, top, max(left, right - 1), max(top, bottom - 1)
