"""Places in a reel that are worth jumping to or drawing: backtracks, visits, and its depth."""

import numpy as np
from numpy.typing import NDArray

from robosim.replay.index import ReplayIndex
from robosim.replay.layers import VISITS, Ints


def backtracks(index: ReplayIndex) -> Ints:
    """The numbers of the moves after which the path stops growing and starts to shrink."""
    parts = [np.diff(chunk.path_lengths) < 0 for chunk in index.chunks]
    retreating = np.concatenate([np.zeros(1, bool), *parts])
    return np.flatnonzero(retreating[1:] & ~retreating[:-1])


def visits(index: ReplayIndex, cell: int) -> Ints:
    """The numbers of the moves that end on a cell; 0 for the start."""
    found = [np.zeros(int(cell == index.world.index(index.world.start)), np.intp)]
    for chunk in index.chunks:
        if (keyframe := chunk.keyframes.get(VISITS)) and cell in keyframe.cell:
            decoded = index.decode(chunk)
            found.append(
                np.flatnonzero(decoded.events.robot[decoded.moves] == cell) + chunk.moves + 1
            )
    return np.concatenate(found)


def recurses(index: ReplayIndex) -> bool:
    """Whether the depth of calls is known throughout and says more than the path's length."""
    return index.calls.deepest > 3 and index.calls.stopped_at is None


def depth_profile(index: ReplayIndex, times: list[float]) -> NDArray[np.float64]:
    """The depth of recursion, or else the path's length, at some of the reel's own clock times."""
    if not index.profile:
        return np.zeros(len(times))
    sample_times, lengths, depths = np.concatenate(index.profile, axis=1)
    heights = depths if recurses(index) else lengths
    profile: NDArray[np.float64] = np.interp(times, sample_times, heights, left=0)
    return profile
