"""The calls, as a stack or as a tree."""

from functools import partial

from robosim.core.world.grid import Cell
from robosim.replay.replay import Replay
from robosim.replay.stack import NOT_RECORDED, cell_to_point_out, lost_call_warning
from robosim.replay.theme import mix
from robosim.replay.views import Views
from robosim.window.drawing import fonts
from robosim.window.drawing.pen import Pen, line_height
from robosim.window.panels.stack import StackPanel
from robosim.window.panels.tree import TreePanel
from robosim.window.panels.widgets import card, card_inside, chip
from robosim.window.state.geometry import Box, Target


class CallsPanel:
    def __init__(self) -> None:
        self._stack, self._tree = StackPanel(), TreePanel()

    def draw(self, pen: Pen, box: Box, replay: Replay, views: Views) -> Cell | None:
        """Returns a cell to point out on the maze."""
        run_replay = replay.runs[0]
        now, inside = run_replay.code_moment(), card_inside(pen, box)
        current = now.frame if now else None
        card(pen, box, "")
        heading = Box(inside.x, box.y + pen(5), inside.w, pen(24))
        heading = _draw_tabs(pen, heading, views)
        heading = _draw_lost_call_button(pen, heading, replay)
        depth = f"depth {current.depth:,}" if current else ""
        if fonts.width(depth, pen.font(13)) <= heading.w:
            pen.text(depth, heading, pen.theme.muted, pen.font(13), "right")
        if now is None:
            pen.paragraph(NOT_RECORDED, inside, pen.theme.muted, pen.font(13))
            return None
        if warning := lost_call_warning(run_replay):
            inside = _draw_warning(pen, inside, warning)
        panel = self._tree if views.tree else self._stack
        hovered = panel.draw(pen, inside, replay, current)
        return hovered or cell_to_point_out(run_replay)


def _draw_tabs(pen: Pen, box: Box, views: Views) -> Box:
    """Returns the rest of the box."""
    theme, font = pen.theme, pen.font(14, "bold")
    box = box.inset(-pen(4), 0)
    for title, tip, tree in (("Stack", "Call stack", False), ("Tree", "Recursion tree", True)):
        tab, box = box.cut_left(fonts.width(title, font) + pen(16), pen(2))
        is_open = views.tree == tree
        if is_open or tab.holds(pen.pointer):
            pen.box(tab.inset(0, pen(1)), theme.raised if is_open else theme.hover, 6)
        pen.text(title, tab, theme.text if is_open else theme.muted, font, "center")
        click = partial(setattr, views, "tree", tree)
        pen.targets.append(Target(tab, f"{title.lower()} tab", f"{tip}  (Y)", click, cursor="hand"))
    return box.inset(pen(4), 0)


def _draw_lost_call_button(pen: Pen, box: Box, replay: Replay) -> Box:
    """It appears once the first lost call has returned. Returns the rest of the box."""
    run_replay = replay.runs[0]
    first = next(iter(run_replay.lost_calls), None)
    if first is None or run_replay.state.moment.event <= first.end:
        return box
    text = "Step back missing?" if box.w >= pen(130) else "!"
    rest = chip(pen, text, box, pen.theme.bad, pen.theme.card)
    tip = "Go to a call that failed with the robot on another cell than where it began  (J)"
    button = box._replace(w=rest.x - box.x)
    pen.targets.append(Target(button, "lost call", tip, replay.to_lost_call, cursor="hand"))
    return rest


def _draw_warning(pen: Pen, box: Box, text: str) -> Box:
    """Write a warning at the bottom. Returns the rest of the box."""
    font = pen.font(12.5)
    needed = len(fonts.wrap(text, font, box.w - 2 * pen(4))) * line_height(font) + pen(6)
    strip, rest = box.cut_bottom(min(needed, max(0, box.h - pen(42))), pen(2))
    if strip.h >= line_height(font):
        pen.box(strip.inset(-pen(4), 0), mix(pen.theme.card, pen.theme.bad, 0.2), 6)
        pen.paragraph(text, strip.inset(pen(4), 0), pen.theme.text, font)
        pen.targets.append(Target(strip, "warning", text if strip.h < needed else ""))
    return rest
