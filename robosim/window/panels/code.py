"""The strategy's source, with the current line highlighted."""

from functools import lru_cache
from pathlib import PurePath

import pygame

from robosim.replay.run_replay import RunReplay
from robosim.replay.source import TOKEN_KINDS, code_position, source_lines
from robosim.window.drawing import fonts
from robosim.window.drawing.fonts import Font
from robosim.window.drawing.pen import Pen, line_height
from robosim.window.drawing.theme import Theme, mix
from robosim.window.panels.widgets import card
from robosim.window.state.geometry import Box, Target

Row = tuple[int, str, bytes]
"""A line's number, some of its text, and for each character an index into `TOKEN_KINDS`."""


class CodePanel:
    def __init__(self) -> None:
        self._top = 0
        self._highlighted = "", 0

    def height_wanted(self, pen: Pen, width: int, run_replay: RunReplay) -> int:
        font, columns = self._fit(pen, width)
        return len(
            _rows(run_replay.source_of(code_position(run_replay).file), columns)
        ) * line_height(font) + pen(44)

    def draw(self, pen: Pen, box: Box, run_replay: RunReplay) -> None:
        file, line, failed = code_position(run_replay)
        inside = card(pen, box, PurePath(file).name, f"line {line}" if line else "")
        font, columns = self._fit(pen, box.w)
        rows, row_height = _rows(run_replay.source_of(file), columns), line_height(font)
        shown = max(1, inside.h // row_height)
        highlighted = [at for at, row in enumerate(rows) if row[0] == line]
        if highlighted and self._highlighted != (file, line):
            self._highlighted, margin = (file, line), min(2, shown // 4)
            self._top = min(
                max(self._top, highlighted[-1] + 1 + margin - shown), highlighted[0] - margin
            )
        self._top = max(0, min(self._top, len(rows) - shown))

        color = pen.theme.bad if failed else pen.theme.path
        gutter = fonts.width("000", font)
        for at in range(self._top, min(self._top + shown, len(rows))):
            strip = Box(box.x, inside.y + (at - self._top) * row_height, box.w, row_height)
            number, text = rows[at][0], strip.inset(pen(6), 0)
            if number == line:
                pen.fill(strip, mix(pen.theme.card, color, 0.22))
                pen.fill(strip._replace(w=pen(3)), color)
            margin_box, text = text.cut_left(gutter, pen(10))
            if at == 0 or rows[at - 1][0] != number:
                text_color = pen.theme.text if number == line else pen.theme.faint
                pen.text(str(number % 1000), margin_box, text_color, font, "right")
            picture = _picture(rows[at], font, pen.theme)
            pen.surface.blit(
                picture, (text.x, text.y + (row_height - picture.get_height() + 1) // 2)
            )
        if len(rows) > shown:
            track = Box(box.right - pen(5), inside.y, pen(3), shown * row_height)
            top, length = track.h * self._top // len(rows), track.h * shown // len(rows)
            pen.box(track._replace(y=track.y + top, h=max(pen(8), length)), pen.theme.hover, 2)
        pen.targets.append(Target(box, "code", scroll=self._scroll))

    def _scroll(self, steps: int) -> None:
        self._top -= 3 * steps

    def _fit(self, pen: Pen, width: int) -> tuple[Font, int]:
        font = pen.font(13 if width > pen(420) else 11.5, "mono")
        return font, max(16, (width - pen(30)) * 10 // fonts.width("0" * 10, font) - 3)


@lru_cache(maxsize=8)
def _rows(source: str, columns: int) -> list[Row]:
    """Wrap long lines. The rest of a wrapped line is indented."""
    rows = []
    for number, (text, kinds) in enumerate(source_lines(source), 1):
        indent = min(len(text) - len(text.lstrip()) + 2, columns // 2)
        text, kinds = text[:2000], kinds[:2000]
        while len(text) > columns:
            space = text.rfind(" ", indent + 4, columns + 1)
            cut = space if space > 0 else columns
            rows.append((number, text[:cut], kinds[:cut]))
            cut = len(text) - len(text[cut:].lstrip())
            text, kinds = " " * indent + text[cut:], bytes(indent) + kinds[cut:]
        rows.append((number, text, kinds))
    return rows


@lru_cache(maxsize=512)
def _picture(row: Row, font: Font, theme: Theme) -> pygame.Surface:
    _, text, kinds = row
    size = fonts.width(text, font) + 2, fonts.render("0", font, theme.text).get_height()
    picture = pygame.Surface(size, pygame.SRCALPHA)
    colors = {
        "plain": theme.text,
        "keyword": theme.keyword,
        "function": theme.function,
        "string": theme.string,
        "number": theme.path,
        "comment": theme.muted,
    }
    for kind in set(kinds):  # The font is monospaced, so each colour is one line with gaps.
        part = "".join(c if own == kind else " " for c, own in zip(text, kinds, strict=True))
        picture.blit(fonts.render(part, font, colors[TOKEN_KINDS[kind]]), (0, 0))
    return picture
