"""Thin walls drawn with underscores and bars: `|_  |_|`."""

import re

import numpy as np

from robosim import Source, World, WorldError, hookimpl
from robosim.reading import fault
from robosim.reading.drawings import Drawing, any_stroke, drawing_lines, find_pitch, table_of

TOP = re.compile(r"[ .,]*_[_ .,]*")
WALLS = set("_|,")


@hookimpl
def robosim_read_world(source: Source) -> World | None:
    if "|" not in source.text or "_" not in source.text:
        return None
    lines = [line for line in drawing_lines(source) if line.text]
    if len(lines) < 2 or not TOP.fullmatch(lines[0].text) or "_" not in lines[-1].text:
        return None
    barred = [line.text for line in lines if "|" in line.text]
    if not barred:
        return None
    left, right = min(row.index("|") for row in barred), max(row.rindex("|") for row in barred)
    top = lines[0].text
    if top[0] == "_" and len(top) == right - left - 1:  # Its first space was lost in copying.
        lines[0] = lines[0]._replace(text=" " * (left + 1) + top)
    for number, text in lines:
        if text[:left].strip() or len(text) > right + 1:
            column = 1 if text[:left].strip() else right + 2
            raise fault(source, number, column, "this is outside the side walls of the drawing.")

    table = table_of(lines, left)
    bars, strokes = table.where("|"), table.where("_")
    # A cell may be two or three lines tall. Then only its last line holds underscores.
    common = int(np.gcd.reduce(np.flatnonzero(strokes.any(axis=1))))
    height = next(
        tall
        for tall in (3, 2, 1)
        if common % tall == 0
        and all((bars[n::tall] == bars[1::tall]).all() for n in range(2, tall + 1))
    )
    without_markers = table.where({*WALLS, " ", "."}).all(axis=1)
    pitch = find_pitch(bars, strokes[without_markers], most=3 * height)
    if pitch is None:
        raise WorldError(
            "this is a drawing of thin walls, but its cells are not all one width. Put every '|'"
            " an even number of columns from the left wall, or every one a multiple of three."
        )
    if height > 1 and strokes[0, pitch:-1:pitch].any() and not bars[:, 1:-1].any():
        raise WorldError(
            "this drawing has too few inner walls to show how large a cell is. Draw its top with"
            " a space between the cells, as in ' _ _ _'."
        )
    height = 1 if pitch == 2 else height
    across = any_stroke(strokes[::height], pitch)
    name = "a drawing of thin walls with underscores"
    drawing = Drawing(source, table, pitch, range(1, len(lines), height), name)
    return drawing.world(across, bars[height::height, ::pitch], WALLS)
