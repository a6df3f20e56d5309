import networkx as nx
import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st
from mazes import graph_of

from robosim import Direction, WorldError, load_world, simulate
from robosim.discovery.catalog import Catalog
from robosim.discovery.plugin import GENERATE
from robosim.saving import save_world

ALL = [plugin.name for plugin in Catalog().offering(GENERATE)]
BLOCKS = {"rooms", "caves", "scatter", "terrain"}
PERFECT = set(ALL) - BLOCKS - {"braid", "contest"}
sizes = st.tuples(st.integers(1, 14), st.integers(1, 14)).filter(lambda size: size != (1, 1))
seeds = st.integers(0, 10**6)


def make(kind, size, seed):
    return load_world(f"{kind}:{size[0]}x{size[1]}:{seed}")


@pytest.mark.parametrize("kind", ALL)
@settings(max_examples=15)
@given(sizes, seeds)
def test_a_maze_is_the_size_asked_repeatable_solvable_and_perfect_if_promised(kind, size, seed):
    world = make(kind, size, seed)
    graph = graph_of(world)
    assert (world.width, world.height, world.thin) == (*size, kind not in BLOCKS)
    assert world == make(kind, size, seed)
    assert world.start not in world.goals
    assert all(nx.has_path(graph, world.start, goal) for goal in world.goals)
    if kind in PERFECT:
        assert nx.is_tree(graph)
        assert (world.start, world.goals) == ((0, 0), {(size[0] - 1, size[1] - 1)})
    elif kind != "scatter":
        assert nx.is_connected(graph)


@pytest.mark.parametrize("kind", ALL)
def test_seeds_give_different_mazes(kind):
    assert len({make(kind, (20, 20), seed) for seed in range(5)}) == 5


@pytest.mark.parametrize("suffix", ["txt", "png"])
@settings(max_examples=80)
@given(st.sampled_from(ALL), sizes, seeds)
@example(kind="backtracker", size=(6, 2), seed=283)
def test_a_saved_maze_opens_as_the_same_world(tmp_path, suffix, kind, size, seed):
    world = make(kind, size, seed)
    assume(suffix == "txt" or min(size) > 1 or not world.thin)
    assume(suffix == "txt" or world.costs is None)
    save_world(world, tmp_path / f"maze.{suffix}")
    assert load_world(tmp_path / f"maze.{suffix}") == world


@given(st.integers(2, 14), st.integers(2, 14), seeds)
def test_a_braid_has_no_dead_end(width, height, seed):
    assert min(dict(graph_of(make("braid", (width, height), seed)).degree).values()) == 2


@given(st.integers(5, 17), st.integers(5, 17), seeds)
def test_a_contest_maze_keeps_the_rules(width, height, seed):
    world = make("contest", (width, height), seed)
    graph = graph_of(world)
    assert world.neighbors(world.start) == [world.start.step(Direction.NORTH)]
    assert world.start == (0, height - 1)
    assert nx.cut_size(graph, world.goals) == 1
    bare_posts = [set(square) for square in nx.simple_cycles(graph, 4)]
    assert bare_posts == ([world.goals] if len(world.goals) == 4 else [])
    assert simulate(world, "left-hand", max_moves=5000).outcome == "move-limit"


@pytest.mark.parametrize("kind", ["wilson", "aldous-broder"])
def test_the_unbiased_generators_make_each_maze_about_as_often(kind):
    made = [make(kind, (3, 2), seed) for seed in range(750)]
    assert len(set(made)) == 15
    assert all(25 < made.count(world) < 80 for world in set(made))


@pytest.mark.parametrize("spec", ["prim:100000x100000", "prim:0x5", "prim:1x1", "wilson:2x90000"])
def test_a_size_that_cannot_be_made_is_refused(spec):
    with pytest.raises(WorldError, match=spec):
        load_world(spec)


def test_generate_prints_what_solve_reads_and_keeps_existing_files(cli, write):
    text = cli("generate", "eller:6x4:3").stdout
    assert cli("solve", "-", stdin=text).returncode == 0
    mine = write("mine.txt", "precious")
    assert cli("generate", "eller:6x4", "-o", "mine.txt").returncode == 2
    assert mine.read_text() == "precious"


def test_list_describes_everything(cli):
    listed = " ".join(cli("list").stdout.split())
    for entry in ("island The goal is", "left-hand Keep the left", "prim Many short"):
        assert entry in listed
