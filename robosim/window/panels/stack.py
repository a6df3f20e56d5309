"""The live call stack, innermost call first."""

from robosim.core.world.grid import Cell
from robosim.replay.run_replay import RunReplay
from robosim.replay.stack import NOT_RECORDED, StackRow, Status, call_stack
from robosim.window.drawing import fonts
from robosim.window.drawing.pen import Pen
from robosim.window.drawing.theme import Color, Theme, mix
from robosim.window.panels.widgets import card, card_inside
from robosim.window.state.geometry import Box, Target


def draw(pen: Pen, box: Box, run_replay: RunReplay) -> Cell | None:
    """Returns the cell to draw a ring around, such as that of the call under the pointer."""
    row_height = pen(22)
    count = card_inside(pen, box).h // row_height
    # The first row is kept for the call that has just returned, so the other rows never jump.
    stack = call_stack(run_replay, count - 1)
    inside = card(pen, box, "Call stack", f"depth {stack.depth:,}" if stack and stack.depth else "")
    if stack is None:
        pen.paragraph(NOT_RECORDED, inside, pen.theme.muted, pen.font(13))
        return None
    if count < 2:
        return None
    hovered = None
    for n, row in enumerate([stack.returned, *stack.rows]):
        row_box = Box(inside.x, inside.y + n * row_height, inside.w, row_height)
        if isinstance(row, int):
            text = f"· · ·   {row:,} more calls   · · ·"
            pen.text(text, row_box, pen.theme.muted, pen.font(12), "center")
        elif row:
            _row(pen, row_box, row, run_replay.index.calls.deepest)
            if row_box.holds(pen.pointer):
                hovered = row.cell
    return hovered or stack.unwinding_at


def _color(status: Status, theme: Theme) -> Color | None:
    return {
        "waiting": None,
        "current": theme.path,
        "returned": theme.good,
        "returned False": theme.dead_end,
        "returned None": theme.muted,
        "raised": theme.bad,
    }[status]


def _row(pen: Pen, box: Box, call: StackRow, deepest: int) -> None:
    theme, font = pen.theme, pen.font(12.5 if box.w > pen(400) else 11.5, "mono")
    color, hovered = _color(call.status, theme), box.holds(pen.pointer)
    value = "" if call.status in ("waiting", "current") else f"→ {call.value}"
    background = box.inset(-pen(4), 1)
    if hovered or color:
        pen.box(
            background, mix(theme.card, color, 0.18) if color and not hovered else theme.hover, 5
        )
    number, box = box.cut_left(fonts.width("0" * len(f"{deepest:,}"), font), pen(10))
    pen.text(f"{call.depth:,}", number, theme.faint, font, "right")
    box = pen.text(f"at {call.cell}", box, theme.muted, pen.font(12), "right").cut_right(pen(8))[1]
    shown = fonts.shorten(value, font, box.w // 2)
    text = box.cut_right(fonts.width(f" {shown}", font) if value else 0)[1]
    rest = pen.text(call.text, text, theme.muted if value else theme.text, font)
    if value and color:
        pen.text(f" {shown}", rest._replace(w=box.right - rest.x), color, font)
    cut = fonts.width(call.text, font) > text.w or shown != value
    pen.targets.append(
        Target(background, f"frame {call.depth}", f"{call.text} {value}" if cut else "")
    )
