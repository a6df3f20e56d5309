"""The colours. States also differ by shape, so none relies on colour alone."""

import colorsys
import math
from functools import lru_cache
from typing import NamedTuple

from robosim.core.world.picture import LAND_COLORS
from robosim.replay.cells import EXPLORED_TINT, FRONTIER_TINT, CellView
from robosim.replay.stack import Status

Color = tuple[int, int, int]


def rgb(text: str) -> Color:
    red, green, blue = bytes.fromhex(text.removeprefix("#"))
    return red, green, blue


def mix(base: Color, other: Color, share: float) -> Color:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(base, other, strict=True))
    return red, green, blue


class Theme(NamedTuple):
    page: Color
    card: Color
    raised: Color
    hover: Color
    text: Color
    muted: Color
    faint: Color
    accent: Color
    on_accent: Color
    good: Color
    bad: Color
    breakpoint: Color
    gold: Color
    floor: Color
    block: Color
    wall: Color
    fog: Color
    path: Color
    trail: Color
    dead_end: Color
    shortest: Color
    flash: Color
    explored: Color
    frontier: Color
    far_explored: Color
    far_frontier: Color
    """Tiny cells have no labels that must stay readable, so a search is stronger in them."""
    keyword: Color
    string: Color
    function: Color


_YELLOW = 0.14
"""The hue of yellow, on the scale from 0 to 1 that `colorsys` uses."""
_BRIGHTEST_PAINT = 0.18
"""The luminance of paint in the dark theme. Labels would be hard to read on more."""
_HEAT = ("#3b4cc0", "#7b3fb0", "#b5367a", "#e55c45", "#fb9b2a", "#f6d746", "#fcffa4")
_VARIABLES_ON_DARK = ("#c08cff", "#dbe5f5", "#dcf763", "#ff74d4", "#6fe3ff", "#ff9478", "#7be37b")
_VARIABLES_ON_LIGHT = ("#8a3fe0", "#34425a", "#5c7000", "#d1159a", "#007ea8", "#cf4520", "#1d8a2e")
_LAND_ON_DARK = (
    *("#15291f", "#1b3622", "#2a4024", "#3c4625"),
    *("#504a27", "#634b2b", "#754c33", "#884d3e"),
)
TINT_ON_LAND = 0.6
"""How much a tint covers the land. The rest of the land's colour shows through."""
TEXT_ON_PATH = 28, 20, 4


def variable_color(number: int, theme: Theme) -> Color:
    return rgb((_VARIABLES_ON_LIGHT if theme == LIGHT else _VARIABLES_ON_DARK)[number])


def status_color(status: Status, theme: Theme) -> Color:
    return {
        "not begun": theme.raised,
        "waiting": theme.muted,
        "current": theme.path,
        "returned": theme.good,
        "returned False": theme.dead_end,
        "returned None": theme.muted,
        "raised": theme.bad,
        "lost": theme.breakpoint,
    }[status]


def tint_color(view: CellView, tint: int, theme: Theme) -> Color:
    if not tint:
        return theme.floor
    if view.views.heat:
        return heat_color(tint - 1, theme)
    if tint <= EXPLORED_TINT:
        return theme.frontier if tint == FRONTIER_TINT else theme.explored
    return paint_color(view.paint(tint), theme)


def far_tint_color(view: CellView, tint: int, theme: Theme) -> Color:
    """The colour of a tint in a tiny cell, where a search has stronger colours."""
    if view.views.heat or not tint or tint > EXPLORED_TINT:
        return tint_color(view, tint, theme)
    return theme.far_frontier if tint == FRONTIER_TINT else theme.far_explored


def land_color(level: int, theme: Theme) -> Color:
    """From grass to rock. A higher level differs more from the floor in brightness too."""
    if not level:
        return theme.floor
    return rgb((LAND_COLORS if theme == LIGHT else _LAND_ON_DARK)[level - 1])


