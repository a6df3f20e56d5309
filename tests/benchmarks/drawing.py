"""Whole frames of the window, at 1280×720 with the code panel."""

from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np
from measure import Row, block_world, side_by_side
from offscreen import Offscreen

from robosim.core.running.rules import Rules
from robosim.replay import layers
from robosim.saving import save_world


def window_on(world, *strategies, **options):
    with TemporaryDirectory() as folder:
        save_world(world, Path(folder, "maze.txt"))
        window = Offscreen(
            Path(folder, "maze.txt"), *strategies, rules=Rules(timeout=600), **options
        ).ready()
    window.app.document.origin = None
    return window


def playing(window, move, frames=100):
    """A job: frames at the window's own speed, or as near as the run's length allows."""
    clock = window.app.replay.clock
    stride = min(clock.speed / 60, (clock.end - move) / (frames + 1))

    def play():
        for n in range(frames):
            clock.time, clock.direction = move + n * stride, 1
            window.frame()

    return play


def frames(seed):
    from minigrid.core.grid import Grid
    from minigrid.core.world_object import Wall

    world = block_world("perfect", 101, seed)
    window, grid = window_on(world, size=(1400, 900)), Grid(101, 101)
    for y, x in np.argwhere(world.blocks()):
        grid.set(x, y, Wall())
    window.frame()
    tile = int(window.app.camera.scale)
    (ours, _), (theirs, pictures) = side_by_side(
        playing(window, 500), lambda: [grid.render(tile, (1, 1), 0).shape for _ in range(10)]
    )
    assert pictures[0][:2] == (101 * tile, 101 * tile)
    window.app.close()
    note = f"{tile} px a cell; ours is a whole 1400×900 window"
    yield Row("a frame, 101² : Minigrid's `render`", ours / 100, theirs / 10, "≥ 10", note)


def huge(seed):
    small = window_on(block_world("perfect", 31, seed))
    for attempt in range(seed, seed + 20):  # Until the run is long enough.
        large = window_on(block_world("perfect", 2001, attempt))
        if large.run_replay.run.moves > 1_500_000:
            break
        large.app.close()
    end, random = large.app.replay.clock.end, Random(seed)

    def seeks():
        for _ in range(100):
            large.app.replay.clock.seek(random.uniform(0, end))
            large.frame()

    (little, _), (big, _), (sought, _) = side_by_side(
        playing(small, 10), playing(large, 1_000_000), seeks
    )
    large.keys("End")
    path = np.count_nonzero(large.run_replay.state.layer(layers.FLAGS) & layers.ON_PATH)
    assert path == large.run_replay.run.path_length
    yield Row("a frame, 2001² after a million moves : on 31²", big / 100, little / 100, "≤ 2")
    note = f"mean; {large.run_replay.run.moves:,} moves"
    yield Row(
        "a seek and its frame, 2001² : a frame on 31²", sought / 100, little / 100, "≤ 5", note
    )
    small.app.close(), large.app.close()
