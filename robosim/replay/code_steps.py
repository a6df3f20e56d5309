"""Step into, over and out of calls, forwards and backwards."""

from bisect import bisect_left
from typing import Literal

import numpy as np

from robosim.replay.calls import NOT_A_STOP, CallLog, Frame
from robosim.replay.replay import Replay

Step = Literal["into", "over", "out"]


def step_code(replay: Replay, step: Step, direction: int) -> bool:
    """Pause at a line or after a return. "over" and "out" apply to the selected call.

    Returns False if the code was not recorded that far.
    """
    run, clock = replay.runs[0], replay.clock
    if clock.moving:
        clock.seek(clock.position)
    replay.sync_to_clock()
    calls, now, frame = run.index.calls, run.state.moment.event, run.selected_frame()
    if direction > 0 and calls.stopped_at is not None and now > calls.stopped_at:
        return False
    if direction < 0:
        now = replay.start_of_line() or now
    run.select(None)
    event = _next_stop(calls, now, direction, highest_level(frame, step))
    if event is not None:
        replay.seek_event(run, event)
    elif direction < 0:
        replay.seek_event(run, 0)
    elif calls.stopped_at is None:
        replay.seek_event(run, run.index.cursor.event)
    else:
        replay.seek_event(run, calls.stopped_at + 1)
        return False
    return True


def highest_level(frame: Frame | None, step: Step) -> int:
    """The deepest of `CallLog.levels` at which a step from this frame pauses."""
    if frame is None or step == "into":
        return NOT_A_STOP - 1
    return 2 * frame.depth if step == "over" else 2 * frame.depth - 1


def _next_stop(calls: CallLog, now: int, direction: int, highest: int) -> int | None:
    if direction > 0:
        first, stop = bisect_left(calls.events, now), len(calls.events)
    else:
        first, stop = 0, bisect_left(calls.events, now - 1)
    found = np.flatnonzero(np.array(calls.levels[first:stop]) <= highest)
    return calls.events[first + found[::direction][0]] + 1 if len(found) else None
