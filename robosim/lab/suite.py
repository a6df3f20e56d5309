"""The mazes that `check` tries, by kind. They are the same every time.

NumPy is imported where it is used, so that a command can start its processes before that.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import product
from random import Random

from robosim.adapters import Adapter
from robosim.core.world.edits import with_blocks, with_walls
from robosim.core.world.grid import DIRECTIONS
from robosim.core.world.model import World
from robosim.discovery.catalog import Catalog
from robosim.discovery.worlds import generate

Suite = dict[str, list[World]]

_RANDOM_WORLDS = 120
_DRAWN = {
    "corridors": ["SG", "S...G", "#####/#S..#/###.#/#G..#/#####", "S.#G/#.#./#..."],
    "each direction": ["#G#/.S./#.#", "##.##/##G##/..S../##.##/##.##"],
    "dead ends": ["..S.G", ".#.#./S...G", "..#../.#S#./...../#.#.G", "...#G/.#.#./S#..."],
    "loops": ["S../.#./.../#G#", "..S../.#.#./...../##.##/G..##"],
    "rooms": ["#####/#S..#/#...#/#..G#/#####", "...#../.S.#../...#G./......"],
    "islands": [
        "S....../.#####./.#...#./.#.G.../.#...#./.#####./.......",
        "...../.S#../...../....G",
    ],
    "no border": ["S./.G", "S../.../..G", "G.#./..#S/...."],
    "no route": ["S#G", "S.#G", "S.#./..#G", "S../.#./.../###/.G.", "S.#./.#G./#..."],
    "several goals": ["G..S.G", "G#S./##../G...", "G.../.#../..SG"],
}


def standard_suite(catalog: Catalog, perfect: bool = False) -> Suite:
    """With `perfect`, only the mazes that have a route and no loop."""
    return _filtered_and_named(_standard_worlds(catalog), _wanted(perfect))


@lru_cache(maxsize=1)
def _standard_worlds(catalog: Catalog) -> Suite:
    """`check` needs these twice: for its search, and for the score."""
    random = Random(0)

    def generated(kinds: str, *sizes: int) -> Iterator[World]:
        for kind, size in product(kinds.split(), sizes):
            yield generate(catalog, kind, size + 1, size, seed=random.randrange(1000))

    def with_random_ends(world: World) -> World:
        return _with_random_ends(world, random)

    suite = {
        kind: [w for text in texts for w in _rotations(text)] for kind, texts in _DRAWN.items()
    }
    suite["thin walls"] = list(generated("backtracker prim kruskal braid", 2, 3, 4, 6, 9))
    suite["other starts"] = list(
        map(with_random_ends, generated("backtracker wilson braid rooms", 3, 4, 5, 7, 8))
    )
    suite["random"] = [with_random_ends(_scattered(random)) for _ in range(_RANDOM_WORLDS)]
    suite["random"] += generated("eller hunt-and-kill braid scatter caves", 12)
    return suite


def terrain_suite(catalog: Catalog, perfect: bool = False) -> Suite:
    """Worlds with costs, in most of which the shortest path is not the cheapest."""
    random = Random(1)

    def with_costs(world: World) -> World:
        choices = random.choice([(1, 1, 9), (1, 2, 3), range(1, 10)])
        return world.with_costs(
            [random.choices(choices, k=world.width) for _ in range(world.height)]
        )

    worlds = [_with_random_ends(_scattered(random, 0.0, 0.25), random) for _ in range(40)]
    worlds += [generate(catalog, "braid", size + 1, size, seed=size) for size in range(3, 10)]
    worlds += [generate(catalog, "scatter", size + 1, size, seed=size) for size in range(5, 13)]
    return _filtered_and_named({"terrain": list(map(with_costs, worlds))}, _wanted(perfect))


def tour_suite(catalog: Catalog, perfect: bool = False) -> Suite:
    """Worlds with three to six goals, for --all-goals."""
    random = Random(2)
    worlds = [
        _with_random_ends(generate(catalog, kind, size + 1, size, seed=seed), random, goals)
        for seed, (kind, size, goals) in enumerate(
            product(("prim", "braid", "scatter"), (4, 6), range(3, 7))
        )
    ]
    return _filtered_and_named({"tours": worlds}, _wanted(perfect))


def walled_off_suite(catalog: Catalog) -> Suite:
    """Mazes with no route, in which there is much to explore before that is certain."""
    worlds = []
    for seed, (kind, size) in enumerate(
        product(("prim", "braid", "scatter", "wilson"), range(4, 8))
    ):
        world = generate(catalog, kind, size + 1, size, seed=seed)
        (goal,) = world.goals
        if world.thin:
            worlds.append(with_walls(world, [(goal, side) for side in DIRECTIONS], True))
        else:
            worlds.append(with_blocks(world, world.neighbors(goal), True))
    return _filtered_and_named({"walled off": worlds}, lambda world: not world.shortest_route)


def all_kinds(catalog: Catalog) -> Suite:
    """The kinds of maze that a rubric can name."""
    suites = standard_suite, walled_off_suite, terrain_suite, tour_suite
    return {kind: worlds for suite in suites for kind, worlds in suite(catalog).items()}


def suite_for(
    catalog: Catalog, strategy: Adapter, perfect: bool, terrain: bool, all_goals: bool
) -> Suite:
    """The mazes that `check` tries a strategy on."""
    suite = SUITES[strategy.suite](catalog, perfect)
    if strategy.suite == "standard" and terrain:
        suite |= terrain_suite(catalog, perfect)
    if strategy.suite == "standard" and all_goals:
        suite |= tour_suite(catalog, perfect)
    return suite


def contest_suite(catalog: Catalog, perfect: bool = False) -> Suite:
    """For mms programs, which assume a contest maze's size, start and goal."""
    return {"contest": [generate(catalog, "contest", 16, 16, seed=seed) for seed in range(1, 13)]}


