import contextlib
import random
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from mazes import blocks, worlds

from robosim import Direction, World, load_world, simulate
from robosim.core.recording import trace

N, E, S, W = Direction
CORRIDOR = blocks("S..G")


def walk(*ways):
    return lambda robot: [robot.move(way) for way in ways]


def pace(robot):
    while True:
        robot.move(E)
        robot.move(W)


@pytest.mark.parametrize(
    ("world", "strategy", "outcome"),
    [
        (CORRIDOR, walk(E, E, E), "solved"),
        (blocks("S.#G"), walk(E), "no-path"),
        (CORRIDOR, walk(E), "gave-up"),
        (CORRIDOR, walk(E, E, E, W), "gave-up"),
        (CORRIDOR, lambda robot: True, "gave-up"),
        (CORRIDOR, walk(E, N), "crashed"),
        (CORRIDOR, lambda robot: 1 / 0, "error"),
        (CORRIDOR, lambda robot: sys.exit(0), "error"),
        (CORRIDOR, lambda robot: (yield), "error"),
        (CORRIDOR, pace, "move-limit"),
    ],
)
def test_each_way_of_ending_has_its_outcome(world, strategy, outcome):
    run = simulate(world, strategy, max_moves=50)
    assert run.outcome == outcome
    assert (run.path_length is not None) == (outcome == "solved")


def test_a_robot_that_teleports_has_not_solved_the_maze():
    def cheat(robot):
        robot._at = 3

    assert simulate(CORRIDOR, cheat).outcome == "gave-up"


def test_a_robot_that_removes_its_walls_still_crashes():
    def cheat(robot):
        robot._cells = b"\x0f" * 4
        walk(E, E, E)(robot)

    run = simulate(blocks("S.#G"), cheat)
    assert (run.outcome, run.moves) == ("crashed", 1)


@pytest.mark.parametrize(
    ("limit", "outcome"), [(0, "move-limit"), (2, "move-limit"), (3, "solved")]
)
def test_the_move_limit_is_exact(limit, outcome):
    run = simulate(CORRIDOR, walk(E, E, E), max_moves=limit)
    assert (run.outcome, run.moves) == (outcome, limit)


def test_the_move_limit_stops_a_strategy_that_swallows_every_exception():
    def stubborn(robot):
        while True:
            try:
                while True:
                    with contextlib.suppress(BaseException):
                        pace(robot)
            except BaseException:
                continue

    tracer = sys.gettrace()
    run = simulate(CORRIDOR, stubborn, max_moves=70_000)
    assert (run.outcome, run.moves) == ("move-limit", 70_000)
    assert sys.gettrace() is tracer
    assert sys.exception() is None


def test_recursion_goes_a_million_cells_deep_and_the_limit_is_put_back():
    limit = sys.getrecursionlimit()
    corridor = World.from_blocks([[False] * 1_000_000], (0, 0), [(999_999, 0)])
    assert simulate(corridor, "backtracking").path_length == 999_999
    assert sys.getrecursionlimit() == limit


def test_endless_recursion_gives_a_short_traceback_of_the_authors_frames():
    def ping(robot):
        pong(robot)

    def pong(robot):
        ping(robot)

    run = simulate(CORRIDOR, ping)
    assert run.outcome == "error"
    assert "the 2 calls above repeated" in run.traceback
    assert len(run.traceback.splitlines()) < 12
    assert "drive.py" not in run.traceback


def wander(robot):
    for _ in range(60):
        ways = [way for way in Direction if robot.can_move(way)]
        if ways and not robot.at_goal:
            robot.move(robot.random.choice([random.choice(ways), ways[0]]))


@given(worlds(), st.integers())
def test_a_seed_repeats_a_run_and_leaves_the_callers_random_numbers_alone(world, seed):
    state = random.getstate()
    assert simulate(world, wander, seed=seed).trail == simulate(world, wander, seed=seed).trail
    assert random.getstate() == state


def test_seeds_differ():
    world = load_world("backtracker:9x9")
    assert len({tuple(simulate(world, wander, seed=seed).trail) for seed in range(5)}) == 5


@given(worlds(), st.integers(0, 99))
def test_the_path_is_the_trail_with_each_loop_erased_as_it_closes(world, seed):
    run = simulate(world, wander, seed=seed)
    path = []
    for cell in run.trail:
        path = path[: path.index(cell) + 1] if cell in path else [*path, cell]
    assert run.path == path
    assert run.cells_visited == len(set(run.trail))


def test_past_its_budget_a_trace_keeps_the_moves_alone(monkeypatch):
    monkeypatch.setattr(trace, "BUDGET", 1000)

    def chatty(robot):
        for step in range(200_000):
            robot.label((0, 0), 1)
            robot.move(W if step % 2 else E)
        walk(E, E, E)(robot)

    run = simulate(CORRIDOR, chatty)
    assert (run.outcome, run.moves) == ("solved", 200_003)
    assert run.trace.nbytes < 800_000
