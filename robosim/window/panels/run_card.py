"""A run's card: its name and live counts above the maze, and its result below."""

from robosim.replay import captions
from robosim.replay.captions import ResultLine
from robosim.replay.replay import Replay
from robosim.replay.run_replay import RunReplay
from robosim.replay.theme import mix
from robosim.window.drawing import figures, fonts
from robosim.window.drawing.pen import Pen, line_height
from robosim.window.panels.card_layout import RaceCard
from robosim.window.panels.widgets import chip, chip_text_width
from robosim.window.state.geometry import Box, Target

_MAX_RESULT_LINES = 7
_RESULT_FONT_SIZE = 13


def caption(pen: Pen, box: Box, run_replay: RunReplay) -> None:
    theme = pen.theme
    font, digits = pen.font(15, "bold"), pen.font(14, "mono")
    name_width = fonts.width(run_replay.name, font) + (pen(54) if run_replay.used_map else 0)
    # Each count has room for its largest value, so that nothing shifts as it grows.
    count_width = fonts.width(f"{max(run_replay.index.moves, 99):,}", digits)
    counts = captions.counts(run_replay)
    room = box.w - name_width - (pen(20) if "goals left" in counts else 0)
    cost_width = fonts.width(f"{run_replay.index.path.cost_of_moves:,}", digits)
    fitting = max(1, room // (count_width + pen(62)))
    for word, number in reversed(list(counts.items())[:fitting]):
        widest = max(count_width, cost_width) if word == "cost" else count_width
        spot, box = box.cut_right(max(widest, fonts.width(f"{number:,}", digits)), pen(6))
        pen.text(f"{number:,}", spot, theme.text, digits)
        box = pen.text(word, box, theme.muted, pen.font(13), "right").cut_right(pen(14))[1]
    _draw_name(pen, box, run_replay)


def _draw_name(pen: Pen, box: Box, run_replay: RunReplay) -> None:
    name = box.cut_right(pen(48) if run_replay.used_map else 0)[1]
    rest = pen.text(run_replay.name, name, pen.theme.text, pen.font(15, "bold"))
    if run_replay.used_map and not run_replay.recording.table_name:
        chip(pen, "map", rest.cut_left(pen(8))[1], pen.theme.raised, pen.theme.keyword)


def _draw_caption_in_rows(pen: Pen, box: Box, run_replay: RunReplay) -> None:
    top, *rows = box.grid(1, 5, 0)
    _draw_name(pen, top, run_replay)
    for (word, number), row in zip(captions.counts(run_replay).items(), rows, strict=False):
        rest = pen.text(f"{number:,}", row, pen.theme.text, pen.font(14, "mono"), "right")
        pen.text(word, rest, pen.theme.muted, pen.font(13))


def race_card(pen: Pen, card: RaceCard, replay: Replay, run_replay: RunReplay) -> None:
    """Draw all of a racer's card but its maze."""
    line, box = captions.race_line(replay, run_replay), card.result
    if line and line.tone == "winner":
        pen.box(card.box.inset(-pen(2)), pen.theme.good, 12)
    pen.box(card.box, pen.theme.card, 10)
    if card.words_at_side:
        _draw_caption_in_rows(pen, card.caption, run_replay)
    else:
        caption(pen, card.caption, run_replay)
    if line is None:
        waiting = captions.waiting_text(run_replay)
        pen.text(waiting, box.inset(pen(6), 0), pen.theme.muted, pen.font(13))
    else:
        draw_result(pen, box, line, card.words_at_side)


def result_lines(pen: Pen, width: int, line: ResultLine) -> int:
    """How many lines a result of this width needs."""
    room = width - _indent(pen, line) - pen(16)
    lines = fonts.wrap(line.sentence, pen.font(_RESULT_FONT_SIZE), room)
    return min(_MAX_RESULT_LINES, max(1, len(lines)))


def result_height(pen: Pen, lines: int) -> int:
    return lines * line_height(pen.font(_RESULT_FONT_SIZE)) + pen(9)


def draw_result(pen: Pen, box: Box, line: ResultLine, word_on_top: bool = False) -> None:
    """What does not fit in the box is shown in a tooltip."""
    theme, font = pen.theme, pen.font(_RESULT_FONT_SIZE)
    if word_on_top:
        lines = len(fonts.wrap(line.sentence, font, box.w - 2 * pen(8)))
        box = box.cut_bottom(min(box.h, result_height(pen, lines) + pen(28)))[0]
    color = {"bad": theme.bad, "plain": theme.accent}.get(line.tone, theme.good)
    pen.box(box, mix(theme.card, color, 0.3 if line.tone == "winner" else 0.14), 8)
    inside = box.inset(pen(8), 0)
    if word_on_top:
        word, text = inside.inset(0, pen(4)).cut_top(pen(26))
    else:
        word, text = inside.cut_left(_indent(pen, line))
    rest = chip(pen, line.word, word, color, theme.card)
    if line.tone == "winner":
        pen.put(figures.trophy(pen(20), theme), rest.cut_left(pen(18))[0].center)
    pen.paragraph(line.sentence, text, theme.text, font)
    fits = len(fonts.wrap(line.sentence, font, text.w)) * line_height(font) <= text.h
    pen.targets.append(Target(box, "result", "" if fits else line.sentence))


def _indent(pen: Pen, line: ResultLine) -> int:
    return chip_text_width(pen, line.word) + pen(48 if line.tone == "winner" else 22)
