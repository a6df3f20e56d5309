"""`robosim watch`."""

from functools import partial

import click

from robosim.adapters import Adapter, find_strategy
from robosim.cli import options
from robosim.cli.solve import report, run_with_output
from robosim.cli.starting import without_garbage_collection
from robosim.cli.terminal import prints_to_stderr, tell
from robosim.core.errors import InputError
from robosim.core.judging.run import Run
from robosim.core.running.rules import Rules
from robosim.discovery.catalog import Catalog
from robosim.discovery.worlds import open_world, world_file
from robosim.window import MAX_RACERS, NoDisplay, Origin, Setup
from robosim.window.importing import load_window
from robosim.worker.client import Worker
from robosim.worker.job import Job


@click.command(short_help="Watch a run or a race in the window.", epilog=options.WORLD)
@click.argument("world", default="demo")
@options.strategies
@options.reading
@options.rules
@options.catalog
def command(
    world: str, strategy: tuple[str, ...], reading: options.Reading, rules: Rules, catalog: Catalog
) -> int:
    """Open the window and watch a robot solve a maze; several -s make a race."""
    with prints_to_stderr(), Worker() as worker:
        read = partial(open_world, catalog, world, **reading)
        with without_garbage_collection():
            chosen = find_strategies(catalog, strategy)
            maze = read()
            load_window()
        origin = Origin(file, read) if (file := world_file(world)) else None
        runs = _watch_or_run(Setup(catalog, maze, chosen, rules, origin, worker))
    return max(map(report, runs), default=0)


def watch_or_print(setup: Setup) -> None:
    """Show the window, or else print what the command would print."""
    for run in _watch_or_run(setup):
        report(run)


def _watch_or_run(setup: Setup) -> list[Run]:
    """Show the window until it is closed. If there is no display, return the runs instead."""
    try:
        load_window()(setup)
        return []
    except NoDisplay as reason:
        tell(f"robosim: cannot open a window: {reason}. Here is what `robosim solve` prints.")
    runs: list[Run] = []
    for adapter in setup.strategies:
        with setup.worker if setup.worker and not runs else Worker() as worker:
            job = Job(adapter, setup.world, setup.rules)
            runs.append(run_with_output(setup.catalog, worker, job))
    return runs


def check_racers(count: int) -> None:
    if count > MAX_RACERS:
        raise InputError(f"a race takes {MAX_RACERS} strategies at most. Use `robosim compare`.")


def find_strategies(catalog: Catalog, names: tuple[str, ...]) -> tuple[Adapter, ...]:
    check_racers(len(names))
    return tuple(find_strategy(catalog, name) for name in names or [options.DEFAULT_STRATEGY])
