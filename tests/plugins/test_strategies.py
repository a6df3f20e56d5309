"""Every claim in the table of strategies, read from the docs themselves."""

import re
from pathlib import Path

import networkx as nx
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from mazes import graph_of, true_shortest, worlds, worlds_with_graphs

from robosim import World, load_world, simulate
from robosim.discovery.catalog import Catalog
from robosim.discovery.plugin import DRIVE

DOC = (Path(__file__).parents[2] / "docs" / "strategies.md").read_text("utf-8")
TABLE = {name: row for name, *row in re.findall(r"\| `(.+?)` \| (\w+) \| (\w+) \| (\w+) \|", DOC)}


def those(column, answer):
    return [name for name, row in TABLE.items() if row[column] == answer]


def test_the_table_lists_every_bundled_strategy():
    assert set(TABLE) == {p.name for p in Catalog().offering(DRIVE) if "robosim." in p.module}


@pytest.mark.parametrize("name", TABLE)
def test_only_planners_touch_the_map_and_they_show_their_search(name):
    run = simulate(load_world("demo"), name)
    assert run.outcome == "solved"
    assert run.used_map == (name in those(0, "yes"))
    assert not run.used_map or run.expanded >= (1 if name == "jump-point" else run.path_length)


@pytest.mark.parametrize("name", those(1, "yes") + those(1, "slowly"))
@given(st.data())
def test_those_that_always_end_are_right_about_the_route(name, data):
    world, graph = data.draw(worlds_with_graphs(largest=9 if TABLE[name][1] == "yes" else 4))
    run, shortest = simulate(world, name, seed=1), true_shortest(world, graph)
    assert run.outcome == ("no-path" if shortest is None else "solved")
    if name in those(2, "yes") and (name != "tour" or len(world.goals) == 1):
        assert run.path_length == shortest


@pytest.mark.parametrize("name", those(1, "no"))
def test_the_others_can_go_on_for_ever(name):
    assert simulate(load_world("no-path"), name, max_moves=5000).outcome == "move-limit"


@pytest.mark.parametrize("name", those(2, "no"))
def test_those_that_do_not_promise_the_shortest_path_can_miss_it(name):
    runs = (simulate(load_world(f"braid:7x7:{n}"), name, max_moves=9999) for n in range(40))
    assert any(
        (run.path_length or 0) > nx.shortest_path_length(graph_of(run.world), (0, 0), (6, 6))
        for run in runs
    )


@pytest.mark.parametrize("name", ["left-hand", "right-hand"])
@given(st.integers(0, 999), st.permutations([(x, y) for x in range(5) for y in range(4)]))
def test_a_wall_follower_solves_any_maze_without_loops(name, seed, cells):
    world = load_world(f"wilson:5x4:{seed}", start=cells[0], goal=cells[1])
    assert simulate(world, name).outcome == "solved"


@given(worlds_with_graphs(most_goals=1))
def test_pledge_finds_a_goal_on_the_edge(pair):
    world, graph = pair
    reachable = nx.node_connected_component(graph, world.start)
    edge = [(x, y) for x, y in sorted(reachable) if x in (0, world.width - 1) or y == 0]
    assume(edge)
    assert simulate(world.with_ends(goals=edge[-1:]), "pledge", max_moves=9999).outcome == "solved"


@given(worlds())
def test_the_stack_makes_the_same_moves_as_the_recursion(world):
    assert simulate(world, "backtracking-stack").trail == simulate(world, "backtracking").trail


@given(worlds())
def test_tremaux_takes_no_passage_twice_the_same_way(world):
    trail = simulate(world, "tremaux").trail
    assert len(set(zip(trail, trail[1:], strict=False))) == len(trail) - 1  # noqa: RUF007


@pytest.mark.parametrize("name", ["backtracking-shortest", "iterative-deepening"])
def test_a_sealed_open_room_takes_polynomial_moves(name):
    room = World.from_blocks([[False] * 20 + [True, False]] * 20, (0, 0), [(21, 0)])
    run = simulate(room, name)
    assert run.outcome == "no-path"
    assert run.moves < 400**2
