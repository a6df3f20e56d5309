"""Every key, from the table of actions."""

from collections.abc import Callable

from robosim.window.drawing.pen import Pen
from robosim.window.panels.widgets import chip, sheet
from robosim.window.state.actions import GROUPS

_MOUSE = (
    "Drag the maze to pan, and turn the wheel to zoom. Click a cell to jump to the robot's visits."
    " Point at a call to see its cell. Drop a maze or a .py file here; saving either reruns it."
)


def draw(pen: Pen, close: Callable[[], object]) -> None:
    rows = max(map(len, GROUPS.values())) + 1
    inside = sheet(pen, "Keys", 60 + 240 * len(GROUPS), 130 + 27 * rows, close)
    foot, inside = inside.cut_bottom(pen(40))
    pen.paragraph(_MOUSE, foot, pen.theme.muted, pen.font(13))
    columns = inside.grid(len(GROUPS), 1, pen(10))
    for (title, actions), column in zip(GROUPS.items(), columns, strict=True):
        top, *lines = column.grid(1, rows, 0)
        pen.text(title, top, pen.theme.accent, pen.font(14, "bold"))
        for action, line in zip(actions.values(), lines, strict=False):
            key, line = line.cut_left(pen(54))
            chip(pen, action.keys[0], key, pen.theme.raised, pen.theme.text)
            pen.text(action.title, line, pen.theme.text, pen.font(13))