def ground_color(level: int, tint: Color, theme: Theme) -> Color:
    """Land with a tint on it. A cell without a tint has the floor's colour as `tint`."""
    if not level:
        return tint
    land = land_color(level, theme)
    return land if tint == theme.floor else mix(land, tint, TINT_ON_LAND)


def land_mark_color(level: int, theme: Theme) -> Color:
    if theme == LIGHT:
        return mix(land_color(level, theme), (52, 44, 16), 0.55)
    return mix(land_color(level, theme), (232, 228, 176), 0.45)


def far_mark_color(is_dead_end: bool, theme: Theme) -> Color:
    """The colour of a tiny cell that the robot has been in, and that is not on the path."""
    return mix(theme.floor, theme.dead_end, 0.55) if is_dead_end else theme.trail


def heat_color(step: int, theme: Theme) -> Color:
    return mix(theme.floor, rgb(_HEAT[step]), 0.75)


@lru_cache(maxsize=4096)
def paint_color(text: str, theme: Theme) -> Color:
    """Paint is made pale or deep, so that walls, the path and labels stay easy to see on it."""
    if theme == LIGHT:
        return mix(theme.floor, rgb(text), 0.42)
    # Mixing with a dark floor would add grey, so the colour is darkened and made purer instead.
    hue, saturation, value = colorsys.rgb_to_hsv(*(part / 255 for part in rgb(text)))
    # Dark yellow looks olive, so hues near yellow are turned a little toward orange.
    hue -= 0.025 * max(0, 1 - abs(hue - _YELLOW) / 0.06)
    red, green, blue = (
        round(255 * part) for part in colorsys.hsv_to_rgb(hue, saturation**0.6, value)
    )
    share = min(0.66, (_BRIGHTEST_PAINT / max(luminance((red, green, blue)), 0.01)) ** (1 / 2.2))
    return mix((0, 0, 0), (red, green, blue), share)


def luminance(color: Color) -> float:
    """How bright a colour looks, from 0 to 1."""
    red, green, blue = (math.pow(part / 255, 2.2) for part in color)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _theme(**colors: str) -> Theme:
    return Theme(**{name: rgb(color) for name, color in colors.items()})


DARK = _theme(
    page="#0d1117",
    card="#161c26",
    raised="#232c3b",
    hover="#303c50",
    text="#e8edf5",
    muted="#9aa8bd",
    faint="#66748a",
    accent="#5ab4f5",
    on_accent="#08131f",
    good="#3ecf9a",
    bad="#ff7b72",
    breakpoint="#ff4d4d",
    gold="#ffd84d",
    floor="#10151d",
    block="#6c7686",
    wall="#a9b6cb",
    fog="#262b35",
    path="#ffb230",
    trail="#5279ad",
    dead_end="#d9789f",
    shortest="#7df0d0",
    flash="#fff3b0",
    explored="#14336e",
    frontier="#007b85",
    far_explored="#2b63d9",
    far_frontier="#3fe0dc",
    keyword="#c9a0ff",
    string="#8fd6a8",
    function="#79c0ff",
)
LIGHT = _theme(
    page="#e9edf3",
    card="#ffffff",
    raised="#dde3ec",
    hover="#c9d3e1",
    text="#172030",
    muted="#4f5d73",
    faint="#7f8ca0",
    accent="#0b6fc2",
    on_accent="#ffffff",
    good="#067a55",
    bad="#c4321f",
    breakpoint="#e01b24",
    gold="#d99a00",
    floor="#f8f9fc",
    block="#46546d",
    wall="#2c384d",
    fog="#c3cad6",
    path="#f29500",
    trail="#8aaad4",
    dead_end="#b83d73",
    shortest="#00806a",
    flash="#ff4f1f",
    explored="#cfe3fb",
    frontier="#6fdfd6",
    far_explored="#74aaf2",
    far_frontier="#00726f",
    keyword="#7a35c9",
    string="#1a7340",
    function="#0b5cad",
)
