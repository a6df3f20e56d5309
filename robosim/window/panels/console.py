"""What the strategy has printed, up to this moment."""

from functools import lru_cache

from robosim.replay.run_replay import RunReplay
from robosim.window.drawing import fonts
from robosim.window.drawing.pen import Pen, line_height
from robosim.window.panels.widgets import card
from robosim.window.state.geometry import Box


def draw(pen: Pen, box: Box, run_replay: RunReplay) -> None:
    inside, font = card(pen, box, "Printed"), pen.font(12, "mono")
    row_height, columns = line_height(font), max(1, fonts.columns_in(inside.w, font))
    count = max(1, inside.h // row_height)
    rows = [row for line in run_replay.printed_lines(count) for row in _wrap(line, columns)]
    for n, row in enumerate(rows[-count:]):
        row_box = Box(inside.x, inside.y + n * row_height, inside.w, row_height)
        pen.text(row, row_box, pen.theme.text, font)


@lru_cache(maxsize=256)
def _wrap(line: str, columns: int) -> list[str]:
    """Break a line wherever a row is full, as a terminal does."""
    rows, start = [], 0
    while start < len(line):
        end = start + fonts.characters_in_columns(line[start : start + columns], columns)
        rows.append(line[start:end])
        start = end
    return rows or [""]
