"""The buttons under the maze: play, speed and zoom."""

import math

from robosim.view.drawing.pen import Pen
from robosim.view.panels.widgets import action_button
from robosim.view.state.app import App
from robosim.view.state.geometry import Box


def draw(pen: Pen, box: Box, app: App) -> None:
    transport = app.show.transport
    for name, icon in (("restart", "restart"), ("play", ""), ("step", "step")):
        spot, box = box.cut_left(pen(34 if icon else 52), pen(2))
        playing = "pause" if transport.direction else "play"
        action_button(pen, app, name, spot, icon or playing, look="flat" if icon else "accent")
    zooms = {"follow": "follow", "fit": "fit", "zoom in": "zoom in", "zoom out": "zoom out"}
    for name, icon in zooms.items():
        spot, box = box.cut_right(pen(34), pen(2))
        action_button(pen, app, name, spot, icon)
    _speed(pen, box.centered(pen(190), box.h), app)


def _speed(pen: Pen, box: Box, app: App) -> None:
    speed = app.show.transport.speed
    pen.box(box, pen.theme.raised, 8)
    slower, box = box.cut_left(pen(32))
    faster, box = box.cut_right(pen(32))
    action_button(pen, app, "slower", slower, "minus")
    action_button(pen, app, "faster", faster, "plus")
    label = "instant" if speed == math.inf else f"{speed:,} move{'s' * (speed > 1)}/s"
    pen.text(label, box, pen.theme.text, pen.font(13), "center")
