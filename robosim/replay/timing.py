"""When each event is shown. The clock counts steps, and every move takes exactly one.

What a strategy does between two moves shares the first half of the second move's step. Only what
it does before its first move (planning) and after its last (unwinding) takes time of its own.
"""

import math

import numpy as np
from numpy.typing import NDArray

from robosim.core.recording.events import Events, Kind

MOVE_SHARE = 0.5
"""The part of a step in which the robot travels, if anything happened since the last move."""

TOLERANCE = 1e-7
"""Times that are closer than this count as equal."""
MIN_DURATION = 1e-6
"""The shortest duration that does not count as zero."""

_DURATIONS = np.full(256, 0.004)
_DURATIONS[Kind.BUMP] = 1
_DURATIONS[Kind.SENSE] = 0.1
_DURATIONS[Kind.PAINT] = 0.2
_DURATIONS[Kind.LINE] = 0.01
_DURATIONS[Kind.RETURN] = 0.6


def times_with_moves(events: Events, time: float) -> NDArray[np.float64]:
    """The time at which each event ends, in a chunk that ends with a move."""
    moves = events.where(Kind.MOVE)
    sizes = np.diff(moves, prepend=-1)
    share = ((1 - MOVE_SHARE) / np.maximum(sizes - 1, 1)).repeat(sizes)
    rank = np.arange(1, len(events.kind) + 1) - (moves - sizes + 1).repeat(sizes)
    ends: NDArray[np.float64] = np.arange(len(moves)).repeat(sizes) + rank * share
    ends[moves] = np.arange(1, len(moves) + 1)
    return np.maximum(ends + int(time), time + MIN_DURATION)


def times_without_moves(events: Events, time: float, max_duration: float) -> NDArray[np.float64]:
    """The time at which each event ends, in a chunk that has no moves and a limited duration."""
    durations = _DURATIONS[events.kind]
    if max_duration == math.inf:  # During planning, returns matter less than paint.
        durations[events.are(Kind.RETURN)] = _DURATIONS[Kind.LINE]
    ends: NDArray[np.float64] = durations.cumsum()
    return time + np.maximum(ends * min(1, max_duration / float(ends[-1])), MIN_DURATION)
