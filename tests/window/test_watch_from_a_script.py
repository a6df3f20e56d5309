"""`python mine.py` opens the real window, and saving the file reloads only the strategy."""

import os
import subprocess
import sys
import time

import pytest

SCRIPT = """
    import sys
    from robosim import Direction, watch

    with open("log.txt", "a") as log:
        log.write("ran\\n")
    SOUTH = int(sys.argv[1])
    EAST = 1

    {function}

    watch("classic", {argument})
    EAST = 0
"""
ROBOT = """def mine(robot):
        for way in [Direction.SOUTH] * SOUTH + [Direction.EAST] * EAST:
            robot.move(way)"""
GRID = """def mine(maze, start):
        return [start] + [(SOUTH, column) for column in range(EAST + 1)]"""


METHOD = """class Walker:
        def mine(self, robot):
            for way in [Direction.SOUTH] * SOUTH + [Direction.EAST] * EAST:
                robot.move(way)"""


@pytest.mark.parametrize(
    ("function", "argument"),
    [(ROBOT, "mine"), (GRID, "mine"), (METHOD, "Walker().mine")],
    ids=["robot", "grid", "method"],
)
def test_a_save_reloads_the_function_and_not_the_script(
    display, write, tmp_path, function, argument
):
    script = SCRIPT.format(function=function, argument=argument)
    env = {k: v for k, v in os.environ.items() if k != "SDL_VIDEODRIVER"} | {"DISPLAY": display}

    def xdotool(*words):
        return subprocess.check_output(["xdotool", *words], env=env, text=True, timeout=60).strip()

    def wait_for_the_end(text):
        deadline = time.monotonic() + 40
        while text not in (title := xdotool("key", "End", "sleep", "0.1", "getwindowname", window)):
            assert time.monotonic() < deadline, title

    process = subprocess.Popen([sys.executable, write("mine.py", script), "1"], env=env)
    try:
        window = xdotool("search", "--sync", "--onlyvisible", "--pid", str(process.pid))
        xdotool("windowfocus", "--sync", window)
        wait_for_the_end("mine in classic, gave-up at move 2")
        write("mine.py", script.replace("EAST = 1", "EAST = 3"))
        wait_for_the_end("mine in classic, gave-up at move 4")
        assert xdotool("search", "--onlyvisible", "--class", "robosim") == window
        xdotool("key", "q")
        assert process.wait(30) == 0
    finally:
        process.kill()
    assert (tmp_path / "log.txt").read_text() == "ran\n"
