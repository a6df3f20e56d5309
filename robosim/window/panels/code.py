"""The strategy's source, with the current line highlighted and a gutter for breakpoints."""

from bisect import bisect_left, bisect_right
from functools import lru_cache, partial
from itertools import accumulate
from math import ceil
from pathlib import PurePath
from typing import NamedTuple

import pygame

from robosim.replay.highlighting import TOKEN_KINDS
from robosim.replay.run_replay import RunReplay
from robosim.replay.source import code_position, pieces_by_kind, source_lines
from robosim.replay.theme import Theme, mix
from robosim.replay.views import Views
from robosim.window.drawing import figures, fonts
from robosim.window.drawing.fonts import Font
from robosim.window.drawing.pen import Pen
from robosim.window.panels.widgets import card
from robosim.window.state.geometry import Box, Target

Row = tuple[int, str, bytes]
"""A line's number, some of its text, and for each character an index into `TOKEN_KINDS`."""

_LARGEST_FONT, _SMALLEST_FONT = 13, 11
_SCROLLING_PERCENT = 58
"""How much of the height is asked for by a source that is too long to be shown whole."""
_LONGEST_LINE = 2000
_HEADING_HEIGHT = 38
"""The height of a card without its rows."""


class TextFit(NamedTuple):
    """A file as it is shown in one font."""

    font: Font
    rows: list[Row]
    tops: list[int]
    """Where each row starts, in pixels below the first. The last item is the whole height."""
    gutter: int
    width: int
    """The width of the gutter, the longest row and the margin together."""


def size_wanted(pen: Pen, source: str, width: int, height: int) -> tuple[int, int]:
    """The size of a panel that shows the whole source, if that is possible in the given room."""
    fit = _fit(pen, source, width, height)
    whole = fit.tops[-1] + pen(_HEADING_HEIGHT)
    wanted_height = whole if whole <= height else height * _SCROLLING_PERCENT // 100
    return min(fit.width, width), wanted_height


