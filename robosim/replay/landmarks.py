"""Places in a reel that are worth jumping to or drawing: backtracks, visits, and its depth."""

import numpy as np
from numpy.typing import NDArray

from robosim.replay.layers import VISITS, Ints
from robosim.replay.reel import Reel


def backtracks(reel: Reel) -> Ints:
    """The numbers of the moves after which the path stops growing and starts to shrink."""
    parts = [np.diff(stretch.path_lengths) < 0 for stretch in reel.stretches]
    retreating = np.concatenate([np.zeros(1, bool), *parts])
    return np.flatnonzero(retreating[1:] & ~retreating[:-1])


def visits(reel: Reel, cell: int) -> Ints:
    """The numbers of the moves that end on a cell; 0 for the start."""
    found = [np.zeros(int(cell == reel.world.index(reel.world.start)), np.intp)]
    for stretch in reel.stretches:
        if (keyframe := stretch.keyframes.get(VISITS)) and cell in keyframe.cell:
            opened = reel.open(stretch)
            found.append(
                np.flatnonzero(opened.events.robot[opened.moves] == cell) + stretch.moves + 1
            )
    return np.concatenate(found)


def recurses(reel: Reel) -> bool:
    """Whether the depth of calls is known throughout and says more than the path's length."""
    return reel.calls.deepest > 3 and reel.calls.unfollowed_at is None


def depth_profile(reel: Reel, clocks: list[float]) -> NDArray[np.float64]:
    """The depth of recursion, or else the path's length, at some of the reel's own clock times."""
    if not reel.profile:
        return np.zeros(len(clocks))
    times, lengths, depths = np.concatenate(reel.profile, axis=1)
    heights = depths if recurses(reel) else lengths
    profile: NDArray[np.float64] = np.interp(clocks, times, heights, left=0)
    return profile
