import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from robosim import World, WorldError, load_world, simulate
from robosim.core.world.text import to_text
from robosim.discovery.worlds import inline
from robosim.saving import save_world
from robosim.testing import world_from


@st.composite
def worlds_with_costs(draw):
    width, height = draw(
        st.tuples(st.integers(1, 9), st.integers(1, 7)).filter(lambda s: max(s) > 1)
    )
    numbers = np.random.default_rng(draw(st.integers(0, 10**6)))
    values = draw(st.lists(st.integers(1, draw(st.sampled_from([9, 255]))), min_size=1, max_size=6))
    costs = numbers.choice(values, (height, width))
    walls = numbers.random((2, height, width)) < draw(st.sampled_from([0, 0.3, 0.9]))
    cells = st.tuples(st.integers(0, width - 1), st.integers(0, height - 1))
    start, *goals = draw(st.lists(cells, min_size=2, max_size=8, unique=True))
    for x, y in (start, *goals):
        walls[0, y, x] = False
    costs[start[::-1]] = max(2, costs[start[::-1]])
    if draw(st.booleans()):
        return World.from_walls(*walls, start, goals, costs=costs)
    return World.from_blocks(walls[0], start, goals, costs=costs)


@settings(max_examples=100)
@given(worlds_with_costs(), st.integers(0, 10**6))
def test_a_world_with_costs_opens_equal_however_it_was_written(tmp_path, world, seed):
    save_world(world, tmp_path / "saved.txt")
    assert load_world(tmp_path / "saved.txt") == world
    assert load_world(inline(world)) == world
    marks = np.random.default_rng(seed).integers(seed % 3, 3, len(world.cells), np.uint8)
    assert world_from(to_text(world, marks)) == world


@given(st.lists(st.text("~^wmtE%.", min_size=4, max_size=4), max_size=4), st.integers(2, 255))
def test_named_symbols_open_equal(rows, cost):
    names = {"~": cost, "^": 9, "w": 3, "m": 4, "t": 5, "E": 6, "%": 7}
    world = world_from("\n".join([*rows, "S~^#", "wmtE", "E%.G"]), costs=names)
    assert world.cost((1, len(rows))) == cost
    assert world_from(to_text(world)) == world


@pytest.mark.parametrize("thin", [False, True])
def test_all_255_costs_fit_in_one_file(thin):
    costs, walls = np.arange(400).reshape(20, 20) % 255 + 1, np.eye(20, k=15, dtype=bool)
    tables, build = ([walls, walls], World.from_walls) if thin else ([walls], World.from_blocks)
    world = build(*tables, (0, 0), [(19, 19)], costs=costs)
    assert world_from(simulate(world, "bfs").marked_text()) == world


def test_named_symbols_are_kept_in_the_marked_maze():
    run = simulate(load_world("maze:S~G/^^.", costs="~=5, ^=9"), "bfs")
    assert run.marked_text() == "S+G\n^^.\ncosts: ~=5,^=9 (under the marks: 1 5 1)\n"
    assert "'~' costs 5, '^' costs 9" in run.world.reading


@pytest.mark.parametrize(
    ("text", "costs", "table"),
    [
        ("S9G/111", "digits", [[1, 9, 1], [1, 1, 1]]),
        ("S9G/2#3", None, [[1, 9, 1], [2, 1, 3]]),
        ("345/S#G/672", None, [[3, 4, 5], [1, 1, 1], [6, 7, 2]]),
        ("S 12 G/255 # 3", None, [[1, 12, 1], [255, 1, 3]]),
        ("S,12,G/255,#,3", None, [[1, 12, 1], [255, 1, 3]]),
        ("S 5 G", "digits", [[1, 5, 1]]),
        ("Title here/3 2/S9G/123", "digits", [[1, 9, 1], [1, 2, 3]]),
        ("S~G/.^.", {"~": 5, "^": 9}, [[1, 5, 1], [1, 9, 1]]),
        ("S~G/.4.", "'digits,~=5,.=2'", [[1, 5, 1], [2, 4, 2]]),
        ("costs: ~=5,^=9/S~G/.^.", "~=2", [[1, 2, 1], [1, 9, 1]]),
        ("+---+---+---+/| S  12   G |/+---+---+---+", "digits", [[1, 12, 1]]),
        ("+--+--+--+/|S  ~~  G|/+--+--+--+", "~=7", [[1, 7, 1]]),
        ("S,water,G/#,grass,grass", "water=5,grass=2", [[1, 5, 1], [1, 2, 2]]),
        ("S5G/5#5", None, [[1, 1, 1], [1, 1, 1]]),
        ("#####/#P12#/# . #/#####", None, [[1] * 5] * 4),
        ("Costs: see the lecture/S.G/.#.", None, [[1, 1, 1], [1, 1, 1]]),
    ],
)
def test_costs_are_read(text, costs, table):
    assert load_world(f"maze:{text}", costs=costs).cost_table().tolist() == table


