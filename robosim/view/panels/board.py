"""A lane's card: its name and live counts, its maze, and the outcome."""

from robosim.core.ending import Outcome
from robosim.core.run import Run
from robosim.view.drawing import fonts
from robosim.view.drawing.pen import Pen, line_height
from robosim.view.drawing.theme import Color, mix
from robosim.view.panels.widgets import chip
from robosim.view.state.geometry import Box
from robosim.view.state.lane import Lane

_MOST_LINES = 6


def caption(pen: Pen, box: Box, lane: Lane) -> None:
    theme, moment = pen.theme, lane.playhead.moment
    counts = [("moves", moment.moves), ("path", moment.path_length), ("visited", moment.visited)]
    name_font = pen.font(15, "bold")
    spare = box.w - min(fonts.width(lane.name, name_font), pen(170))
    for word, number in reversed(counts[: max(1, spare // pen(112))]):
        slot = max(pen(26), fonts.width(f"{number:,}", pen.font(14, "mono")))
        spot, box = box.cut_right(slot, pen(6))
        pen.text(f"{number:,}", spot, theme.text, pen.font(14, "mono"))
        box = pen.text(word, box, theme.muted, pen.font(13), "right").cut_right(pen(14))[1]
    pen.text(lane.name, box, theme.text, name_font)


def outcome_color(pen: Pen, outcome: Outcome) -> Color:
    return pen.theme.good if outcome.correct else pen.theme.bad


def verdict(pen: Pen, box: Box, run: Run) -> None:
    """The outcome in a sentence. It grows upward from `box` if it needs more room."""
    color, font = outcome_color(pen, run.outcome), pen.font(14)
    indent = fonts.width(run.outcome, pen.font(12, "bold")) + pen(22)
    lines = len(fonts.wrap(run.explanation, font, box.w - indent - pen(20)))
    box = box.cut_bottom(max(box.h, min(lines, _MOST_LINES) * line_height(font) + pen(8)))[0]
    pen.box(box, mix(pen.theme.card, color, 0.14), 8)
    inside = box.inset(pen(10), pen(4))
    chip(pen, run.outcome, inside, color, pen.theme.card)
    pen.paragraph(run.explanation, inside.cut_left(indent)[1], pen.theme.text, font)
