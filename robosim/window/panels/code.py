"""The strategy's source, with the current line lit."""

from functools import lru_cache
from pathlib import PurePath

import pygame
from pygments.lexers.python import PythonLexer
from pygments.token import Token, is_token_subtype

from robosim.replay.run_replay import RunReplay
from robosim.window.drawing import fonts
from robosim.window.drawing.fonts import Font
from robosim.window.drawing.pen import Pen, line_height
from robosim.window.drawing.theme import Theme, mix
from robosim.window.panels.widgets import card
from robosim.window.state.geometry import Box
from robosim.window.state.targets import Target

Row = tuple[int, str, bytes]
"""A line's number, some of its text, and for each character an index into `_INKS`."""

_INKS = (
    (Token, "text"),
    (Token.Keyword, "keyword"),
    (Token.Operator.Word, "keyword"),
    (Token.Name.Function, "function"),
    (Token.Name.Class, "function"),
    (Token.Name.Decorator, "function"),
    (Token.Name.Builtin, "function"),
    (Token.String, "string"),
    (Token.Number, "path"),
    (Token.Comment, "muted"),
)
_MOST_COLORED = 200_000
"""Characters. A longer file is shown plain, as colouring it would stall the window."""


class CodePanel:
    def __init__(self) -> None:
        self._top = 0
        self._lit = "", 0

    def height_wanted(self, pen: Pen, width: int, run_replay: RunReplay) -> int:
        font, columns = self._fit(pen, width)
        return len(
            _rows(run_replay.source_of(run_replay.place_in_code()[0]), columns)
        ) * line_height(font) + pen(44)

    def draw(self, pen: Pen, box: Box, run_replay: RunReplay) -> None:
        file, line, failed = run_replay.place_in_code()
        inside = card(pen, box, PurePath(file).name, f"line {line}" if line else "")
        font, columns = self._fit(pen, box.w)
        rows, row_height = _rows(run_replay.source_of(file), columns), line_height(font)
        shown = max(1, inside.h // row_height)
        lit = [at for at, row in enumerate(rows) if row[0] == line]
        if lit and self._lit != (file, line):
            self._lit, margin = (file, line), min(2, shown // 4)
            self._top = min(max(self._top, lit[-1] + 1 + margin - shown), lit[0] - margin)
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
def _colored(source: str) -> list[tuple[str, bytes]]:
    """Each line, with the ink of each of its characters."""
    inks = bytearray(len(source))
    if len(source) <= _MOST_COLORED:
        for at, kind, text in PythonLexer().get_tokens_unprocessed(source):
            text_color = max(
                n for n, (family, _) in enumerate(_INKS) if is_token_subtype(kind, family)
            )
            inks[at : at + len(text)] = bytes([text_color]) * len(text)
    lines, at = [], 0
    for line in source.rstrip("\n").split("\n"):
        lines.append((line.rstrip(), bytes(inks[at : at + len(line.rstrip())])))
        at += len(line) + 1
    return lines


@lru_cache(maxsize=8)
def _rows(source: str, columns: int) -> list[Row]:
    """Long lines are wrapped, and go on further in than they began."""
    rows = []
    for number, (text, inks) in enumerate(_colored(source), 1):
        indent = min(len(text) - len(text.lstrip()) + 2, columns // 2)
        text, inks = text[:2000], inks[:2000]
        while len(text) > columns:
            space = text.rfind(" ", indent + 4, columns + 1)
            cut = space if space > 0 else columns
            rows.append((number, text[:cut], inks[:cut]))
            cut = len(text) - len(text[cut:].lstrip())
            text, inks = " " * indent + text[cut:], bytes(indent) + inks[cut:]
        rows.append((number, text, inks))
    return rows


@lru_cache(maxsize=512)
def _picture(row: Row, font: Font, theme: Theme) -> pygame.Surface:
    _, text, inks = row
    size = fonts.width(text, font) + 2, fonts.render("0", font, theme.text).get_height()
    picture = pygame.Surface(size, pygame.SRCALPHA)
    for text_color in set(inks):  # The font is monospaced, so each colour is one line with gaps.
        part = "".join(c if own == text_color else " " for c, own in zip(text, inks, strict=True))
        picture.blit(fonts.render(part, font, getattr(theme, _INKS[text_color][1])), (0, 0))
    return picture
