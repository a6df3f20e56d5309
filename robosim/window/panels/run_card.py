"""A run's card: its name and live counts above the maze, and its outcome below."""

from robosim.replay import captions
from robosim.replay.captions import ResultLine
from robosim.replay.replay import Replay
from robosim.replay.run_replay import RunReplay
from robosim.window.drawing import figures, fonts
from robosim.window.drawing.pen import Pen, line_height
from robosim.window.drawing.theme import mix
from robosim.window.panels.widgets import chip
from robosim.window.state.geometry import Box, Target

_MAX_LINES = 7
_BANNER_FONT = 13


def caption(pen: Pen, box: Box, run_replay: RunReplay) -> None:
    theme = pen.theme
    font, digits = pen.font(15, "bold"), pen.font(14, "mono")
    needed = fonts.width(run_replay.name, font) + (pen(54) if run_replay.used_map else 0)
    # Each count has room for its largest value, so that nothing shifts as it grows.
    slot = fonts.width(f"{max(run_replay.index.moves, 99):,}", digits)
    fitting = max(1, (box.w - needed) // (slot + pen(62)))
    for word, number in reversed(list(captions.counts(run_replay).items())[:fitting]):
        spot, box = box.cut_right(slot, pen(6))
        pen.text(f"{number:,}", spot._replace(w=2 * slot), theme.text, digits)
        box = pen.text(word, box, theme.muted, pen.font(13), "right").cut_right(pen(14))[1]
    name = box.cut_right(pen(48) if run_replay.used_map else 0)[1]
    rest = pen.text(run_replay.name, name, theme.text, font)
    if run_replay.used_map:
        chip(pen, "map", rest.cut_left(pen(8))[1], theme.raised, theme.keyword)


def race_result(pen: Pen, box: Box, replay: Replay, run_replay: RunReplay) -> None:
    """A race has less room, so a failure gets one line and a tooltip."""
    line = captions.race_line(replay, run_replay)
    if line is None:
        pen.text(captions.waiting_text(run_replay), box, pen.theme.muted, pen.font(13))
    else:
        banner(pen, box, line)


def banner_lines(pen: Pen, width: int, line: ResultLine) -> int:
    """How many lines a banner of this width needs."""
    room = width - _indent(pen, line) - pen(16)
    return min(_MAX_LINES, max(1, len(fonts.wrap(line.sentence, pen.font(_BANNER_FONT), room))))


def banner_height(pen: Pen, lines: int) -> int:
    return lines * line_height(pen.font(_BANNER_FONT)) + pen(9)


def banner(pen: Pen, box: Box, line: ResultLine) -> None:
    """What does not fit in the box is shown in a tooltip."""
    theme = pen.theme
    color = theme.bad if line.tone == "bad" else theme.good
    pen.box(box, mix(theme.card, color, 0.3 if line.tone == "winner" else 0.14), 8)
    inside = box.inset(pen(8), 0)
    if line.tone == "winner":
        spot, inside = inside.cut_left(pen(20), pen(4))
        pen.put(figures.trophy(pen(20), theme), spot.center)
    chip(pen, line.word, inside, color, theme.card)
    text, font = inside.cut_left(_indent(pen, line))[1], pen.font(_BANNER_FONT)
    pen.paragraph(line.sentence, text, theme.text, font)
    fits = len(fonts.wrap(line.sentence, font, text.w)) * line_height(font) <= box.h
    pen.targets.append(Target(box, "result", "" if fits else line.sentence))


def _indent(pen: Pen, line: ResultLine) -> int:
    return fonts.width(line.word, pen.font(12, "bold")) + pen(22)
