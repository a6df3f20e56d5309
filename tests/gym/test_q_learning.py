"""What `q-learning` promises beyond its row in the table of strategies."""

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from mazes import worlds_with_graphs

from robosim import load_world, simulate
from robosim.discovery.worlds import bundled_worlds


@given(worlds_with_graphs(largest=5), st.integers(0, 999))
def test_it_walks_a_cheapest_route_and_no_other_move(pair, seed):
    world, graph = pair
    costs = np.random.default_rng(seed).integers(1, 10, world.array().shape)
    totals = nx.single_source_dijkstra_path_length(
        graph, world.start, weight=lambda _, to, __: int(costs[to[1], to[0]])
    )
    run = simulate(world.with_costs(costs), "q-learning", seed=seed)
    assert run.cost == min((totals[goal] for goal in world.goals if goal in totals), default=None)
    assert run.moves == (run.path_length or 0)


@pytest.mark.parametrize("name", [*bundled_worlds(), "prim:30x30:1"])
def test_it_solves_the_bundled_worlds_and_a_large_one(name):
    assert simulate(load_world(name), "q-learning").flaw(shortest=True) == ""


def test_its_training_repeats_for_a_seed():
    first, again, other = (simulate(load_world("demo"), "q-learning", seed=n) for n in (1, 1, 2))
    assert first.expanded == again.expanded != other.expanded
