"""A strip under the top bar that says how to edit or to drive."""

from robosim.replay.theme import mix
from robosim.window.drawing.pen import Pen
from robosim.window.panels.widgets import action_button, action_target, button, button_width
from robosim.window.state.actions import Actions
from robosim.window.state.geometry import Box
from robosim.window.state.runs import Mode


def draw(pen: Pen, box: Box, actions: Actions, mode: Mode) -> None:
    pen.box(box, mix(pen.theme.card, pen.theme.accent, 0.16), 10)
    box = box.inset(pen(6), pen(5))
    spot, box = box.cut_right(button_width(pen, label="Done"), pen(6))
    button(
        pen, action_target(actions, mode, spot)._replace(name="done"), label="Done", look="accent"
    )
    if mode == "edit":
        tools = {"save": "Save…", "redo": "Redo", "undo": "Undo"}
        hint = "Click or drag to draw and erase walls. Drag the start or a goal to move it."
        hint += " Right-drag pans."
    else:
        tools = {"restart": "Start again", "fog": "Fog"}
        hint = (
            "Steer with the arrow keys. At the goal, see how your moves compare with the shortest."
        )
    for name, label in tools.items():
        spot, box = box.cut_right(button_width(pen, label=label), pen(4))
        action_button(pen, actions, name, spot, "", label, "raised")
    pen.paragraph(hint, box.inset(pen(8), -pen(4)), pen.theme.text, pen.font(13))
