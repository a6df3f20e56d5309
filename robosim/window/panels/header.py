"""The top bar: what is running where, and the way to everything else."""

from robosim.window.drawing import figures, fonts, icons
from robosim.window.drawing.pen import Pen
from robosim.window.panels.widgets import action_button, action_target, button, button_width
from robosim.window.state.app import App
from robosim.window.state.geometry import Box

_TOOLS = {
    "new": "New maze",
    "race": "Race",
    "edit": "Edit",
    "drive": "Drive",
    "views": "Views",
    "export": "Export",
    "help": "",
}


def draw(pen: Pen, box: Box, app: App) -> None:
    logo, box = box.cut_left(pen(32), pen(8))
    pen.put(figures.robot(pen(32), 0, pen.theme.accent), logo.center)
    has_labels = box.w > pen(1040)
    for name, label in reversed(_TOOLS.items()):
        spot, box = box.cut_right(button_width(pen, name, label * has_labels), pen(2))
        action_button(pen, app, name, spot, name, label * has_labels)

    count = len(app.strategies)
    strategy = app.strategies[0].name if count == 1 else f"{count} racers"
    world = app.world.name.replace("\\", "/").rpartition("/")[2] + " (edited)" * app.editor.unsaved
    size = f"{app.world.width}×{app.world.height}"
    wanted = _width(pen, "World", world) + fonts.width(size, pen.font(13)) + pen(30)
    room = max((box.w - pen(12)) // 2, box.w - wanted)
    box = _picker(pen, app, "strategy", box, strategy, room)
    box = _picker(pen, app, "world", box, world, box.w - pen(6))
    if box.w > fonts.width(size, pen.font(13)) + pen(10):
        pen.text(size, box.cut_left(pen(4))[1], pen.theme.muted, pen.font(13))


def _width(pen: Pen, word: str, value: str) -> int:
    return fonts.width(word, pen.font(13)) + fonts.width(value, pen.font(14, "bold")) + pen(50)


def _picker(pen: Pen, app: App, name: str, box: Box, value: str, room: int) -> Box:
    word = name.title() if _width(pen, name.title(), value) <= room else ""
    spot, rest = box.cut_left(min(_width(pen, word, value), room), pen(6))
    button(pen, action_target(app, name, spot), look="raised")
    arrow, inside = spot.inset(pen(10), 0).cut_right(pen(14), pen(4))
    pen.put(icons.icon("down", pen(14), pen.theme.muted), arrow.center)
    if word:
        inside = pen.text(word, inside, pen.theme.muted, pen.font(13)).cut_left(pen(8))[1]
    pen.text(value, inside, pen.theme.text, pen.font(14, "bold"))
    return rest
