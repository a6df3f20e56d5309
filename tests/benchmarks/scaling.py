"""Each command and reader, at a usual size and at ten times that.

The time of starting, measured on a tiny input, is taken off both, because it would hide growth.
A command's time is the CPU time of all its processes. On the clock, one process starts while
another already works, so too much would be taken off.
"""

import json
import math
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import robosim.plugins
from commands import ROBOSIM, as_for_users
from drawing import playing, window_on
from measure import Row, block_world, side_by_side
from shells import mms

from robosim import Direction, World, load_world
from robosim.core.world.text import to_text
from robosim.saving import save_world

SIDES = 101, 319
"""The second has ten times the cells."""
TARGET = "≤ 13"
"""Tenfold, with room for noise and for a logarithm."""
LAUNCHER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime)
print(used.ru_maxrss)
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
    """CPU seconds, peak megabytes of the largest process, and what it printed."""
    launch = [sys.executable, "-S", "-c", LAUNCHER, *map(str, command)]
    output = subprocess.check_output(launch, cwd=folder, env=as_for_users())
    *printed, seconds, kilobytes = output.splitlines()
    return float(seconds), int(kilobytes) / 1024, b"".join(printed)


def grown(job, small, large, start=0):
    note = f"{large[1]:.0f} : {small[1]:.0f} MB"
    moves = [re.search(rb": ([\d,]+) moves,", each[2]) for each in (large, small) if start]
    if any(moves):
        more, fewer = (int(found[1].replace(b",", b"")) for found in moves)
        note += f"; {more / fewer:.1f} times the moves"
    if start:
        note += f"; {start:.2f} s to start"
    return Row(f"{job}, ten times : usual", large[0] - start, small[0] - start, TARGET, note)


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
                turns = [cost([sys.executable, "-P", "-c", READ, name], folder) for _ in range(3)]
                best = min((float(printed), megabytes) for _, megabytes, printed in turns)
                costs.setdefault(name, []).append(best)
    for name, pair in costs.items():
        yield grown(f"reading `{name}`", *pair)


def commands_of_size(scale, seed, folder):
    """The words of each command. The scale is 1 for the usual size, and 0 for a tiny one."""

    def square(kind, side):
        side = max(3, round(side * math.sqrt(scale)))
        return f"{kind}:{side}x{side}:{seed}"

    textbook = Path(robosim.plugins.__path__[0], "strategies", "backtracking.py")
    students = Path(folder, f"class{scale}")
    students.mkdir()
    for student in range(2 + 4 * scale):
        shutil.copy(textbook, students / f"{student}.py")
    maze, land = square("kruskal", 250), square("terrain", 250)
    path = load_world(land).cheapest_path()
    goals = [f"--goal={x},{y}" for x, y in path[:: len(path) // 8 + 1][1:]]  # Seven at each size.
    mouse = mms(sys.executable, Path(__file__).parents[1] / "mms" / "diagonal_mouse.py")
    return {
        "`generate`": ["generate", maze],
        "`solve`": ["solve", maze],
        "`solve -s flood-fill`": ["solve", maze, "-s", "flood-fill"],
        "`solve -s dijkstra` on terrain": ["solve", land, "-s", "dijkstra"],
        "`solve --all-goals`": ["solve", land, "-s", "nearest-first", "--all-goals", *goals],
        "`render` a PNG": ["render", maze, "-o", "a.png", "--force"],
        "`render` a page": ["render", square("kruskal", 30), "-o", "a.html", "--force"],
        "`render` a page of `astar`": [
            *("render", square("braid", 12), "-s", "astar", "-o", "a.html", "--force")
        ],
        "`compare`": ["compare", f"braid:16x16:{seed}-{seed + 1 + 400 * scale}", "-s", "tremaux"],
        "`compare` a mouse": [
            "compare",
            f"contest:16x16:{seed}-{seed + 1 + 2 * scale}",
            "-s",
            mouse,
        ],
        "`grade`": ["grade", students],
    }


def whole_commands(seed):
    with TemporaryDirectory() as folder:
        sizes = [commands_of_size(scale, seed, folder) for scale in (0, 1, 10)]
        for job in sizes[0]:
            # The two short times are subtracted, so they need more turns than the long one.
            short = [[cost([*ROBOSIM, *size[job]], folder) for size in sizes[:2]] for _ in range(5)]
            tiny, small = map(min, zip(*short, strict=True))
            large = min(cost([*ROBOSIM, *sizes[2][job]], folder) for _ in range(2))
            yield grown(job, small, large, start=tiny[0])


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
