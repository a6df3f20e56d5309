"""The buttons under the maze: play, speed and zoom."""

import math

from robosim.replay.clock import Clock
from robosim.window.drawing.pen import Pen
from robosim.window.panels.widgets import action_button
from robosim.window.state.actions import Actions
from robosim.window.state.geometry import Box

_BUTTONS = (
    "start",
    "last backtrack",
    "back",
    "reverse",
    "play",
    "step",
    "next backtrack",
    "end",
    "restart",
)
_DEBUG_BUTTONS = "back out", "back over", "back into", "into", "over", "out", "clear breakpoints"
_WIDTH_WITHOUT_DEBUGGING, _DEBUG_BUTTON_WIDTH = 680, 35


def draw(pen: Pen, box: Box, actions: Actions, clock: Clock) -> None:
    """In a narrow window, the buttons are made smaller so that all of them fit."""
    debug_buttons = list(filter(actions.has_button, _DEBUG_BUTTONS))
    needed = _WIDTH_WITHOUT_DEBUGGING + _DEBUG_BUTTON_WIDTH * len(debug_buttons) + 14
    if debug_buttons and box.w:
        pen = pen.with_unit(min(pen.unit, box.w / needed))
    for name in filter(actions.applies, _BUTTONS):
        spot, box = box.cut_left(pen(52 if name == "play" else 34), pen(1))
        icon = "pause" if name == "play" and clock.direction else name
        action_button(pen, actions, name, spot, icon, look="accent" if name == "play" else "flat")
    for name in filter(actions.applies, ("follow", "fit", "zoom in", "zoom out")):
        spot, box = box.cut_right(pen(34), pen(1))
        action_button(pen, actions, name, spot, name)
    speed, box = box.cut_left(pen(14))[1].cut_left(pen(176), pen(14))
    _draw_speed(pen, speed, actions, clock)
    pen.box(box.cut_left(pen(34) * len(debug_buttons))[0], pen.theme.raised, 8)
    for name in debug_buttons:
        spot, box = box.cut_left(pen(34))
        action_button(pen, actions, name, spot, name)


def _draw_speed(pen: Pen, box: Box, actions: Actions, clock: Clock) -> None:
    speed = clock.speed
    pen.box(box, pen.theme.raised, 8)
    slower, box = box.cut_left(pen(32))
    faster, box = box.cut_right(pen(32))
    action_button(pen, actions, "slower", slower, "minus")
    action_button(pen, actions, "faster", faster, "plus")
    noun = "move" if actions.applies("follow") else "step"  # Without a maze, nothing moves.
    unit = f"{noun}/s" if speed == 1 else f"{noun}s/s"
    label = "instant" if speed == math.inf else f"{speed:,} {unit}"
    pen.text(label, box, pen.theme.text, pen.font(13), "center")
