"""The top bar: the current strategy and world, and buttons for the tools."""

from robosim.core.recording.recording import Recording
from robosim.window.drawing import figures, fonts, icons
from robosim.window.drawing.pen import Pen
from robosim.window.panels.widgets import (
    action_button,
    action_target,
    button,
    button_width,
    without_folder,
)
from robosim.window.state.actions import Actions
from robosim.window.state.document import Document
from robosim.window.state.geometry import Box
from robosim.window.state.runs import Runs

_TOOLS = {
    "new": "New maze",
    "race": "Race",
    "edit": "Edit",
    "drive": "Drive",
    "views": "Views",
    "export": "Export",
    "help": "",
}


def draw(pen: Pen, box: Box, actions: Actions, runs: Runs, document: Document) -> None:
    logo, box = box.cut_left(pen(32), pen(8))
    pen.put(figures.robot(pen(32), 0, pen.theme.accent), logo.center)
    has_labels = box.w > pen(1180 if runs.has_choice_of_goals else 1040)
    for name, label in reversed(_TOOLS.items()):
        if not actions.applies(name):
            continue
        label = label if has_labels else ""
        spot, box = box.cut_right(button_width(pen, name, label), pen(2))
        action_button(pen, actions, name, spot, name, label)

    if runs.is_program:
        _draw_program(pen, box, runs.replay.runs[0].recording)
        return
    count = len(runs.strategies)
    strategy = runs.strategies[0].name if count == 1 else f"{count} racers"
    world = without_folder(document.world.name)
    if document.editor.unsaved:
        world += " (edited)"
    size = f"{document.world.width}×{document.world.height}"
    world_width = _picker_width(pen, "World", world) + fonts.width(size, pen.font(13)) + pen(30)
    goals = "all" if runs.all_goals else "any one"
    goals_width = _picker_width(pen, "Goals", goals) + pen(6) if runs.has_choice_of_goals else 0
    # The strategy gets half of the room, or all that the world does not need.
    room = max((box.w - goals_width - pen(12)) // 2, box.w - goals_width - world_width)
    box = _draw_picker(pen, actions, "strategy", box, strategy, room)
    box = _draw_picker(pen, actions, "world", box, world, box.w - goals_width - pen(6))
    if goals_width:
        box = _draw_picker(pen, actions, "goals", box, goals, goals_width)
    if box.w > fonts.width(size, pen.font(13)) + pen(10):
        pen.text(size, box.cut_left(pen(4))[1], pen.theme.muted, pen.font(13))


def _draw_program(pen: Pen, box: Box, recording: Recording) -> None:
    words = {"Program": recording.name}
    if recording.table_name:
        words["Table"] = f"{recording.table_name}  {recording.world.width}×{recording.world.height}"
    for word, value in words.items():
        box = pen.text(word, box.cut_left(pen(10))[1], pen.theme.muted, pen.font(13))
        box = pen.text(value, box.cut_left(pen(8))[1], pen.theme.text, pen.font(14, "bold"))
        box = box.cut_left(pen(10))[1]


def _picker_width(pen: Pen, word: str, value: str) -> int:
    return fonts.width(word, pen.font(13)) + fonts.width(value, pen.font(14, "bold")) + pen(50)


def _draw_picker(pen: Pen, actions: Actions, name: str, box: Box, value: str, room: int) -> Box:
    """A button that opens a list to pick from. Returns the rest of the box."""
    word = name.title() if _picker_width(pen, name.title(), value) <= room else ""
    spot, rest = box.cut_left(min(_picker_width(pen, word, value), room), pen(6))
    button(pen, action_target(actions, name, spot), look="raised")
    arrow, inside = spot.inset(pen(10), 0).cut_right(pen(14), pen(4))
    pen.put(icons.icon("down", pen(14), pen.theme.muted), arrow.center)
    if word:
        inside = pen.text(word, inside, pen.theme.muted, pen.font(13)).cut_left(pen(8))[1]
    pen.text(value, inside, pen.theme.text, pen.font(14, "bold"))
    return rest
