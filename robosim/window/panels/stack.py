"""The live call stack, innermost call first."""

from functools import partial

from robosim.core.world.grid import Cell
from robosim.replay.calls import Frame
from robosim.replay.replay import Replay
from robosim.replay.stack import StackRow, call_stack
from robosim.replay.theme import mix, status_color
from robosim.window.drawing import fonts
from robosim.window.drawing.pen import Pen
from robosim.window.state.geometry import Box, Point, Target


class StackPanel:
    def __init__(self) -> None:
        self._skipped = 0
        """How many of the innermost calls are scrolled out of view."""
        self._current: Frame | None = None

    def draw(self, pen: Pen, box: Box, replay: Replay, current: Frame | None) -> Cell | None:
        """Returns the cell of the call under the pointer."""
        run_replay, row_height = replay.runs[0], pen(20)
        depth, selected = current.depth if current else 0, run_replay.selected_frame()
        # The first row is kept for the call that has just returned, so the other rows never jump.
        count = max(1, box.h // row_height - 1)
        if current is not self._current:
            self._current = current
            self._skipped = depth - selected.depth - count + 1 if selected else 0
        self._skipped = max(0, min(self._skipped, depth - count))
        stack = call_stack(run_replay, self._skipped, count)
        rows = [stack.returned, *stack.rows] if box.h >= 2 * row_height else [*stack.rows]
        pen.targets.append(Target(box, "stack", scroll=self._scroll))
        hovered = None
        for n, row in enumerate(rows[: box.h // row_height]):
            if row is None:
                continue
            row_box = Box(box.x, box.y + n * row_height, box.w, row_height)
            is_chosen = row.frame is selected and selected is not current
            target = _draw_row(pen, row_box, row, run_replay.index.calls.deepest, is_chosen)
            if row is stack.returned:  # Its variables were last seen just before it returned.
                click = partial(replay.seek_event, run_replay, row.frame.end)
            else:
                click = partial(run_replay.select, row.frame)
            pen.targets.append(target._replace(click=click, scroll=self._scroll))
            if row_box.holds(pen.pointer):
                hovered = replay.world.cell_at(row.frame.call.cell)
        if depth > count:
            self._draw_scroll_bar(pen, Box(box.right + pen(4), box.y, pen(8), box.h), count, depth)
        return hovered

    def _scroll(self, steps: int) -> None:
        self._skipped -= 3 * steps

    def _draw_scroll_bar(self, pen: Pen, track: Box, count: int, depth: int) -> None:
        length = min(track.h, max(pen(14), track.h * count // depth))
        travel = max(1, track.h - length)
        thumb = track._replace(y=track.y + travel * self._skipped // (depth - count), h=length)
        color = pen.theme.accent if track.holds(pen.pointer) else pen.theme.faint
        pen.box(thumb.inset(pen(2), 0), color, 2)

        def drag(point: Point) -> None:
            self._skipped = round((point[1] - track.y - length / 2) / travel * (depth - count))

        pen.targets.append(Target(track, "stack scroll bar", drag=drag, scroll=self._scroll))


def _draw_row(pen: Pen, box: Box, row: StackRow, deepest: int, is_chosen: bool) -> Target:
    theme, font = pen.theme, pen.font(12.5 if box.w > pen(400) else 11.5, "mono")
    color = theme.accent if is_chosen else status_color(row.status, theme)
    call, value = row.frame.call.text, f"→ {row.value}" if row.value else ""
    background = box.inset(-pen(4), 1)
    if is_chosen or row.status != "waiting":
        pen.box(background, mix(theme.card, color, 0.3 if is_chosen else 0.18), 5)
    elif box.holds(pen.pointer):
        pen.box(background, theme.hover, 5)
    number, box = box.cut_left(fonts.width("0" * len(f"{deepest:,}"), font), pen(10))
    pen.text(f"{row.frame.depth:,}", number, theme.faint, font, "right")
    place_color = theme.bad if row.status == "lost" else theme.muted
    box = pen.text(row.place, box, place_color, pen.font(12), "right").cut_right(pen(8))[1]
    shown = fonts.shorten(value, font, box.w // 2)
    text = box.cut_right(fonts.width(f" {shown}", font) if value else 0)[1]
    rest = pen.text(call, text, theme.muted if value else theme.text, font)
    if value:
        pen.text(f" {shown}", rest._replace(w=box.right - rest.x), color, font)
    is_shortened = fonts.width(call, font) > text.w or shown != value
    tip = f"{call} {value}" if is_shortened else ""
    return Target(background, f"frame {row.frame.depth}", tip, cursor="hand")
