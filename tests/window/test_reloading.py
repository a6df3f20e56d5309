"""Saving any file that a strategy uses runs it again."""

import pytest


@pytest.mark.parametrize("racers", [[], ["bfs"]])
@pytest.mark.parametrize("first", ["STEPS = 1", "STEPS = ("])
def test_saving_a_helper_with_only_constants_reruns(window, write, strategy_file, first, racers):
    write("lib/settings.py", first)
    strategy_file("from lib.settings import STEPS\nfor _ in range(STEPS): robot.move(E)")
    view = window("maze:S..G", "mine.py", *racers)
    view.frame(1)
    write("lib/settings.py", "STEPS = 1 + 2")
    view.until(lambda: view.run_replay.run and view.run_replay.run.moves == 3)
    assert view.run_replay.run.outcome == "solved"
