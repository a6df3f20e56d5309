"""The variables of the selected call."""

import math
from collections.abc import Callable
from functools import lru_cache, partial

import pygame

from robosim.replay.changes import RecentChanges
from robosim.replay.drawings import MEANINGS
from robosim.replay.overlay_cells import Look
from robosim.replay.overlays import Overlay, overlays_of
from robosim.replay.replay import Replay
from robosim.replay.scopes import Variable
from robosim.replay.sketch import Sketch
from robosim.replay.theme import Color, mix, variable_color
from robosim.replay.variable_rows import (
    NONE_IN_CALL,
    PageRow,
    Row,
    can_open,
    go_to_change,
    has_changed,
    notes_of,
    scope_name,
    value_text,
    variable_rows,
    why_no_variables,
)
from robosim.replay.views import Views
from robosim.window.drawing import fonts
from robosim.window.drawing.overlays import shape_picture
from robosim.window.drawing.pen import Pen
from robosim.window.drawing.sketch import picture_of
from robosim.window.panels.widgets import card
from robosim.window.state.geometry import Box, Point, Target

_ROW_HEIGHT, _INDENT, _BUTTON_WIDTH, _FONT_SIZE = 20, 12, 20, 12.5
_NARROWEST_COLUMN, _WIDTH_FOR_A_COUNT = 260, 160
_ROWS_PER_WHEEL_STEP = 2
_RIGHT, _DOWN, _LEFT = 0, 90, 180
"""The angles of the triangles on buttons, in degrees."""


