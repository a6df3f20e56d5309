"""The rows of the call stack, with the innermost call first."""

from typing import Literal, NamedTuple, get_args

from robosim.core.recording.tracing.tracer import BUDGET
from robosim.core.world.grid import Cell
from robosim.replay.calls import Frame, Outcome
from robosim.replay.captions import ResultLine, result_line, why_no_maze
from robosim.replay.lost_calls import describe_lost_call
from robosim.replay.run_replay import RunReplay

NOT_RECORDED = (
    f"The code is followed for {BUDGET:,} lines. The run goes on without it. Rewind to see it."
)

Status = Literal["not begun", "waiting", "current", "lost"] | Outcome
STATUSES = [status for part in get_args(Status) for status in get_args(part)]


class StackRow(NamedTuple):
    frame: Frame
    status: Status
    place: str
    """Where the robot was when the call began. For a lost call, also where it ended."""
    value: str = ""
    """What the call returned or raised."""


class Stack(NamedTuple):
    returned: StackRow | None
    """The call that has just returned."""
    rows: list[StackRow]


def call_stack(run_replay: RunReplay, skipped: int, max_rows: int) -> Stack:
    """The rows that follow the first `skipped` ones."""
    now, cell_at = run_replay.code_moment(), run_replay.index.world.cell_at
    if now is None:
        return Stack(None, [])
    returned = None
    if ended := now.returned:
        status, place = status_after(run_replay, ended), place_of(run_replay, ended)
        if status == "lost":
            place = f"{cell_at(ended.call.cell)} → {cell_at(ended.end_cell)}"
        returned = StackRow(ended, status, place, ended.result)
    rows: list[StackRow] = []
    frame = now.frame and now.frame.at_depth(now.frame.depth - skipped)
    while frame and len(rows) < max_rows:
        status = "current" if frame is now.frame else "waiting"
        rows.append(StackRow(frame, status, place_of(run_replay, frame)))
        frame = frame.caller
    return Stack(returned, rows)


def place_of(run_replay: RunReplay, frame: Frame) -> str:
    cell = run_replay.index.world.cell_at(frame.call.cell)
    return "" if why_no_maze(run_replay) else f"at {cell}"


def status_after(run_replay: RunReplay, frame: Frame) -> Status:
    """The status of a call that has ended."""
    return "lost" if frame in run_replay.lost_calls else frame.outcome


def lost_call_warning(run_replay: RunReplay) -> str:
    """An explanation, if the call that has just returned is a lost one."""
    now = run_replay.code_moment()
    if now and now.returned and now.returned in run_replay.lost_calls:
        return describe_lost_call(now.returned, run_replay.index.world)
    return ""


def result_with_advice(run_replay: RunReplay) -> ResultLine | None:
    """The result, once it is known. That of a failed run also names its first lost call."""
    first, run = next(iter(run_replay.lost_calls), None), run_replay.run
    if run is None:
        return None
    line = result_line(run)
    if first is None or run.outcome.correct:
        return line
    advice = f"{describe_lost_call(first, run.world)} Press J to go there."
    return line._replace(sentence=f"{line.sentence} {advice}")


def cell_to_point_out(run_replay: RunReplay) -> Cell | None:
    """Where a lost call or the chosen call began; or the current one, after the last move."""
    now, run, frame = run_replay.code_moment(), run_replay.run, run_replay.selected_frame()
    if now is None or frame is None or run_replay.result:
        return None
    cell_at = run_replay.index.world.cell_at
    if frame is not now.frame:
        return cell_at(frame.call.cell)
    if now.returned and now.returned in run_replay.lost_calls:
        return cell_at(now.returned.call.cell)
    after_last_move = run is not None and run_replay.state.moment.moves == run_replay.index.moves
    return cell_at(frame.call.cell) if after_last_move and now.returned else None
