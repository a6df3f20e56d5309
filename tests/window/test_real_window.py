"""The real window on a virtual screen, with real keys and clicks."""

import signal

import psutil
import pytest

from robosim.replay.theme import DARK, LIGHT, heat_color


@pytest.mark.new_pythons
def test_robosim_alone_solves_the_demo_and_quits_cleanly(real_window):
    window = real_window()
    window.shows("backtracking in demo")
    window.keys(*["Up"] * 16)
    window.shows("solved at move")
    assert window.pixels(DARK.path) > 1000
    window.keys("q")
    assert window.process.wait(30) == 0


def test_keys_step_and_restart(real_window):
    window = real_window("watch", "classic")
    window.keys(*["Up"] * 16)
    window.shows("solved at move 17")
    window.keys(*["Down"] * 16, "r")
    window.shows("playing")
    window.keys("space")
    window.shows("paused")
    before = int(window.title.split()[-1])
    window.keys("Right", "Right", "Right")
    window.until(lambda: window.title.endswith((f" {before + 2}", f" {before + 3}")), "three steps")


@pytest.mark.new_pythons
def test_closing_the_window_ends_an_endless_strategy(real_window, strategy_file):
    window = real_window("watch", "classic", "-s", strategy_file("while True: pass"))
    workers = psutil.Process(window.process.pid).children(recursive=True)
    window.keys("q")
    assert window.process.wait(30) == 0
    assert workers
    assert not psutil.wait_procs(workers, timeout=20)[1]


def spots(window, *arguments, keys=()):
    """An offscreen twin of the real window, to say where things are on it."""
    twin = window(*arguments)
    twin.keys(*keys)
    twin.frame()
    return twin


def test_the_timeline_by_keys_and_mouse(real_window, window):
    real, twin = real_window("watch", "classic"), spots(window, "classic")
    for keys, title in (
        (["End"], "solved at move 17"),
        (["bracketleft"], "paused at move 5$"),
        (["Left", "Left"], "paused at move 3$"),
        (["comma"], "paused at move 2$"),
        (["b"], "paused at move 0$"),
    ):
        real.keys(*keys)
        real.shows(title)
    real.click(*twin.pixel(0.5, 1.5))
    real.shows("paused at move 1$")
    real.click(*twin.box("next backtrack").center)
    real.shows("paused at move 5$")
    twin.keys("Home", "]")
    x, y = twin.pixel(3.5, 1.5)
    ring = (
        x - 9,
        y - round(twin.app.camera.scale * 0.56),
        x + 9,
        y - round(twin.app.camera.scale * 0.48),
    )
    assert not real.pixels(DARK.text, ring)
    real.xdotool("mousemove", *twin.box("frame 6").center)
    real.until(lambda: real.pixels(DARK.text, ring), "a ring round the frame's cell")
    real.drag(twin.box("timeline").center, (1275, 650))
    real.shows("solved at move 17")


def test_picking_racing_viewing_and_exporting(real_window, window, tmp_path):
    real = real_window("watch", "classic")
    real.click(*spots(window).box("world").center)
    real.shows("World")
    real.click(*spots(window, keys="W").box("loop").center)
    real.shows("in loop")
    real.keys("n", "4", "Tab", "2", "Tab", "3", "Return")
    real.shows("in backtracker:4x2:3")
    real.keys("a", "b", "f", "space", "Return", "End")
    real.shows("backtracking vs bfs in backtracker:4x2:3, solved")
    real.keys("s", "l", "Return", "Home")
    real.shows("left-hand in backtracker:4x2:3, paused")
    for key, color in (("p", DARK.shortest), ("o", DARK.fog), ("t", LIGHT.page)):
        real.keys(key)
        real.until(lambda color=color: real.pixels(color) > 500, f"the view of {key}")
    real.keys("t", "o", "End", "h")
    real.until(lambda: real.pixels(heat_color(0, DARK)) > 500, "the heat map")
    for key in ("l", "plus", "c"):  # Each changes the size of the maze on the screen.
        before = real.pixels(heat_color(0, DARK))
        real.keys(key)
        real.until(lambda n=before: real.pixels(heat_color(0, DARK)) != n, f"the view of {key}")
    real.keys("x", "g")
    real.until(lambda: {p.suffix for p in tmp_path.iterdir()} == {".png", ".gif"}, "two exports")


def test_reloading_editing_saving_and_driving(real_window, window, write, strategy_file, tmp_path):
    maze, mine = write("maze.txt", "S..G\n....\n"), strategy_file("robot.move(E)")
    real, twin = real_window("watch", maze.name, "-s", mine), spots(window, maze, keys="E")
    real.shows("gave-up at move 1")
    strategy_file("for way in (E, E, E): robot.move(way)")
    real.shows("solved at move 3")
    real.keys("e")
    real.click(*twin.pixel(2.5, 0.5))
    real.shows("(edited), crashed at move 1")
    real.keys("ctrl+z")
    real.shows("maze.txt, solved at move 3")
    real.keys("ctrl+y")
    real.shows("(edited), crashed at move 1")
    real.drag(twin.pixel(3.5, 0.5), twin.pixel(1.5, 1.5))
    real.keys("d", "Down", "Right")
    real.shows("you in maze.txt (edited), solved at move 2")
    real.keys("q")
    real.shows("Save your edits?")
    real.keys("Return", "Return")
    assert real.process.wait(30) == 0
    assert (tmp_path / "maze-edited.txt").read_text() == "S.#.\n.G..\n"


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_edits_are_rescued_when_robosim_is_interrupted(real_window, window, tmp_path, name):
    real = real_window("watch", "classic")
    real.keys("e")
    real.catch_up(twin := spots(window, "classic", keys="E"))
    real.click(*twin.pixel(1.5, 2.5))
    real.shows("(edited)")
    real.process.send_signal(getattr(signal, name))
    assert real.process.wait(30) == 130
    assert (tmp_path / "classic-unsaved.txt").read_text().splitlines()[2] == "######"
