"""Strategies and searches, beside the bare algorithm and the peers."""

import random
import sys
from dataclasses import replace
from functools import partial
from importlib import import_module
from types import SimpleNamespace

import numpy as np
from measure import KINDS, Row, as_blocks, block_world, side_by_side, timed

from robosim import World, load_world, simulate
from robosim.core.cpython import fewer_collections
from robosim.core.world import tours
from robosim.core.world.text import to_text


def find_path(maze, x, y):
    """Recursive backtracking on a list of lists, as textbooks write it."""
    if not (0 <= y < len(maze) and 0 <= x < len(maze[0])):
        return False
    if maze[y][x] == "G":
        return True
    if maze[y][x] not in ".S":
        return False
    maze[y][x] = "+"
    if (
        find_path(maze, x, y - 1)
        or find_path(maze, x + 1, y)
        or find_path(maze, x, y + 1)
        or find_path(maze, x - 1, y)
    ):
        return True
    maze[y][x] = "x"
    return False


def without_robosim(lines, start):
    """The rows as `find_path` marks them."""
    maze = [list(line) for line in lines]
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit + len(maze) * len(maze[0]))
    find_path(maze, *start)
    sys.setrecursionlimit(limit)
    maze[start.y][start.x] = "S"
    return maze


def bare(seed):
    """The work in one small maze is a matter of luck, so a row is the mean of several."""
    small = [("perfect", 31, 20), ("open", 31, 20), ("perfect", 101, 5)]
    for kind, side, count in (*small, *((kind, 501, 1) for kind in KINDS)):
        worlds = [block_world(kind, side, seed + number) for number in range(count)]
        if kind == "open":  # The goal is in the last cell that the search comes to.
            worlds = [world.with_ends((0, side - 1), [(1, side - 2)]) for world in worlds]
        texts = [(to_text(world).splitlines(), world.start) for world in worlds]
        (theirs, mazes), *both = side_by_side(
            lambda: [without_robosim(*text) for text in texts],
            lambda: [simulate(world, "backtracking") for world in worlds],
            lambda: [simulate(world, find_path) for world in worlds],
        )
        for name, (ours, runs) in zip(("`backtracking`", "a grid function"), both, strict=True):
            for run, maze in zip(runs, mazes, strict=True):
                assert run.marked_text().splitlines() == list(map("".join, maze))
            note = f"{sum(run.moves for run in runs) // count:,} moves"
            job = f"{name}, {kind} {side}² : bare recursion"
            yield Row(job, ours / count, theirs / count, "≤ 2", note)
        if (kind, side) == ("perfect", 31):
            two_cells = [load_world("maze:SG")] * count
            [(ours, _)] = side_by_side(lambda: [simulate(w, "backtracking") for w in two_cells])
            job = "a run of one move : bare recursion, perfect 31²"
            yield Row(job, ours / count, theirs / count, "", "the fixed cost of any run")


def pathfinding(seed):
    """Our search is recorded, walked and refereed. Each side builds from the same lists."""
    from pathfinding.core.grid import Grid
    from pathfinding.finder.a_star import AStarFinder
    from pathfinding.finder.breadth_first import BreadthFirstFinder
    from pathfinding.finder.dijkstra import DijkstraFinder

    # Without costs, A* has many ties in the open. We break them better, which is not speed.
    for name, finder, kinds in (
        ("bfs", BreadthFirstFinder, KINDS),
        ("dijkstra", DijkstraFinder, ("perfect", "open", "terrain")),
        ("astar", AStarFinder, ("perfect", "braided", "terrain")),
    ):
        for kind in kinds:
            is_terrain = kind == "terrain"
            model = terrain(301, seed) if is_terrain else block_world(kind, 301, seed)
            start, (goal,) = model.start, model.goals
            walls, weights = model.blocks().tolist(), weights_of(model).tolist()
            build = partial(World.from_blocks, costs=weights if is_terrain else None)
            turns = []
            for _ in range(2):
                our_build, world = timed(lambda: build(walls, start, [goal]))
                ours, run = timed(lambda: simulate(world, name))
                their_build, grid = timed(lambda: Grid(matrix=weights))
                ends = grid.node(*start), grid.node(*goal)
                theirs, (path, expanded) = timed(lambda: finder().find_path(*ends, grid))
                assert run.summary()["cost"] == sum(node.weight for node in path[1:])
                turns.append((ours, theirs, our_build + ours, their_build + theirs))
                grid = ends = path = None  # Otherwise our next turn's collections would visit them.
            best, job = np.min(turns, axis=0), f"`{name}`, {kind} 301²"
            alone = best[1] / seconds_of_loop_alone(name, model)
            note = f"{run.expanded:,} : {expanded:,} cells expanded; the loop alone is {alone:.2f}×"
            yield Row(f"{job}, search : pathfinding", *best[:2], "≥ 2", note)
            yield Row(f"{job}, build and search : pathfinding", *best[2:], "≥ 2")


def seconds_of_loop_alone(name, world):
    """A strategy's own loop, when every neighbour and cost is ready and nothing is recorded."""
    cells = {cell: cell for cell in world.cells_at(range(len(world.cells)))}
    neighbors = {cell: [cells[each] for each in world.neighbors(cell)] for cell in cells}
    cost = {cell: world.cost(cell) for cell in cells}.get if world.costs else lambda cell: 1
    tables = SimpleNamespace(start=world.start, neighbors=neighbors.get, cost=cost)
    robot = SimpleNamespace(map=tables, goals=world.goals, follow=lambda route: None)
    drive = import_module(f"robosim.plugins.strategies.{name}").robosim_drive
    with fewer_collections():
        [(seconds, _)] = side_by_side(lambda: drive(robot), rounds=2)
    return seconds


