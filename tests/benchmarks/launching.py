"""How long a user waits: for the window, for a saved file, for an edit, and for short commands."""

import sys
from contextlib import chdir
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import monotonic

from commands import ROBOSIM, run
from measure import Row, side_by_side

PYTHON = [sys.executable, "-P"]
IN_THE_WINDOW = [*PYTHON, Path(__file__).resolve().with_name("window_user.py")]
BARE_WINDOW = """
import os, sys, time
sys.modules["pkg_resources"] = None  # pygame would import it if it could, which is slow.
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
import numpy, pygame
pygame.display.init()
pygame.display.set_mode((1280, 760))
pygame.display.flip()
print(time.monotonic(), flush=True)
os._exit(0)
"""
OTHER_LIBRARIES = """
import importlib.metadata, click, pluggy, PIL.ImageDraw
importlib.metadata.entry_points(group="robosim")
"""
"""What else the window needs before it can run a line of robosim's own."""
SCRIPT = """
maze = [list(row) for row in ("..#..", "#.#.#", "....#", ".##..", "...#G")]

def search(x, y):
    if not (0 <= x < 5 and 0 <= y < 5) or maze[y][x] in "#+":
        return False
    if maze[y][x] == "G":
        return True
    maze[y][x] = "+"
    return search(x, y - 1) or search(x + 1, y) or search(x, y + 1) or search(x - 1, y)

assert search(0, 0)
"""
BARE = "NumPy, pygame and a window"


def until_first_frame(*command):
    """The command prints the time of that frame, by a clock that all processes share."""
    began = monotonic()
    return float(run(*command)) - began


def launch(seed):
    with TemporaryDirectory() as folder, chdir(folder):  # An edit leaves a file there.
        script, strategy = Path(folder, "search.py"), Path(folder, "mine.py")
        script.write_text(SCRIPT)
        run(*ROBOSIM, "new", strategy)
        commands = [
            [*PYTHON, "-c", BARE_WINDOW],
            [*PYTHON, "-c", OTHER_LIBRARIES + BARE_WINDOW],
            [*IN_THE_WINDOW, "launch"],
            [*IN_THE_WINDOW, "launch", "run", script],
        ]
        rounds = [[until_first_frame(*command) for command in commands] for _ in range(9)]
        bare, libraries, window, program = map(min, zip(*rounds, strict=True))
        saves = run(*IN_THE_WINDOW, "save", "watch", "-s", strategy).split()
        edits = run(*IN_THE_WINDOW, "edit").split()
    yield Row(f"launch to first frame : {BARE}", window, bare, "≤ 1.5")
    yield Row(f"`run` on a small script, to its first frame : {BARE}", program, bare, "≤ 1.5")
    job = "that window with Click, pluggy, Pillow and the entry points, and no robosim"
    yield Row(f"{job} : {BARE}", libraries, bare, "")
    for job, waits in (("a save to its new frame", saves), ("a wall edit to its result", edits)):
        note = f"the median of {len(waits)}; the longest took {max(map(float, waits)) * 1e3:.0f} ms"
        yield Row(f"{job} : launch", median(map(float, waits)), window, "≤ 0.2", note)


def short_commands(seed):
    (bare, _), (solve, solved), (list_, listed), (check, checked) = side_by_side(
        lambda: run(*PYTHON, "-c", BARE_WINDOW),
        lambda: run(*ROBOSIM, "solve", "classic"),
        lambda: run(*ROBOSIM, "list"),
        lambda: run(*ROBOSIM, "check", "backtracking"),
    )
    assert "17 moves" in solved
    assert "backtracking" in listed
    assert "passed all" in checked
    yield Row(f"`solve classic` : {BARE}", solve, bare, "≤ 2")
    yield Row("`list` : the same", list_, bare, "")
    yield Row("`check backtracking` : the same", check, bare, "")
