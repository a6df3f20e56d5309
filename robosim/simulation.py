"""Run a strategy in this process."""

import os

from robosim.core.drive import Rules, Strategy, drive
from robosim.core.referee import judge
from robosim.core.run import Run
from robosim.core.tape import LocalTape
from robosim.core.trace import Trace
from robosim.core.world import World
from robosim.discovery.catalog import Catalog, default_catalog
from robosim.discovery.loading import load_strategy
from robosim.discovery.observers import announce


def simulate(
    world: World,
    strategy: str | os.PathLike[str] | Strategy,
    *,
    seed: int = 0,
    max_moves: int | None = None,
) -> Run:
    """Run a plugin's name, a `.py` path or a function of the robot, and referee the result.

    An exception in the strategy is the run's outcome; it is not raised. There is no time limit.
    """
    if not isinstance(world, World):
        raise TypeError(f"simulate() takes a World first. Write load_world({world!r:.60}).")
    return run_here(default_catalog(), world, strategy, Rules(seed, max_moves))


def run_here(
    catalog: Catalog, world: World, strategy: str | os.PathLike[str] | Strategy, rules: Rules
) -> Run:
    """`simulate`, with all the rules and a choice of plugins."""
    if callable(strategy):
        name = getattr(strategy, "__name__", "strategy")
    else:
        plugin = catalog.strategy(os.fspath(strategy))
        name, strategy = plugin.name, load_strategy(plugin, rules)
        rules = plugin.held_to(rules)
    trace = Trace()
    tape = LocalTape(trace)
    ending = drive(strategy, world, tape, rules)
    tape.flush()
    run = judge(name, world, rules, trace, ending)
    announce(catalog, run)
    return run
