"""The live call stack, innermost call first."""

from robosim.core.recording.tracer import BUDGET
from robosim.core.world.grid import Cell
from robosim.replay.calls import Call
from robosim.replay.run_replay import RunReplay
from robosim.window.drawing import fonts
from robosim.window.drawing.pen import Pen
from robosim.window.drawing.theme import Color, mix
from robosim.window.panels.widgets import card
from robosim.window.state.geometry import Box
from robosim.window.state.targets import Target


def draw(pen: Pen, box: Box, run_replay: RunReplay) -> Cell | None:
    """Returns the cell to point out: that of the frame under the pointer, or of the unwinding."""
    theme, now = pen.theme, run_replay.code_moment()
    depth = now.call.depth if now and now.call else 0
    inside = card(pen, box, "Call stack", f"depth {depth:,}" if depth else "")
    if now is None:
        note = f"The code is followed for {BUDGET:,} lines and calls. The run goes on without it."
        pen.paragraph(f"{note} Rewind to see it.", inside, theme.muted, pen.font(13))
        return None
    row_height = pen(22)
    rows = [
        Box(inside.x, inside.y + n * row_height, inside.w, row_height)
        for n in range(inside.h // row_height)
    ]
    if len(rows) < 2:
        return None

    # The first row is kept for the call that has just returned, so the others never jump.
    hovered = None
    if now.returned:
        call, value = now.returned
        color = {"False": theme.dead_end, "None": theme.muted}.get(value, theme.good)
        color = theme.bad if value.startswith("raised ") else color
        hovered = _row(pen, rows[0], run_replay, call, color, f"→ {value}")
    calls = _folded(now.call, len(rows) - 1)
    for row, entry in zip(rows[1:], calls, strict=False):
        if isinstance(entry, int):
            pen.text(
                f"· · ·   {entry:,} more calls   · · ·", row, theme.muted, pen.font(12), "center"
            )
        else:
            hovered = (
                _row(pen, row, run_replay, entry, theme.path if entry is now.call else None)
                or hovered
            )
    unwinding = (
        run_replay.run and run_replay.state.moment.moves == run_replay.run.moves and now.returned
    )
    if hovered is None and unwinding and now.call and run_replay.result is None:
        return run_replay.index.world.cell_at(now.call.cell)
    return hovered


def _folded(call: Call | None, rows: int) -> list[Call | int]:
    """As many calls as fit; a number stands for those left out above the outermost."""
    entries: list[Call | int] = []
    while call and len(entries) < rows:
        if call.outermost and call.depth > 2 and len(entries) == rows - 2 > 0:
            return [*entries, call.depth - 1, call.outermost]
        entries.append(call)
        call = call.caller
    return entries


def _row(
    pen: Pen, box: Box, run_replay: RunReplay, call: Call, color: Color | None, value: str = ""
) -> Cell | None:
    theme, font = pen.theme, pen.font(12.5 if box.w > pen(400) else 11.5, "mono")
    cell, hovered = run_replay.index.world.cell_at(call.cell), box.holds(pen.pointer)
    plate = box.inset(-pen(4), 1)
    if hovered or color:
        pen.box(plate, mix(theme.card, color, 0.18) if color and not hovered else theme.hover, 5)
    number, box = box.cut_left(
        fonts.width("0" * len(f"{run_replay.index.calls.deepest:,}"), font), pen(10)
    )
    pen.text(f"{call.depth:,}", number, theme.faint, font, "right")
    box = pen.text(f"at {cell}", box, theme.muted, pen.font(12), "right").cut_right(pen(8))[1]
    shown = fonts.shorten(value, font, box.w // 2)
    text = box.cut_right(fonts.width(f" {shown}", font) if value else 0)[1]
    rest = pen.text(call.text, text, theme.muted if value else theme.text, font)
    if value and color:
        pen.text(f" {shown}", rest._replace(w=box.right - rest.x), color, font)
    cut = fonts.width(call.text, font) > text.w or shown != value
    pen.targets.append(Target(plate, f"frame {call.depth}", f"{call.text} {value}" if cut else ""))
    return cell if hovered else None
