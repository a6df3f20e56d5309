"""Every cost and tour, beside networkx and brute force."""

from itertools import pairwise, permutations
from random import Random

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from mazes import blocks, worlds_with_graphs

from robosim import Direction, World, WorldError, load_world, simulate

EXPLORERS = (
    *("backtracking", "backtracking-random", "backtracking-greedy", "backtracking-stack"),
    *("backtracking-shortest", "iterative-deepening", "tremaux", "flood-fill"),
)


@st.composite
def terrains(draw, **options):
    """A world with costs, and for each of its ends the cost of reaching every cell from there."""
    world, graph = draw(worlds_with_graphs(**options))
    random = Random(draw(st.integers(0, 999)))
    choices = draw(st.sampled_from([(1,), (1, 1, 1, 2), (1, 9), range(1, 256)]))
    table = [random.choices(choices, k=world.width) for _ in range(world.height)]

    def costs_from(weight):
        return {
            end: nx.single_source_dijkstra_path_length(graph, end, weight=weight)
            for end in (world.start, *world.goals)
        }

    by_cost = costs_from(lambda _, to, __: table[to[1]][to[0]])
    return world.with_costs(table), by_cost, costs_from(lambda *_: 1)


def best_tour(world, costs):
    if not world.goals <= costs[world.start].keys():
        return None
    orders = permutations(world.goals)
    return min(sum(costs[a][b] for a, b in pairwise((world.start, *order))) for order in orders)


def walked_cost(world, cells):
    assert all(b in world.neighbors(a) for a, b in pairwise(cells))
    return sum(map(world.cost, cells[1:]))


@pytest.mark.parametrize("name", ["dijkstra", "astar", "jump-point", "nearest-first"])
@given(terrains())
def test_planners_find_the_cheapest_path(name, terrain):
    world, costs, _ = terrain
    cheapest = min(filter(None, map(costs[world.start].get, world.goals)), default=None)
    run = simulate(world, name)
    assert (run.cost, run.cheapest, run.flaw(shortest=True)) == (cheapest, cheapest, "")
    assert walked_cost(world, run.trail) == (cheapest or 0)
    assert walked_cost(world, world.cheapest_path() or []) == (cheapest or 0)


@given(terrains(largest=6, most_goals=5))
def test_the_best_tour_is_that_of_brute_force(terrain):
    world, costs, steps = terrain
    run, cheapest = simulate(world, "tour", all_goals=True), best_tour(world, costs)
    assert (run.cheapest, run.cost, run.shortest) == (cheapest, cheapest, best_tour(world, steps))
    assert run.outcome == ("no-path" if cheapest is None else "solved")


@pytest.mark.parametrize("name", [*EXPLORERS, "nearest-first"])
@given(terrains(largest=5, most_goals=4))
def test_explorers_visit_every_goal_unchanged(name, terrain):
    world, costs, _ = terrain
    run, cheapest = simulate(world, name, all_goals=True), best_tour(world, costs)
    assert run.outcome == ("no-path" if cheapest is None else "solved"), run.explanation
    if cheapest:
        assert world.goals <= set(run.path)
        assert walked_cost(world, run.trail) >= walked_cost(world, run.path) == run.cost >= cheapest


def test_a_dear_path_is_explained_and_counts_as_a_detour():
    run = simulate(blocks("S.G", "...").with_costs([[1, 9, 1], [1, 1, 1]]), "bfs")
    assert (run.shortest, run.cheapest, run.cost, run.flaw(shortest=True)) == (2, 4, 10, "detour")
    assert run.explanation.endswith("2 steps and cost 10; the cheapest is 4.")


def test_the_robot_senses_costs_and_loses_each_goal_that_it_visits():
    seen = []

    def walk(robot):
        while not robot.at_goal:
            seen.append((robot.cost(Direction.EAST), robot.cost(Direction.NORTH), len(robot.goals)))
            robot.move(Direction.EAST)
        robot.move(Direction.WEST)

    run = simulate(blocks("SG.G").with_costs([[1, 2, 3, 4]]), walk, all_goals=True)
    assert seen == [(2, None, 2), (3, None, 1), (4, None, 1)]
    assert (run.outcome, run.cost, run.moves, run.used_map) == ("solved", 9, 4, False)


def test_goals_that_were_missed_or_cannot_be_reached_are_named():
    missed = simulate(blocks("GS..G"), "bfs", all_goals=True)
    assert missed.outcome == "gave-up"
    assert "1 of 2 goals. It missed the goal at (4, 0)." in missed.explanation
    walled = simulate(blocks("GS#G"), "tour", all_goals=True)
    assert walled.explanation.startswith("There is no route to the goal at (3, 0)")


@pytest.mark.parametrize(("goals", "best"), [(16, 16), (17, None)])
def test_past_sixteen_goals_the_best_tour_is_unknown(goals, best):
    run = simulate(blocks("S" + "G" * goals), "nearest-first", all_goals=True)
    assert (run.outcome, run.shortest, run.cheapest) == ("solved", best, best)
    assert ("unknown" in run.explanation) == (best is None)
    assert not run.flaw(shortest=True)


def test_the_corners_world_tells_tour_from_nearest_first():
    tour, nearest = (
        simulate(load_world("corners"), name, all_goals=True) for name in ("tour", "nearest-first")
    )
    assert tour.moves == tour.shortest < nearest.moves


@pytest.mark.parametrize(
    "costs",
    [
        *([[1, cost]] for cost in (0, -3, 256, 2.5, np.nan, "~", None, 10**30)),
        *([[1], [1]], [1, 2], [[1, 2], [3]], 4),
    ],
)
def test_bad_costs_get_a_clear_error(costs):
    with pytest.raises(WorldError, match=r"from 1 to 255|1 rows of 2"):
        World.from_blocks([[0, 0]], (0, 0), [(1, 0)], costs=costs)


def test_costs_of_one_and_costs_under_blocks_change_nothing():
    plain = blocks("S#", ".G")
    assert plain.with_costs([[1, 0], [1, 1]]) == plain != plain.with_costs([[1, 1], [2, 1]])
