"""When each event is shown. The clock counts steps, and every move takes exactly one.

Before the first move (planning), every expansion takes exactly one step too. What a strategy does
before a move or an expansion is shown in the first half of that step. Only what it does at the end
of planning, and after its last move, takes time of its own.
"""

import math

import numpy as np
from numpy.typing import NDArray

from robosim.core.recording.events import Events, Kind

Times = NDArray[np.float64]

MOVE_SHARE = 0.5
"""The part of a step in which the robot travels, if anything happened since the last move."""

TOLERANCE = 1e-7
"""Times that are closer than this count as equal."""
MIN_DURATION = 1e-6
"""The shortest duration that does not count as zero."""

_FULL_CHUNK_DURATION = 0.005
"""It is just long enough for each event of a full chunk to have a time of its own."""
_FULL_CHUNKS_SHARE = 0.4
"""The part of a step that full chunks may use up."""

_BRIEF = (
    *(Kind.TOOK_MAP, Kind.STRAIGHT, Kind.RESET, Kind.MARK, Kind.TABLE_ROW, Kind.CODE_STOPPED),
    *(Kind.BREAKPOINT, Kind.LABEL, Kind.WALL_SHOWN, Kind.WALL_HIDDEN, Kind.PRINT, Kind.CALL),
)
_DURATIONS = np.zeros(256)
"""An event of a kind that is not listed here takes no time of its own."""
_DURATIONS[list(_BRIEF)] = 0.004
_DURATIONS[[Kind.MOVE, Kind.BUMP, Kind.EXPANSION]] = 1
_DURATIONS[[Kind.HALF_STEP, Kind.TURN]] = 0.3
_DURATIONS[Kind.SENSE] = 0.1
_DURATIONS[Kind.PAINT] = 0.2
_DURATIONS[Kind.LINE] = 0.01
_DURATIONS[Kind.RETURN] = 0.6
_UNTIMED = bytes(np.flatnonzero(_DURATIONS == 0).tolist())


def times_with_steps(events: Events, steps: NDArray[np.intp], time: float) -> Times:
    """The time at which each event ends, if the events at `steps` take one step each.

    The last event must be one of those.
    """
    sizes = np.diff(steps, prepend=-1)
    step_ends = math.ceil(time - _FULL_CHUNKS_SHARE - 0.05) + np.arange(1.0, len(steps) + 1)
    step_starts = np.concatenate(([time], step_ends[:-1]))
    timed_so_far = (_DURATIONS > 0)[events.kind].cumsum()
    timed_before = np.concatenate(([0], timed_so_far[steps[:-1]]))
    timed_in_step = np.maximum(timed_so_far[steps] - timed_before - 1, 1)
    share = (step_ends - MOVE_SHARE - step_starts) / timed_in_step
    rank = timed_so_far - timed_before.repeat(sizes)
    ends = step_starts.repeat(sizes) + rank * share.repeat(sizes)
    ends[steps] = step_ends
    return _with_untimed_events(ends, events, time)


def times_without_steps(events: Events, time: float, max_duration: float) -> Times:
    """The time at which each event ends, in a chunk that has no steps and a limited duration."""
    durations = _DURATIONS[events.kind]
    if max_duration == math.inf:  # During planning, returns matter less than paint.
        durations[events.are(Kind.RETURN)] = _DURATIONS[Kind.LINE]
    elif max_duration < 1:  # With so little time, it must be shared equally.
        durations = np.sign(durations)
    ends: Times = durations.cumsum()
    scale = min(1, max_duration / max(float(ends[-1]), MIN_DURATION))
    return _with_untimed_events(time + ends * scale, events, time)


def full_chunk_duration(time: float) -> float:
    """How long a chunk may take if it is full, and the next move has still not come."""
    return max(MIN_DURATION, min(_FULL_CHUNK_DURATION, _FULL_CHUNKS_SHARE - time % 1))


def timed_length(kinds: bytes | bytearray) -> int:
    """How many of these events there are, up to the last one that takes time."""
    return len(kinds.rstrip(_UNTIMED))


def _with_untimed_events(ends: Times, events: Events, time: float) -> Times:
    """Let each event that takes no time end together with the next one that does.

    So what a line changed appears with the next line, and a cell turns explored as it is counted.
    But a call's arguments appear with the call, and nothing waits for the robot to travel.
    """
    is_timed = (_DURATIONS > 0)[events.kind]
    timed, untimed = np.flatnonzero(is_timed), np.flatnonzero(~is_timed)
    timed_before = untimed - np.arange(len(untimed))
    has_next = timed_before < len(timed)
    untimed, timed_before = untimed[has_next], timed_before[has_next]
    following, previous = timed[timed_before], timed[timed_before - 1]
    after_call = (events.kind[previous] == Kind.CALL) & (timed_before > 0)
    waits = ~after_call & (events.kind[following] != Kind.MOVE)
    ends[untimed[waits]] = ends[following[waits]]
    return np.maximum(ends, time + 1.2 * TOLERANCE)
