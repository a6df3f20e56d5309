"""A run's card: its name and live counts above the maze, and its outcome below."""

from robosim.replay import captions
from robosim.replay.captions import ResultLine
from robosim.replay.replay import Replay
from robosim.replay.run_replay import RunReplay
from robosim.window.drawing import fonts
from robosim.window.drawing.pen import Pen, line_height
from robosim.window.drawing.theme import mix
from robosim.window.panels.widgets import chip
from robosim.window.state.geometry import Box, Target

_MAX_LINES = 7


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
    elif line.tone == "bad" and run_replay.result:
        banner(pen, box, line, max_lines=1)
        pen.targets.append(Target(box, tip=run_replay.result.explanation))
    else:
        banner(pen, box, line)


def banner(pen: Pen, box: Box, line: ResultLine, max_lines: int = _MAX_LINES) -> None:
    """The banner grows upward from `box` if it needs more room."""
    word, sentence, tone = line
    color = {"good": pen.theme.good, "bad": pen.theme.bad, "winner": pen.theme.path}[tone]
    font = pen.font(14 if box.w > pen(420) else 12.5)
    indent = fonts.width(word, pen.font(12, "bold")) + pen(22)
    lines = len(fonts.wrap(sentence, font, box.w - indent - pen(16)))
    box = box.cut_bottom(max(box.h, min(lines, max_lines) * line_height(font) + pen(6)))[0]
    pen.box(box, mix(pen.theme.card, color, 0.14), 8)
    inside = box.inset(pen(8), 0)
    chip(pen, word, inside, color, pen.theme.card)
    pen.paragraph(sentence, inside.cut_left(indent)[1], pen.theme.text, font)
