"""Strategies and searches, beside the bare algorithm and the peers."""

import math
import random
import sys
from collections import Counter
from dataclasses import replace
from itertools import product

import numpy as np
from measure import KINDS, Row, at_arms_length, block_world, side_by_side

from robosim import Direction, load_world, simulate
from robosim.core.world.text import to_text


def textbook(lines, start):
    """Recursive backtracking on a list of lists, with no simulator. Returns the marked rows."""
    grid = [list(line) for line in lines]
    width, height = len(grid[0]), len(grid)

    def find_path(x, y):
        if not (0 <= x < width and 0 <= y < height):
            return False
        if grid[y][x] == "G":
            return True
        if grid[y][x] not in ".S":
            return False
        grid[y][x] = "+"
        if find_path(x, y - 1) or find_path(x + 1, y) or find_path(x, y + 1) or find_path(x - 1, y):
            return True
        grid[y][x] = "x"
        return False

    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit + width * height)
    find_path(*start)
    sys.setrecursionlimit(limit)
    grid[start.y][start.x] = "S"
    return grid


def bare(seed):
    for kind, side in [("perfect", 31), ("perfect", 101), *((kind, 501) for kind in KINDS)]:
        world = block_world(kind, side, seed)
        if kind == "open":  # From the far corner, or it would walk straight there.
            world = world.with_ends((0, side - 1), [(1, side - 2)])
        lines = to_text(world).splitlines()
        (ours, run), (theirs, grid) = side_by_side(
            lambda: simulate(world, "backtracking"), lambda: textbook(lines, world.start), rounds=9
        )
        assert run.marked_text().splitlines() == list(map("".join, grid))
        job = f"`backtracking`, {kind} {side}² : bare recursion"
        yield Row(job, ours, theirs, "≤ 2", f"{run.moves:,} moves")


def minigrid(seed):
    from minigrid.envs import EmptyEnv

    def pace(robot):
        for _ in range(100_000):
            robot.move(Direction.SOUTH)
            robot.move(Direction.NORTH)

    def steps():
        env.reset(seed=seed)
        for _ in range(400):
            for action in (env.actions.forward, env.actions.left, env.actions.left):
                env.step(action)
        return env.step_count

    world, env = load_world("classic"), EmptyEnv(size=8, max_steps=10**6)
    (ours, run), (theirs, count) = side_by_side(lambda: simulate(world, pace), steps)
    assert (run.moves, count) == (200_000, 1200)
    yield Row(
        "a recorded move : Minigrid's `step`",
        ours / run.moves,
        theirs / count,
        "≥ 200",
        "its step also builds an observation",
    )


def pathfinding(seed):
    from pathfinding.core.grid import Grid
    from pathfinding.finder.a_star import AStarFinder
    from pathfinding.finder.breadth_first import BreadthFirstFinder

    for kind in KINDS:
        world = block_world(kind, 501, seed)
        matrix, (goal,) = (~world.blocks()).astype(int).tolist(), world.goals
        for name, finder in (("bfs", BreadthFirstFinder), ("astar", AStarFinder)):

            def search():
                grid = Grid(matrix=matrix)
                return len(finder().find_path(grid.node(*world.start), grid.node(*goal), grid)[0])

            (ours, moves), (theirs, cells) = side_by_side(
                lambda: simulate(world, name).moves, search, rounds=2
            )
            assert moves == cells - 1
            yield Row(f"`{name}`, {kind} 501² : pathfinding", ours, theirs, "≥ 3")


def mazelib(seed):
    from mazelib.solve.BacktrackingSolver import BacktrackingSolver
    from mazelib.solve.ShortestPath import ShortestPath
    from mazelib.solve.Tremaux import Tremaux

    peers = {"backtracking": BacktrackingSolver, "tremaux": Tremaux, "bfs": ShortestPath}
    for kind, (name, solver) in product(("perfect", "braided"), peers.items()):
        pairs, notes = [], Counter()
        for own_seed in range(seed, seed + 10):  # Its solvers wander, so one maze would be luck.
            world = block_world(kind, 101, own_seed)
            grid = world.blocks().astype(np.int8)

            def solve():
                random.seed(own_seed), np.random.seed(own_seed)
                return solver().solve(grid, (1, 1), (99, 99))[0][-1]

            ((ours, run),) = side_by_side(lambda: simulate(world, name))
            theirs, last, note = at_arms_length(solve, 3)
            assert run.outcome == "solved"
            assert last is None or abs(last[0] - 99) + abs(last[1] - 99) <= 2
            notes[note] += 1
            pairs += [] if math.isnan(theirs) else [(ours, theirs)]
        note = "; ".join(f"{what} in {times} of 10" for what, times in notes.items() if what)
        yield Row(
            f"`{name}`, {kind} 101² : mazelib",
            *np.mean(pairs or [(ours, theirs)], axis=0),
            "≥ 5",
            note,
        )


def tcod(seed):
    import pyastar2d
    from tcod import path

    for kind in KINDS:
        world = block_world(kind, 501, seed)
        cost, (goal,) = (~world.blocks()).astype(np.int8), world.goals
        weights = np.where(cost, np.float32(1), np.float32("inf"))

        def with_tcod():
            finder = path.Pathfinder(path.SimpleGraph(cost=cost, cardinal=1, diagonal=0))
            finder.add_root(world.start[::-1])
            return len(finder.path_to(goal[::-1]))

        (ours, a), (theirs, b), (others, c) = side_by_side(
            lambda: len(replace(world).shortest_path()),  # A copy has nothing cached.
            with_tcod,
            lambda: len(pyastar2d.astar_path(weights, world.start[::-1], goal[::-1])),
        )
        assert a == b == c
        yield Row(
            f"`shortest_path`, {kind} 501² : tcod",
            ours,
            theirs,
            "≥ 1",
            f"pyastar2d: {1000 * others:.3g} ms",
        )


def memory(seed):
    for name in ("backtracking", "astar"):
        trace = simulate(block_world("braided", 501, seed), name).trace
        size = trace.nbytes + sum(map(sys.getsizeof, (trace.texts, *trace.texts)))
        yield Row(f"trace of `{name}` : a byte", size / len(trace), 1, "≤ 8", "an event", "B")