def terrain(side, seed):
    return load_world(f"terrain:{side}x{side}:{seed}")


def weights_of(world):
    """The cost of each cell, and 0 for a block."""
    return world.cost_table() * ~world.blocks()


def mazelib(seed):
    """Both sides step from cell to cell of the same mazes. mazelib has its border entrances.

    Its BacktrackingSolver is a random walk, and its ShortestPath tries every route round a loop,
    so these have no counterpart here.
    """
    from mazelib.solve.ShortestPath import ShortestPath
    from mazelib.solve.Tremaux import Tremaux

    def solve_all(name, solver, generator):
        worlds = [
            load_world(f"{generator}:50x50:{seed + number}").with_ends((0, 0), [(49, 49)])
            for number in range(5)
        ]
        grids = [as_blocks(world).astype(np.int8) for world in worlds]

        def with_mazelib():
            random.seed(seed), np.random.seed(seed)
            return [solver().solve(grid, (0, 1), (100, 99))[0] for grid in grids]

        (ours, runs), (theirs, paths) = side_by_side(
            lambda: [simulate(world, name) for world in worlds], with_mazelib, rounds=3
        )
        assert all(run.outcome == "solved" for run in runs)
        assert all(path[-1] == (99, 99) for path in paths)
        return ours, sum(run.moves for run in runs), theirs, sum((len(p) - 1) // 2 for p in paths)

    ours, moves, theirs, steps = solve_all("bfs", ShortestPath, "kruskal")
    assert moves == steps
    note = "it keeps a whole path for each branch"
    yield Row("`bfs`, perfect 50² : mazelib", ours / 5, theirs / 5, "≥ 5", note)
    for kind, generator in (("perfect", "kruskal"), ("braided", "braid")):
        ours, moves, theirs, steps = solve_all("tremaux", Tremaux, generator)
        job, note = f"a step of `tremaux`, {kind} 50² : mazelib", "it chooses its turns at random"
        yield Row(job, ours / moves, theirs / steps, "≥ 5", note)


def tcod(seed):
    """Both peers are compiled, and are given the goal, so they use A*."""
    import pyastar2d
    from tcod import path

    for kind in (*KINDS, "terrain"):
        world = terrain(501, seed) if kind == "terrain" else block_world(kind, 501, seed)
        method = World.cheapest_path if kind == "terrain" else World.shortest_path
        cost, (goal,) = weights_of(world), world.goals
        weights = np.where(cost, cost, np.inf).astype(np.float32)

        def with_tcod():
            finder = path.Pathfinder(path.SimpleGraph(cost=cost, cardinal=1, diagonal=0))
            finder.add_root(world.start[::-1])
            return finder.path_to(goal[::-1])

        (ours, cells), *peers = side_by_side(
            lambda: method(replace(world)),  # A copy has nothing cached.
            with_tcod,
            lambda: pyastar2d.astar_path(weights, world.start[::-1], goal[::-1]),
        )
        targets = {"tcod": "≥" if kind == "terrain" else "≥ 1", "pyastar2d": "≥"}
        for (peer, target), (theirs, rows) in zip(targets.items(), peers, strict=True):
            assert sum(map(world.cost, cells)) == cost[tuple(rows.T)].sum()
            yield Row(f"`{method.__name__}`, {kind} 501² : {peer}", ours, theirs, target)


def search_growth(seed):
    """101² cells, and ten times as many. A row is the mean of six worlds."""

    def best_tour(world):
        tours._best_tour.cache_clear(), tours.unreachable_goals.cache_clear()
        return tours.best_tour(world, by_cost=True)

    def with_goals(side, seed):
        world = terrain(side, seed)
        cells = world.cells_at(np.flatnonzero(~world.blocks()).tolist())
        return world.with_ends(goals=random.Random(seed).sample(cells, 8))

    def jump_point(world):
        run = simulate(world, "jump-point")
        return run.outcome == "solved" and run

    for name, job, make in (
        ("`cheapest_path`", lambda world: replace(world).cheapest_path(), terrain),
        ("the best tour of 8 goals", best_tour, with_goals),
        ("`jump-point`, open", jump_point, partial(block_world, "open")),
        ("`jump-point`, scattered", jump_point, partial(block_world, "scattered")),
        ("`jump-point`, terrain", jump_point, terrain),
    ):
        large, usual = ([make(side, seed + number) for number in range(6)] for side in (319, 101))
        (ours, of_large), (theirs, of_usual) = side_by_side(
            lambda: list(map(job, large)), lambda: list(map(job, usual)), rounds=2
        )
        assert all(of_large + of_usual)
        note = ""
        if job is jump_point:
            more, fewer = (sum(run.expanded for run in runs) for runs in (of_large, of_usual))
            note = f"{more / fewer:.1f} times the cells expanded"
        yield Row(f"{name}, ten times : usual", ours / 6, theirs / 6, "≤ 13", note)


def memory(seed):
    for name in ("backtracking", "astar"):
        trace = simulate(block_world("braided", 501, seed), name).trace
        size = trace.nbytes + sum(map(sys.getsizeof, (trace.texts, *trace.texts)))
        yield Row(f"trace of `{name}` : a byte", size / len(trace), 1, "≤ 8", "an event", "B")