SUITES = {"standard": standard_suite, "contest": contest_suite}
"""By the names that adapters give in `Adapter.suite`."""


def is_perfect(world: World) -> bool:
    """Whether there is a route, and only one way from any cell that can be reached to any other."""
    reached, passages = {world.start}, 0
    frontier = [world.start]
    for cell in frontier:
        neighbors = world.neighbors(cell)
        passages += len(neighbors)
        frontier += set(neighbors) - reached
        reached.update(neighbors)
    return passages == 2 * (len(reached) - 1) and not reached.isdisjoint(world.goals)


def _wanted(perfect: bool) -> Callable[[World], bool]:
    return is_perfect if perfect else lambda world: True


def _with_random_ends(world: World, random: Random, goal_count: int = 1) -> World:
    cells = list(filter(world.is_open, world.cells_at(range(len(world.cells)))))
    start, *goals = random.sample(cells, 1 + goal_count)
    return world.with_ends(start, goals)


def _filtered_and_named(suite: Suite, wanted: Callable[[World], bool]) -> Suite:
    kept = {kind: list(filter(wanted, dict.fromkeys(worlds))) for kind, worlds in suite.items()}
    return {
        kind: [replace(world, name=f"{kind} {n}") for n, world in enumerate(worlds, 1)]
        for kind, worlds in kept.items()
        if worlds
    }


def _rotations(text: str) -> Iterator[World]:
    """The maze in a drawing, in each of its four rotations."""
    import numpy as np

    for turns in range(4):
        table = np.rot90(np.array([list(row) for row in text.split("/")]), turns)
        (start,), goals = ([(x, y) for x, y in np.argwhere(end == table.T)] for end in "SG")
        yield World.from_blocks(table == "#", start, goals)


def _scattered(random: Random, least_density: float = 0.2, most_density: float = 0.45) -> World:
    width, height = random.randint(2, 6), random.randint(2, 6)
    density = random.uniform(least_density, most_density)
    walls = [[random.random() < density for _ in range(width)] for _ in range(height)]
    walls[0][0] = walls[-1][-1] = False
    return World.from_blocks(walls, (0, 0), [(width - 1, height - 1)])
