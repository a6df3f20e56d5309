"""The label under the robot can be read, and the legend lists fog only where there is some."""

import pygame
import pytest
from replays import replay_of

from robosim import Direction, World, simulate
from robosim.replay.cells import Area, CellView
from robosim.replay.legend import legend_entries
from robosim.replay.theme import DARK
from robosim.replay.views import Views

LABELLER = """
from robosim import hookimpl

@hookimpl
def robosim_drive(robot):
    robot.label(robot.position, {label!r})
"""


def corridor(folder, length):
    path = folder / "corridor.txt"
    path.write_text("S" + "." * (length - 2) + "G")
    return path


@pytest.mark.parametrize("length", [5, 30])
def test_the_label_of_the_robots_cell_is_written_over_the_robot(window, tmp_path, length):
    def pixels_of_label_background(label):
        strategy = tmp_path / f"label_{label}.py"
        strategy.write_text(LABELLER.format(label=label))
        view = window(corridor(tmp_path, length), strategy)
        view.keys("End")
        assert view.app.camera.scale >= 16
        maze = view.surface.subsurface(view.box("maze"))
        return pygame.mask.from_threshold(maze, DARK.text, (1, 1, 1, 255)).count()

    assert pixels_of_label_background(42) > pixels_of_label_background(None) + 30


@pytest.mark.parametrize("length", [12, 300])
def test_fog_is_listed_only_until_every_cell_has_been_seen(window, tmp_path, length):
    view = window(corridor(tmp_path, length))
    view.app.views.fog = True
    view.keys("Home")
    assert view.has("legend unseen")
    view.keys("End")
    assert not view.has("legend unseen")


def test_fog_outside_the_view_is_not_listed(window, tmp_path):
    view = window(corridor(tmp_path, 60))
    view.app.views.fog = True
    view.app.replay.clock.seek(40)
    view.frame()
    assert view.has("legend unseen")
    view.app.camera.zoom(4)
    view.app.camera.pan(10_000, 0)
    view.frame()
    assert not view.has("legend unseen")


@pytest.mark.parametrize("start", [(0, 0), (0, 79), (40, 40)])
def test_fog_is_listed_wherever_the_last_of_it_lies_in_a_large_maze(start):
    world = World.from_blocks([[False] * 80] * 80, start, [(79, 79)])

    def go_everywhere(robot):
        seen = {robot.position}

        def explore():
            for way in Direction:
                if robot.can_move(way) and robot.position.step(way) not in seen:
                    robot.move(way)
                    seen.add(robot.position)
                    explore()
                    robot.move(way.opposite)

        explore()

    replay = replay_of(simulate(world, go_everywhere))
    (run_replay,), views, area = replay.runs, Views(fog=True), Area(0, 0, 80, 80)
    answers = []
    for step in range(0, 6_600, 50):
        replay.clock.seek(step)
        replay.sync_to_clock()
        answers.append("fog" in [each.symbol for each in legend_entries(run_replay, views, area)])
        assert answers[-1] == CellView(run_replay.state, views, area).under_fog().any()
    assert (answers[0], answers[-1]) == (True, False)
