"""`robosim.watch(run)`: in the window, in a notebook and as text."""

import gymnasium
import pytest
from mazes import blocks

from robosim import watch
from robosim.watching import notebook
from robosim.window import export, window
from robosim.window.state.app import App


@pytest.fixture
def episode():
    env = gymnasium.make("robosim.gym:robosim/Maze-v0", world=blocks("S.G", "..."))
    env.reset()
    for action in (0, 1, 1):
        env.step(action)
    return env.unwrapped.episode("learner")


def test_without_a_display_it_is_printed(episode, monkeypatch, capsys):
    monkeypatch.setenv("SDL_VIDEODRIVER", "no-such-driver")
    watch(episode)
    printed = capsys.readouterr().out
    assert episode.marked_text() in printed
    assert "learner: 2 moves" in printed


def test_a_notebook_shows_its_page(episode, monkeypatch):
    monkeypatch.setattr(notebook, "is_open", lambda: True)
    monkeypatch.setattr("IPython.display.display", lambda data, raw: shown.update(data))
    shown = {}
    watch(episode)
    assert shown["text/html"].count("<iframe") == 1
    assert shown["text/plain"].startswith("learner: solved.")


def test_the_window_shows_the_run_and_repeats_its_moves_in_a_changed_world(episode, monkeypatch):
    setups = []
    monkeypatch.setattr(window, "watch", setups.append)
    watch(episode)
    app = App(setups[0], export.from_window)
    try:
        assert app.replay.runs[0].recording.result is episode
        app.document.replace_world(blocks("S#G", "..."), None)
        while app.runs.is_running:
            app.tick(0.01)
        run = app.replay.runs[0].run
        assert (run.strategy, run.outcome) == ("learner (recorded)", "crashed")
    finally:
        app.close()


def test_a_run_takes_no_strategy_and_no_option(episode):
    with pytest.raises(TypeError, match=r"watch\(run.world, strategy\)"):
        watch(episode, "bfs")
    with pytest.raises(TypeError, match="no options"):
        watch(episode, seed=3)
