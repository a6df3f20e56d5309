"""A whole program in the window."""

import pytest
from offscreen import Offscreen

from robosim.adapters.script import Script
from robosim.core.running.rules import Rules
from robosim.discovery.catalog import Catalog
from robosim.window import Setup, export
from robosim.window.screen import Screen
from robosim.window.state.actions import BY_KEY
from robosim.window.state.app import App
from robosim.window.state.controls import Controls
from robosim.worker.program import Program
from robosim.worker.program_client import ProgramWorker
from robosim.worker.program_job import ProgramJob

FIB = """
    import helper
    def fib(n):
        return n if n < 2 else fib(n - 1) + fib(n - 2)
    print(helper.WORD, fib(int(input())))
"""
MAZE = """
    maze = [list("..#"), list("#.#"), list("#.G")]
    def solve(r, c):
        if not (0 <= r < 3 and 0 <= c < 3) or maze[r][c] in "#+":
            return False
        if maze[r][c] == "G":
            return True
        maze[r][c] = "+"
        return solve(r, c + 1) or solve(r + 1, c)
    print(solve(0, 0))
"""


class ProgramWindow(Offscreen):
    def __init__(self, path, typed):
        program = Program(ProgramJob(Script((path.name,), str(path)), Rules()))
        with typed.open("rb") as file, ProgramWorker([file.fileno(), 1, 2]) as worker:
            shown = program.run(worker)
        setup = Setup(Catalog(), shown.recording.world, (), Rules(), program=(program, shown))
        self.app = App(setup, export.from_window)
        self.controls = Controls(self.app)
        self.screen = Screen(self.controls)
        self.resize((1280, 720))

    def save(self, write, name, text):
        before = self.app.replay
        write(name, text)
        self.until(lambda: self.app.replay is not before)
        self.ready().keys("End")


@pytest.fixture
def program(write):
    write("helper.py", "WORD = 'old'")
    opened = []

    def open_window(text):
        opened.append(ProgramWindow(write("p.py", text), write("typed.txt", "6\n")))
        return opened[-1].ready()

    yield open_window
    for window in opened:
        window.app.close()


def test_without_a_table_the_tree_is_shown_and_each_call_is_a_step(program):
    window = program(FIB.replace("import helper", "").replace("helper.WORD,", ""))
    assert window.app.views.tree
    assert not any(map(window.has, ("maze", "zoom in", "edit", "strategy")))
    window.keys("Home", "→", "→", "→", "→")
    assert window.stack()[:3] == ["fib(n=4)", "fib(n=5)", "fib(n=6)"]


def test_saving_a_helper_runs_it_again_with_the_same_input(program, write):
    window = program(FIB)
    window.save(write, "helper.py", "WORD = 'newer'")
    assert window.run_replay.printed_lines(1) == ["newer 8"]


def test_a_mistake_and_then_a_maze_can_be_saved(program, write):
    window = program(FIB)
    window.save(write, "p.py", "def f(:")
    assert "SyntaxError" in window.run_replay.result.explanation
    window.save(write, "p.py", MAZE)
    assert window.has("maze")
    assert window.moves == 4
    assert window.run_replay.result.explanation == "The program ended with exit status 0."


@pytest.mark.parametrize("text", [FIB, MAZE], ids=["fib", "maze"])
def test_no_key_edits_the_maze_or_runs_the_program_again(text, program):
    window = program(text)
    recording = window.run_replay.recording
    for key in sorted(BY_KEY.keys() - {"Q", "Ctrl+Q", "G", "X"}):
        window.keys(key, "Esc")
    window.keys("E")
    assert "Edit its file" in window.app.notices.text
    assert (window.app.runs.mode, window.run_replay.recording) == ("watch", recording)
