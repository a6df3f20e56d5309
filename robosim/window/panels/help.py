"""The list of all keys, which is made from the table of actions."""

from collections.abc import Callable

from robosim.window.drawing import fonts
from robosim.window.drawing.pen import Pen
from robosim.window.panels.widgets import chip, chip_text_width, sheet
from robosim.window.state.actions import GROUPS, Action, Actions

_MOUSE_HELP = (
    "Drag the maze to pan, and turn the wheel to zoom. Click a cell to jump to the robot's visits."
    " Click a line number, or right-click a cell, to set a breakpoint. Drag the gap between two"
    " panes to resize them. Drop a maze or a .py file here; saving either reruns it."
)
_MOUSE_HELP_FOR_A_PROGRAM = (
    "Click a line number to set a breakpoint. Drag the gap between two panes to resize them."
    " Save the program, or a file that it imports, to run it again with the same input."
)
_ROW_HEIGHT, _GAP = 25, 22


def draw(pen: Pen, actions: Actions, close: Callable[[], object]) -> None:
    """The text is made smaller if the window has no room for it."""
    groups = {
        title: {name: action for name, action in group.items() if actions.applies(name)}
        for title, group in GROUPS.items()
    }
    rows = max(map(len, groups.values())) + 1
    width = 40 + sum(sum(_widths(pen, group)) for group in groups.values()) / pen.unit
    height = 130 + _ROW_HEIGHT * rows
    window = pen.whole_surface
    pen = pen.with_unit(min(pen.unit, window.w / (width + 40), window.h / (height + 24)))
    widths = [_widths(pen, group) for group in groups.values()]
    inside = sheet(pen, "Keys", 40 + sum(map(sum, widths)) / pen.unit, height, close)
    footer, inside = inside.cut_bottom(pen(58))
    mouse = _MOUSE_HELP if actions.applies("world") else _MOUSE_HELP_FOR_A_PROGRAM
    pen.paragraph(mouse, footer, pen.theme.muted, pen.font(13))
    for (title, group), (key_width, title_width) in zip(groups.items(), widths, strict=True):
        column, inside = inside.cut_left(key_width + title_width)
        top, *lines = column.grid(1, rows, 0)
        pen.text(title, top, pen.theme.accent, pen.font(14, "bold"))
        for action, line in zip(group.values(), lines, strict=False):
            key, line = line.cut_left(key_width)
            chip(pen, action.keys[0], key, pen.theme.raised, pen.theme.text)
            pen.text(action.title, line, pen.theme.text, pen.font(13))


def _widths(pen: Pen, group: dict[str, Action]) -> tuple[int, int]:
    """The widths of a group's keys and of its titles."""
    keys = max(chip_text_width(pen, action.keys[0]) for action in group.values())
    titles = max(fonts.width(action.title, pen.font(13)) for action in group.values())
    return keys + pen(_GAP), titles + pen(_GAP)
