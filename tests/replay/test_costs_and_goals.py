"""A replay agrees with the referee about costs and goals, and shows them."""

import io
from itertools import pairwise
from random import Random
from unittest.mock import patch

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageColor
from replays import replay_of

from robosim import Direction, World, simulate
from robosim.core.world.grid import Cell
from robosim.core.world.picture import LAND_COLORS
from robosim.replay import captions, cells, figures, index, land
from robosim.replay.cells import Area, CellView, shown_cost
from robosim.replay.legend import legend_entries
from robosim.replay.theme import DARK, LIGHT, ground_color, land_color, luminance
from robosim.replay.views import Views

HILL = World.from_blocks(np.zeros((2, 3)), (0, 0), [(2, 0)], costs=[[1, 9, 1], [1, 1, 1]])
CORRIDOR = World.from_blocks(np.zeros((1, 5)), (1, 0), [(0, 0), (4, 0)])


def view_at(replay, time, **views):
    replay.clock.seek(time)
    replay.sync_to_clock()
    area = Area(0, 0, replay.world.width, replay.world.height)
    return CellView(replay.runs[0].state, Views(**views), area)


def drawn_steps(view, position):
    """The pairs of cells that a line joins."""
    sides = view.shapes() >> position & 15
    return {
        frozenset({Cell(x, y), Cell(x, y).step(side)})
        for y, x in np.ndindex(sides.shape)
        for side in Direction
        if sides[y, x] & side.bit
    }


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers(0, 10_000), st.booleans(), st.sampled_from([7, 1 << 15]))
def test_the_path_and_its_cost_are_those_of_the_result(seed, all_goals, chunk_size):
    random, places = Random(seed), list(np.ndindex(4, 3))
    costs = [random.choices([1, 2, 9, 255], k=4) for _ in range(3)]
    start, goals = random.choice(places), random.sample(places, 3)
    world = World.from_blocks(np.zeros((3, 4)), start, goals, costs=costs)

    def wander(robot):
        extra_moves = 3 if all_goals else 0
        while not robot.at_goal or (extra_moves := extra_moves - 1) >= 0:
            robot.move(random.choice([way for way in Direction if robot.can_move(way)]))

    run = simulate(world, wander, all_goals=all_goals, max_moves=10_000)
    with patch.object(index, "CHUNK_SIZE", chunk_size):
        replay = replay_of(run)
    view_at(replay, replay.clock.end / 2).shapes()
    view = view_at(replay, replay.clock.end)
    counts = captions.counts(replay.runs[0])
    assert (counts["path"], counts["cost"]) == (run.path_length, run.cost)
    assert counts.get("goals left") == (0 if all_goals else None)
    assert drawn_steps(view, cells.PATH) == set(map(frozenset, pairwise(run.path)))
    assert not drawn_steps(view_at(replay, 0), cells.PATH)


def test_a_collected_goal_vanishes_and_returns_on_rewinding():
    replay = replay_of(simulate(CORRIDOR, "tour", all_goals=True))
    end = replay.clock.end
    for time, goals in ((end, []), (end - 1, [[4, 0]]), (0, [[0, 0], [4, 0]])):
        assert view_at(replay, time).goals().tolist() == goals
        assert captions.counts(replay.runs[0])["goals left"] == len(goals)


def test_the_best_path_is_the_cheapest_or_the_best_tour():
    for run, name, steps in (
        (simulate(HILL, "bfs"), "cheapest", 4),
        (simulate(CORRIDOR, "tour", all_goals=True), "best tour", 4),
        (simulate(CORRIDOR, "bfs"), "shortest", 1),
    ):
        replay = replay_of(run)
        view = view_at(replay, 0, shortest=True)
        assert len(drawn_steps(view, cells.SHORTEST)) == steps
        assert name in [e.text for e in legend_entries(replay.runs[0], view.views, view.area)]


def test_a_race_is_won_by_cost():
    replay = replay_of(simulate(HILL, "bfs"), simulate(HILL, "dijkstra"))
    view_at(replay, replay.clock.end)
    lines = [captions.race_line(replay, each) for each in replay.runs]
    assert [line.word for line in lines] == ["2nd", "1st"]
    assert lines[0].sentence.startswith("cost 10, cheapest 4, expanded")


def test_a_race_does_not_name_a_best_tour_that_is_unknown():
    world = World.from_blocks(np.zeros((1, 18)), (0, 0), [(x, 0) for x in range(1, 18)])
    replay = replay_of(*[simulate(world, "right-hand", all_goals=True)] * 2)
    assert not drawn_steps(view_at(replay, replay.clock.end, shortest=True), cells.SHORTEST)
    assert captions.race_line(replay, replay.runs[0]).sentence == "path 17"


def test_fog_hides_a_cost_until_the_cell_is_seen():
    replay = replay_of(simulate(HILL, lambda robot: robot.follow([(0, 0), (1, 0), (2, 0)])))
    for time, cost, level in ((0, None, 0), (replay.clock.end, 9, 8)):
        view = view_at(replay, time, fog=True)
        assert shown_cost(view.state, view.views, Cell(1, 0)) == cost
        assert view.shapes()[0, 1] >> cells.LAND == level


def test_high_costs_share_levels():
    world = HILL.with_costs([[1, 2, 200], [255, 1, 20]])
    assert land.level_names(world) == {0: "1", 2: "2", 5: "20", 8: "200-255"}


def test_levels_differ_in_marks_and_in_brightness_under_a_search_too():
    for theme in (DARK, LIGHT):
        assert len({tuple(figures.land(n, DARK).parts) for n in land.LEVELS}) == len(land.LEVELS)
        for tint in (theme.floor, theme.explored, theme.frontier):
            brightness = [luminance(ground_color(n, tint, theme)) for n in land.LEVELS[1:]]
            assert brightness == sorted(set(brightness), reverse=theme == LIGHT)
        assert land_color(1, theme) != theme.floor


def test_the_notebook_picture_shows_land():
    def colors(world):
        return {color for _, color in Image.open(io.BytesIO(world._repr_png_())).getcolors(9999)}

    assert ImageColor.getrgb(LAND_COLORS[-1]) in colors(HILL) - colors(HILL.with_costs(None))
