"""The scrubber: the curve that is drawn along it, and the time at each place on it."""

import numpy as np
from numpy.typing import NDArray

from robosim.replay.index import ReplayIndex
from robosim.replay.replay import Replay

FRONTIER_SIZE = "frontier size"


def curve_name(replay: Replay) -> str:
    searches = [_has_frontier(run.index) for run in replay.runs]
    if any(searches):
        return FRONTIER_SIZE if all(searches) else "frontier or path"
    return "recursion depth" if _is_recursive(replay.runs[0].index) else "path length"


def curves(replay: Replay, samples: int, end: float | None = None) -> NDArray[np.float64]:
    """One row for each run, of heights from 0 to 1 at evenly spaced times up to `end`."""
    end = replay.clock.end if end is None else end
    times, start = np.linspace(0, end, samples).tolist(), replay.planning_end
    rows = np.array(
        [_heights(run.index, [run.own_time(time, start) for time in times]) for run in replay.runs]
    )
    searches = np.array([_has_frontier(run.index) for run in replay.runs])
    for same_scale in (searches, ~searches):
        rows[same_scale] /= rows[same_scale].max(initial=1)
    return rows


def scrub(replay: Replay, share: float) -> None:
    """Pause at the whole step nearest to a share of the way along, or at the very end."""
    time = share * replay.clock.end
    replay.clock.seek(time if share >= 1 else round(time))


def _has_frontier(index: ReplayIndex) -> bool:
    """A program without a map has expansions only as steps of the clock."""
    return index.expanded > 0 and index.used_map


def _is_recursive(index: ReplayIndex) -> bool:
    """Whether to show the depth: usually, if the calls go deep and were recorded to the end."""
    if index.expanded and not index.moves:  # No robot walks, so there is no path to show.
        return True
    # Recording stops at a RecursionError too, but then the run is nearly over.
    stop = index.calls.stopped_at
    return index.calls.deepest > 3 and (stop is None or stop > 0.9 * index.cursor.event)


def _heights(index: ReplayIndex, times: list[float]) -> NDArray[np.float64]:
    """The frontier's size, the depth of recursion or the path's length, at the run's own times."""
    if not index.profile:
        return np.zeros(len(times))
    sample_times, lengths, depths, frontiers = np.concatenate(index.profile, axis=1)
    if _has_frontier(index):
        samples = frontiers
    elif _is_recursive(index):
        samples = depths
    else:
        samples = lengths
    heights: NDArray[np.float64] = np.interp(times, sample_times, samples, left=0)
    return heights
