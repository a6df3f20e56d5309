"""A strip under the top bar that says how to edit or to drive."""

from functools import partial

from robosim.replay import cells, land
from robosim.replay.theme import mix
from robosim.window.drawing import fonts, tiles
from robosim.window.drawing.pen import Pen
from robosim.window.panels.widgets import action_button, action_target, button, button_width
from robosim.window.state.actions import Actions
from robosim.window.state.editor import BRUSH_COSTS, WALLS_KEY, Editor
from robosim.window.state.geometry import Box, Target
from robosim.window.state.runs import Mode

_BRUSH_WIDTH, _NARROWEST_HINT = 32, 200
_DRIVE_HINT = (
    "Steer with the arrow keys. At the goal, see how your moves compare with the shortest."
)
_TOUR_HINT = "Steer with the arrow keys, and visit every goal, in any order."


def draw(pen: Pen, box: Box, actions: Actions, mode: Mode, editor: Editor) -> None:
    pen.box(box, mix(pen.theme.card, pen.theme.accent, 0.16), 10)
    box = box.inset(pen(6), pen(5))
    spot, box = box.cut_right(button_width(pen, label="Done"), pen(6))
    done = action_target(actions, mode, spot)._replace(name="done")
    button(pen, done, label="Done", look="accent")
    if mode == "edit":
        tools, hint = {"save": "Save…", "redo": "Redo", "undo": "Undo"}, _edit_hint(editor)
    else:
        tools = {"restart": "Start again", "fog": "Fog"}
        hint = _TOUR_HINT if actions.is_on("all goals") else _DRIVE_HINT
    for name, label in tools.items():
        spot, box = box.cut_right(button_width(pen, label=label), pen(4))
        action_button(pen, actions, name, spot, "", label, "raised")
    if mode == "edit":
        box = _draw_brushes(pen, box, editor)
    if mode != "edit" or box.w >= pen(_NARROWEST_HINT):
        pen.paragraph(hint, box.inset(pen(8), -pen(4)), pen.theme.text, pen.font(13))


def _edit_hint(editor: Editor) -> str:
    if editor.brush is None:
        how = "Click or drag to draw and erase walls."
    elif editor.brush == 1:
        how = "Click or drag to make cells plain floor, which costs 1 to enter."
    else:
        how = f"Click or drag to make cells cost {editor.brush} to enter."
    return f"{how} Drag the start or a goal to move it. Right-drag pans."


def _draw_brushes(pen: Pen, box: Box, editor: Editor) -> Box:
    """A button for walls, and one for each cost. Returns the rest of the box."""
    theme, font = pen.theme, pen.font(13)
    spot, box = box.cut_left(button_width(pen, label="Walls"), pen(10))
    tip = f"Draw and erase walls  ({WALLS_KEY})"
    target = Target(spot, "brush walls", tip, partial(editor.choose_brush, None))
    button(pen, target, label="Walls", look="accent" if editor.brush is None else "raised")
    spot, box = box.cut_left(fonts.width("Cost", font), pen(5))
    pen.text("Cost", spot, theme.text, font)
    width = min(pen(_BRUSH_WIDTH), box.h, box.w // len(BRUSH_COSTS))
    for cost in BRUSH_COSTS:
        spot, box = box.cut_left(width)
        spot = spot.centered(width, width)
        if cost == editor.brush or spot.holds(pen.pointer):
            pen.box(spot, theme.accent if cost == editor.brush else theme.muted, 4)
        shape = int(land.level_of_cost(editor.world)[cost]) << cells.LAND
        pen.put(tiles.tile(shape, theme.floor, max(1, width - pen(6)), None, theme), spot.center)
        pen.text(str(cost), spot, theme.text, pen.font(13, "bold"), "center")
        tip = f"Paint cells that cost {cost} to enter  ({cost})"
        pen.targets.append(Target(spot, f"brush {cost}", tip, partial(editor.choose_brush, cost)))
    return box
