"""A small picture as a list of shapes, which the window and the web page both draw."""

from typing import Literal, NamedTuple, Self

from robosim.replay.theme import Color

Kind = Literal["disc", "box", "polygon", "line", "arc"]


class Part(NamedTuple):
    kind: Kind
    color: Color
    numbers: tuple[float, ...]
    """The arguments of the method of `Sketch` that has the name of the kind."""


class Sketch:
    """A square picture. Coordinates run from 0 to 1, and come as x, y, x, y, ..."""

    def __init__(self) -> None:
        self.parts: list[Part] = []
        self.degrees = 0.0
        """How far the finished picture is turned clockwise."""
        self.is_mirrored = False

    def disc(self, color: Color, x: float, y: float, radius: float, ring: float = 0) -> Self:
        """A disc, or only a ring of that width."""
        return self._add("disc", color, x, y, radius, ring)

    def box(self, color: Color, *corners: float, radius: float = 0) -> Self:
        return self._add("box", color, *corners, radius)

    def polygon(self, color: Color, *points: float) -> Self:
        return self._add("polygon", color, *points)

    def line(self, color: Color, width: float, *points: float) -> Self:
        """A line through the points, with round ends and corners."""
        return self._add("line", color, width, *points)

    def arc(self, color: Color, width: float, radius: float, start: float, end: float) -> Self:
        """Part of a ring around the middle; degrees run clockwise from the east."""
        return self._add("arc", color, width, radius, start, end)

    def turned(self, degrees: float) -> Self:
        self.degrees = degrees
        return self

    def _add(self, kind: Kind, color: Color, *numbers: float) -> Self:
        self.parts.append(Part(kind, color, numbers))
        return self
