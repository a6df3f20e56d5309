"""Each command and reader, at a usual size and at ten times that."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import robosim.plugins
from commands import ROBOSIM
from drawing import playing, window_on
from measure import Row, block_world, side_by_side

from robosim import Direction, World, load_world
from robosim.core.world.text import to_text
from robosim.saving import save_world

SIDES = 101, 319
"""The second has ten times the cells."""
TARGET = "≤ 13"
"""Tenfold, with room for noise and for a logarithm."""
LAUNCHER = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
print(time.perf_counter() - began)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
"""A child's peak memory starts from its parent's, so the parent must be small."""
READ = """
import sys, time, robosim
robosim.load_world("demo")
began = time.perf_counter()
robosim.load_world(sys.argv[1])
print(time.perf_counter() - began)
"""


def cost(command, folder):
    """Seconds, peak megabytes of the largest process, and what it printed."""
    launch = [sys.executable, "-S", "-c", LAUNCHER, *map(str, command)]
    *printed, seconds, kilobytes = subprocess.check_output(launch, cwd=folder).splitlines()
    return float(seconds), int(kilobytes) / 1024, b"".join(printed)


def grown(job, small, large):
    return Row(
        f"{job}, ten times : usual",
        large[0],
        small[0],
        TARGET,
        f"{large[1]:.0f} : {small[1]:.0f} MB",
    )


def files_of(side, seed):
    blocks, thin = block_world("perfect", side * 3, seed), load_world(f"eller:{side}x{side}:{seed}")
    text = to_text(blocks)
    y, x = np.indices((side, side)).reshape(2, -1)
    n, e, s, w = (thin.walls(way).ravel().astype(int) for way in Direction)
    rows = text.replace("#", "1").replace(".", "0").splitlines()
    terrain = text.translate(str.maketrans("#SG", "@.."))
    return {
        "grid.txt": text,
        "tokens.csv": "\n".join(map(",".join, rows)),
        "list.json": json.dumps(list(map(list, rows))),
        "drawing.txt": to_text(thin),
        "mms.num": "\n".join(
            " ".join(map(str, row)) for row in zip(x, side - 1 - y, n, e, s, w, strict=True)
        ),
        "pyamaze.csv": "cell,E,W,N,S\n"
        + "\n".join(
            '"({}, {})",{},{},{},{}'.format(*row)
            for row in zip(y + 1, x + 1, 1 - e, 1 - w, 1 - n, 1 - s, strict=True)
        ),
        "terrain.map": f"type octile\nheight {side * 3}\nwidth {side * 3}\nmap\n{terrain}",
        "blocks.png": blocks,
        "thin.png": thin,
    }


def readers(seed):
    costs = {}
    with TemporaryDirectory() as folder:
        for side in SIDES:
            for name, content in files_of(side, seed).items():
                path = Path(folder, name)
                save_world(content, path) if isinstance(content, World) else path.write_text(
                    content
                )
                _, megabytes, printed = cost([sys.executable, "-P", "-c", READ, name], folder)
                costs.setdefault(name, []).append((float(printed), megabytes))
    for name, pair in costs.items():
        yield grown(f"reading `{name}`", *pair)


def whole_commands(seed):
    textbook = Path(robosim.plugins.__path__[0], "strategies", "backtracking.py")
    costs = {}
    with TemporaryDirectory() as folder:
        for side, count in zip(SIDES, (3, 30), strict=True):
            world = f"kruskal:{side}x{side}:{seed}"
            Path(folder, str(count)).mkdir()
            for student in range(count):
                shutil.copy(textbook, Path(folder, str(count), f"{student}.py"))
            for job, words in {
                "`generate`": ["generate", world],
                "`solve`": ["solve", world],
                "`solve -s flood-fill`": ["solve", world, "-s", "flood-fill"],
                "`render` a PNG": ["render", world, "-o", f"{side}.png"],
                "`render` a GIF": ["render", world, "-o", f"{side}.gif"],
                "`compare`": ["compare", f"braid:16x16:1-{100 * count}", "-s", "tremaux"],
                "`grade`": ["grade", count],
            }.items():
                costs.setdefault(job, []).append(cost([*ROBOSIM, *words], folder))
        fixed = {
            name: cost([*ROBOSIM, *name.split()], folder)
            for name in ("list", "new mine", "check backtracking")
        }
    for job, pair in costs.items():
        yield grown(job, *pair)
    for name, (seconds, megabytes, _) in fixed.items():
        yield Row(f"`{name}`, which has one size", seconds, float("nan"), "", f"{megabytes:.0f} MB")


def in_the_window(seed):
    def strokes(window):
        window.keys("E")

        def draw():
            window.drag(
                *(window.pixel(window.app.document.world.width * n / 40, 9.5) for n in range(5, 35))
            )
            window.keys("Ctrl+Z")

        return draw

    windows = [window_on(block_world("perfect", side, seed)) for side in (633, 2001)]
    (small, _), (large, _) = side_by_side(*map(strokes, windows), rounds=2)
    yield Row("a step of a stroke in the editor, 2001² : 633²", large / 30, small / 30, TARGET)
    corridor = window_on(World.from_blocks(np.zeros((1, 45_000)), (0, 0), [(44_999, 0)]))
    corridor.app.replay.clock.speed = 60
    (shallow, _), (deep, _) = side_by_side(playing(corridor, 4_000), playing(corridor, 40_000))
    assert len(corridor.stack()) > 40_000
    yield Row("a frame with the stack 40,000 deep : 4,000", deep / 100, shallow / 100, "≤ 2")
    for window in (*windows, corridor):
        window.app.close()
