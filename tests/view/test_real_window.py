"""The real window on a virtual screen, with real keys and clicks."""

import psutil

from robosim.view.drawing.theme import DARK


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


def test_closing_the_window_ends_an_endless_strategy(real_window, strategy_file):
    window = real_window("watch", "classic", "-s", strategy_file("while True: pass"))
    workers = psutil.Process(window.process.pid).children(recursive=True)
    window.keys("q")
    assert window.process.wait(30) == 0
    assert workers
    assert not psutil.wait_procs(workers, timeout=20)[1]