@pytest.mark.parametrize(
    ("spec", "costs", "message"),
    [
        ("maze:S0G/111", "digits", "maze:1:2: 0 is not a cost.*--wall=0"),
        ("maze:S1G/111/000", "digits", "maze:3:1: 0 is not a cost"),
        ("maze:S 2 G/1 256 1", "digits", "maze:2:3: 256 is not a cost"),
        ("maze:S 2 G/1 2.5 1", "digits", "maze:2:3: 2.5 is not a cost"),
        ("maze:S,2,G/1,-3,1", "digits", "maze:2:3: -3 is not a cost"),
        ("maze:S2G/11/111", "digits", "maze:2:3: this row has 2 cells"),
        ("maze:S2G/1?1", "digits", r"maze:2:2: unknown symbol '\?'"),
        ("maze:S.G", "digits", "finds no digit"),
        ("maze:S~G", "~=0", "the cost of '~' is 0"),
        ("maze:S~G", {"~": 2.5}, "the cost of '~' is 2.5"),
        ("maze:S~G", "~5", "'~5' is not SYMBOL=COST"),
        ("maze:S~G", "", "is not SYMBOL=COST"),
        ("maze:S~G", "~=2,~=3", "two costs"),
        ("maze:S~G", "^=2", r"'\^', which is not in this file"),
        ("maze:S.G/.#.", "#=2", "maze:2:2: '#' is the wall"),
        ("maze:S~G/costs: ~=300", None, "maze:2:1: the cost of '~' is 300"),
        ("maze:S2G/costs: digits (under the marks: 4)", None, "maze:2:1: .* 2 cells hold"),
        ("maze:+---+---+---+/| S  300  G |/+---+---+---+", "digits", "maze:2:6: this number"),
        ("maze:S9G/123", None, "pass --costs digits"),
        ("maze:S~~^./.#~#./..^~G", None, r'--costs "~=5,\^=9"'),
        ("prim:5x5", "digits", "Drop --costs"),
    ],
)
def test_bad_costs_are_refused_with_their_place(spec, costs, message):
    with pytest.raises(WorldError, match=message):
        load_world(spec, costs=costs)


def test_a_picture_neither_gives_nor_takes_costs(cli, tmp_path):
    refused = cli("generate", "hills", "-o", "hills.png")
    assert refused.returncode == 2
    assert "cannot keep the costs" in refused.stderr
    assert not (tmp_path / "hills.png").exists()
    save_world(load_world("classic"), tmp_path / "plain.png")
    with pytest.raises(WorldError, match=r"a picture.*Drop --costs"):
        load_world(tmp_path / "plain.png", costs="digits")


def test_the_option_reaches_solve_and_compare(cli):
    world = "maze:S9G/111", "--costs", "digits", "-s", "bfs"
    result = json.loads(cli("solve", *world, "--json").stdout)
    assert (result["shortest"], result["cheapest"], result["cost"]) == (2, 4, 10)
    assert cli("compare", *world, "-j", "1").returncode == 0


def test_the_four_searches_differ_on_hills():
    names = "bfs", "greedy", "dijkstra", "astar"
    bfs, greedy, dijkstra, astar = (simulate(load_world("hills"), name) for name in names)
    assert dijkstra.cost == astar.cost == astar.cheapest < min(bfs.cost, greedy.cost) / 1.5
    assert bfs.cost != greedy.cost
    assert dijkstra.expanded > 2 * astar.expanded


def test_terrain_has_every_cost_and_lakes_and_is_smooth():
    world = load_world("terrain:80x60:1")
    costs = world.cost_table().astype(int)
    assert set(costs.ravel()) == set(range(1, 10))
    assert 0.05 < world.blocks().mean() < 0.2
    assert np.mean(abs(np.diff(costs)) <= 1) > 0.8
