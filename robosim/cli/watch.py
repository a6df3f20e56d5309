"""`robosim watch`."""

from functools import partial

import typer

from robosim.cli import options
from robosim.cli.solve import report, run_aloud
from robosim.cli.terminal import prints_aside, tell
from robosim.core.drive import Rules
from robosim.core.errors import InputError
from robosim.core.run import Run
from robosim.discovery.catalog import Catalog
from robosim.discovery.plugin import Plugin
from robosim.discovery.worlds import open_world, world_file
from robosim.view.setup import MOST_LANES, NoDisplay, Origin, Setup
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
    """Open the window and watch a robot solve a maze; several -s make a race."""
    rules = Rules(seed, max_moves, timeout, not no_map)
    with prints_aside(), Worker() as worker:
        catalog = Catalog(plugins or ())
        chosen = racers(catalog, strategy)
        read = partial(open_world, catalog, world, start=start, goal=goal, wall=wall)
        maze = read()
        origin = Origin(file, read) if (file := world_file(world)) else None

        from robosim.view import window

        try:
            window.watch(Setup(catalog, maze, chosen, rules, origin, worker))
            return
        except NoDisplay as reason:
            tell(f"robosim: cannot open a window: {reason}. Here is what `robosim solve` prints.")
        runs: list[Run] = []
        for plugin in chosen:
            with Worker() if runs else worker as own:
                runs.append(run_aloud(catalog, own, Job(plugin, maze, rules)))
    raise typer.Exit(max(map(report, runs)))


def racers(catalog: Catalog, names: list[str] | None) -> tuple[Plugin, ...]:
    if len(names or ()) > MOST_LANES:
        raise InputError(f"a race takes {MOST_LANES} strategies at most. Use `robosim compare`.")
    return tuple(map(catalog.strategy, names or [options.DEFAULT_STRATEGY]))
