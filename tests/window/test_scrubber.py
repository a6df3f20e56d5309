"""Where the scrubber's handle and curve are drawn, and where a click on it leads."""

import numpy as np
import pygame
import pytest

from robosim import Direction, load_world, simulate
from robosim.core.recording.recording import Recording
from robosim.replay import timeline
from robosim.replay.replay import Replay
from robosim.replay.run_replay import RunReplay
from robosim.replay.theme import DARK
from robosim.window.drawing.pen import Pen
from robosim.window.panels.scrubber import Scrubber
from robosim.window.state.geometry import Box


@pytest.fixture
def replay():
    """A robot walks 40 cells east, 20 back, and 20 east again."""

    def there_and_back(robot):
        for direction in [Direction.EAST] * 40 + [Direction.WEST] * 20 + [Direction.EAST] * 20:
            robot.move(direction)

    run = simulate(load_world("maze:S" + "." * 50 + "G"), there_and_back)
    replay = Replay(run.world, [RunReplay(Recording.of(run))], speed=1)
    replay.load_events()
    return replay


def draw(replay, width):
    """Returns the scrubber's target, and the column in which its handle is drawn."""
    pen = Pen(pygame.Surface((width, 44), depth=32), DARK, 1)
    Scrubber().draw(pen, Box(0, 0, width, 44), replay)
    handle = max(x for x in range(width) if pen.surface.get_at((x, 7))[:3] == DARK.text)
    return pen.targets[0], handle


def test_the_curve_is_the_length_of_the_path(replay):
    assert timeline.curve_name(replay) == "path length"
    heights = np.array([[0, 20, 40, 20, 40]]) / 40
    assert timeline.curves(replay, 5) == pytest.approx(heights)


@pytest.mark.parametrize("width", [300, 1260])
@pytest.mark.parametrize("step", [0, 1, 33, 80])
def test_clicking_where_the_handle_was_returns_to_that_step(replay, width, step):
    replay.clock.seek(step)
    target, handle = draw(replay, width)
    replay.clock.seek(50)
    assert target.box.holds((handle, 20))
    target.drag((handle, 20))
    assert replay.clock.time == step


def test_dragging_past_either_end_stops_there(replay):
    target, _ = draw(replay, 500)
    target.drag((9999, 0))
    assert replay.clock.at_end
    target.drag((-9999, 0))
    assert replay.clock.time == 0


def test_an_endless_recursion_shows_its_growing_depth(window, strategy_file):
    body = """
        def walk(way):
            robot.move(way)
            walk(way.opposite)
        walk(E)
    """
    replay = window("maze:S..G", strategy_file(body)).app.replay
    assert replay.runs[0].run.ending.exception == "RecursionError"
    assert timeline.curve_name(replay) == "recursion depth"
    assert timeline.curves(replay, 5)[0] == pytest.approx([0, 0.25, 0.5, 0.75, 1], abs=0.05)
