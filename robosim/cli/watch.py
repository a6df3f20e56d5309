"""`robosim watch`."""

from functools import partial

from robosim.cli import options
from robosim.cli.solve import report, run_aloud
from robosim.cli.terminal import prints_aside, tell
from robosim.core.drive import Rules
from robosim.discovery.catalog import Catalog
from robosim.discovery.worlds import open_world, world_file
from robosim.view.setup import NoDisplay, Setup
from robosim.worker.client import Worker
from robosim.worker.job import Job


def watch(
    world: options.WorldSpec = "demo",
    strategy: options.Strategies = None,
    start: options.Start = None,
    goal: options.Goal = None,
    wall: options.Wall = None,
    seed: options.Seed = 0,
    max_moves: options.MaxMoves = None,
    timeout: options.Timeout = None,
    no_map: options.NoMap = False,
    plugins: options.Plugins = None,
) -> None:
    """Open the window and watch a robot solve a maze. `robosim` alone does this too."""
    from robosim.view import window

    rules = Rules(seed, max_moves, timeout, not no_map)
    catalog = Catalog(plugins or ())
    chosen = tuple(map(catalog.strategy, strategy or [options.DEFAULT_STRATEGY]))
    reopen = partial(open_world, catalog, world, start=start, goal=goal, wall=wall)
    with prints_aside():
        maze = reopen()
    file = world_file(world)
    try:
        window.watch(Setup(catalog, maze, chosen, rules, reopen if file else None, file))
    except NoDisplay as reason:
        tell(f"robosim: cannot open a window: {reason}. Here is what `robosim solve` prints.")
        with prints_aside(), Worker() as worker:
            run = run_aloud(catalog, worker, Job(chosen[0], maze, rules))
        report(run)
