"""A lane's card: its name and live counts above the maze, and its outcome below."""

from pathlib import PurePath

from robosim.core.judging.run import Run
from robosim.replay.run_replay import RunReplay
from robosim.window.drawing import fonts
from robosim.window.drawing.pen import Pen, line_height
from robosim.window.drawing.theme import Color, mix
from robosim.window.panels.widgets import chip
from robosim.window.state.geometry import Box
from robosim.window.state.targets import Target

_MOST_LINES = 7
_PLACES = ("1st", "2nd", "3rd", "4th", "5th", "6th")


def caption(pen: Pen, box: Box, run_replay: RunReplay) -> None:
    theme, moment = pen.theme, run_replay.state.moment
    font, digits = pen.font(15, "bold"), pen.font(14, "mono")
    needed = fonts.width(run_replay.name, font) + pen(54) * run_replay.used_map
    counts = {"moves": moment.moves, "path": moment.path_length, "visited": moment.visited}
    # Each count has room for its largest value, so that nothing shifts as it grows.
    slot = fonts.width(f"{max(run_replay.index.moves, 99):,}", digits)
    fitting = max(1, (box.w - needed) // (slot + pen(62)))
    for word, number in reversed(list(counts.items())[:fitting]):
        spot, box = box.cut_right(slot, pen(6))
        pen.text(f"{number:,}", spot._replace(w=2 * slot), theme.text, digits)
        box = pen.text(word, box, theme.muted, pen.font(13), "right").cut_right(pen(14))[1]
    name = box.cut_right(pen(48) * run_replay.used_map)[1]
    rest = pen.text(run_replay.name, name, theme.text, font)
    if run_replay.used_map:
        chip(pen, "map", rest.cut_left(pen(8))[1], theme.raised, theme.keyword)


def result_line(pen: Pen, box: Box, run: Run, lines: int = _MOST_LINES) -> None:
    sentence = run.explanation + ("" if run.score is None else f" mms score: {run.score:g}.")
    if run.ending.file:
        sentence = sentence.replace(run.ending.file, PurePath(run.ending.file).name)
    banner(
        pen,
        box,
        run.outcome,
        sentence,
        pen.theme.good if run.outcome.correct else pen.theme.bad,
        lines,
    )


def standing(pen: Pen, box: Box, run_replay: RunReplay, place: int | None) -> None:
    """In a race, where there is less room."""
    run = run_replay.run if place else run_replay.result
    if run is None:
        waiting = "planning…" if run_replay.used_map and not run_replay.state.moment.moves else ""
        pen.text(waiting, box, pen.theme.muted, pen.font(13))
    elif place:
        color = pen.theme.path if place == 1 else pen.theme.good
        banner(
            pen,
            box,
            _PLACES[place - 1],
            f"path {run.path_length:,}, shortest {run.shortest:,}",
            color,
        )
    elif run.outcome.correct:
        banner(pen, box, run.outcome, "There is no route.", pen.theme.good)
    else:
        result_line(pen, box, run, lines=1)
        pen.targets.append(Target(box, tip=run.explanation))


def banner(
    pen: Pen, box: Box, word: str, sentence: str, color: Color, most: int = _MOST_LINES
) -> None:
    """It grows upward from `box` if it needs more room."""
    font = pen.font(14 if box.w > pen(420) else 12.5)
    indent = fonts.width(word, pen.font(12, "bold")) + pen(22)
    lines = len(fonts.wrap(sentence, font, box.w - indent - pen(16)))
    box = box.cut_bottom(max(box.h, min(lines, most) * line_height(font) + pen(6)))[0]
    pen.box(box, mix(pen.theme.card, color, 0.14), 8)
    inside = box.inset(pen(8), 0)
    chip(pen, word, inside, color, pen.theme.card)
    pen.paragraph(sentence, inside.cut_left(indent)[1], pen.theme.text, font)
