"""How cells look, described for the page's script. `static/tiles.js` has the same types."""

from collections.abc import Callable, Sequence
from typing import Any

from robosim.page.pictures import css_color, outlines
from robosim.replay import figures, land, overlay_cells
from robosim.replay.cells import CellView
from robosim.replay.overlay_cells import (
    CORNERS_FROM,
    DETAIL_FROM,
    ORDERED,
    VARIABLE_LABELS_FROM,
    Look,
)
from robosim.replay.overlays import COLORS
from robosim.replay.theme import (
    DARK,
    LIGHT,
    TEXT_ON_PATH,
    Color,
    Theme,
    far_mark_color,
    ground_color,
    heat_color,
    land_color,
    tint_color,
    variable_color,
)
from robosim.replay.tile_parts import TileParts, tile_parts
from robosim.replay.views import HEAT_STEPS

THEMES = {"dark": DARK, "light": LIGHT}
DETAIL_SIZES = DETAIL_FROM, VARIABLE_LABELS_FROM, CORNERS_FROM
"""A variable's look in a cell is described for each of these sizes of a cell."""
_LARGE, _SMALL = 100, 15

Layer = tuple[str, int]
"""The shape of a variable's drawing, and the number of its colour."""


def theme_data(theme: Theme) -> dict[str, Any]:
    sketches = {
        "robot": figures.robot(_LARGE, theme.accent),
        "smallRobot": figures.robot(_SMALL, theme.accent),
        "start": figures.start(theme),
        "goal": figures.goal(theme),
        "frame": figures.frame(_LARGE, theme.accent),
        "cross": figures.cross(_LARGE, theme.dead_end),
        "flash": figures.flash(theme.flash),
        "arrow": figures.arrow(theme.text, _LARGE, 0, -1, is_short=False),
        "shortArrow": figures.arrow(theme.text, _LARGE, 0, -1, is_short=True),
        "largeArrow": figures.large_arrow(theme.text, theme.floor, 0, -1),
    }
    sketches |= {f"land{level}": figures.land(level, theme) for level in land.LEVELS}
    colors = theme._asdict() | {"text_on_path": TEXT_ON_PATH}
    return {
        "colors": {name: css_color(color) for name, color in colors.items()},
        "variables": [css_color(variable_color(n, theme)) for n in range(COLORS)],
        "heat": [css_color(heat_color(step, theme)) for step in range(len(HEAT_STEPS))],
        "land": [css_color(land_color(level, theme)) for level in land.LEVELS],
        "sketches": {name: outlines(sketch) for name, sketch in sketches.items()},
    }


def tile_data(view: CellView, shape: int, tint: int, end: str) -> dict[str, Any]:
    """`end` is "start", "goal" or empty."""
    grounds, far_colors = {}, {}
    for name, theme in THEMES.items():
        parts = tile_parts(shape, tint_color(view, tint, theme), theme)
        rank, color = _far_color(parts, end, view.views.heat, theme)
        grounds[name], far_colors[name] = css_color(parts.ground), css_color(color)
    return parts._asdict() | {"ground": grounds, "far": far_colors, "rank": rank, "end": end}


def _far_color(parts: TileParts, end: str, shows_heat: bool, theme: Theme) -> tuple[int, Color]:
    """A rank, and the one colour of a tiny cell. Where cells share a pixel, the highest rank wins.

    Cells of the same rank are mixed. Plain floor, land and walls have rank 0.
    """
    is_marked = bool(parts.trail or parts.diagonal_trail or parts.mark) and not shows_heat
    bare = land_color(parts.land, theme)
    choices = [
        (True, parts.ground),
        (not parts.is_block and parts.ground not in (bare, theme.fog), parts.ground),
        (parts.ground == ground_color(parts.land, theme.frontier, theme), parts.ground),
        (is_marked, far_mark_color(parts.mark == "cross", theme)),
        (parts.path or parts.diagonal_path, theme.path),
        (parts.shortest, theme.shortest),
        (end == "goal", theme.good),
        (end == "start", theme.accent),
    ]
    return max((rank, color) for rank, (applies, color) in enumerate(choices) if applies)


def variable_look(
    layers: Sequence[Layer],
    content: Sequence[int],
    far_layer: int | None,
    label_text: Callable[[int], str],
    is_on_land: bool = False,
) -> list[Any]:
    """What some variables show in one cell. `far_layer` is the one that tints a tiny cell."""
    looks = [look_of(layer)._replace(is_on_land=is_on_land) for layer in layers]
    details = []
    for size in DETAIL_SIZES:
        parts = overlay_cells.cell_parts(looks, content, size, label_text)
        tints = [
            (layers[n][1], overlay_cells.tint_opacity(looks[n], shade), _tint_style(looks[n]))
            for n, shade in parts.tints
        ]
        arrows = [(layers[n][1], *rest) for n, *rest in parts.arrows]
        corners = [(layers[n][1], *rest) for n, *rest in parts.corners]
        details.append((tints, arrows, parts.middle, corners))
    far_tint = None
    if far_layer is not None and overlay_cells.shows_far_tint(content[-1]):
        opacity = overlay_cells.far_opacity(looks[far_layer], content[3 * far_layer] - 1)
        far_tint = layers[far_layer][1], opacity
    is_written = any(look.shape in overlay_cells.WRITTEN for look in looks)
    return [far_tint, is_written, details]


def look_of(layer: Layer) -> Look:
    return Look(layer[0], variable_color(layer[1], DARK))


def _tint_style(look: Look) -> str:
    if look.shape == "values":
        return "square"
    return "bordered" if look.shape in ORDERED else "round"
