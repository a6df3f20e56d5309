"""What the strategy has printed, up to this moment."""

from robosim.replay.run_replay import RunReplay
from robosim.window.drawing import fonts
from robosim.window.drawing.pen import Pen, line_height
from robosim.window.panels.widgets import card
from robosim.window.state.geometry import Box


def draw(pen: Pen, box: Box, run_replay: RunReplay) -> None:
    inside, font = card(pen, box, "Printed"), pen.font(12, "mono")
    row_height, columns = line_height(font), max(1, inside.w * 10 // fonts.width("0" * 10, font))
    count = max(1, inside.h // row_height)
    lines = run_replay.printed_lines(count)
    rows = [line[at : at + columns] for line in lines for at in range(0, len(line) or 1, columns)]
    for n, row in enumerate(rows[-count:]):
        pen.text(
            row,
            Box(inside.x, inside.y + n * row_height, inside.w, row_height),
            pen.theme.text,
            font,
        )
