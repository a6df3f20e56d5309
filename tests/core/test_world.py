from dataclasses import FrozenInstanceError
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from mazes import blocks, true_shortest, worlds, worlds_with_graphs

from robosim import Cell, Direction, World, WorldError


def test_directions_go_clockwise_from_north():
    north, east, south, west = Direction
    assert [Cell(5, 5).step(way) for way in Direction] == [(5, 4), (6, 5), (5, 6), (4, 5)]
    assert (north.left, north.right, north.opposite) == (west, east, south)
    assert Cell(5, 5).direction_to((4, 5)) is west


@given(worlds_with_graphs())
def test_neighbors_are_the_cells_one_move_away(pair):
    world, graph = pair
    for x in range(-1, world.width + 1):
        for y in range(-1, world.height + 1):
            assert world.is_open((x, y)) == ((x, y) in graph)
            assert set(world.neighbors((x, y))) == set(graph.adj.get((x, y), ()))


@given(worlds_with_graphs(largest=14))
def test_the_shortest_path_is_walkable_and_as_short_as_networkx_finds(pair):
    world, graph = pair
    path = world.shortest_path()
    if path is None:
        assert true_shortest(world, graph) is None
    else:
        assert len(path) - 1 == true_shortest(world, graph)
        assert path[0] == world.start
        assert path[-1] in world.goals
        assert all(graph.has_edge(*step) for step in pairwise(path))


@pytest.mark.parametrize("density", [0, 0.2, 0.35, 0.42])
def test_the_shortest_path_is_right_where_the_frontier_is_wide(density):
    walls = np.random.default_rng(1).random((160, 170)) < density
    walls[78:83, 78:83] = walls[:3, :3] = walls[150:, 160:] = False
    graph = nx.grid_2d_graph(170, 160)
    graph.remove_nodes_from((x, y) for y, x in np.argwhere(walls).tolist())
    world = World.from_blocks(walls, (80, 80), [(1, 1), (165, 155)])
    path = world.shortest_path()
    assert (path and len(path) - 1) == true_shortest(world, graph)


@given(worlds())
def test_a_world_is_rebuilt_from_its_own_tables(world):
    if world.thin:
        tables = world.walls(Direction.EAST), world.walls(Direction.SOUTH)
        assert World.from_walls(*tables, world.start, world.goals) == world
    else:
        assert World.from_blocks(world.blocks(), world.start, world.goals) == world


def test_a_world_cannot_be_changed():
    world = blocks("S.G")
    with pytest.raises(FrozenInstanceError):
        world.start = Cell(2, 0)
    world.shortest_path().clear()
    assert world.shortest_path() == [(0, 0), (1, 0), (2, 0)]


@pytest.mark.parametrize(
    ("walls", "start", "goals", "cause"),
    [
        ([[0, 1]], (1, 0), [(0, 0)], r"start \(1, 0\) is on a wall"),
        ([[0, 0]], (0, 0), [(2, 0)], r"goal \(2, 0\) is outside the 2×1"),
        ([[0, 0]], (0, 0), [], "no goal"),
        ([[0, 0]], (0, 0), (1, 0), "goals are a list"),
        ([[0, 0], [0]], (0, 0), [(1, 0)], "same length"),
    ],
)
def test_a_bad_world_names_its_fault(walls, start, goals, cause):
    with pytest.raises(WorldError, match=cause):
        World.from_blocks(walls, start, goals)
