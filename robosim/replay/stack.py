"""The rows of the call stack, with the innermost call first."""

from typing import Literal, NamedTuple

from robosim.core.recording.tracing.tracer import BUDGET
from robosim.core.world.grid import Cell
from robosim.replay.calls import Frame
from robosim.replay.run_replay import RunReplay

NOT_RECORDED = (
    f"The code is followed for {BUDGET:,} lines. The run goes on without it. Rewind to see it."
)

Status = Literal["waiting", "current", "returned", "returned False", "returned None", "raised"]


class StackRow(NamedTuple):
    text: str
    depth: int
    cell: Cell
    """Where the robot was when the call began."""
    status: Status
    value: str = ""
    """What the call returned or raised."""


class Stack(NamedTuple):
    depth: int
    returned: StackRow | None
    """The call that has just returned."""
    rows: list[StackRow | int]
    """A number stands for that many calls that are left out."""
    unwinding_at: Cell | None
    """The current call's cell, while calls are returning after the robot's last move."""


def call_stack(run_replay: RunReplay, max_rows: int) -> Stack | None:
    """Returns None after the point where the code stopped being recorded."""
    now, run = run_replay.code_moment(), run_replay.run
    if now is None:
        return None
    cell_at = run_replay.index.world.cell_at

    def row(frame: Frame, status: Status, value: str = "") -> StackRow:
        return StackRow(frame.call.text, frame.depth, cell_at(frame.call.cell), status, value)

    returned = None
    if now.returned:
        value = now.returned.result
        returned = row(now.returned, _status_after(value), value)
    if now.frame is None:
        return Stack(0, returned, [], None)
    rows = [
        entry
        if isinstance(entry, int)
        else row(entry, "current" if entry is now.frame else "waiting")
        for entry in _calls_that_fit(now.frame, max_rows)
    ]
    after_last_move = run is not None and run_replay.state.moment.moves == run.moves
    unwinding = after_last_move and returned and run_replay.result is None
    return Stack(
        now.frame.depth, returned, rows, cell_at(now.frame.call.cell) if unwinding else None
    )


def _status_after(value: str) -> Status:
    if value.startswith("raised "):
        return "raised"
    if value == "False":
        return "returned False"
    return "returned None" if value == "None" else "returned"


def _calls_that_fit(call: Frame | None, rows: int) -> list[Frame | int]:
    """If the stack is too deep, the last two rows are a count and the outermost call."""
    entries: list[Frame | int] = []
    while call and len(entries) < rows:
        if entries and len(entries) == rows - 2 and call.outermost and call.depth > 2:
            return [*entries, call.depth - 1, call.outermost]
        entries.append(call)
        call = call.caller
    return entries
