"""Whole commands, from launch to exit."""

import csv
import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from measure import Row, side_by_side
from shells import mms

ROBOSIM = [sys.executable, "-P", "-m", "robosim"]
LOOP = """
import sys
from robosim import load_world, simulate
for spec in (f"prim:16x16:{seed}" for seed in range(int(sys.argv[1]), int(sys.argv[1]) + 2000)):
    print(simulate(load_world(spec), "backtracking").summary()["moves"])
"""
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


def run(*command):
    screen = {} if os.environ.get("DISPLAY") else {"SDL_VIDEODRIVER": "dummy"}
    environment = (
        os.environ | screen | {"SDL_FRAMEBUFFER_ACCELERATION": "0", "OPENBLAS_NUM_THREADS": "1"}
    )
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # Or every launch would compile everything.
    return subprocess.check_output(list(map(str, command)), env=environment, text=True)


def compare(seed):
    def batch(jobs):
        with TemporaryDirectory() as folder:
            worlds, path = f"prim:16x16:{seed}-{seed + 1999}", Path(folder, "runs.csv")
            run(*ROBOSIM, "compare", worlds, "-s", "backtracking", "-j", jobs, "--csv", path)
            return [row["moves"] for row in csv.DictReader(path.read_text().splitlines())]

    (loop, a), (one, b), (two, c) = side_by_side(
        lambda: run(sys.executable, "-P", "-c", LOOP, seed).split(),
        lambda: batch(1),
        lambda: batch(2),
        rounds=3,
    )
    assert a == b == c
    yield Row(
        "`compare -j1`, 2,000 runs on 16² : a `simulate` loop",
        one,
        loop,
        "≤ 1.5",
        "both from launch",
    )
    yield Row("`compare -j2` : `-j1`", two, one, "≥ 1.7")


def bridge(seed):
    mouse = mms(sys.executable, "-c", MOUSE)
    ours, theirs = [], []
    for _ in range(3):
        result = json.loads(
            run(*ROBOSIM, "solve", "maze:G/S", "-s", mouse, "--json", "--timeout", 99)
        )
        assert result["moves"] == 25_000
        ours.append(result["seconds"])
        theirs.append(float(run(sys.executable, "-c", ECHO, MOUSE)))
    yield Row("an mms command : a bare pipe echo", min(ours) / 1e5, min(theirs) / 1e5, "≥ 0.5")
