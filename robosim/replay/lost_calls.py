"""Find the commonest bug in backtracking: a call fails, and the robot is not where it began.

Such a call is "lost" here. Ending elsewhere is not enough, because in some correct code the caller
makes the step back. A function is blamed only if one of its calls, after an inner call has failed,
goes on to sense or to mark from a different cell than before.
"""

from typing import NamedTuple

import numpy as np

from robosim.core.judging.run import Run
from robosim.core.recording.events import Kind
from robosim.core.world.model import World
from robosim.replay.calls import Frame
from robosim.replay.index import ReplayIndex
from robosim.replay.layers import Ints

_MAX_CALLS_BETWEEN = 3
"""Recursion may pass through helpers and generator expressions."""


class _Actions(NamedTuple):
    """The robot's moves, bumps, tests and marks, with its cell after each."""

    events: Ints
    cells: Ints
    is_move: Ints


def find_lost_calls(index: ReplayIndex, run: Run) -> list[Frame]:
    """In the order in which they returned."""
    # None is also what a function returns when it succeeds, so it counts only in a failed run.
    failures = ("returned False",) if run.outcome.correct else ("returned False", "returned None")
    calls = index.calls
    suspects = [
        frame
        for frame in calls.ended_elsewhere
        if frame.call.function in calls.recursive
        and not _ends_at_goal(frame, index)
        and frame.outcome in failures
    ]
    if not suspects:
        return []
    suspects.sort(key=lambda frame: frame.end)
    actions = _actions_until(index, suspects[-1].end)
    following = actions.events.searchsorted([frame.end for frame in suspects]).tolist()
    lost = dict.fromkeys(
        frame
        for frame, n in zip(suspects, following, strict=True)
        if not (n < len(actions.events) and actions.cells[n] == frame.call.cell)
    )
    tests = np.flatnonzero(actions.is_move == 0)
    blamed = set()
    for inner in calls.frames if lost else ():
        outer = _outer_call(inner)
        if (
            outer in lost
            and outer.call.function not in blamed
            and inner.outcome in failures
            and _goes_on_elsewhere(outer, inner, actions, tests)
        ):
            blamed.add(outer.call.function)
    return [frame for frame in lost if frame.call.function in blamed]


def describe_lost_call(frame: Frame, world: World) -> str:
    began, ended = world.cell_at(frame.call.cell), world.cell_at(frame.end_cell)
    return (
        f"{frame.call.function.name} began at {began}, but returned {frame.result} with the robot"
        f" at {ended}. Is a step back missing?"
    )


def _ends_at_goal(frame: Frame, index: ReplayIndex) -> bool:
    """Whether the call has a reason to leave the robot where it is."""
    if not index.path.all_goals:
        return frame.end_cell in index.world.goal_indexes
    collected = index.path.collected
    if index.goals_left(index.moves) == 0 and frame.end > next(reversed(collected.values()), 0):
        return True
    # A search for just one of the goals may return None when it has found that goal.
    return frame.outcome == "returned None" and frame.start <= collected.get(frame.end_cell, -1)


def _outer_call(inner: Frame) -> Frame | None:
    """The call of the same function that made this one."""
    outer = inner.caller
    for _ in range(_MAX_CALLS_BETWEEN + 1):
        if outer is None or outer.call.function is inner.call.function:
            return outer
        outer = outer.caller
    return None


def _goes_on_elsewhere(outer: Frame, inner: Frame, actions: _Actions, tests: Ints) -> bool:
    """`tests` are the positions of the actions that are not moves."""
    moments = np.array((outer.start, inner.start, inner.end, outer.end), actions.events.dtype)
    first, called, after, stop = actions.events.searchsorted(moments)
    earlier = tests[: tests.searchsorted(called)]
    if after == stop or actions.is_move[after] or not len(earlier) or earlier[-1] < first:
        return False
    return bool(actions.cells[after] != actions.cells[earlier[-1]])


def _actions_until(index: ReplayIndex, last_event: int) -> _Actions:
    """It reads one chunk further, so that the action after the last event is included."""
    parts = []
    for chunk in index.chunks:
        events = index.read(chunk)
        at = events.where(Kind.MOVE, Kind.BUMP, Kind.SENSE, Kind.MARK)
        rows = at + chunk.cursor.event, events.robot[at], events.kind[at] == Kind.MOVE
        parts.append(np.stack(rows).astype(np.int32))
        if chunk.cursor.event > last_event:
            break
    return _Actions(*np.concatenate(parts, axis=1))
