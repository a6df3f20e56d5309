"""`robosim.watch` in a script, with no display."""

import os
import subprocess
import sys

import pytest

ASKS = """
    import robosim
    from functools import cache
    from random import choice
    from robosim import Direction

    print("top level")
    STEPS = int(input())

    @cache
    def triangle(n):
        return n and n + triangle(n - 1)

    @robosim.hookimpl
    def robosim_drive(robot):
        print("drew", choice(range(10**9)))
        robot.move(Direction.SOUTH)
        for _ in range(triangle(STEPS)):
            robot.move(Direction.EAST)

    robosim.watch("classic", robosim_drive, robosim_drive)
    print("the end")
"""

TEXTBOOK = """
    from robosim import watch

    print("top level")
    MARK = input()
    maze = [[".", "G"]]
    ROWS, COLUMNS = len(maze), len(maze[0])
    seen = [[False] * COLUMNS for _ in range(ROWS)]

    def search(x, y):
        if not (0 <= x < COLUMNS and 0 <= y < ROWS) or maze[y][x] == "#" or seen[y][x]:
            return False
        if maze[y][x] == "G":
            return True
        seen[y][x], maze[y][x] = True, MARK
        if search(x, y - 1) or search(x + 1, y) or search(x, y + 1) or search(x - 1, y):
            return True
        maze[y][x] = "."
        return False

    print(search(0, 0))
    watch("classic", search)
"""


EDITOR = """
    import sys

    def run_script(file):
        exec(compile(open(file).read(), file, "exec"), globals())

    run_script(sys.argv.pop())
"""
"""Thonny and IDLE run a script in this way, with the globals of their own main module."""


def python(file, stdin="", editor=()):
    done = subprocess.run(
        [sys.executable, *map(str, editor), str(file)],
        env=os.environ | {"SDL_VIDEODRIVER": "no-such-driver", "PYTHONUTF8": "1"},
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    return done.stdout + done.stderr


def test_a_script_without_a_guard_runs_once_and_its_function_has_its_globals(write):
    output = python(write("mine.py", ASKS), "2\n")
    assert (output.count("top level"), output.count("the end")) == (1, 1)
    assert output.count("strategy  mine: 4 moves") == 2
    first, second = (line for line in output.splitlines() if line.startswith("drew"))
    assert first == second


@pytest.mark.parametrize("in_an_editor", [False, True])
def test_the_globals_of_a_grid_function_fit_the_maze_and_keep_what_was_typed(write, in_an_editor):
    editor = [write("editor.py", EDITOR)] if in_an_editor else []
    output = python(write("mine.py", TEXTBOOK), "@\n", editor)
    assert output.count("top level") == 1
    assert "@@...#" in output
    assert "by a path of 11 steps" in output


def test_under_thonnys_debugger_the_message_says_to_press_run(write):
    script = """
        import builtins
        from robosim import watch

        builtins._thonny_hidden_before_stmt = print

        def wander(robot):
            _thonny_hidden_before_stmt()

        watch("classic", wander)
    """
    output = python(write("mine.py", script))
    assert "Press Run, and not Debug." in output
    assert "NameError" not in output


def test_a_command_reads_a_file_without_a_guard_and_shows_nothing_more(cli, write):
    write("mine.py", ASKS.replace("int(input())", "2"))
    done = cli("solve", "classic", "-s", "mine.py")
    assert "4 moves" in done.stdout
    assert "window" not in done.stderr


@pytest.mark.parametrize(
    ("options", "spec"), [([], "mine.py"), (["--grid"], "mine.py:find_path")], ids=["hook", "grid"]
)
def test_a_new_file_runs_by_itself_and_in_a_command(cli, options, spec):
    cli("new", "mine", *options)
    assert "\nsolved " in python("mine.py")
    assert cli("solve", "classic", "-s", spec).returncode == 0


def test_other_strategies_limits_and_mistakes(write):
    write("helper.py", "def south(robot):\n    robot.move('south')\n    1 / 0\n")
    script = """
        import threading
        from helper import south
        from robosim import load_world, watch

        LOCK = threading.Lock()

        def locked(robot):
            with LOCK:
                pass

        watch(load_world("classic"), max_moves=3)
        watch("classic", south)
        watch("classic", lambda robot: [robot.move(way) for way in [None]])
        for arguments in [[locked], ["classic", locked], ["classic", None], ["clasic"]]:
            try:
                watch(*arguments)
            except Exception as error:
                print(error)
    """
    output = python(write("mine.py", script))
    for expected in (
        "backtracking: 3 moves",
        'helper.py", line',
        'mine.py", line 14, in <lambda>\n    watch("classic", lambda',
        "takes a world first",
        "the global 'LOCK' cannot be copied",
        "and not None",
        "'classic'",
    ):
        assert expected in output


def test_a_save_between_two_calls_is_used_by_the_second(write):
    script = """
        from pathlib import Path
        from robosim import watch

        def mine(robot):
            print("version", 1)

        def main():
            print("main program")
            watch("classic", mine)
            file = Path(__file__)
            file.write_text("# edited\\n" + file.read_text().replace(", 1)", ", 2)"))
            watch("classic", mine)

        main()
    """
    output = python(write("mine.py", script))
    assert [output.count(text) for text in ("version 1", "version 2", "main program")] == [1, 1, 1]
