"""The top bar: what is running where."""

from robosim.view.drawing import figures
from robosim.view.drawing.pen import Pen
from robosim.view.panels.widgets import action_button
from robosim.view.state.app import App
from robosim.view.state.geometry import Box


def draw(pen: Pen, box: Box, app: App) -> None:
    logo, box = box.cut_left(pen(34), pen(8))
    pen.put(figures.robot(pen(32), 0, pen.theme.accent), logo.center)
    spot, box = box.cut_right(pen(34), pen(8))
    action_button(pen, app, "help", spot, "help")
    world = app.show.world
    title = f"{world.name}  {world.width}×{world.height}"
    pen.text(title, box, pen.theme.text, pen.font(16, "bold"))
