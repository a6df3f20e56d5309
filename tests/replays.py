"""Replays of finished runs, without a window."""

import numpy as np

from robosim.core.recording.recording import Recording
from robosim.replay.replay import Replay
from robosim.replay.run_replay import RunReplay


def replay_of(*runs):
    replays = [RunReplay(Recording.of(r)) for r in runs]
    replay = Replay(runs[0].world, replays, speed=1)
    replay.load_events()
    return replay


def cells(array):
    return {(int(x), int(y)): int(array[y, x]) for y, x in zip(*np.nonzero(array), strict=True)}
