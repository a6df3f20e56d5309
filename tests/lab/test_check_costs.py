import json
from pathlib import Path

import pytest
import robosim.plugins
from hypothesis import given
from hypothesis import strategies as st
from mazes import worlds

from robosim import load_world, simulate

DIJKSTRA = Path(robosim.plugins.__path__[0], "strategies", "dijkstra.py").read_text()
GRID_DIJKSTRA = """
    from heapq import heappop, heappush

    def search(maze, costs, start, goal):
        frontier, done = [(0, start, [start])], set()
        while frontier:
            cost, (r, c), path = heappop(frontier)
            if (r, c) == goal:
                return path
            if (r, c) not in done:
                done.add((r, c))
                for a, b in ((r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1)):
                    if 0 <= a < len(maze) and 0 <= b < len(maze[0]) and maze[a][b] != "#":
                        heappush(frontier, (cost + costs[a][b], (a, b), [*path, (a, b)]))
"""


@pytest.mark.usefixtures("quick_check")
def test_a_strategy_that_misreads_costs_is_caught_in_a_tiny_world_that_reopens(cli, write):
    write("mine.py", DIJKSTRA.replace("cost_so_far[current] + world", "world"))
    done = cli("check", "mine.py", "--shortest")
    assert (done.returncode, "terrain" in done.stdout) == (1, True)


@pytest.mark.usefixtures("quick_check")
def test_a_shrunk_world_keeps_the_costs_that_matter(cli, tmp_path):
    done = cli("check", "bfs", "--shortest", "--terrain")
    assert "the cheapest is" in done.stdout
    world = load_world(tmp_path / "bfs-fails.txt")
    assert len(world.cells) <= 9
    assert simulate(world, "bfs").flaw(shortest=True) == "detour"


@pytest.mark.usefixtures("quick_check")
def test_check_finds_the_detour_of_nearest_first(cli):
    done = cli("check", "nearest-first", "--shortest", "--all-goals")
    assert "detour: Visited all" in done.stdout
    assert done.stdout.rstrip().endswith("--all-goals")


@given(worlds(most_goals=1), st.randoms())
def test_a_grid_function_is_given_costs_that_lead_to_the_cheapest_path(write, world, random):
    table = [random.choices((1, 2, 7), k=world.width) for _ in range(world.height)]
    run = simulate(world.with_costs(table), f"{write('mine.py', GRID_DIJKSTRA)}:search")
    assert run.flaw(shortest=True) == ""


@pytest.mark.parametrize(("last", "outcome"), [(3, "solved"), (1, "gave-up")])
def test_a_grid_function_may_return_a_tour(cli, write, last, outcome):
    write("mine.py", f"def f(maze, goals): return [(0, c) for c in (1, *range({last} + 1))]")
    done = cli("solve", "maze:GS.G", "-s", "mine.py:f", "--all-goals", "--json")
    assert json.loads(done.stdout)["outcome"] == outcome


def test_compare_ranks_planners_by_cost(cli):
    done = cli("compare", "maze:S9G/111", "--costs", "digits", "-s", "bfs", "-s", "dijkstra")
    assert "cost/cheapest" in done.stdout
    assert done.stdout.index("1. dijkstra") < done.stdout.index("2. bfs")
