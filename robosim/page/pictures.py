"""Sketches as SVG, for the page's buttons and for its script to paint."""

import math
from typing import NamedTuple

from robosim.replay import icons
from robosim.replay.sketch import Part, Sketch
from robosim.replay.theme import Color


class Outline(NamedTuple):
    """One part of a sketch."""

    path: str
    """In the notation of SVG, which a canvas also reads."""
    color: str
    line_width: float = 0
    """0 for a shape that is filled."""


def css_color(color: Color) -> str:
    return f"#{bytes(color).hex()}"


def icon_svg(name: str) -> str:
    """An icon in the colour of the text around it."""
    return sketch_svg(icons.icon(name, (0, 0, 0)), "currentColor")


def sketch_svg(sketch: Sketch, color: str | None = None) -> str:
    """`color` replaces all the sketch's own colours."""
    paths = []
    for outline in outlines(sketch):
        paint = f'fill="{color or outline.color}"'
        if outline.line_width:
            paint = f'stroke="{color or outline.color}" stroke-width="{outline.line_width:g}"'
        paths.append(f'<path d="{outline.path}" {paint}/>')
    mirror = "matrix(-1 0 0 1 1 0) " if sketch.is_mirrored else ""
    return (
        '<svg viewBox="0 0 1 1" aria-hidden="true" fill="none" stroke-linecap="round" '
        f'stroke-linejoin="round"><g transform="{mirror}rotate({sketch.degrees:g} .5 .5)">'
        f"{''.join(paths)}</g></svg>"
    )


def outlines(sketch: Sketch) -> list[Outline]:
    """The parts of a sketch before it is turned or mirrored."""
    return [_outline(part) for part in sketch.parts]


def _outline(part: Part) -> Outline:
    color = css_color(part.color)
    match part.kind:
        case "disc":
            x, y, radius, ring = part.numbers
            return Outline(_arc(x, y, radius - ring / 2, 0, 360), color, ring)
        case "arc":
            width, radius, start, end = part.numbers
            return Outline(_arc(0.5, 0.5, radius - width / 2, start, end), color, width)
        case "box":
            return Outline(_rounded_box(*part.numbers), color)
        case "polygon":
            return Outline(f"M{_numbers(*part.numbers)}Z", color)
        case "line":
            width, *points = part.numbers
            return Outline(f"M{_numbers(*points)}", color, width)


def _arc(x: float, y: float, radius: float, start: float, end: float) -> str:
    """It is drawn in two halves, because one arc of SVG cannot be a whole circle."""
    sweep = (end - start) % 360 or 360
    angles = [math.radians(start + sweep * share) for share in (0, 0.5, 1)]
    first, *others = [(x + radius * math.cos(a), y + radius * math.sin(a)) for a in angles]
    return f"M{_numbers(*first)}" + "".join(_curve_to(radius, *point) for point in others)


def _rounded_box(left: float, top: float, right: float, bottom: float, radius: float) -> str:
    return (
        f"M{_numbers(left, top + radius)}{_curve_to(radius, left + radius, top)}"
        f"H{_numbers(right - radius)}{_curve_to(radius, right, top + radius)}"
        f"V{_numbers(bottom - radius)}{_curve_to(radius, right - radius, bottom)}"
        f"H{_numbers(left + radius)}{_curve_to(radius, left, bottom - radius)}Z"
    )


def _curve_to(radius: float, x: float, y: float) -> str:
    return f"A{_numbers(radius, radius, 0, 0, 1, x, y)}"


def _numbers(*numbers: float) -> str:
    return " ".join(f"{round(number, 4):g}" for number in numbers)
