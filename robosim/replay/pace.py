"""When each event is shown. The clock counts beats, and every move takes exactly one.

What a strategy does between two moves shares the first half of the second move's beat. Only what
it does before its first move (planning) and after its last (unwinding) takes time of its own.
"""

import math

import numpy as np
from numpy.typing import NDArray

from robosim.core.recording.events import Events, Kind

GLIDE = 0.5
"""The part of a beat in which the robot travels, if anything happened since the last move."""

NEARLY = 1e-7
"""Clock readings closer than this are the same."""
INSTANT = 1e-6
"""The least time that can be told from none."""

_BEATS = np.full(256, 0.004)
_BEATS[Kind.BUMP] = 1
_BEATS[Kind.SENSE] = 0.1
_BEATS[Kind.PAINT] = 0.2
_BEATS[Kind.LINE] = 0.01
_BEATS[Kind.RETURN] = 0.6


def moving(events: Events, clock: float) -> NDArray[np.float64]:
    """The beat at which each event ends, in a stretch that ends with a move."""
    moves = events.where(Kind.MOVE)
    sizes = np.diff(moves, prepend=-1)
    share = ((1 - GLIDE) / np.maximum(sizes - 1, 1)).repeat(sizes)
    rank = np.arange(1, len(events.kind) + 1) - (moves - sizes + 1).repeat(sizes)
    ends: NDArray[np.float64] = np.arange(len(moves)).repeat(sizes) + rank * share
    ends[moves] = np.arange(1, len(moves) + 1)
    return np.maximum(ends + int(clock), clock + INSTANT)


def thinking(events: Events, clock: float, most: float) -> NDArray[np.float64]:
    """The same for a stretch without moves, hurried if it would take over `most` beats."""
    beats = _BEATS[events.kind]
    if most == math.inf:  # While planning, it is the paint that matters, not each helper's return.
        beats[events.are(Kind.RETURN)] = _BEATS[Kind.LINE]
    ends: NDArray[np.float64] = beats.cumsum()
    return clock + np.maximum(ends * min(1, most / float(ends[-1])), INSTANT)
