"""What makes searches quick must not change their answers, or outlast a run."""

import gc
import tracemalloc
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from mazes import true_shortest, worlds_with_graphs

from robosim import World, load_world, simulate
from robosim.core.world.dead_ends import without_dead_ends
from robosim.core.world.search import flood


@pytest.mark.parametrize("name", ["scatter:9x7:1", "braid:6x5:2", "maze:S/./G", "maze:S.G"])
def test_the_map_gives_the_same_neighbors_as_the_world(name):
    world, found = load_world(name), []
    cells = [(x, y) for x in range(-1, world.width + 1) for y in range(-1, world.height + 1)] * 2

    def ask(robot):
        for cell in cells:
            neighbors = robot.map.neighbors(cell)
            found.append(neighbors.copy())
            neighbors.clear()

    assert simulate(world, ask).expanded == len(cells)
    assert found == [world.neighbors(cell) for cell in cells]


def test_a_wide_search_finds_a_route_as_short_as_that_of_bfs():
    walls = np.random.default_rng(1).random((121, 121)) < 0.1
    walls[60, 60] = walls[0, 1] = False
    world = World.from_blocks(walls, (60, 60), [(1, 0)])
    path = world.shortest_path()
    assert len(path) - 1 == simulate(world, "bfs").moves
    assert all(after in world.neighbors(before) for before, after in pairwise(path))


@given(worlds_with_graphs())
def test_closing_dead_ends_changes_no_distance(monkeypatch, pair):
    monkeypatch.setattr("robosim.core.world.dead_ends._MANY", 1)
    monkeypatch.setattr("robosim.core.world.search._are_far_apart", lambda *given: True)
    world, graph = pair
    path = world.shortest_path()
    assert (path and len(path) - 1) == true_shortest(world, graph)
    assert all(graph.has_edge(*step) for step in pairwise(path or []))


def test_in_a_large_perfect_maze_most_cells_need_no_search():
    world = load_world("kruskal:150x150:1")
    start = world.index(world.start)
    cells = without_dead_ends(world.cells, world.width, {start, *world.goal_indexes})
    entered, _ = flood(cells, world.width, start, ())
    assert entered.count(0) > len(cells) / 2
    assert world.shortest_path() == simulate(world, "bfs").path


def test_a_run_that_fails_leaves_the_garbage_collector_as_it_was():
    before = gc.get_threshold()
    assert simulate(load_world("classic"), lambda robot: 1 / 0).outcome == "error"
    assert gc.get_threshold() == before


def test_jump_point_does_not_look_along_the_same_row_again_and_again(monkeypatch):
    world, asked, can_move = load_world("terrain:41x41:5"), [], World.can_move
    monkeypatch.setattr(World, "can_move", lambda *given: asked.append(1) or can_move(*given))
    result = simulate(world, "jump-point").summary()
    assert result["cost"] == result["cheapest"]
    assert len(asked) < 30 * world.open_count


def test_a_short_search_of_a_huge_world_takes_little_memory():
    world = World.from_blocks(np.zeros((2100, 2100), bool), (5, 5), [(8, 9)])
    tracemalloc.start()
    try:
        run = simulate(world, "astar")
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert (run.outcome, run.moves) == ("solved", 7)
    assert peak < 6 * len(world.cells)
