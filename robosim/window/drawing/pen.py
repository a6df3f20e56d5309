"""What panels draw with: a surface, a theme and a text size."""

import copy
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Literal, NamedTuple

import pygame

from robosim.replay.theme import DARK, LIGHT, Color, Theme
from robosim.replay.views import Views
from robosim.window.drawing import figures, fonts
from robosim.window.drawing.fonts import Face, Font
from robosim.window.state.geometry import Box, Point, Target

Align = Literal["left", "center", "right"]
_PATCH_WIDTH, _PATCH_HEIGHT = 768, 48


class MazePlacement(NamedTuple):
    """Where a maze is on the surface."""

    origin: Point = (0, 0)
    """The pixel of the world's top left corner."""
    scale: float = 1
    """The width of a cell, in pixels."""

    def pixel(self, x: float, y: float) -> Point:
        """The pixel of a place that is given in cells."""
        return self.origin[0] + round(x * self.scale), self.origin[1] + round(y * self.scale)

    def center(self, cell: tuple[int, int]) -> tuple[float, float]:
        x, y = self.pixel(*cell)
        return x + self.scale / 2, y + self.scale / 2


class Pen:
    def __init__(self, surface: pygame.Surface, theme: Theme, unit: float) -> None:
        self.surface = surface
        self.theme = theme
        self.unit = unit
        self.usual_unit = unit
        """The text size without the enlargement of projector mode."""
        self.pointer: Point = -1, -1
        self.targets: list[Target] = []
        """What can be clicked, from back to front."""

    def __call__(self, length: float) -> int:
        """Scale a length by the text size. A length above 0 is always at least one pixel."""
        pixels = round(length * self.unit)
        return max(1, pixels) if length > 0 else pixels

    @property
    def whole_surface(self) -> Box:
        return Box(0, 0, *self.surface.get_size())

    def with_unit(self, unit: float) -> "Pen":
        """A pen for another text size. It adds to the same list of targets."""
        other = copy.copy(self)
        other.unit = unit
        return other

    def page(self) -> Box:
        """Clear the surface. Returns all of it but a margin."""
        self.surface.fill(self.theme.page)
        return self.whole_surface.inset(self(10))

    def font(self, size: float = 14, face: Face = "regular") -> Font:
        return _font(face, size, self.unit)

    def box(self, box: Box, color: Color, radius: float = 0) -> None:
        """Fill a box, with round corners if given a radius."""
        x, y, w, h = box
        r = min(self(radius), w // 2, h // 2)
        self.fill(Box(x, y + r, w, h - 2 * r), color)
        if r > 0:
            # Each corner is a quarter of a disc.
            disc = figures.dot(2 * r, color)
            for top, row in ((y, 0), (y + h - r, r)):
                self.fill(Box(x + r, top, w - 2 * r, r), color)
                self.surface.blit(disc, (x, top), (0, row, r, r))
                self.surface.blit(disc, (x + w - r, top), (r, row, r, r))

    def fill(self, box: Box, color: Color) -> None:
        # Copying from a patch of the colour is three to nine times as fast as `Surface.fill`.
        surface, patch = self.surface, _patch(color)
        x, y, w, h = surface.get_clip().clip(box)
        if w <= _PATCH_WIDTH and h <= _PATCH_HEIGHT:
            surface.blit(patch, (x, y), (0, 0, w, h))
            return
        for top in range(0, h, _PATCH_HEIGHT):
            for left in range(0, w, _PATCH_WIDTH):
                surface.blit(patch, (x + left, y + top), (0, 0, w - left, h - top))

    def put(self, picture: pygame.Surface, center: tuple[float, float]) -> None:
        """Draw a picture with its centre at a point."""
        w, h = picture.get_size()
        self.surface.blit(picture, (round(center[0] - w / 2), round(center[1] - h / 2)))

    def text(
        self, text: str, box: Box, color: Color, font: Font | None = None, align: Align = "left"
    ) -> Box:
        """Write one line in a box, shortened to fit. Returns the part of the box left over."""
        font = font or self.font()
        x, y, width, height = box
        picture = fonts.render(fonts.shorten(text, font, width), font, color)
        w, h = picture.get_size()
        spare = width - w
        indent = {"left": 0, "center": spare // 2, "right": spare}[align]
        self.surface.blit(picture, (x + indent, y + (height - h + 1) // 2))
        return Box(x if align == "right" else x + w, y, max(0, spare), height)

    def paragraph(self, text: str, box: Box, color: Color, font: Font) -> None:
        """Write wrapped lines, as many as fit, in the middle of a box's height."""
        row_height = line_height(font)
        lines = list(fonts.wrap(text, font, box.w))
        most = max(1, box.h // row_height)
        if len(lines) > most:
            lines[most - 1 :] = [" ".join(lines[most - 1 :])]
        top = box.y + (box.h - row_height * len(lines)) // 2
        for row, line in enumerate(lines):
            self.text(line, Box(box.x, top + row * row_height, box.w, row_height), color, font)

    @contextmanager
    def within(self, box: Box) -> Iterator[None]:
        """Nothing is drawn outside the box until the `with` block ends."""
        before = self.surface.get_clip()
        self.surface.set_clip(before.clip(box))
        try:
            yield
        finally:
            self.surface.set_clip(before)


@lru_cache(maxsize=64)
def _patch(color: Color) -> pygame.Surface:
    patch = pygame.Surface((_PATCH_WIDTH, _PATCH_HEIGHT), depth=32)
    patch.fill(color)
    return patch


@lru_cache(maxsize=256)
def _font(face: Face, size: float, unit: float) -> Font:
    return Font(face, max(1, round(size * unit)))


def pen_for(surface: pygame.Surface, views: Views, density: float = 1) -> Pen:
    """`density` is the factor by which the user's desktop enlarges text."""
    w, h = surface.get_size()
    # Text grows with a large surface, and shrinks when the panels would no longer fit.
    usual = max(1, min(w / 1500, h / 860), min(density, w / 1280, h / 720))
    most = min(w / 720, h / 500)
    pen = Pen(surface, LIGHT if views.light else DARK, min(usual, most))
    return pen.with_unit(min(usual * 1.4, most)) if views.large else pen


def line_height(font: Font) -> int:
    return max(1, round(font.pixels * 1.4))
