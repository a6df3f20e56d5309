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


def draw(pen: Pen, box: Box, actions: Actions, clock: Clock) -> None:
    for name in _BUTTONS:
        spot, box = box.cut_left(pen(52 if name == "play" else 34), pen(1))
        icon = "pause" if name == "play" and clock.direction else name
        action_button(pen, actions, name, spot, icon, look="accent" if name == "play" else "flat")
    for name in ("follow", "fit", "zoom in", "zoom out"):
        spot, box = box.cut_right(pen(34), pen(1))
        action_button(pen, actions, name, spot, name)
    _speed(pen, box.cut_left(pen(14))[1].cut_left(pen(176))[0], actions, clock)


def _speed(pen: Pen, box: Box, actions: Actions, clock: Clock) -> None:
    speed = clock.speed
    pen.box(box, pen.theme.raised, 8)
    slower, box = box.cut_left(pen(32))
    faster, box = box.cut_right(pen(32))
    action_button(pen, actions, "slower", slower, "minus")
    action_button(pen, actions, "faster", faster, "plus")
    unit = "move/s" if speed == 1 else "moves/s"
    label = "instant" if speed == math.inf else f"{speed:,} {unit}"
    pen.text(label, box, pen.theme.text, pen.font(13), "center")
