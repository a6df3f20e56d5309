"""The rows that a run has added to its table, up to this moment."""

from robosim.replay.run_replay import RunReplay
from robosim.replay.table import NO_ROWS, TITLE
from robosim.window.drawing.pen import Pen
from robosim.window.panels.widgets import card
from robosim.window.state.geometry import Box

_ROW_HEIGHT, _HEIGHT_WITHOUT_ROWS = 23, 40
_FEWEST_ROWS = 3


def height_wanted(pen: Pen, run_replay: RunReplay) -> int:
    """There is room for every row from the start, so that nothing moves when one appears."""
    rows = max(_FEWEST_ROWS, len(run_replay.index.table.rows))
    return pen(_HEIGHT_WITHOUT_ROWS) + (rows + 1) * pen(_ROW_HEIGHT)


def draw(pen: Pen, box: Box, run_replay: RunReplay) -> None:
    """If the rows do not all fit, the latest are shown."""
    table, theme = run_replay.index.table, pen.theme
    rows = table.rows[: table.count_at(run_replay.state.moment.event)]
    top, rest = card(pen, box, TITLE).cut_top(pen(_ROW_HEIGHT))
    with pen.within(box):
        for text, spot in zip(table.headings, top.grid(len(table.headings), 1, 0), strict=True):
            pen.text(text, spot, theme.muted, pen.font(13), "right")
        pen.fill(top.cut_bottom(1)[0], theme.hover)
        if not rows:
            pen.text(NO_ROWS, rest.cut_top(pen(_ROW_HEIGHT + 6))[0], theme.muted, pen.font(13))
        for row in rows[-max(1, rest.h // pen(_ROW_HEIGHT)) :]:
            strip, rest = rest.cut_top(pen(_ROW_HEIGHT))
            for text, spot in zip(row, strip.grid(len(row), 1, 0), strict=True):
                pen.text(text, spot, theme.text, pen.font(13, "mono"), "right")