class CodePanel:
    def __init__(self) -> None:
        self._top = 0
        self._highlighted: object = None

    def draw(self, pen: Pen, box: Box, run_replay: RunReplay, views: Views) -> None:
        file, line, failed = code_position(run_replay)
        inside = card(pen, box, PurePath(file).name, f"line {line}" if line else "")
        fit = _fit(pen, run_replay.source_of(file), box.w, box.h)
        rows, tops = fit.rows, fit.tops
        if self._highlighted != (highlighted := (file, line, box.h, fit.font)):
            self._highlighted = highlighted
            self._scroll_to(line, fit, inside.h)
        self._top = max(0, min(self._top, bisect_left(tops, tops[-1] - inside.h), len(rows) - 1))
        pen.targets.append(Target(box, "code", scroll=self._scroll))

        color = pen.theme.bad if failed else pen.theme.path
        for at in range(self._top, bisect_right(tops, tops[self._top] + inside.h) - 1):
            number, text, _ = rows[at]
            strip = Box(
                box.x, inside.y + tops[at] - tops[self._top], box.w, tops[at + 1] - tops[at]
            )
            if number == line:
                pen.fill(strip, mix(pen.theme.card, color, 0.22))
                pen.fill(strip._replace(w=pen(3)), color)
            gutter, rest = strip.cut_left(fit.gutter)
            if text and (at == 0 or rows[at - 1][0] != number):
                self._draw_gutter(pen, gutter, fit.font, (file, number), number == line, views)
            picture = _picture(rows[at], fit.font, pen.theme)
            with pen.within(box):
                pen.surface.blit(picture, (rest.x, rest.y + (rest.h - picture.get_height()) // 2))
        if tops[-1] > inside.h:
            track = Box(box.right - pen(5), inside.y, pen(3), inside.h)
            top, length = track.h * tops[self._top] // tops[-1], track.h * inside.h // tops[-1]
            pen.box(track._replace(y=track.y + top, h=max(pen(8), length)), pen.theme.faint, 2)

    def _draw_gutter(
        self, pen: Pen, box: Box, font: Font, place: tuple[str, int], is_current: bool, views: Views
    ) -> None:
        """A line's number, and its breakpoint."""
        theme, number = pen.theme, place[1]
        spot, digits = box.cut_left(font.pixels * 4 // 3)
        is_set = place in views.breakpoints.lines
        if is_set or box.holds(pen.pointer):
            color = theme.breakpoint if is_set else mix(theme.card, theme.breakpoint, 0.4)
            dot = figures.dot(round(font.pixels * 0.85), color)
            pen.put(dot, (spot.center[0] + pen(2), spot.center[1]))
        digits = digits.cut_right(font.pixels // 2)[1]
        pen.text(str(number), digits, theme.text if is_current else theme.faint, font, "right")
        toggle = partial(views.breakpoints.toggle_line, *place)
        pen.targets.append(
            Target(box, f"gutter {number}", click=toggle, scroll=self._scroll, cursor="hand")
        )

    def _scroll(self, steps: int) -> None:
        self._top -= 3 * steps

    def _scroll_to(self, line: int, fit: TextFit, height: int) -> None:
        """Scroll as little as possible to show a line and those next to it."""
        own_rows = [at for at, row in enumerate(fit.rows) if row[0] == line]
        if own_rows:
            margin = min(2, height // fit.font.pixels // 6)
            bottom = fit.tops[min(own_rows[-1] + 1 + margin, len(fit.rows))]
            least_top = bisect_left(fit.tops, bottom - height)
            self._top = min(max(self._top, least_top), own_rows[0] - margin)


def _fit(pen: Pen, source: str, width: int, height: int) -> TextFit:
    rows_height = height - pen(_HEADING_HEIGHT)
    return _best_fit(source, width, rows_height, pen(_SMALLEST_FONT), pen(_LARGEST_FONT))


@lru_cache(maxsize=16)
def _best_fit(source: str, width: int, height: int, smallest: int, largest: int) -> TextFit:
    """Use the largest font that shows the whole file unwrapped, or else a middle one."""
    lines = source_lines(source)
    longest = max(fonts.columns(line.text[:_LONGEST_LINE]) for line in lines)
    for pixels in range(largest, smallest - 1, -1):
        font = Font("mono", pixels)
        if _columns(font, len(lines), width) >= longest:
            fit = _in_font(source, font, width)
            if fit.tops[-1] <= height:
                return fit
    return _in_font(source, Font("mono", (smallest + largest) // 2), width)


def _in_font(source: str, font: Font, width: int) -> TextFit:
    count = len(source_lines(source))
    rows = _rows(source, max(16, _columns(font, count, width)))
    full = round(font.pixels * 1.27)
    # Empty lines take less height than the others, so that more of the code fits.
    tops = [0, *accumulate(full if text else full * 2 // 5 for _, text, _ in rows)]
    gutter, longest = _gutter_width(font, count), max(fonts.columns(text) for _, text, _ in rows)
    text_width = ceil((longest + 1) * fonts.column_width(font)) + 1
    return TextFit(font, rows, tops, gutter, gutter + text_width)


def _gutter_width(font: Font, line_count: int) -> int:
    return 2 * font.pixels + fonts.width("0" * max(2, len(str(line_count))), font)


def _columns(font: Font, line_count: int, width: int) -> int:
    return fonts.columns_in(width - _gutter_width(font, line_count), font) - 1


@lru_cache(maxsize=8)
def _rows(source: str, columns: int) -> list[Row]:
    """Wrap long lines. The rest of a wrapped line is indented."""
    rows = []
    for number, (text, kinds) in enumerate(source_lines(source), 1):
        indent = min(len(text) - len(text.lstrip()) + 2, columns // 2)
        text, kinds = text[:_LONGEST_LINE], kinds[:_LONGEST_LINE]
        while (fitting := fonts.characters_in_columns(text, columns)) < len(text):
            space = text.rfind(" ", indent + 4, fitting + 1)
            cut = space if space > 0 else fitting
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
    parts = pieces_by_kind(text, kinds)
    for kind in set(kinds):  # The font is monospaced, so each colour is one line with gaps.
        line = "".join(part if own == kind else " " * fonts.columns(part) for own, part in parts)
        picture.blit(fonts.render(line, font, colors[TOKEN_KINDS[kind]]), (0, 0))
    return picture