class VariablesPanel:
    def __init__(self) -> None:
        self._top = 0
        """The first row in view."""
        self._remark = -1, ""
        """An event, and what to say in the heading while the replay is there."""

    def draw(self, pen: Pen, box: Box, replay: Replay, views: Views) -> None:
        run_replay = replay.runs[0]
        event = run_replay.state.moment.event
        overlays = overlays_of(run_replay)
        views.variables.pointed = None
        frames = overlays.scopes.frames(run_replay)
        if not frames:
            inside = card(pen, box, "Variables")
            pen.paragraph(why_no_variables(run_replay), inside, pen.theme.muted, pen.font(13))
            return
        remark_event, remark = self._remark
        if remark_event != event:
            remark = scope_name(frames[0], event)
        inside = card(pen, box, "Variables", fonts.shorten(remark, pen.font(13), box.w - pen(96)))
        pinned = {each.variable.name: each for each in overlays.pinned(run_replay, views)}
        pinned_variables = [each.variable for each in pinned.values()]
        rows = variable_rows(overlays.scopes, frames, event, views.variables, pinned_variables)
        if not rows:
            pen.paragraph(NONE_IN_CALL, inside, pen.theme.muted, pen.font(13))
            return

        first_target = len(pen.targets)
        pen.targets.append(Target(box, "variables"))
        painter = _RowPainter(pen, replay, views, pinned, partial(self._go_to_change, replay))
        painter.changes.ignore_new_closure(frames[0].call)
        with pen.within(box):
            last_top = self._draw_rows(pen, inside, rows, painter)
        scroll = partial(self._scroll, last_top)
        own_targets = pen.targets[first_target:]
        pen.targets[first_target:] = [target._replace(scroll=scroll) for target in own_targets]

    def _draw_rows(
        self, pen: Pen, box: Box, rows: list[Row | PageRow | str], painter: "_RowPainter"
    ) -> int:
        """A wide panel has several columns if it needs them. Returns how far it can scroll."""
        height = pen(_ROW_HEIGHT)
        in_column = max(1, box.h // height)
        count = min(math.ceil(len(rows) / in_column), max(1, box.w // pen(_NARROWEST_COLUMN)))
        columns, in_view = box.grid(count, 1, pen(16)), count * in_column
        last_top = max(0, len(rows) - in_view)
        top = min(self._top, last_top)
        painter.align(rows, columns[0].w)
        for n, row in enumerate(rows[top : top + in_view]):
            column = columns[n // in_column]
            painter.draw(column._replace(y=column.y + n % in_column * height, h=height), row)
        if last_top:
            track = Box(box.right + pen(4), box.y, pen(8), box.h)
            self._draw_scroll_bar(pen, track, top, in_view, len(rows))
        return last_top

    def _scroll(self, last_top: int, steps: int) -> None:
        wanted = min(self._top, last_top) - steps * _ROWS_PER_WHEEL_STEP
        self._top = max(0, min(wanted, last_top))

    def _draw_scroll_bar(self, pen: Pen, track: Box, top: int, count: int, total: int) -> None:
        def drag(point: Point) -> None:
            self._top = max(0, (point[1] - track.y) * total // max(1, track.h) - count // 2)

        height = max(pen(14), track.h * count // total)
        y = track.y + (track.h - height) * top // (total - count)
        pen.box(Box(track.x + pen(2), y, pen(4), height), pen.theme.faint, 2)
        pen.targets.append(Target(track, "variables scroll bar", drag=drag))

    def _go_to_change(self, replay: Replay, variable: Variable, direction: int) -> None:
        if not go_to_change(replay, variable, direction):
            word = "later" if direction > 0 else "earlier"
            self._remark = replay.runs[0].state.moment.event, f"no {word} change"


class _RowPainter:
    """Draws the rows once."""

    def __init__(
        self,
        pen: Pen,
        replay: Replay,
        views: Views,
        pinned: dict[str, Overlay],
        go_to_change: Callable[[Variable, int], None],
    ) -> None:
        self._pen, self._choices, self._pinned = pen, views.variables, pinned
        self._run_replay = run_replay = replay.runs[0]
        self._values, self._event = run_replay.index.values, run_replay.state.moment.event
        self.changes = RecentChanges(self._values, run_replay.index.calls, self._event)
        self._go_to_change = go_to_change
        self._font = pen.font(_FONT_SIZE, "mono")
        self._label_width = 0

    def align(self, rows: list[Row | PageRow | str], width: int) -> None:
        """Make the values of the variables start in one column."""
        labels = [row.label for row in rows if isinstance(row, Row) and not row.depth]
        widest = max((fonts.width(label, self._font) for label in labels), default=0)
        self._label_width = min(widest, width * 2 // 5)

    def draw(self, box: Box, row: Row | PageRow | str) -> None:
        pen = self._pen
        if isinstance(row, str):
            rest = pen.text(row, box, pen.theme.faint, pen.font(12)).inset(pen(6), 0)
            pen.fill(Box(rest.x, box.center[1] + 1, rest.w, 1), pen.theme.raised)
        elif isinstance(row, PageRow):
            self._draw_pages(box.cut_left(pen(_BUTTON_WIDTH + _INDENT * row.depth))[1], row)
        else:
            self._draw_variable(box, row)

    def _draw_pages(self, box: Box, row: PageRow) -> None:
        pen, pages = self._pen, row.last_page + 1
        for name, step, degrees in (("previous", -1, _LEFT), ("next", 1, _RIGHT)):
            spot, box = box.cut_left(pen(_BUTTON_WIDTH))
            click = partial(self._choices.turn_to, row.name, (row.page + step) % pages)
            self._draw_button(
                Target(spot, f"{name} page {row.name}", f"The {name} items", click), degrees
            )
        pen.text(row.text, box.inset(pen(4), 0), pen.theme.muted, pen.font(12))

    def _draw_variable(self, box: Box, row: Row) -> None:
        pen, theme, variable = self._pen, self._pen.theme, row.variable
        background = box.inset(-pen(4), 0)
        is_pointed = background.holds(pen.pointer)
        is_changed = has_changed(variable, self.changes)
        if is_pointed or is_changed:
            ground = theme.raised if is_pointed else theme.card
            color = mix(ground, theme.accent, 0.24) if is_changed else ground
            pen.box(background.inset(0, 1), color, 5)
        if is_pointed:
            self._choices.pointed = self._run_replay, variable

        sample, rest = box.cut_left(pen(16))
        opener, rest = rest.cut_left(pen(_INDENT * row.depth))[1].cut_left(pen(15))
        pin = self._draw_sample(sample, row)
        toggle = partial(self._choices.toggle_open, variable.name)
        opens = can_open(self._values, variable)
        if pin:
            click = pin.click
        elif opens:
            click = toggle
        else:
            click = partial(self._go_to_change, variable, 1)
        pen.targets.append(
            Target(background, f"variable {variable.name}", "", click, cursor="hand")
        )
        if pin:
            pen.targets.append(pin)
        if opens:
            degrees = _DOWN if variable.name in self._choices.opened else _RIGHT
            self._draw_button(Target(opener, f"open {variable.name}", "", toggle), degrees)
        if is_pointed:
            rest = self._draw_change_buttons(rest, variable)
        self._draw_texts(rest, row, is_pointed)

    def _draw_sample(self, box: Box, row: Row) -> Target | None:
        """Draw how a variable looks on the maze, in grey unless it is pinned."""
        pen, name = self._pen, row.variable.name
        if not row.can_pin:
            return None
        drawing = overlays_of(self._run_replay).drawings.of(row.variable, self._event)
        if drawing is None:
            return None
        overlay = self._pinned.get(name)
        grey = mix(pen.theme.card, pen.theme.faint, 0.7)
        color = variable_color(overlay.color, pen.theme) if overlay else grey
        pen.put(shape_picture(Look(drawing.shape, color), pen(15)), box.center)
        tip = f"Unpin {name}" if overlay else f"Pin {name} on the maze"
        tip += f": {MEANINGS[drawing.shape]}."
        if drawing.outside:
            tip += f" Cells outside the world, which are not drawn: {drawing.outside:,}."
        click = partial(self._choices.pin, name, overlay is None)
        return Target(box, f"pin {name}", tip, click, cursor="hand")

    def _draw_change_buttons(self, box: Box, variable: Variable) -> Box:
        for word, direction, degrees in (("next", 1, _RIGHT), ("previous", -1, _LEFT)):
            spot, box = box.cut_right(self._pen(_BUTTON_WIDTH))
            click = partial(self._go_to_change, variable, direction)
            tip = f"Go to the {word} change of {variable.name}"
            self._draw_button(
                Target(spot, f"{word} change {variable.name}", tip, click), degrees, has_bar=True
            )
        return box

    def _draw_texts(self, box: Box, row: Row, is_pointed: bool) -> None:
        pen, font, variable = self._pen, self._font, row.variable
        if row.label:
            own_width = min(fonts.width(row.label, font), box.w * 2 // 3)
            label, box = box.cut_left(max(own_width, 0 if row.depth else self._label_width), pen(9))
            pen.text(row.label, label, pen.theme.muted if row.depth else pen.theme.function, font)
        value = self._values.value(variable.slot.value)
        notes = notes_of(self._values, variable, self._event, box.w > pen(_WIDTH_FOR_A_COUNT))
        if notes and not is_pointed:
            box = pen.text(", ".join(notes), box, pen.theme.muted, pen.font(11.5), "right")
            box = box.cut_right(pen(5))[1]
        characters = fonts.columns_in(box.w, font)
        text = value_text(self._values, variable, self._event, characters)
        pen.text(text, box, pen.theme.muted if value.kind == "other" else pen.theme.text, font)

    def _draw_button(self, target: Target, degrees: int, has_bar: bool = False) -> None:
        pen = self._pen
        is_pointed = target.box.holds(pen.pointer)
        if is_pointed:
            pen.box(target.box.inset(0, 1), pen.theme.hover, 5)
        color = pen.theme.text if is_pointed or has_bar else pen.theme.muted
        pen.put(_triangle(pen(14), color, degrees, has_bar), target.box.center)
        pen.targets.append(target._replace(cursor="hand"))


@lru_cache(maxsize=64)
def _triangle(size: int, color: Color, degrees: int, has_bar: bool) -> pygame.Surface:
    sketch = Sketch().polygon(color, 0.3, 0.22, 0.72, 0.5, 0.3, 0.78)
    if has_bar:
        sketch.box(color, 0.72, 0.22, 0.84, 0.78)
    return picture_of(sketch.turned(degrees), size)
