"""Whole commands, from launch to exit."""

import csv
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import robosim.plugins
from measure import Row, side_by_side
from shells import mms

ROBOSIM = [sys.executable, "-P", "-m", "robosim"]
LOOP = """
import sys
from robosim import load_world, simulate
for spec in (f"prim:16x16:{seed}" for seed in range(int(sys.argv[1]), int(sys.argv[1]) + 2000)):
    print(simulate(load_world(spec), "backtracking").summary()["moves"])
"""
CLASS_LOOP = """
import pathlib, sys
from robosim import load_world, simulate
worlds = [load_world(f"prim:16x16:{int(sys.argv[1]) + n}") for n in range(100)]
for file in pathlib.Path(sys.argv[2]).iterdir():
    for world in worlds:
        print(simulate(world, file).summary()["moves"])
"""
STRATEGIES = Path(robosim.plugins.__path__[0], "strategies")
MOUSE = """
import os
for _ in range(25_000):
    for line in (b"wallFront\\n", b"moveForward\\n", b"turnLeft\\n", b"turnLeft\\n"):
        os.write(1, line)
        os.read(0, 99)
"""
ECHO = """
import os, subprocess, sys, time
mouse = subprocess.Popen([sys.executable, "-c", sys.argv[1]], stdin=-1, stdout=-1)
source, sink, began = mouse.stdout.fileno(), mouse.stdin.fileno(), time.perf_counter()
while line := os.read(source, 99):
    os.write(sink, line)
print(time.perf_counter() - began)
"""


def as_for_users():
    """The environment of a command, without settings that users do not have."""
    screen = {} if os.environ.get("DISPLAY") else {"SDL_VIDEODRIVER": "dummy"}
    environment = (
        os.environ | screen | {"SDL_FRAMEBUFFER_ACCELERATION": "0", "OPENBLAS_NUM_THREADS": "1"}
    )
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # Or every launch would compile everything.
    environment.pop("PYTHONUNBUFFERED", None)
    return environment


def run(*command):
    return subprocess.check_output(list(map(str, command)), env=as_for_users(), text=True)


def on_cores(count):
    """The words that start a command on so many cores."""
    return "taskset", "-c", ",".join(map(str, sorted(os.sched_getaffinity(0))[:count]))


def beside_a_loop(job, loop, batch):
    """Time a batch on one core and on two, beside a loop in one process. All count from launch."""
    (alone, a), (one, b), (two, c) = side_by_side(
        loop, lambda: batch(on_cores(1)), lambda: batch(on_cores(2)), rounds=3
    )
    assert a == b == c
    yield Row(f"{job}, two cores : a `simulate` loop", two, alone, "≤ 1.3")
    yield Row(f"{job}, one core : a `simulate` loop", one, alone, "≤ 1.3")
    yield Row(f"{job}, two cores : one core", two, one, "≥ 1.7")


def moves_in(path):
    return [row["moves"] for row in csv.DictReader(path.read_text().splitlines())]


def compare(seed):
    def batch(cores):
        with TemporaryDirectory() as folder:
            worlds, path = f"prim:16x16:{seed}-{seed + 1999}", Path(folder, "runs.csv")
            run(*cores, *ROBOSIM, "compare", worlds, "-s", "backtracking", "--csv", path)
            return moves_in(path)

    def loop():
        return run(sys.executable, "-P", "-c", LOOP, seed).split()

    yield from beside_a_loop("`compare`, 2,000 runs on 16²", loop, batch)


def grade(seed):
    with TemporaryDirectory() as folder:
        students, path = Path(folder, "class"), Path(folder, "runs.csv")
        students.mkdir()
        for number in range(20):
            shutil.copy(STRATEGIES / "backtracking.py", students / f"{number}.py")

        def batch(cores):
            worlds = f"prim:16x16:{seed}-{seed + 99}"
            run(*cores, *ROBOSIM, "grade", students, worlds, "--csv", path, "--force")
            return moves_in(path)

        def loop():
            return run(sys.executable, "-P", "-c", CLASS_LOOP, seed, students).split()

        def start_workers():
            for _ in range(20):
                run(sys.executable, "-P", "-c", "import robosim.worker.process, os; os._exit(0)")

        yield from beside_a_loop("`grade`, 20 students in 100 mazes", loop, batch)
        (starts, _), (alone, _) = side_by_side(start_workers, loop, rounds=2)
        yield Row("only starting a worker for each of them : that loop", starts, alone, "")


def bridge(seed):
    mouse = mms(sys.executable, "-c", MOUSE)
    ours, theirs = [], []
    for _ in range(3):
        result = json.loads(
            run(
                *ROBOSIM,
                "solve",
                "maze:G/S",
                "-s",
                mouse,
                "--json",
                "--timeout",
                99,
                "--runs",
                99_999,
            )
        )
        assert result["moves"] == 25_000
        ours.append(result["seconds"])
        theirs.append(float(run(sys.executable, "-c", ECHO, MOUSE)))
    yield Row("an mms command : a bare pipe echo", min(ours) / 1e5, min(theirs) / 1e5, "≥ 0.5")
