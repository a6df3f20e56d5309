"""Costs are painted and seen in the window, and the rule of all goals is switched there."""

from pathlib import Path

import numpy as np
import pytest

from robosim import World
from robosim.core.running.rules import Rules
from robosim.replay import captions
from robosim.replay.theme import DARK, land_color

CORRIDOR = "maze:G.S..G"
BACKTRACKING = Path(__file__).parents[2] / "plugins" / "strategies" / "backtracking.py"


@pytest.mark.parametrize("spec", ["maze:S...G/...../.....", "backtracker:5x3:1"])
def test_painted_costs_survive_other_edits_and_can_be_undone(window, spec):
    view = window(spec, "dijkstra")
    document, worlds = view.app.document, [view.app.document.world]

    def stroke(*places):
        view.drag(*(view.pixel(*place) for place in places))
        worlds.append(document.world)

    view.keys("E", "7")
    stroke((2.5, 0.5), (2.5, 2.5))
    view.ready()
    assert view.run_replay.run.cost == view.run_replay.run.path_length + 6
    view.click("brush 1")
    stroke((2.5, 2.5))
    view.keys("#")
    stroke((0.95, 1.5))
    stroke((0.5, 0.5), (1.5, 0.5))
    assert document.world.cost_table()[:, 2].tolist() == [7, 7, 1]
    assert len(set(worlds)) == 5
    for key, expected in (("Ctrl+Z", worlds[-2::-1]), ("Ctrl+Y", worlds[1:])):
        for world in expected:
            view.keys(key)
            assert document.world == world


@pytest.mark.parametrize("size", [10, 200, 1200])
def test_land_is_shaded_near_and_far(window, size):
    view = window("maze:SG", "right-hand")
    costs = np.ones((size, size), int)
    costs[size // 2 :] = 9
    world = World.from_blocks(np.zeros((size, size)), (0, 0), [(0, 1)], costs=costs)
    view.app.document.replace_world(world, None)
    view.ready().keys("C")
    for share, color in ((0.25, DARK.floor), (0.75, land_color(8, DARK))):
        assert view.surface.get_at(view.pixel(size * 0.55, size * share))[:3] == color
    assert view.has("legend cost 1")
    assert view.has("legend 9")


def test_all_goals_are_chosen_by_menu_or_by_key(window):
    view = window(CORRIDOR, "nearest-first")
    assert "Ctrl+A" in view.app.notices.text
    view.click("goals")
    view.keys("↓", "Enter")
    assert view.ready().run_replay.run.path_length == 7
    view.keys("Ctrl+A")
    assert view.ready().run_replay.run.path_length == 2


def test_goals_side_by_side_get_no_menu(window):
    view = window("maze:S.GG")
    assert not view.has("goals")
    assert not view.app.notices.text


@pytest.mark.parametrize("step_back", ["robot.move(way.opposite)", "pass"])
def test_a_missing_step_back_is_found_among_goals(window, write, step_back):
    source = BACKTRACKING.read_text("utf-8").replace("robot.move(way.opposite)", step_back)
    view = window("maze:#G#/GSG/#G#", write("mine.py", source), rules=Rules(all_goals=True))
    assert bool(view.run_replay.lost_calls) == (step_back == "pass")


def test_a_driver_must_visit_every_goal(window):
    view = window(CORRIDOR)
    view.keys("D", "Ctrl+A", "←", "←")
    assert view.run_replay.run is None
    assert captions.counts(view.run_replay)["goals left"] == 1
    view.keys(*"→→→→→")
    assert view.run_replay.run.explanation.startswith("Visited all 2 goals in 7 moves")
